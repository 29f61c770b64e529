"""Ethereum's precompiled contracts on curves: those of EIP-196, EIP-197, EIP-2537 and EIP-4844.

Each takes the call data and returns the output. Where the EIPs say that the call fails, it raises
`InvalidInput`. Gas is the caller's business.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import cache
from typing import SupportsIndex

from . import _core
from ._internal import hashing, precompiles, snapshots
from ._internal.snapshots import BytesLike
from .curve import Curve
from .errors import InvalidInput

__all__ = [
    "ecadd",
    "ecadd_vartime",
    "ecmul",
    "ecmul_vartime",
    "ecpairing",
    "keccak256",
    "precompile_vartime",
    "verify_kzg_proof",
]

_WORD_BYTES, _PAIR_BYTES = 32, 192
_PAIRS_IN_ONE_GO = 16


def precompile_vartime(address: SupportsIndex, data: BytesLike) -> bytes:
    """The contract at address 6, 7, 8, or 0x0a to 0x11. Its time depends on the data.

    Any other address raises `ValueError`.
    """
    result = precompiles.run(operator.index(address), snapshots.of_buffer(data))
    if isinstance(result, precompiles.Fault):
        raise InvalidInput(result.message)
    return result


def verify_kzg_proof(commitment: BytesLike, z: BytesLike, y: BytesLike, proof: BytesLike) -> bool:
    """Whether the polynomial behind `commitment` has the value y at z, under the mainnet set-up.

    The points take 48 bytes each, in Zcash's format, and z and y take 32, big-endian. One that is
    malformed raises `InvalidInput`.
    """
    return precompiles.verify_kzg_proof(*map(snapshots.of_buffer, (commitment, z, y, proof)))


def ecadd(data: BytesLike) -> bytes:
    """Address 6: the sum of two points. The input is padded with zeros, or cut, to 128 bytes."""
    return _call("ecadd", _core.ecadd, snapshots.of_buffer(data))


def ecmul(data: BytesLike) -> bytes:
    """Address 7: a point times any 256-bit scalar. The input is padded, or cut, to 96 bytes."""
    return _call("ecmul", _core.ecmul, snapshots.of_buffer(data))


def ecadd_vartime(data: BytesLike) -> bytes:
    """`ecadd` for public data, such as a node's. It is faster, and its time depends on the data."""
    return _call("ecadd", _core.ecadd_vartime, snapshots.of_buffer(data))


def ecmul_vartime(data: BytesLike) -> bytes:
    """`ecmul` for public data. It is faster, and much faster for a short scalar."""
    return _call("ecmul", _core.ecmul_vartime, snapshots.of_buffer(data))


def ecpairing(data: BytesLike) -> bytes:
    """Address 8: the 32-byte integer 1 if the product of the pairings is 1, and 0 if not.

    The input is any number of pairs, each a point of G1 in 64 bytes and one of G2 in 128.
    """
    data = snapshots.of_buffer(data)
    if len(data) % _PAIR_BYTES:
        raise InvalidInput(f"ecpairing: the length, {len(data)}, is no multiple of {_PAIR_BYTES}")
    return _call("ecpairing", _ecpairing, data)


def keccak256(data: BytesLike) -> bytes:
    """Ethereum's hash. hashlib lacks it: its sha3_256 pads in another way."""
    return hashing.digest("keccak256", snapshots.of_buffer(data))


def _ecpairing(curve: _core.Handle, data: bytes) -> bytes:
    if len(data) <= _PAIRS_IN_ONE_GO * _PAIR_BYTES:
        return _core.ecpairing(curve, data)
    return _curve().pairing_check((), (), data).to_bytes(_WORD_BYTES)


@cache
def _curve() -> Curve:
    return Curve("alt_bn128")


def _call(name: str, contract: Callable[[_core.Handle, bytes], bytes], data: bytes) -> bytes:
    try:
        return contract(_curve()._handle, data)
    except InvalidInput as error:
        raise InvalidInput(f"{name}: {error}") from None
