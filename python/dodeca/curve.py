"""A curve: its generators, pairings, sums, hashing and decoding."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from functools import partial, reduce
from typing import SupportsIndex, TypeVar, cast

from . import _core
from ._internal import formats, mistakes, snapshots
from ._internal.hashing import hash_to
from ._internal.members import Items, Member, Owner, array_of, structs_of
from ._internal.names import open_curve
from ._internal.pieces import BUCKETS, SUM, pieces, threads_for
from ._internal.snapshots import BytesLike
from .errors import InvalidInput
from .groups import G1, G2, GT, Point, PreparedG2  # Some stored pickles find PreparedG2 here.

__all__ = ["Curve"]

M = TypeVar("M", bound=Member["Curve"])
P = TypeVar("P", bound=Point)


class Curve(Owner):
    """A pairing-friendly curve, and the backend that computes on it.

    The `name` is required. Without a `backend` each operation takes the fastest that runs here,
    and a pickled curve chooses afresh where it is loaded. An unknown name, or a backend that
    cannot run, raises `ValueError`.
    """

    __slots__ = ("_named_backend",)

    def __init__(self, name: str | None = None, backend: str | None = None) -> None:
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
        """The optimal ate pairing. Infinity gives 1.

        On a BN curve of n points the final exponent is exactly (p¹² − 1)/n. On bls12_381 it is
        3(p¹² − 1)/r, as in blst, arkworks and gnark.
        """
        if not isinstance(p, G1) or not isinstance(q, G2 | PreparedG2):
            raise TypeError(f"pair takes a G1 and a G2, not {type(p).__name__}, {type(q).__name__}")
        self._require_own(p)
        self._require_own(q)
        return GT._wrap(self, _core.pair(self._handle, p._value, q._value))

    def pair_batch(
        self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2], threads: SupportsIndex = 1
    ) -> list[GT]:
        """The pairing of each pair, on up to `threads` threads."""
        used, handle = threads_for(threads), self._handle
        left, right = self._pairs(ps, qs)
        arrays = (
            _core.pair_batch(handle, structs_of(left[k]), structs_of(right[k]), used)
            for k in pieces(handle, len(left), threads=used)
        )
        return GT._wrap_each(self, arrays)

    def pair_product(
        self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2], encoded: BytesLike = b""
    ) -> GT:
        """The product of the pairings, for much less than their separate cost. Of none it is 1.

        `encoded` holds more pairs, each as `bytes(p) + bytes(q)`. They are checked as by decoding,
        but for far less: the Miller loop tests G2's subgroup as it goes.
        """
        return self._product(*self._factors(ps, qs, encoded))

    def pairing_check(
        self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2], encoded: BytesLike = b""
    ) -> bool:
        """Whether that product is 1."""
        data, left, right, count = self._factors(ps, qs, encoded)
        if len(pieces(self._handle, count + len(left))) > 1:
            return self._product(data, left, right, count).is_identity
        return any(_core.pairing_check(self._handle, data, structs_of(left), structs_of(right)))

    def _factors(
        self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2], encoded: BytesLike
    ) -> tuple[bytes, Items, Items, int]:
        """A snapshot of the three, and the number of encoded pairs."""
        data, size = snapshots.of_buffer(encoded), 3 * _core.g1.size(self._handle)
        left, right = self._pairs(ps, qs)
        if len(data) % size:
            raise InvalidInput(f"the length of the pairs, {len(data)}, is no multiple of {size}")
        return data, left, right, len(data) // size

    def _product(self, data: bytes, ps: Items, qs: Items, count: int) -> GT:
        """The `count` encoded pairs come first, as if they and the others made one list."""
        size = count and len(data) // count

        def factor(piece: slice) -> bytes:
            encoded = data[piece.start * size : piece.stop * size]
            k = slice(max(0, piece.start - count), max(0, piece.stop - count))
            return _core.pair_product(self._handle, encoded, structs_of(ps[k]), structs_of(qs[k]))

        return self._total(GT, map(factor, pieces(self._handle, count + len(ps))))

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
        group, handle = self._group_of(points), self._handle
        arrays = (array_of(points[k]) for k in pieces(handle, len(points), SUM))
        return self._total(group, map(partial(group._group.sum, handle), arrays))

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
        of_piece = partial(group._group.multi_mul, self._handle)
        sums = (
            of_piece(array_of(points[k]), formats.packed(numbers[k], size))
            for k in pieces(self._handle, len(points))
        )
        return self._total(group, sums)

    def multi_mul_vartime(
        self, ps: Iterable[P], scalars: Iterable[SupportsIndex], threads: SupportsIndex = 1
    ) -> P:
        """The same for public points and scalars, on which its time depends. It is much faster."""
        used = threads_for(threads)
        group, points, numbers = self._terms(ps, scalars)
        size = -(-max(numbers, default=0).bit_length() // 32) * 32
        of_piece = partial(group._group.multi_mul_vartime, self._handle)
        sums = (
            of_piece(array_of(points[k]), formats.packed(numbers[k], size), used)
            for k in pieces(self._handle, len(points), BUCKETS[group._group], used)
        )
        return self._total(group, sums)

    def _terms(
        self, ps: Iterable[P], scalars: Iterable[SupportsIndex]
    ) -> tuple[type[P], Items, list[int]]:
        points, given = snapshots.of_both(ps, scalars)
        if len(points) != len(given):
            raise ValueError(f"there are {len(points)} points, but {len(given)} scalars")
        return self._group_of(points), points, formats.reduced(given, self._order)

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
