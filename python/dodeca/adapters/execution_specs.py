"""Puts dodeca's ecadd, ecmul and ecpairing into Ethereum's execution-specs.

Each fork maps addresses to functions, which charge that fork's price and then compute. Ours run
such a function as far as its charge, so that no price is written here. Before that, a few calls
show where the fork keeps its call data, and that it does what we would.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from dodeca import InvalidInput, eth

from .needs import module_of

__all__ = ["forks", "install", "uninstall"]

_SPECS = "ethereum-execution>=2.20,<3"
_FORKS = module_of(_SPECS, "ethereum.forks")
_CONTRACTS = {
    "ALT_BN128_ADD_ADDRESS": ("alt_bn128_add", eth.ecadd),
    "ALT_BN128_MUL_ADDRESS": ("alt_bn128_mul", eth.ecmul),
    "ALT_BN128_PAIRING_CHECK_ADDRESS": ("alt_bn128_pairing_check", eth.ecpairing),
}

_CALL_DATA: dict[str, Callable[[bytes], SimpleNamespace]] = {
    "message.data": lambda data: SimpleNamespace(message=SimpleNamespace(data=data)),
    "call_data": lambda data: SimpleNamespace(call_data=data),
}
"""Where forks keep it, and for each a machine that has nothing else."""

_TRIALS = (b"", ((1).to_bytes(32) + (2).to_bytes(32)) * 2, b"\xff" * 192)

_Precompile = Callable[[Any], None]


def forks() -> list[str]:
    """The installed forks that have these precompiles: Byzantium and all later ones."""
    pattern = "*/vm/precompiled_contracts/alt_bn128.py"
    files = [file for folder in _FORKS.__path__ for file in Path(folder).glob(pattern)]
    return sorted(file.parents[2].name for file in files)


def install(*names: str) -> None:
    """From now on, the named forks compute the three precompiles with dodeca.

    Without names it is all of `forks()`, each of which must then be imported. A fork whose
    precompiles work in a way that we do not know raises `ValueError`, and then none is changed.
    """
    eth.ecadd(b"")  # A build without alt_bn128 fails here, and not within a transaction.
    ours = [
        (table, address, _stand_in(spec, name, contract))
        for table, address, spec, name, contract in _places(names)
    ]
    for table, address, precompile in ours:
        table[address] = precompile


def uninstall(*names: str) -> None:
    """Gives the named forks, or all, their own precompiles back."""
    for table, address, spec, name, _ in [*_places(names)]:
        table[address] = getattr(spec, name)


def _places(
    names: tuple[str, ...],
) -> Iterator[tuple[dict[bytes, _Precompile], bytes, ModuleType, str, Callable[[bytes], bytes]]]:
    """For each precompile: its fork's table, its address, its module, its name there, and ours."""
    known = forks()
    for fork in names or known:
        if fork not in known:
            raise ValueError(
                f"no fork {fork!r} has these precompiles; choose from {', '.join(known)}"
            )
        package = f"ethereum.forks.{fork}.vm.precompiled_contracts"
        mapping = module_of(_SPECS, f"{package}.mapping", "PRE_COMPILED_CONTRACTS", *_CONTRACTS)
        for address, (name, contract) in _CONTRACTS.items():
            spec = module_of(_SPECS, f"{package}.alt_bn128", name, "charge_gas", "OutOfGasError")
            yield mapping.PRE_COMPILED_CONTRACTS, getattr(mapping, address), spec, name, contract


class _Charged(Exception):  # noqa: N818 (It is no error.)
    """Leaves a precompile of the specification once it has charged its gas."""


def _stand_in(spec: ModuleType, name: str, contract: Callable[[bytes], bytes]) -> _Precompile:
    """Our precompile, with the call data from wherever it must be to agree with the fork's own."""
    for place, machine in _CALL_DATA.items():
        charges: list[object] = []
        theirs = _charging_by(spec, name, lambda _, amount, seen=charges: seen.append(amount))
        ours = _computing(spec, contract, place)
        with suppress(AttributeError, TypeError):
            outcomes = [[_outcome(f, machine(data)) for data in _TRIALS] for f in (theirs, ours)]
            if outcomes[0] == outcomes[1] and len(charges) == len(_TRIALS):
                return _after_the_charge(spec, name, ours)
    raise ValueError(f"{spec.__name__}.{name} works in a way that this dodeca does not know")


def _outcome(precompile: _Precompile, evm: SimpleNamespace) -> tuple[object, type | None]:
    """All that it leaves in the machine, and what it raises."""
    try:
        precompile(evm)
    except (AttributeError, TypeError):
        raise
    except Exception as error:
        return evm, type(error)
    return evm, None


def _charging_by(spec: ModuleType, name: str, charge_gas: Callable[..., None]) -> _Precompile:
    return FunctionType(getattr(spec, name).__code__, vars(spec) | {"charge_gas": charge_gas})


def _computing(spec: ModuleType, contract: Callable[[bytes], bytes], place: str) -> _Precompile:
    call_data = attrgetter(place)

    def compute(evm: Any) -> None:
        try:
            evm.output = contract(call_data(evm))
        except InvalidInput as error:
            raise spec.OutOfGasError from error

    return compute


def _after_the_charge(spec: ModuleType, name: str, compute: _Precompile) -> _Precompile:
    def charge_and_leave(evm: object, amount: object) -> None:
        spec.charge_gas(evm, amount)
        raise _Charged

    charge = _charging_by(spec, name, charge_and_leave)

    def precompile(evm: Any) -> None:
        with suppress(_Charged):
            charge(evm)
        compute(evm)

    return precompile
