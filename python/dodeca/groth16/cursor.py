"""Walks through a binary file as one format would have it."""

from collections.abc import Callable
from typing import Literal, NamedTuple, NoReturn, TypeVar

from dodeca.curve import Curve
from dodeca.errors import InvalidInput
from dodeca.groups import G1, G2

from .parts import WORD_BYTES, require_at_most

P = TypeVar("P", G1, G2)

_TELLING_POINTS = 8
"""So many points are tried even after a fault."""


class Layout(NamedTuple):
    """How a format writes its points and integers."""

    points: Literal["dodeca", "gnark", "arkworks"]
    byte_order: Literal["big", "little"]
    compressed: bool = False
    field_bytes: int = WORD_BYTES

    @property
    def g1_bytes(self) -> int:
        return self.field_bytes * (1 if self.compressed else 2)


class Cursor:
    """A bad point does not end the walk: the rest still tells whether this is the file's format.

    `fault` is the first thing wrong, `evidence` counts what would not be right by chance, and
    `fits` says that the file has had room for every field. A fault voids all that was read.
    """

    def __init__(self, curve: Curve, data: bytes, layout: Layout) -> None:
        self.curve, self.layout = curve, layout
        self.fault: str | None = None
        self.evidence, self.fits = 0, True
        self._data, self._place, self._points = data, 0, 0
        self._stand_ins = curve.g1, curve.g2

    @property
    def left(self) -> int:
        return len(self._data) - self._place

    def peek(self, size: int) -> bytes:
        return self._data[self._place : self._place + size]

    def take(self, size: int, field: str) -> bytes:
        if size > self.left:
            self._misfit(f"{field}: the file ends too soon")
        self._place += size
        return self._data[self._place - size : self._place]

    def integer(self, size: int, field: str) -> int:
        return int.from_bytes(self.take(size, field), self.layout.byte_order)

    def count(self, size: int, field: str, each: int, most: int) -> int:
        """The length of a list whose items take at least `each` bytes."""
        count = self.integer(size, field)
        if count * each > self.left:
            self._misfit(f"{field}: the count is {count:,}, but only {self.left:,} bytes follow")
        require_at_most(count, most, f"items in {field}")
        self.evidence += self.evidence > 0  # Alone, a small count is mere zeros.
        return count

    def g1(self, field: str) -> G1:
        return self._point(self.curve.decode_g1, 1, field, self._stand_ins[0])

    def g2(self, field: str) -> G2:
        return self._point(self.curve.decode_g2, 2, field, self._stand_ins[1])

    def g1_list(self, count_size: int, field: str, most: int) -> list[G1]:
        count = self.count(count_size, field, self.layout.g1_bytes, most)
        return [self.g1(f"{field}[{k}]") for k in range(count)]

    def words(self, count: int) -> list[int]:
        return [self.integer(WORD_BYTES, "public") for _ in range(count)]

    def end(self) -> None:
        if self.left:
            self._misfit(f"{self.left:,} {'byte is' if self.left == 1 else 'bytes are'} left over")

    def _point(self, decode: Callable[..., P], degree: int, field: str, stand_in: P) -> P:
        data = self.take(degree * self.layout.g1_bytes, field)
        self._points += 1
        if self.fault and self._points > _TELLING_POINTS:
            return stand_in
        try:
            point = decode(data, format=self.layout.points)
        except InvalidInput as error:
            self.fault = self.fault or f"{field}: {error}"
            return stand_in
        # Half of all x are on the curve, so a compressed point of G1 shows nothing.
        self.evidence += len(data) > WORD_BYTES and not point.is_identity
        return point

    def _misfit(self, message: str) -> NoReturn:
        self.fits = False
        raise InvalidInput(message)
