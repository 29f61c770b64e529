"""The three functions of py_ecc that dodeca replaces, on either curve."""

from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, SupportsIndex

from dodeca import G1, G2, Curve

from .convert import Converter


class _Original(NamedTuple):
    package: str
    xi_real: int
    power: int
    """Our pairing is py_ecc's to this power."""


_ORIGINALS = {
    "alt_bn128": _Original("py_ecc.optimized_bn128", xi_real=9, power=1),
    # py_ecc ignores the sign of u, which inverts its value, and does not cube.
    "bls12_381": _Original("py_ecc.optimized_bls12_381", xi_real=1, power=-3),
}

_FEW = 8
"""Below this scalar, py_ecc is done before a point could be converted."""


class Functions:
    def __init__(self, name: str) -> None:
        original = _ORIGINALS[name]
        self._curve = Curve(name)
        self._convert = Converter(self._curve, import_module(original.package), original.xi_real)
        self._their_curve = import_module(f"{original.package}.optimized_curve")
        self._their_pairing = import_module(f"{original.package}.optimized_pairing")

        p, r = self._curve.field_modulus, self._curve.order
        # The final exponentiation, as it acts on GT. It has an inverse there.
        self._exponent = (p**12 - 1) // r % r
        # The powers of our pairing that stand for py_ecc's, after that step and before it.
        self._finished = pow(original.power, -1, r)
        self._unfinished = pow(original.power * self._exponent, -1, r)

    def multiply(self, pt: Any, n: int) -> Any:
        """n times a point, in projective coordinates that need not be those that py_ecc gives.

        dodeca takes the points of G1 and G2, where reducing n changes nothing. py_ecc takes all
        others with n whole, so `multiply(pt, curve_order)` still tests the subgroup.
        """
        if isinstance(n, SupportsIndex):
            n = n.__index__()
            if n < 0:  # py_ecc would recurse without end.
                pt, n = self._their_curve.neg(pt), -n
            if n >= _FEW and (point := self._convert.our_point(pt)) is not None:
                return self._convert.their_point(point * n)
        return self._their_curve.multiply(pt, n)

    def pairing(self, Q: Any, P: Any, final_exponentiate: bool = True) -> Any:  # noqa: N803
        """The optimal ate pairing. py_ecc computes, or refuses, what is not in G2 and G1.

        Without `final_exponentiate` it is the member of GT whose final exponentiation is the
        pairing. That differs from py_ecc's Miller loop by a factor which that step removes.
        """
        q, p = self._convert.our_point(Q), self._convert.our_point(P)
        if not (isinstance(q, G2) and isinstance(p, G1)):
            return self._their_pairing.pairing(Q, P, final_exponentiate)
        power = self._finished if final_exponentiate else self._unfinished
        return self._convert.their_value(self._curve.pair(p if power == 1 else p * power, q))

    def final_exponentiate(self, p: Any) -> Any:
        """p to the power (field_modulus¹² − 1)/curve_order. py_ecc computes it outside GT."""
        value = self._convert.our_value(p)
        if value is None:
            return self._their_pairing.final_exponentiate(p)
        return self._convert.their_value(value**self._exponent)

    def __reduce__(self) -> tuple[object, ...]:
        """So that the methods can go to another process, as py_ecc's functions can."""
        return functions_on, (self._curve.name,)


@cache
def functions_on(name: str) -> Functions:
    return Functions(name)
