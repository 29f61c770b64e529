"""A curve and its three groups."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from typing import ClassVar, Self, SupportsIndex, TypeVar

from . import _core, formats, snapshots
from .errors import InvalidInput
from .hashing import hash_to
from .members import Member, Owned, Owner
from .pieces import pieces
from .snapshots import BytesLike

M = TypeVar("M", bound=Member["Curve"])

_struct_of = operator.attrgetter("_value")


def curves() -> list[str]:
    """The names of the curves."""
    return _names(_core.curve_at)


def backends(curve: str = "bn256") -> list[str]:
    """The backends that run here for this curve. The default for single pairings comes first.

    All give the same results.
    """
    _open(curve, None)
    return _names(partial(_core.backend_at, curve))


def _names(name_at: Callable[[int], str | None]) -> list[str]:
    names: list[str] = []
    while name := name_at(len(names)):
        names.append(name)
    return names


def _open(name: str, backend: str | None) -> _core.Handle:
    if not isinstance(name, str) or not isinstance(backend, str | None):
        raise TypeError("curves and backends are named by strings")

    def for_c(text: str) -> str:
        """Escapes what would cut a C string short, or has no UTF-8."""
        return text.encode("unicode_escape").decode()

    try:
        return _core.open(for_c(name), backend and for_c(backend))
    except ValueError as error:
        if name not in curves():
            message = f"curve {name!r}: {error}; the curves are {', '.join(curves())}"
        else:
            choices = ", ".join(_names(partial(_core.backend_at, name))) or "none"
            message = f"backend {backend!r}: {error}; {name} runs here on {choices}"
        raise ValueError(message) from None


class Point(Member["Curve"]):
    """A point, with `+`, `-` and `*` by any int."""

    __slots__ = ()
    _group: ClassVar[_core.Points]

    def to_bytes(self, compressed: bool = False, format: str = "dodeca") -> bytes:
        """The encoding: x and y, or if `compressed` x and the sign of y. Decoding reads either.

        `format` may name another library's bytes: "gnark", "arkworks", "solana" or "mcl".
        """
        return formats.encode(self._group, self._curve._handle, self._value, format, compressed)

    def _numbers(self) -> list[int]:
        return formats.numbers_in(self.to_bytes(), self._curve._field_bytes)

    def __add__(self, other: Self) -> Self:
        return self._combine(other, inverted=False)

    def __sub__(self, other: Self) -> Self:
        return self._combine(other, inverted=True)

    def __neg__(self) -> Self:
        return self._wrap(self._curve, self._group.invert(self._curve._handle, self._value))

    def __mul__(self, scalar: SupportsIndex) -> Self:
        return self._repeat(scalar)

    __rmul__ = __mul__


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

    def __truediv__(self, other: Self) -> Self:
        return self._combine(other, inverted=True)

    def __pow__(self, exponent: SupportsIndex) -> Self:
        return self._repeat(exponent)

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
        self._handle = _open(name, backend)
        self._name = name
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
    def _field_bytes(self) -> int:
        return _core.g1.size(self._handle) // 2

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
        """The pairing of each pair, with one in each SIMD lane, on up to `threads` threads."""
        wanted = operator.index(threads)
        if wanted < 1:
            raise ValueError(f"the number of threads must be at least 1, not {wanted}")
        used = min(wanted, os.cpu_count() or 1) if wanted > 1 else 1
        size = _core.gt.struct_size
        results: list[GT] = []
        for piece in self._pairs(ps, qs, "batch", used):
            values = _core.pair_batch(self._handle, *piece, used)
            results += [GT._wrap(self, values[k : k + size]) for k in range(0, len(values), size)]
        return results

    def pair_product(self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2]) -> GT:
        """The product of the pairings, for much less than their separate cost. Of none it is 1."""
        pairs = self._pairs(ps, qs, "product")
        return self._total(GT, (_core.pair_product(self._handle, *piece) for piece in pairs))

    def pairing_check(self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2]) -> bool:
        """Whether the product of the pairings is 1."""
        product = self.pair_product(ps, qs)._value
        return _core.gt.equal(self._handle, product, _core.gt.identity(self._handle))

    def _pairs(
        self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2], work: str, threads: int = 1
    ) -> Iterator[tuple[tuple[bytes, ...], tuple[bytes, ...]]]:
        """Checks every item of a snapshot, then yields its structs in pieces."""
        ps, qs = snapshots.of_both(ps, qs)
        if len(ps) != len(qs):
            raise ValueError(f"the lists differ in length: {len(ps)} in G1, {len(qs)} in G2")
        self._require_all("ps", ps, G1)
        self._require_all("qs", qs, G2, PreparedG2)
        for piece in pieces(len(ps), (self._handle, work), threads):
            yield tuple(map(_struct_of, ps[piece])), tuple(map(_struct_of, qs[piece]))

    def _total(self, group: type[M], structs: Iterator[bytes]) -> M:
        """Their sum, or in GT their product."""
        first = next(structs, None) or group._group.identity(self._handle)
        return group._wrap(
            self, reduce(partial(group._group.combine, self._handle), structs, first)
        )

    def multi_mul(
        self, ps: Iterable[G1], scalars: Iterable[SupportsIndex], bits: SupportsIndex | None = None
    ) -> G1:
        """The sum of each point of G1 times its scalar, for less than their separate cost.

        `bits` promises that each scalar, modulo `order`, is below 2**bits, which saves time.
        """
        points, given = snapshots.of_both(ps, scalars)
        numbers = [operator.index(k) % self._order for k in given]
        if len(points) != len(numbers):
            raise ValueError(f"there are {len(points)} points, but {len(numbers)} scalars")
        self._require_all("ps", points, G1)
        size = self._order.bit_length()
        if bits is not None:
            limit = operator.index(bits)
            if limit < 0 or any(k >> limit for k in numbers):
                raise ValueError(f"a scalar does not fit in {limit} bits")
            size = min(size, limit)
        length = (size + 7) // 8

        def part(piece: slice) -> bytes:
            data = b"".join([k.to_bytes(length) for k in numbers[piece]])
            return _core.multi_mul(self._handle, b"".join(map(_struct_of, points[piece])), data)

        return self._total(G1, map(part, pieces(len(points), (self._handle, "sum", length))))

    def hash_to_g1(self, msg: BytesLike, dst: BytesLike) -> G1:
        """RFC 9380's hash_to_curve, with SHA-256 and SVDW. The tag `dst` must not be empty."""
        return G1._wrap(self, hash_to(_core.g1, self._handle, msg, dst))

    def hash_to_g2(self, msg: BytesLike, dst: BytesLike) -> G2:
        """RFC 9380's hash_to_curve, with SHA-256 and SVDW. The tag `dst` must not be empty."""
        return G2._wrap(self, hash_to(_core.g2, self._handle, msg, dst))

    def g1_from(self, x: SupportsIndex, y: SupportsIndex) -> G1:
        """The point with these coordinates, checked as by `decode_g1`. (0, 0) is infinity."""
        return self.decode_g1(formats.bytes_of((x, y), self._field_bytes))

    def g2_from(self, x: Iterable[SupportsIndex], y: Iterable[SupportsIndex]) -> G2:
        """The point with the coordinates (x_re, x_im) and (y_re, y_im), checked likewise."""
        (x_re, x_im), (y_re, y_im) = formats.parts_of("x", x), formats.parts_of("y", y)
        return self.decode_g2(formats.bytes_of((x_im, x_re, y_im, y_re), self._field_bytes))

    def decode_g1(self, data: BytesLike, format: str = "dodeca") -> G1:
        """The point with these bytes, compressed or not. Anything else raises `InvalidInput`.

        `format` is as for `to_bytes`.
        """
        return self._decode(G1, data, format)

    def decode_g2(self, data: BytesLike, format: str = "dodeca") -> G2:
        """The same for a point of G2."""
        return self._decode(G2, data, format)

    def decode_gt(self, data: BytesLike) -> GT:
        """The value with these bytes. Anything else raises `InvalidInput`."""
        return self._decode(GT, data, "dodeca")

    def _decode(self, group: type[M], data: BytesLike, format: str) -> M:
        data = snapshots.of_buffer(data)
        try:
            return group._wrap(self, formats.decode(group._group, self._handle, data, format))
        except InvalidInput as error:
            raise InvalidInput(f"{group.__name__} on {self._name}: {error}") from None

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
