"""A curve and its three groups."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from functools import partial, reduce
from typing import ClassVar, Self, SupportsIndex, TypeVar, cast

from . import _core
from ._internal import formats, mistakes, pairings, snapshots, sums
from ._internal.hashing import hash_to
from ._internal.members import Items, Member, Owned, Owner
from ._internal.names import backends, curves, open_curve
from ._internal.pieces import threads_for
from ._internal.snapshots import BytesLike
from .errors import InvalidInput

__all__ = ["G1", "G2", "GT", "Curve", "Point", "PreparedG2", "backends", "curves"]

M = TypeVar("M", bound=Member["Curve"])
P = TypeVar("P", bound="Point")


class Point(Member["Curve"]):
    """A point, with `+`, `-` and `*` by any int."""

    __slots__ = ()
    _group: ClassVar[_core.Points]

    def to_bytes(self, compressed: bool = False, format: str = "dodeca") -> bytes:
        """The encoding: x and y, or if `compressed` x and the sign of y. Decoding reads either.

        `format` may name another library's bytes: "gnark", "arkworks", "solana" or "mcl".
        """
        return formats.encode(self._group, self._curve._handle, self._value, format, compressed)

    def coordinates(self) -> object:
        raise NotImplementedError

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
        curve = self._curve
        numbers = sums.reduced(snapshots.of_items(scalars), curve._order)
        bits = curve._order.bit_length()
        return self._wrap_each(
            curve, sums.multiples(self._group, curve._handle, self._value, numbers, bits)
        )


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
        """This to the power 2u(6u² + 3u + 1): the pairing as mcl, gnark and snarkjs compute it."""
        return self._wrap(self._curve, _core.to_mcl(self._curve._handle, self._value))


class Curve(Owner):
    """A Barreto-Naehrig curve, and the backend that computes on it.

    Without a `backend` each operation takes the fastest that runs here, and a pickled curve
    chooses afresh where it is loaded. An unknown name, or a backend that cannot run, raises
    `ValueError`.
    """

    __slots__ = ("_named_backend",)

    def __init__(self, name: str = "bn256", backend: str | None = None) -> None:
        self._handle = open_curve(name, backend)
        self._name = _core.name(self._handle)
        self._named_backend = backend
        self._order = int.from_bytes(_core.order(self._handle), "big")

    @property
    def name(self) -> str:
        """One of `dodeca.curves()`."""
        return self._name

    @property
    def backend(self) -> str:
        """The backend that computes single pairings: one of `dodeca.backends(name)`."""
        return _core.backend(self._handle)

    @property
    def order(self) -> int:
        """The prime order r of G1, G2 and GT. Scalars and exponents are taken modulo r."""
        return self._order

    @property
    def field_modulus(self) -> int:
        """The prime p of the field that coordinates lie in."""
        return int.from_bytes(_core.field_modulus(self._handle))

    @property
    def g1(self) -> G1:
        """The standard generator of G1."""
        return G1._wrap(self, _core.g1.generator(self._handle))

    @property
    def g2(self) -> G2:
        """The standard generator of G2."""
        return G2._wrap(self, _core.g2.generator(self._handle))

    @property
    def g1_identity(self) -> G1:
        """Infinity in G1."""
        return self._total(G1, iter(()))

    @property
    def g2_identity(self) -> G2:
        """Infinity in G2."""
        return self._total(G2, iter(()))

    @property
    def gt_identity(self) -> GT:
        """1 in GT."""
        return self._total(GT, iter(()))

    def random_scalar(self) -> int:
        """A secret from 1 to `order` − 1, uniformly, from the operating system."""
        import secrets  # It is slow to import, and seldom needed.

        return 1 + secrets.randbelow(self._order - 1)

    def pair(self, p: G1, q: G2 | PreparedG2) -> GT:
        """The optimal ate pairing, raised to exactly (p¹² − 1)/n. Infinity gives 1."""
        if not isinstance(p, G1) or not isinstance(q, G2 | PreparedG2):
            raise TypeError(f"pair takes a G1 and a G2, not {type(p).__name__}, {type(q).__name__}")
        self._require_own(p)
        self._require_own(q)
        return GT._wrap(self, _core.pair(self._handle, p._value, q._value))

    def pair_batch(
        self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2], threads: SupportsIndex = 1
    ) -> list[GT]:
        """The pairing of each pair, on up to `threads` threads."""
        used = threads_for(threads)
        return GT._wrap_each(self, pairings.each(self._handle, *self._pairs(ps, qs), used))

    def pair_product(
        self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2], encoded: BytesLike = b""
    ) -> GT:
        """The product of the pairings, for much less than their separate cost. Of none it is 1.

        `encoded` holds more pairs, each as `bytes(p) + bytes(q)`. They are checked as by decoding,
        but for far less: the Miller loop tests G2's subgroup as it goes.
        """
        data = snapshots.of_buffer(encoded)
        return GT._wrap(self, pairings.product(self._handle, data, *self._pairs(ps, qs)))

    def pairing_check(
        self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2], encoded: BytesLike = b""
    ) -> bool:
        """Whether that product is 1."""
        data = snapshots.of_buffer(encoded)
        return pairings.product_is_one(self._handle, data, *self._pairs(ps, qs))

    def _pairs(self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2]) -> tuple[Items, Items]:
        """A snapshot, with every item checked."""
        ps, qs = snapshots.of_both(ps, qs)
        if len(ps) != len(qs):
            raise ValueError(f"the lists differ in length: {len(ps)} in G1, {len(qs)} in G2")
        self._require_all("ps", ps, G1)
        self._require_all("qs", qs, G2, PreparedG2)
        return ps, qs

    def _total(self, group: type[M], structs: Iterator[bytes]) -> M:
        """Their sum, or in GT their product."""
        first = next(structs, None) or group._group.identity(self._handle)
        return group._wrap(
            self, reduce(partial(group._group.combine, self._handle), structs, first)
        )

    def sum(self, ps: Iterable[P]) -> P:
        """The sum of points of G1, or of G2, with one inversion. Of none it is G1's infinity."""
        points = snapshots.of_items(ps)
        group = self._group_of(points)
        return self._total(group, sums.of_points(group._group, self._handle, points))

    def multi_mul(
        self, ps: Iterable[P], scalars: Iterable[SupportsIndex], bits: SupportsIndex | None = None
    ) -> P:
        """The sum of each point times its scalar, for less than their separate cost.

        `bits` promises that each scalar, modulo `order`, is below 2**bits, which saves time in G1.
        """
        group, points, numbers = self._terms(ps, scalars)
        size = self._order.bit_length()
        if bits is not None:
            limit = operator.index(bits)
            if limit < 0 or any(k >> limit for k in numbers):
                raise ValueError(f"a scalar does not fit in {limit} bits")
            size = min(size, limit)
        return self._total(
            group, sums.of_multiples(group._group, self._handle, points, numbers, size)
        )

    def multi_mul_vartime(
        self, ps: Iterable[P], scalars: Iterable[SupportsIndex], threads: SupportsIndex = 1
    ) -> P:
        """The same for public points and scalars, on which its time depends. It is much faster."""
        used = threads_for(threads)
        group, points, numbers = self._terms(ps, scalars)
        parts = sums.of_multiples_vartime(group._group, self._handle, points, numbers, used)
        return self._total(group, parts)

    def _terms(
        self, ps: Iterable[P], scalars: Iterable[SupportsIndex]
    ) -> tuple[type[P], Items, list[int]]:
        points, given = snapshots.of_both(ps, scalars)
        if len(points) != len(given):
            raise ValueError(f"there are {len(points)} points, but {len(given)} scalars")
        return self._group_of(points), points, sums.reduced(given, self._order)

    def _group_of(self, points: tuple[P, ...]) -> type[P]:
        """That of the first point, to which all must belong."""
        group: type[Point] = G2 if points and isinstance(points[0], G2) else G1
        self._require_all("ps", points, group)
        return cast("type[P]", group)

    def hash_to_g1(self, msg: BytesLike, dst: BytesLike, hash: str = "sha256") -> G1:
        """RFC 9380's hash_to_curve, by "sha256" or "keccak256". `dst` cannot be empty."""
        return G1._wrap(self, hash_to(_core.g1, self._handle, msg, dst, hash))

    def hash_to_g2(self, msg: BytesLike, dst: BytesLike, hash: str = "sha256") -> G2:
        """The same for G2."""
        return G2._wrap(self, hash_to(_core.g2, self._handle, msg, dst, hash))

    def map_to_g1(self, u: SupportsIndex) -> G1:
        """RFC 9380's map of one element of Fp, with the cofactor cleared. It is not uniform."""
        return G1._wrap(self, _core.g1.map(self._handle, formats.bytes_of(self._handle, [u])))

    def map_to_g2(self, u: Iterable[SupportsIndex]) -> G2:
        """The same for an element (re, im) of Fp2."""
        element = formats.bytes_of(self._handle, formats.parts_of("u", u)[::-1])
        return G2._wrap(self, _core.g2.map(self._handle, element))

    def g1_from(self, x: SupportsIndex, y: SupportsIndex) -> G1:
        """The point with these coordinates, checked as by `decode_g1`. (0, 0) is infinity."""
        return self._decode(G1, list(map(operator.index, (x, y))))

    def g2_from(self, x: Iterable[SupportsIndex], y: Iterable[SupportsIndex]) -> G2:
        """The point with the coordinates (x_re, x_im) and (y_re, y_im), checked likewise."""
        (x_re, x_im), (y_re, y_im) = formats.parts_of("x", x), formats.parts_of("y", y)
        return self._decode(G2, list(map(operator.index, (x_im, x_re, y_im, y_re))))

    def decode_g1(self, data: BytesLike, format: str = "dodeca") -> G1:
        """The point with these bytes, compressed or not. Anything else raises `InvalidInput`.

        `format` is as for `to_bytes`.
        """
        return self._decode(G1, snapshots.of_buffer(data), format)

    def decode_g2(self, data: BytesLike, format: str = "dodeca") -> G2:
        """The same for a point of G2."""
        return self._decode(G2, snapshots.of_buffer(data), format)

    def decode_gt(self, data: BytesLike) -> GT:
        """The value with these bytes. Anything else raises `InvalidInput`."""
        return self._decode(GT, snapshots.of_buffer(data))

    def _decode(self, group: type[M], given: bytes | list[int], format: str = "dodeca") -> M:
        """From an encoding, or from the numbers that ours would hold."""
        data = given if isinstance(given, bytes) else formats.bytes_of(self._handle, given)
        try:
            return group._wrap(self, formats.decode(group._group, self._handle, data, format))
        except InvalidInput as error:
            hint = (
                mistakes.hint(group._group, self._name, given, format)
                if issubclass(group, Point)
                else ""
            )
            raise InvalidInput(f"{group.__name__} on {self._name}: {error}{hint}") from None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Curve):
            return NotImplemented
        return (self._name, self.backend) == (other._name, other.backend)

    def __hash__(self) -> int:
        return hash(self._name)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._name, self._named_backend)

    def __deepcopy__(self, memo: object) -> Curve:
        return self

    def __repr__(self) -> str:
        return f"Curve({self._name!r}, backend={self.backend!r})"
