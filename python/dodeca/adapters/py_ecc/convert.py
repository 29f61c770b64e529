"""Between py_ecc's objects and ours. What is no member of our groups converts to None."""

from typing import Any, TypeVar

from py_ecc.optimized_bn128 import FQ, FQ2, FQ12

from dodeca import G1, G2, GT, Curve, InvalidInput
from dodeca._internal import formats

M = TypeVar("M", G1, G2, GT)

CURVE = Curve("alt_bn128")
_P = CURVE.field_modulus

_POWERS = (5, 3, 1, 4, 2, 0)
"""Our encoding of GT holds the coefficients in Fp2 of these powers of w. In py_ecc's Fp[w], the
imaginary unit is w⁶ − 9."""


def our_point(point: object) -> G1 | G2 | None:
    """From (X, Y, Z), which stands for (X/Z, Y/Z)."""
    if not isinstance(point, tuple | list) or len(point) != 3:
        return None
    kinds = set(map(type, point))
    if kinds == {FQ}:
        x, y, z = (element.n % _P for element in point)
        if z == 0:
            return CURVE.g1_identity
        inverse = pow(z, -1, _P)
        return _decoded(G1, [x * inverse, y * inverse])
    if kinds == {FQ2}:
        (x_re, x_im), (y_re, y_im), (z_re, z_im) = (map(int, element.coeffs) for element in point)
        norm = (z_re**2 + z_im**2) % _P
        if norm == 0:
            return CURVE.g2_identity
        inverse = pow(norm, -1, _P)
        re, im = z_re * inverse, -z_im * inverse  # 1/Z
        x_and_y = ((x_re, x_im), (y_re, y_im))
        return _decoded(G2, [n for a, b in x_and_y for n in (a * im + b * re, a * re - b * im)])
    return None


def their_point(point: G1 | G2) -> tuple[Any, Any, Any]:
    """With Z = 1, or for infinity (1, 1, 0)."""
    field: Any = FQ if isinstance(point, G1) else FQ2
    affine = point.coordinates()
    if affine is None:
        return field.one(), field.one(), field.zero()
    return field(affine[0]), field(affine[1]), field.one()


def our_value(value: object) -> GT | None:
    if type(value) is not FQ12:
        return None
    a = [int(coefficient) for coefficient in value.coeffs]
    return _decoded(GT, [n for k in _POWERS for n in (a[k + 6], a[k] + 9 * a[k + 6])])


def their_value(value: GT) -> FQ12:
    numbers = formats.numbers_in(CURVE._handle, bytes(value))
    a = [0] * 12
    for k, im, re in zip(_POWERS, numbers[::2], numbers[1::2], strict=True):
        a[k], a[k + 6] = re - 9 * im, im
    return FQ12(a)


def _decoded(group: type[M], numbers: list[int]) -> M | None:
    """From the numbers of our encoding, unreduced."""
    data = formats.bytes_of(CURVE._handle, [n % _P for n in numbers])
    if not any(data):  # Our bytes for infinity, but to py_ecc a point off the curve.
        return None
    try:
        return group._wrap(CURVE, group._group.decode(CURVE._handle, data))
    except InvalidInput:
        return None
