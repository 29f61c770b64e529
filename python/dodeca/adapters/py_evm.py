"""Puts dodeca under py-evm's precompiles on curves, with py-evm's own gas and errors.

Those of alt_bn128 and the point evaluation charge gas, and then call a function of their module.
Only that function is replaced. EIP-2537's have no such function, so ours take their place in each
fork's table, and run them as far as their charge.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

import dodeca
from dodeca import InvalidInput, eth
from dodeca._internal import precompiles, snapshots
from dodeca._internal.snapshots import BytesLike

from .needs import module_of

__all__ = ["install", "uninstall"]

_PY_EVM = "py-evm>=0.12.1b1,<0.13"
_EIP_2537 = {
    0x0B: "bls12_g1_add",
    0x0C: "bls12_g1_msm",
    0x0D: "bls12_g2_add",
    0x0E: "bls12_g2_msm",
    0x0F: "bls12_pairing_check",
    0x10: "bls12_map_fp_to_g1",
    0x11: "bls12_map_fp2_to_g2",
}
_PRECOMPILES = module_of(_PY_EVM, "eth.precompiles", *_EIP_2537.values())
_ECADD = module_of(_PY_EVM, "eth.precompiles.ecadd", "ValidationError", "VMError", "bn128")
_COMPUTATION = module_of(_PY_EVM, "eth.vm.computation", "BaseComputation").BaseComputation
module_of(_PY_EVM, "eth.vm.forks")  # So that `install` finds their tables.

_Precompile = Callable[[Any], None]


def _output(address: int, data: BytesLike) -> bytes:
    try:
        return eth.precompile_vartime(address, data)
    except InvalidInput as error:
        raise _ECADD.ValidationError(str(error)) from error


def _point(output: bytes) -> tuple[object, object]:
    element = _ECADD.bn128.FQ
    return element(int.from_bytes(output[:32])), element(int.from_bytes(output[32:]))


def _verify_kzg_proof(commitment: bytes, z: bytes, y: bytes, proof: bytes, setup: None) -> bool:
    try:
        return eth.verify_kzg_proof(commitment, z, y, proof)
    except InvalidInput as error:
        raise RuntimeError(str(error)) from error  # As ckzg does.


class _Charged(Exception):  # noqa: N818 (It is no error.)
    """Leaves a precompile of py-evm once it has charged its gas."""


def _stand_in(address: int, theirs: _Precompile) -> _Precompile:
    def precompile(computation: Any) -> None:
        def charge_and_leave(*arguments: object, **options: object) -> None:
            computation.consume_gas(*arguments, **options)
            raise _Charged

        with suppress(_Charged):
            theirs(SimpleNamespace(msg=computation.msg, consume_gas=charge_and_leave))
        result = precompiles.run(address, snapshots.of_buffer(computation.msg.data))
        if isinstance(result, precompiles.Fault):  # py-evm refuses that item in its own words.
            message = SimpleNamespace(data=result.item)
            theirs(SimpleNamespace(msg=message, consume_gas=lambda *_, **__: None))
            raise _ECADD.VMError(result.message)
        computation.output = result

    return precompile


_FUNCTIONS: dict[tuple[str, str], tuple[str, Callable[..., object]]] = {
    ("ecadd", "_ecadd"): ("alt_bn128", lambda data: _point(_output(6, data))),
    ("ecmul", "_ecmull"): ("alt_bn128", lambda data: _point(_output(7, data))),
    ("ecpairing", "_ecpairing"): ("alt_bn128", lambda data: any(_output(8, data))),
    ("point_evaluation", "verify_kzg_proof"): ("bls12_381", _verify_kzg_proof),
    ("point_evaluation", "load_trusted_setup"): ("bls12_381", lambda *_: None),
}
"""For a module of precompiles and a function in it: the curve that ours needs, and ours."""

_MODULES = {
    module: module_of(_PY_EVM, f"eth.precompiles.{module}", name) for module, name in _FUNCTIONS
}
_ORIGINALS = {(module, name): getattr(_MODULES[module], name) for module, name in _FUNCTIONS}
_STAND_INS = {
    getattr(_PRECOMPILES, name): _stand_in(address, getattr(_PRECOMPILES, name))
    for address, name in _EIP_2537.items()
}


def install() -> None:
    """From now on, every chain of this process computes its precompiles on curves with dodeca.

    A build without bls12_381 leaves those of that curve to py-evm.
    """
    eth.ecadd(b"")  # A build without alt_bn128 fails here, and not within a transaction.
    for (module, name), (curve, ours) in _FUNCTIONS.items():
        if curve in dodeca.curves():
            setattr(_MODULES[module], name, ours)
    if "bls12_381" in dodeca.curves():
        _exchange(_STAND_INS)


def uninstall() -> None:
    """Gives py-evm its own precompiles back."""
    for (module, name), theirs in _ORIGINALS.items():
        setattr(_MODULES[module], name, theirs)
    _exchange({ours: theirs for theirs, ours in _STAND_INS.items()})


def _exchange(replacements: dict[_Precompile, _Precompile]) -> None:
    for table in _tables(_COMPUTATION):
        for address, precompile in table.items():
            for old, new in replacements.items():
                if precompile is old:
                    table[address] = new


def _tables(computation: Any) -> Iterator[dict[bytes, _Precompile]]:
    """Of every fork, also one that a user derived."""
    yield computation.get_precompiles()
    for fork in computation.__subclasses__():
        yield from _tables(fork)
