"""Stands in for `py_ecc.optimized_bn128.optimized_pairing`."""

from py_ecc.optimized_bn128 import FQ, FQ2, FQ12
from py_ecc.optimized_bn128 import optimized_pairing as _original
from py_ecc.optimized_bn128.optimized_pairing import *  # noqa: F403
from py_ecc.typing import Optimized_Field, Optimized_Point3D

import dodeca

from .convert import CURVE, our_point, our_value, their_value
from .optimized_curve import multiply as multiply

_EXPONENT = (CURVE.field_modulus**12 - 1) // CURVE.order % CURVE.order
"""The final exponentiation, as it acts on GT. It has an inverse there."""
_ROOT = pow(_EXPONENT, -1, CURVE.order)


def pairing(  # type: ignore[no-redef]
    Q: Optimized_Point3D[FQ2],  # noqa: N803
    P: Optimized_Point3D[FQ],  # noqa: N803
    final_exponentiate: bool = True,
) -> FQ12:
    """The optimal ate pairing. py_ecc computes, or refuses, what is not in G2 and G1.

    Without `final_exponentiate` it is the member of GT whose final exponentiation is the pairing.
    That differs from py_ecc's Miller loop by a factor which the exponentiation removes.
    """
    q, p = our_point(Q), our_point(P)
    if not (isinstance(q, dodeca.G2) and isinstance(p, dodeca.G1)):
        return _original.pairing(Q, P, final_exponentiate)
    return their_value(CURVE.pair(p if final_exponentiate else p * _ROOT, q))


def final_exponentiate(p: Optimized_Field) -> Optimized_Field:  # type: ignore[no-redef]
    """p to the power (field_modulus¹² − 1)/curve_order. py_ecc computes it outside GT."""
    value = our_value(p)
    if value is None:
        return _original.final_exponentiate(p)
    return their_value(value**_EXPONENT)  # type: ignore[return-value]
