"""The members of a curve's three groups. A `Curve` makes them."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Self, SupportsIndex

from . import _core
from ._internal import formats, snapshots
from ._internal.members import Member, Owned
from ._internal.pieces import TABLE, pieces

if TYPE_CHECKING:
    from .curve import Curve  # noqa: F401 (The base classes name it in quotes.)

__all__ = ["G1", "G2", "GT", "Point", "PreparedG2"]


class Point(Member["Curve"]):
    """A point, with `+`, `-` and `*` by any int."""

    __slots__ = ()
    _group: ClassVar[_core.Points]

    def to_bytes(self, compressed: bool = False, format: str = "dodeca") -> bytes:
        """The encoding: x and y, or if `compressed` x and the sign of y. Decoding reads either.

        `format` may name another library's bytes: "zcash", "gnark", "arkworks", "solana" or "mcl".
        On bls12_381, nearly all other software takes "zcash".
        """
        return formats.encode(self._group, self._curve._handle, self._value, format, compressed)

    @abstractmethod
    def coordinates(self) -> object: ...

    def __repr__(self) -> str:
        return f"<{type(self).__name__} on {self._curve._name}: {self.coordinates() or 'infinity'}>"

    def _numbers(self) -> list[int]:
        return formats.numbers_in(self._curve._handle, self.to_bytes())

    def __add__(self, other: Self) -> Self:
        return self._combine(other, inverted=False)

    def __radd__(self, zero: int) -> Self:
        return self._after(zero, 0)

    def __sub__(self, other: Self) -> Self:
        return self._combine(other, inverted=True)

    def __neg__(self) -> Self:
        return self._wrap(self._curve, self._group.invert(self._curve._handle, self._value))

    def __mul__(self, scalar: SupportsIndex) -> Self:
        return self._repeat(scalar)

    __rmul__ = __mul__

    def multiples(self, scalars: Iterable[SupportsIndex]) -> list[Self]:
        """This point times each scalar. Many multiples share a table, and cost far less."""
        group, handle, order = self._group, self._curve._handle, self._curve._order
        numbers = formats.reduced(snapshots.of_items(scalars), order)
        arrays = (
            group.multiples(
                handle, self._value, formats.packed(some, order.bit_length()), len(some)
            )
            for some in (numbers[piece] for piece in pieces(handle, len(numbers), TABLE[group]))
        )
        return self._wrap_each(self._curve, arrays)


class G1(Point):
    """A point of the curve over Fp, of order `Curve.order` or 1."""

    __slots__ = ()
    _group = _core.g1

    def coordinates(self) -> tuple[int, int] | None:
        """The affine (x, y), or None for infinity."""
        x, y = self._numbers()
        return None if self.is_identity else (x, y)


class G2(Point):
    """A point of the twist over Fp2, of order `Curve.order` or 1."""

    __slots__ = ()
    _group = _core.g2

    def coordinates(self) -> tuple[tuple[int, int], tuple[int, int]] | None:
        """The affine ((x_re, x_im), (y_re, y_im)), or None for infinity."""
        x_im, x_re, y_im, y_re = self._numbers()
        return None if self.is_identity else ((x_re, x_im), (y_re, y_im))

    def prepare(self) -> PreparedG2:
        """This point with the lines of its Miller loop, for a point that is paired often."""
        return PreparedG2(self)


class PreparedG2(Owned["Curve"]):
    """A point of G2 with its lines, which take 55 KiB. Every pairing accepts it for the point."""

    __slots__ = ("_point",)

    def __init__(self, point: G2) -> None:
        if not isinstance(point, G2):
            raise TypeError(f"only a G2 can be prepared, not {type(point).__name__}")
        self._curve = point._curve
        self._point = point
        self._value = _core.prepare(point._curve._handle, point._value)

    @property
    def point(self) -> G2:
        """The point that was prepared."""
        return self._point

    def __reduce__(self) -> tuple[object, ...]:
        return PreparedG2, (self._point,)

    def __repr__(self) -> str:
        return f"PreparedG2({self._point!r})"


class GT(Member["Curve"]):
    """A value of the pairing, with `*`, `/` and `**` by any int."""

    __slots__ = ()
    _group = _core.gt

    def __mul__(self, other: Self) -> Self:
        return self._combine(other, inverted=False)

    def __rmul__(self, one: int) -> Self:
        return self._after(one, 1)

    def __truediv__(self, other: Self) -> Self:
        return self._combine(other, inverted=True)

    def __pow__(self, exponent: SupportsIndex) -> Self:
        return self._repeat(exponent)

    def __repr__(self) -> str:
        digits = self.to_bytes().hex()
        shown = "1" if self.is_identity else f"{digits[:16]}…{digits[-16:]}"
        return f"<GT on {self._curve._name}: {shown}>"

    def to_mcl(self) -> Self:
        """The pairing as mcl, gnark and snarkjs compute it.

        On a BN curve that is this to the power 2u(6u² + 3u + 1). On bls12_381 it is this itself.
        """
        return self._wrap(self._curve, _core.to_mcl(self._curve._handle, self._value))
