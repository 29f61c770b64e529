"""Puts dodeca under the precompiles on curves of Ethereum's execution-specs.

Each fork maps addresses to functions, which charge that fork's price and then compute. Ours run
such a function as far as its charge, so that no price is written here. Before that, a few calls
show where the fork keeps its call data, and that it does what we would.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from operator import attrgetter
from pathlib import Path
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import dodeca
from dodeca import InvalidInput, eth
from dodeca._internal import precompiles, snapshots

from .needs import module_of

__all__ = ["forks", "install", "uninstall"]

_SPECS = "ethereum-execution>=2.20,<3"
_FORKS = module_of(_SPECS, "ethereum.forks")


class _Contract(NamedTuple):
    """Where a fork has it, what it raises there, and inputs that it is quick to take or refuse."""

    module: str
    name: str
    error: str
    trials: tuple[bytes, ...]


def _of_alt_bn128(name: str) -> _Contract:
    trials = b"", ((1).to_bytes(32) + (2).to_bytes(32)) * 2, b"\xff" * 192
    return _Contract("alt_bn128", f"alt_bn128_{name}", "OutOfGasError", trials)


def _of_eip_2537(module: str, name: str, size: int) -> _Contract:
    trials = bytes(size), b"\xff" * size
    return _Contract(f"bls12_381.bls12_381_{module}", f"bls12_{name}", _SAYS_WHY, trials)


_SAYS_WHY = "InvalidParameter"
"""The one exception that has a message."""

_INFINITY = b"\xc0" + bytes(47)
_OPENING = b"\1" + sha256(_INFINITY).digest()[1:] + bytes(64) + _INFINITY * 2
"""The polynomial 0 has the value 0 at 0."""

_CONTRACTS = {
    0x06: _of_alt_bn128("add"),
    0x07: _of_alt_bn128("mul"),
    0x08: _of_alt_bn128("pairing_check"),
    0x0A: _Contract(
        "point_evaluation", "point_evaluation", "KZGProofError", (_OPENING, bytes(192))
    ),
    0x0B: _of_eip_2537("g1", "g1_add", 256),
    0x0C: _of_eip_2537("g1", "g1_msm", 160),
    0x0D: _of_eip_2537("g2", "g2_add", 512),
    0x0E: _of_eip_2537("g2", "g2_msm", 288),
    0x0F: _of_eip_2537("pairing", "pairing", 384),
    0x10: _of_eip_2537("g1", "map_fp_to_g1", 64),
    0x11: _of_eip_2537("g2", "map_fp2_to_g2", 128),
}

_CALL_DATA: dict[str, Callable[[bytes], SimpleNamespace]] = {
    "message.data": lambda data: SimpleNamespace(message=SimpleNamespace(data=data)),
    "call_data": lambda data: SimpleNamespace(call_data=data),
}
"""Where forks keep it, and for each a machine that has nothing else."""

_Precompile = Callable[[Any], None]


def forks() -> list[str]:
    """The installed forks that have any of these precompiles: Byzantium and all later ones."""
    pattern = "*/vm/precompiled_contracts/alt_bn128.py"
    files = [file for folder in _FORKS.__path__ for file in Path(folder).glob(pattern)]
    return sorted(file.parents[2].name for file in files)


def install(*names: str) -> None:
    """From now on, the named forks compute their precompiles on curves with dodeca.

    Without names it is all of `forks()`, each of which must then be imported. A fork whose
    precompiles work in a way that we do not know raises `ValueError`, and then none is changed.
    A build without bls12_381 leaves those of that curve to the specification.
    """
    eth.ecadd(b"")  # A build without alt_bn128 fails here, and not within a transaction.
    ours = [
        (table, address, _stand_in(address, spec, theirs))
        for table, address, spec, theirs in _places(names)
        if precompiles.CONTRACTS[address].curve in dodeca.curves()
    ]
    for table, address, precompile in ours:
        table[address.to_bytes(20)] = precompile


def uninstall(*names: str) -> None:
    """Gives the named forks, or all, their own precompiles back."""
    for table, address, _, theirs in [*_places(names)]:
        table[address.to_bytes(20)] = theirs


def _places(
    names: tuple[str, ...],
) -> Iterator[tuple[dict[bytes, _Precompile], int, ModuleType, FunctionType]]:
    """For each precompile of these forks: the fork's table, its address, its module, and itself."""
    known = forks()
    for fork in names or known:
        if fork not in known:
            raise ValueError(
                f"no fork {fork!r} has these precompiles; choose from {', '.join(known)}"
            )
        package = f"ethereum.forks.{fork}.vm.precompiled_contracts"
        mapping = module_of(_SPECS, f"{package}.mapping", "PRE_COMPILED_CONTRACTS")
        for address, (module, name, error, _) in _CONTRACTS.items():
            if address.to_bytes(20) in mapping.PRE_COMPILED_CONTRACTS:
                spec = module_of(_SPECS, f"{package}.{module}", name, "charge_gas", error)
                yield mapping.PRE_COMPILED_CONTRACTS, address, spec, getattr(spec, name)


class _Charged(Exception):  # noqa: N818 (It is no error.)
    """Leaves a precompile of the specification once it has charged its gas."""


@cache
def _stand_in(address: int, spec: ModuleType, theirs: FunctionType) -> _Precompile:
    """Our precompile, with the call data from wherever it must be to agree with the fork's own."""
    trials = _CONTRACTS[address].trials
    for place, machine in _CALL_DATA.items():
        charges: list[object] = []
        counted = _charging_by(theirs, lambda _, amount, seen=charges: seen.append(amount))
        ours = _computing(address, spec, theirs, place)
        with suppress(AttributeError, TypeError):
            expected = [_outcome(counted, machine(data)) for data in trials]
            is_known = len(charges) == len(trials)
            if is_known and expected == [_outcome(ours, machine(data)) for data in trials]:
                return _after_the_charge(spec, theirs, ours)
    name = f"{spec.__name__}.{theirs.__name__}"
    raise ValueError(f"{name} works in a way that this dodeca does not know")


def _outcome(precompile: _Precompile, evm: SimpleNamespace) -> tuple[object, type | None]:
    """All that it leaves in the machine, and what it raises."""
    try:
        precompile(evm)
    except (AttributeError, TypeError):
        raise
    except Exception as error:
        return evm, type(error)
    return evm, None


def _charging_by(theirs: FunctionType, charge_gas: Callable[..., None]) -> _Precompile:
    return FunctionType(theirs.__code__, theirs.__globals__ | {"charge_gas": charge_gas})


def _computing(address: int, spec: ModuleType, theirs: FunctionType, place: str) -> _Precompile:
    call_data, error = attrgetter(place), _CONTRACTS[address].error
    for_free = _charging_by(theirs, lambda *_: None)

    def compute(evm: Any) -> None:
        result = precompiles.run(address, snapshots.of_buffer(call_data(evm)))
        if isinstance(result, precompiles.Fault):
            if error == _SAYS_WHY:  # The fork refuses that item in its own words.
                for_free(_CALL_DATA[place](result.item))
            raise getattr(spec, error) from InvalidInput(result.message)
        evm.output = result

    return compute


def _after_the_charge(spec: ModuleType, theirs: FunctionType, compute: _Precompile) -> _Precompile:
    def charge_and_leave(evm: object, amount: object) -> None:
        spec.charge_gas(evm, amount)
        raise _Charged

    charge = _charging_by(theirs, charge_and_leave)

    def precompile(evm: Any) -> None:
        with suppress(_Charged):
            charge(evm)
        compute(evm)

    return precompile
