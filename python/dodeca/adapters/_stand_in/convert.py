"""Between py_ecc's objects and ours. What is no member of our groups converts to None."""

from types import ModuleType
from typing import Any, TypeVar

from dodeca import G1, G2, GT, Curve, InvalidInput
from dodeca._internal import formats

M = TypeVar("M", G1, G2, GT)

_POWERS = (5, 3, 1, 4, 2, 0)
"""Our encoding of GT holds the coefficients in Fp2 of these powers of w."""


class Converter:
    """For one curve, and py_ecc's package of it. In py_ecc's Fp[w], w⁶ is `xi_real` + i."""

    def __init__(self, curve: Curve, package: ModuleType, xi_real: int) -> None:
        self._curve, self._p = curve, curve.field_modulus
        self._fq, self._fq2, self._fq12 = package.FQ, package.FQ2, package.FQ12
        self._xi_real = xi_real

    def our_point(self, point: object) -> G1 | G2 | None:
        """From (X, Y, Z), which stands for (X/Z, Y/Z)."""
        if not isinstance(point, tuple | list) or len(point) != 3:
            return None
        kinds = set(map(type, point))
        if kinds == {self._fq}:
            return self._our_g1(*(element.n for element in point))
        if kinds == {self._fq2}:
            return self._our_g2(*([*map(int, element.coeffs)] for element in point))
        return None

    def _our_g1(self, x: int, y: int, z: int) -> G1 | None:
        if z % self._p == 0:
            return self._curve.g1_identity
        inverse = pow(z, -1, self._p)
        return self._decoded(G1, [x * inverse, y * inverse])

    def _our_g2(self, x: list[int], y: list[int], z: list[int]) -> G2 | None:
        z_re, z_im = z
        norm = (z_re**2 + z_im**2) % self._p
        if norm == 0:
            return self._curve.g2_identity
        inverse = pow(norm, -1, self._p)
        re, im = z_re * inverse, -z_im * inverse  # 1/Z
        return self._decoded(G2, [n for a, b in (x, y) for n in (a * im + b * re, a * re - b * im)])

    def their_point(self, point: G1 | G2) -> tuple[Any, Any, Any]:
        """With Z = 1, or for infinity (1, 1, 0)."""
        field = self._fq if isinstance(point, G1) else self._fq2
        affine = point.coordinates()
        if affine is None:
            return field.one(), field.one(), field.zero()
        return field(affine[0]), field(affine[1]), field.one()

    def our_value(self, value: Any) -> GT | None:
        if type(value) is not self._fq12:
            return None
        a = [int(coefficient) for coefficient in value.coeffs]
        numbers = [n for k in _POWERS for n in (a[k + 6], a[k] + self._xi_real * a[k + 6])]
        return self._decoded(GT, numbers)

    def their_value(self, value: GT) -> Any:
        numbers = formats.numbers_in(self._curve._handle, bytes(value))
        a = [0] * 12
        for k, im, re in zip(_POWERS, numbers[::2], numbers[1::2], strict=True):
            a[k], a[k + 6] = re - self._xi_real * im, im
        return self._fq12(a)

    def _decoded(self, group: type[M], numbers: list[int]) -> M | None:
        """From the numbers of our encoding, unreduced."""
        handle = self._curve._handle
        data = formats.bytes_of(handle, [n % self._p for n in numbers])
        if not any(data):  # Our bytes for infinity, but to py_ecc a point off the curve.
            return None
        try:
            return group._wrap(self._curve, group._group.decode(handle, data))
        except InvalidInput:
            return None
