"""Stands in for `py_ecc.optimized_bn128.optimized_curve`."""

from typing import SupportsIndex

from py_ecc.optimized_bn128 import optimized_curve as _original
from py_ecc.optimized_bn128.optimized_curve import *  # noqa: F403
from py_ecc.typing import Optimized_Field, Optimized_Point3D

from .convert import our_point, their_point

_FEW = 8
"""Below this scalar, py_ecc is done before a point could be converted."""


def multiply(  # type: ignore[no-redef]
    pt: Optimized_Point3D[Optimized_Field], n: int
) -> Optimized_Point3D[Optimized_Field]:
    """n times a point, in projective coordinates that need not be those that py_ecc would give.

    dodeca takes the points of G1 and G2, where reducing n changes nothing. py_ecc takes all others
    with n whole, so `multiply(Q, curve_order)` still tests whether Q is in G2.
    """
    if isinstance(n, SupportsIndex):
        n = n.__index__()
        if n < 0:  # py_ecc would recurse without end.
            pt, n = _original.neg(pt), -n
        if n >= _FEW and (point := our_point(pt)) is not None:
            return their_point(point * n)
    return _original.multiply(pt, n)
