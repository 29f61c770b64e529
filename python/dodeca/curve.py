"""Curves and backends."""

import operator
import os
from collections.abc import Iterable
from typing import TypeVar

from . import _core
from .errors import InvalidInput
from .groups import G1, G2, GT, Member, PreparedG2
from .pairs import pieces, require_members

BytesLike = bytes | bytearray | memoryview
M = TypeVar("M", bound=Member)


def curves() -> list[str]:
    """The names of the curves."""
    return _core.curves()


def backends(curve: str = "bn256") -> list[str]:
    """The backends that run here for this curve, fastest first. All give the same results."""
    _open(curve, None)
    return _core.backends(curve)


def _as_bytes(data: BytesLike) -> bytes:
    return data if type(data) is bytes else memoryview(data).tobytes()


def _open(name: str, backend: str | None) -> _core.Handle:
    if not isinstance(name, str) or not isinstance(backend, str | None):
        raise TypeError("curves and backends are named by strings")

    def for_c(text: str) -> str:
        """Escapes what would cut a C string short, or has no UTF-8."""
        return text.encode("unicode_escape").decode()

    try:
        return _core.Handle(for_c(name), backend and for_c(backend))
    except ValueError as error:
        if name not in curves():
            message = f"curve {name!r}: {error}; the curves are {', '.join(curves())}"
        else:
            choices = ", ".join(_core.backends(name)) or "none"
            message = f"backend {backend!r}: {error}; {name} runs here on {choices}"
        raise ValueError(message) from None


class Curve:
    """A Barreto-Naehrig curve, and the backend that computes on it.

    Without a `backend` each operation takes the fastest that runs here, and a pickled curve
    chooses afresh where it is loaded. An unknown name, or a backend that cannot run, raises
    `ValueError`.
    """

    __slots__ = ("_handle", "_name", "_named_backend", "_order")

    def __init__(self, name: str = "bn256", backend: str | None = None) -> None:
        self._handle = _open(name, backend)
        self._name = name
        self._named_backend = backend
        self._order = int.from_bytes(self._handle.order(), "big")

    @property
    def name(self) -> str:
        """One of `dodeca.curves()`."""
        return self._name

    @property
    def backend(self) -> str:
        """The backend that computes single pairings: one of `dodeca.backends(name)`."""
        return self._handle.backend()

    @property
    def order(self) -> int:
        """The prime order r of G1, G2 and GT. Scalars and exponents are taken modulo r."""
        return self._order

    @property
    def g1(self) -> G1:
        """The standard generator of G1."""
        return G1._wrap(self, self._handle.g1())

    @property
    def g2(self) -> G2:
        """The standard generator of G2."""
        return G2._wrap(self, self._handle.g2())

    def pair(self, p: G1, q: G2 | PreparedG2) -> GT:
        """The optimal ate pairing, raised to exactly (p¹² − 1)/n. Infinity gives 1."""
        if not isinstance(p, G1) or not isinstance(q, G2 | PreparedG2):
            raise TypeError(f"pair takes a G1 and a G2, not {type(p).__name__}, {type(q).__name__}")
        self._require_own(p)
        self._require_own(q)
        return GT._wrap(self, self._handle.pair(p._value, q._value))

    def pair_batch(
        self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2], threads: int = 1
    ) -> list[GT]:
        """The pairing of each pair, with one in each SIMD lane, on up to `threads` threads."""
        if operator.index(threads) < 1:
            raise ValueError(f"the number of threads must be at least 1, not {threads}")
        threads = min(threads, os.cpu_count() or 1) if threads > 1 else 1
        return [
            GT._wrap(self, value)
            for piece in pieces(self, ps, qs, threads)
            for value in self._handle.pair_batch(*piece, threads)
        ]

    def pair_product(self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2]) -> GT:
        """The product of the pairings, for much less than their separate cost. Of none it is 1."""
        product = _core.GT.one(self._handle)
        for number, piece in enumerate(pieces(self, ps, qs)):
            factor = self._handle.pair_product(*piece)
            product = product.combine(self._handle, factor) if number else factor
        return GT._wrap(self, product)

    def pairing_check(self, ps: Iterable[G1], qs: Iterable[G2 | PreparedG2]) -> bool:
        """Whether the product of the pairings is 1."""
        return self.pair_product(ps, qs)._value.equal(self._handle, _core.GT.one(self._handle))

    def multi_mul(self, ps: Iterable[G1], scalars: Iterable[int], bits: int | None = None) -> G1:
        """The sum of each point of G1 times its scalar, for less than their separate cost.

        `bits` promises that each scalar, modulo `order`, is below 2**bits, which saves time.
        """
        points, numbers = list(ps), [operator.index(k) % self._order for k in scalars]
        if len(points) != len(numbers):
            raise ValueError(f"there are {len(points)} points, but {len(numbers)} scalars")
        require_members(self, "ps", points, (G1,))
        size = self._order.bit_length()
        if bits is not None:
            if bits < 0 or any(k >> bits for k in numbers):
                raise ValueError(f"a scalar does not fit in {bits} bits")
            size = min(size, bits)
        data = b"".join([k.to_bytes((size + 7) // 8) for k in numbers])
        return G1._wrap(self, self._handle.multi_mul([p._value for p in points], data))

    def hash_to_g1(self, msg: BytesLike, dst: BytesLike) -> G1:
        """RFC 9380's hash_to_curve, with SHA-256 and SVDW. The tag `dst` must not be empty."""
        return G1._wrap(self, _core.G1.hash(self._handle, _as_bytes(msg), _as_bytes(dst)))

    def hash_to_g2(self, msg: BytesLike, dst: BytesLike) -> G2:
        """RFC 9380's hash_to_curve, with SHA-256 and SVDW. The tag `dst` must not be empty."""
        return G2._wrap(self, _core.G2.hash(self._handle, _as_bytes(msg), _as_bytes(dst)))

    def decode_g1(self, data: BytesLike) -> G1:
        """The point with these bytes, compressed or not. Anything else raises `InvalidInput`."""
        return self._decode(G1, _core.G1, data)

    def decode_g2(self, data: BytesLike) -> G2:
        """The point with these bytes, compressed or not. Anything else raises `InvalidInput`."""
        return self._decode(G2, _core.G2, data)

    def decode_gt(self, data: BytesLike) -> GT:
        """The value with these bytes. Anything else raises `InvalidInput`."""
        return self._decode(GT, _core.GT, data)

    def _decode(self, group: type[M], raw: "type[_core._Object]", data: BytesLike) -> M:
        data = _as_bytes(data)
        try:
            return group._wrap(self, raw.decode(self._handle, data))
        except InvalidInput as error:
            size = raw.size(self._handle)
            sizes = [size] if group is GT else [size, size // 2 + 1]
            choices = " or ".join(map(str, sizes))
            lengths = "" if len(data) in sizes else f" ({len(data)} bytes, not {choices})"
            raise InvalidInput(f"{group.__name__} on {self._name}: {error}{lengths}") from None

    def _require_own(self, member: Member | PreparedG2) -> None:
        if member._curve._name != self._name:
            raise ValueError(
                f"the objects belong to different curves: {self._name} and {member._curve._name}"
            )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Curve):
            return NotImplemented
        return (self._name, self.backend) == (other._name, other.backend)

    def __hash__(self) -> int:
        return hash(self._name)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._name, self._named_backend)

    def __deepcopy__(self, memo: object) -> "Curve":
        return self

    def __repr__(self) -> str:
        return f"Curve({self._name!r}, backend={self.backend!r})"
