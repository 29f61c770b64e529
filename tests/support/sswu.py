"""The maps of RFC 9380 for BLS12-381, as py_ecc has them, and the inputs that are exceptional."""

from collections.abc import Callable, Iterator

from py_ecc import optimized_bls12_381 as py_ecc
from py_ecc.optimized_bls12_381 import constants
from sympy import ZZ
from sympy.polys.galoistools import gf_factor

from support.reference import Element, Point, Tower

COFACTORS = {"Fp": constants.H_EFF_G1, "Fp2": constants.H_EFF_G2}
"""The RFC's h_eff."""


def map_to_curve(t: Tower, field: str, u: Element) -> Point | None:
    if field == "Fp":
        image = py_ecc.iso_map_G1(*py_ecc.optimized_swu_G1(py_ecc.FQ(*u.coefficients("Fp"))))
    else:
        image = py_ecc.iso_map_G2(*py_ecc.optimized_swu_G2(py_ecc.FQ2(u.coefficients("Fp2"))))
    return None if py_ecc.is_inf(image) else tuple(_ours(t, x) for x in py_ecc.normalize(image))


def _ours(t: Tower, x: py_ecc.FQ | py_ecc.FQ2) -> Element:
    return t.one * x.n if isinstance(x, py_ecc.FQ) else t.element("Fp2", [*map(int, x.coeffs)])


def a_b_and_z(t: Tower, field: str) -> list[Element]:
    """The isogenous curve is y² = x³ + Ax + B, and Z is the constant of the map."""
    degree = 11 if field == "Fp" else 3
    return [_ours(t, getattr(constants, f"ISO_{degree}_{name}")) for name in "ABZ"]


def kernel_abscissas(t: Tower, field: str) -> list[Element]:
    """The poles of the isogeny."""
    if field == "Fp2":  # The denominator is the square of x + k, for some k.
        return [_ours(t, constants.ISO_3_X_DENOMINATOR[1]) * pow(-2, -1, t.p)]
    denominator = [ZZ(k.n) for k in reversed(constants.ISO_11_X_DENOMINATOR)]
    _, factors = gf_factor(denominator, t.p, ZZ)
    return [t.one * -int(constant) for (_, constant), _ in factors]


def inputs_for(
    t: Tower, field: str, x: Element, sqrt: Callable[[Element], Element | None]
) -> Iterator[Element]:
    """Each u that has x among its two candidates.

    With s = Zu² and c = −Ax/B, the first candidate is x where s² + s + 1/(1 − c) = 0, and the
    second where s² + (1 − c)(s + 1) = 0.
    """
    a, b, z = a_b_and_z(t, field)
    d = t.one + a * x * b.inverse_in_fp2()
    for linear, constant in ((t.one, d.inverse_in_fp2()), (d, d)):
        if root := sqrt(linear * linear - constant * 4):
            for twice_s in (root - linear, root * -1 - linear):
                if u := sqrt(twice_s * (z * 2).inverse_in_fp2()):
                    yield from (u, u * -1)
