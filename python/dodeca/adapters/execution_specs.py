"""Puts dodeca's ecadd, ecmul and ecpairing into Ethereum's execution-specs.

Each fork maps addresses to functions, which charge that fork's price and then compute. Ours run
such a function as far as its charge, so that no price is written here.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType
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

_Precompile = Callable[[Any], None]


def forks() -> list[str]:
    """The installed forks that have these precompiles: Byzantium and all later ones."""
    pattern = "*/vm/precompiled_contracts/alt_bn128.py"
    files = [file for folder in _FORKS.__path__ for file in Path(folder).glob(pattern)]
    return sorted(file.parents[2].name for file in files)


def install(*names: str) -> None:
    """From now on, the named forks compute the three precompiles with dodeca.

    Without names it is all of `forks()`, each of which must then be imported.
    """
    eth.ecadd(b"")  # A build without alt_bn128 fails here, and not within a transaction.
    for table, address, spec, name, contract in [*_places(names)]:
        table[address] = _precompile(spec, name, contract)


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


def _precompile(spec: ModuleType, name: str, contract: Callable[[bytes], bytes]) -> _Precompile:
    def charge_and_leave(evm: object, amount: object) -> None:
        spec.charge_gas(evm, amount)
        raise _Charged

    charge = FunctionType(
        getattr(spec, name).__code__, vars(spec) | {"charge_gas": charge_and_leave}
    )

    def precompile(evm: Any) -> None:
        with suppress(_Charged):
            charge(evm)
        try:
            evm.output = contract(evm.message.data)
        except InvalidInput as error:
            raise spec.OutOfGasError from error

    return precompile
