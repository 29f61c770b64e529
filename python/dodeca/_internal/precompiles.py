"""Ethereum's contracts by address, and the core's refusals in words."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from dodeca import _core
from dodeca.errors import FIRST_DATA_STATUS, InvalidInput

from . import aside
from .names import open_curve
from .pieces import is_long


class Contract(NamedTuple):
    """Its input is one item of `size` bytes, or if it `is_list` any number of them."""

    name: str
    curve: str
    size: int
    is_list: bool = False


POINT_EVALUATION = 0x0A

CONTRACTS = {
    0x06: Contract("ecadd", "alt_bn128", 128),
    0x07: Contract("ecmul", "alt_bn128", 96),
    0x08: Contract("ecpairing", "alt_bn128", 192, is_list=True),
    0x0A: Contract("point evaluation", "bls12_381", 192),
    0x0B: Contract("G1ADD", "bls12_381", 256),
    0x0C: Contract("G1MSM", "bls12_381", 160, is_list=True),
    0x0D: Contract("G2ADD", "bls12_381", 512),
    0x0E: Contract("G2MSM", "bls12_381", 288, is_list=True),
    0x0F: Contract("PAIRING_CHECK", "bls12_381", 384, is_list=True),
    0x10: Contract("MAP_FP_TO_G1", "bls12_381", 64),
    0x11: Contract("MAP_FP2_TO_G2", "bls12_381", 128),
}

_WRONG_LENGTH = FIRST_DATA_STATUS
_KZG_SIZES = {"commitment": 48, "z": 32, "y": 32, "proof": 48}
_KZG_OFFSETS = {32: "z", 64: "y", 96: "commitment", 144: "proof"}


class Fault(NamedTuple):
    """Why a call fails, and the item of its input that is to blame."""

    message: str
    item: bytes


@cache
def _eth() -> bytes:
    return _core.new_eth()


@cache
def _handle(curve: str) -> _core.Handle:
    return open_curve(curve, None)


def run(address: int, data: bytes) -> bytes | Fault:
    if address not in CONTRACTS:
        raise ValueError("no contract has that address here; they are 6, 7, 8 and 0x0a to 0x11")
    contract = CONTRACTS[address]
    if contract.is_list:
        takes_long = is_long(_handle(contract.curve), len(data) // contract.size)
        result = aside.call(takes_long, _core.precompile, _eth(), address, data)
    else:
        result = _core.precompile(_eth(), address, data)
    if isinstance(result, bytes):
        return result
    status, offset = result
    start = offset - offset % contract.size
    cause = _cause(address, len(data), status, offset)
    return Fault(f"{contract.name}: {cause}", data[start : start + contract.size])


def _cause(address: int, length: int, status: int, offset: int) -> str:
    contract, cause = CONTRACTS[address], _core.status_message(status)
    if status == _WRONG_LENGTH:
        wanted = "no multiple of" if contract.is_list else "not"
        return (
            f"the length, {length}, is {wanted} {contract.size}" if length else "there is no input"
        )
    if address == POINT_EVALUATION:
        return f"{_KZG_OFFSETS[offset]}: {cause}" if offset else cause
    return f"at byte {offset}: {cause}" if address > POINT_EVALUATION else cause


def verify_kzg_proof(*parts: bytes) -> bool:
    """Of the commitment, z, y and the proof."""
    for (name, size), part in zip(_KZG_SIZES.items(), parts, strict=True):
        if len(part) != size:
            raise InvalidInput(f"{name}: the length, {len(part)}, is not {size}")
    try:
        return _core.verify_kzg_proof(_eth(), *parts)
    except InvalidInput:
        raise InvalidInput(_malformed_part(*parts)) from None


def _malformed_part(commitment: bytes, z: bytes, y: bytes, proof: bytes) -> str:
    """Only the contract says where a fault lies."""
    from hashlib import sha256  # It is slow to import, and seldom needed.

    data = b"\1" + sha256(commitment).digest()[1:] + z + y + commitment + proof
    result = _core.precompile(_eth(), POINT_EVALUATION, data)
    assert isinstance(result, tuple)
    return _cause(POINT_EVALUATION, len(data), *result)
