"""The members of G1, G2 and GT."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Self, SupportsIndex

if TYPE_CHECKING:
    from . import _core
    from .curve import Curve


class Member:
    """An immutable, hashable member of a group. It comes from a `Curve`, and is always valid."""

    __slots__ = ("_curve", "_value")
    _curve: Curve
    _value: _core._Object

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} comes from a Curve: see its decode methods")

    @classmethod
    def _wrap(cls, curve: Curve, value: _core._Object) -> Self:
        member = object.__new__(cls)
        member._curve = curve
        member._value = value
        return member

    @property
    def curve(self) -> Curve:
        """The curve, with the backend that computes when this is the left operand."""
        return self._curve

    def _combine(self, other: Self, *, inverted: bool) -> Self:
        if type(other) is not type(self):
            return NotImplemented  # type: ignore[no-any-return]
        self._curve._require_own(other)
        operation = self._value.difference if inverted else self._value.combine
        return self._wrap(self._curve, operation(self._curve._handle, other._value))

    def _repeat(self, count: SupportsIndex) -> Self:
        if not hasattr(count, "__index__"):
            return NotImplemented  # type: ignore[no-any-return]
        order = self._curve.order
        scalar = (operator.index(count) % order).to_bytes((order.bit_length() + 7) // 8, "big")
        return self._wrap(self._curve, self._value.repeat(self._curve._handle, scalar))

    def to_bytes(self) -> bytes:
        """The encoding, which the curve's decode methods read. The same as `bytes(self)`."""
        return self._value.encode(self._curve._handle)

    def __bytes__(self) -> bytes:
        return self.to_bytes()

    def __eq__(self, other: object) -> bool:
        """Backends make no difference. Members of two curves are never equal."""
        if not isinstance(other, type(self)):
            return NotImplemented
        same_curve = self._curve.name == other._curve.name
        return same_curve and self._value.equal(self._curve._handle, other._value)

    def __hash__(self) -> int:
        return hash(self.to_bytes())

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle holds the encoding, so loading it checks the value again."""
        return getattr(self._curve, f"decode_{type(self).__name__.lower()}"), (self.to_bytes(),)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__name__} on {self._curve.name}: {self.to_bytes()[:8].hex()}…>"


class Point(Member):
    """A point, with `+`, `-` and `*` by any int."""

    __slots__ = ()
    _value: _core._Point

    def to_bytes(self, compressed: bool = False) -> bytes:
        """The encoding: x and y, or if `compressed` a sign byte and x. Decoding reads either."""
        return self._value.compress(self._curve._handle) if compressed else super().to_bytes()

    def __add__(self, other: Self) -> Self:
        return self._combine(other, inverted=False)

    def __sub__(self, other: Self) -> Self:
        return self._combine(other, inverted=True)

    def __neg__(self) -> Self:
        return self._wrap(self._curve, self._value.invert(self._curve._handle))

    def __mul__(self, scalar: SupportsIndex) -> Self:
        return self._repeat(scalar)

    __rmul__ = __mul__


class G1(Point):
    """A point of the curve over Fp, of order `Curve.order` or 1."""

    __slots__ = ()


class G2(Point):
    """A point of the twist over Fp2, of order `Curve.order` or 1."""

    __slots__ = ()

    def prepare(self) -> PreparedG2:
        """This point with the lines of its Miller loop, for a point that is paired often."""
        return PreparedG2(self)


class PreparedG2:
    """A point of G2 with its lines, which take 55 KiB. Every pairing accepts it for the point."""

    __slots__ = ("_curve", "_point", "_value")

    def __init__(self, point: G2) -> None:
        if not isinstance(point, G2):
            raise TypeError(f"only a G2 can be prepared, not {type(point).__name__}")
        self._curve = point._curve
        self._point = point
        self._value = point._curve._handle.prepare(point._value)

    @property
    def point(self) -> G2:
        """The point that was prepared."""
        return self._point

    def __reduce__(self) -> tuple[object, ...]:
        return PreparedG2, (self._point,)

    def __repr__(self) -> str:
        return f"PreparedG2({self._point!r})"


class GT(Member):
    """A value of the pairing, with `*`, `/` and `**` by any int."""

    __slots__ = ()

    def __mul__(self, other: Self) -> Self:
        return self._combine(other, inverted=False)

    def __truediv__(self, other: Self) -> Self:
        return self._combine(other, inverted=True)

    def __pow__(self, exponent: SupportsIndex) -> Self:
        return self._repeat(exponent)

    def to_mcl(self) -> Self:
        """This to the power 2u(6u² + 3u + 1): the pairing as mcl, gnark and snarkjs compute it."""
        return self._wrap(self._curve, self._curve._handle.to_mcl(self._value))
