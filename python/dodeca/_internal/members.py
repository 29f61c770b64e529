"""What the members of G1, G2 and GT have in common, and what they need of their curve."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, Self, SupportsIndex, TypeVar

from dodeca import _core


class Owner:
    """The part of a `Curve` that its objects use."""

    __slots__ = ("_handle", "_name", "_order")
    _handle: _core.Handle
    _name: str
    _order: int

    def _require_own(self, item: Owned[C]) -> None:
        if item._curve._name != self._name:
            raise ValueError(
                f"the objects belong to different curves: {self._name} and {item._curve._name}"
            )

    def _require_all(self, name: str, items: Iterable[object], *kinds: type[Owned[C]]) -> None:
        for index, item in enumerate(items):
            if not isinstance(item, kinds):
                found = type(item).__name__
                raise TypeError(f"{name}[{index}] must be a {kinds[0].__name__}, not {found}")
            if item._curve is not self:
                try:
                    self._require_own(item)
                except ValueError as error:
                    raise ValueError(f"{name}[{index}]: {error}") from None


C = TypeVar("C", bound=Owner)


class Owned(Generic[C]):
    """A struct of the C library, and the curve that it belongs to."""

    __slots__ = ("_curve", "_value")
    _curve: C
    _value: bytes


Items = Sequence[Owned[Any]]
"""A snapshot of a list, whose items have been checked."""


def structs_of(items: Items) -> tuple[bytes, ...]:
    return tuple([item._value for item in items])


def array_of(items: Items) -> bytes:
    return b"".join(structs_of(items))


class Member(Owned[C]):
    """An immutable, hashable member of a group. It comes from a `Curve`, and is always valid."""

    __slots__ = ()
    _group: ClassVar[_core.Group]

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} comes from a Curve: see its decode methods")

    @classmethod
    def _wrap(cls, curve: C, value: bytes) -> Self:
        member = object.__new__(cls)
        member._curve = curve
        member._value = value
        return member

    @classmethod
    def _wrap_each(cls, curve: C, arrays: Iterable[bytes]) -> list[Self]:
        """The members whose structs lie end to end in these arrays."""
        size = cls._group.struct_size
        return [cls._wrap(curve, a[k : k + size]) for a in arrays for k in range(0, len(a), size)]

    @property
    def curve(self) -> C:
        """The curve, with the backend that computes when this is the left operand."""
        return self._curve

    @property
    def is_identity(self) -> bool:
        """Whether this is infinity, or in GT 1."""
        handle = self._curve._handle
        return self._group.equal(handle, self._value, self._group.identity(handle))

    def _combine(self, other: Self, *, inverted: bool) -> Self:
        if type(other) is not type(self):
            return NotImplemented  # type: ignore[no-any-return]
        self._curve._require_own(other)
        operation = self._group.difference if inverted else self._group.combine
        return self._wrap(self._curve, operation(self._curve._handle, self._value, other._value))

    def _repeat(self, count: SupportsIndex) -> Self:
        if not hasattr(count, "__index__"):
            return NotImplemented  # type: ignore[no-any-return]
        order = self._curve._order
        scalar = (operator.index(count) % order).to_bytes((order.bit_length() + 7) // 8, "big")
        return self._wrap(self._curve, self._group.repeat(self._curve._handle, self._value, scalar))

    def to_bytes(self) -> bytes:
        """The encoding, which the curve's decode methods read. The same as `bytes(self)`."""
        return self._group.encode(self._curve._handle, self._value)

    def __bytes__(self) -> bytes:
        return self.to_bytes()

    def __eq__(self, other: object) -> bool:
        """Backends make no difference. Members of two curves are never equal."""
        if not isinstance(other, type(self)):
            return NotImplemented
        same_curve = self._curve._name == other._curve._name
        return same_curve and self._group.equal(self._curve._handle, self._value, other._value)

    def __hash__(self) -> int:
        return hash(self.to_bytes())

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle holds the encoding, so loading it checks the value again."""
        return getattr(self._curve, f"decode_{type(self).__name__.lower()}"), (self.to_bytes(),)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _after(self, start: object, neutral: int) -> Self:
        """`sum` starts from 0, and `math.prod` from 1."""
        return self if type(start) is int and start == neutral else NotImplemented
