"""Ethereum's precompiled contracts on alt_bn128, as EIP-196 and EIP-197 define them.

Each takes the call data and returns the output. Where the EIPs say that the call fails, it raises
`InvalidInput`. Gas is the caller's business.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from . import _core, snapshots
from .curve import Curve
from .errors import InvalidInput
from .pieces import pieces
from .snapshots import BytesLike

__all__ = ["ecadd", "ecmul", "ecpairing"]

_WORD_BYTES, _G1_BYTES, _PAIR_BYTES = 32, 64, 192
_PAIRS_IN_ONE_GO = 16


def ecadd(data: BytesLike) -> bytes:
    """Address 6: the sum of two points. The input is padded with zeros, or cut, to 128 bytes."""
    return _call("ecadd", _core.ecadd, snapshots.of_buffer(data))


def ecmul(data: BytesLike) -> bytes:
    """Address 7: a point times any 256-bit scalar. The input is padded, or cut, to 96 bytes."""
    return _call("ecmul", _core.ecmul, snapshots.of_buffer(data))


def ecpairing(data: BytesLike) -> bytes:
    """Address 8: the 32-byte integer 1 if the product of the pairings is 1, and 0 if not.

    The input is any number of pairs, each a point of G1 in 64 bytes and one of G2 in 128.
    """
    data = snapshots.of_buffer(data)
    if len(data) % _PAIR_BYTES:
        raise InvalidInput(f"ecpairing: the length, {len(data)}, is no multiple of {_PAIR_BYTES}")
    is_short = len(data) <= _PAIRS_IN_ONE_GO * _PAIR_BYTES
    return _call("ecpairing", _core.ecpairing if is_short else _ecpairing_in_pieces, data)


def _ecpairing_in_pieces(curve: _core.Handle, data: bytes) -> bytes:
    """The steps of dodeca_eth_ecpairing, which Ctrl-C could not stop."""
    product = one = _core.gt.identity(curve)
    starts = range(0, len(data), _PAIR_BYTES)
    for piece in pieces(len(starts), "ecpairing"):
        ps, qs = [], []
        for k in starts[piece]:
            ps.append(_core.g1.decode(curve, data[k : k + _G1_BYTES]))
            qs.append(_core.g2.decode(curve, data[k + _G1_BYTES : k + _PAIR_BYTES]))
        product = _core.gt.combine(curve, product, _core.pair_product(curve, tuple(ps), tuple(qs)))
    return _core.gt.equal(curve, product, one).to_bytes(_WORD_BYTES)


@cache
def _handle() -> _core.Handle:
    return Curve("alt_bn128")._handle


def _call(name: str, contract: Callable[[_core.Handle, bytes], bytes], data: bytes) -> bytes:
    try:
        return contract(_handle(), data)
    except InvalidInput as error:
        raise InvalidInput(f"{name}: {error}") from None
