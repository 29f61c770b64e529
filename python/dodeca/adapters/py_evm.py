"""Puts dodeca's ecadd, ecmul and ecpairing into py-evm.

Each of py-evm's precompiles charges gas, and then calls a function of its module on the call data.
Only that function is replaced, so gas and errors stay py-evm's, on every fork and every chain.
"""

from collections.abc import Callable

from dodeca import InvalidInput, eth
from dodeca._internal.snapshots import BytesLike

from .needs import module_of

__all__ = ["install", "uninstall"]

_PY_EVM = "py-evm>=0.12.1b1,<0.13"
_FUNCTIONS = {"ecadd": "_ecadd", "ecmul": "_ecmull", "ecpairing": "_ecpairing"}
_MODULES = {
    contract: module_of(_PY_EVM, f"eth.precompiles.{contract}", function)
    for contract, function in _FUNCTIONS.items()
}
_ORIGINALS = {contract: getattr(_MODULES[contract], name) for contract, name in _FUNCTIONS.items()}


def install() -> None:
    """From now on, every chain of this process computes the three precompiles with dodeca."""
    eth.ecadd(b"")  # A build without alt_bn128 fails here, and not within a transaction.
    _put(
        ecadd=lambda data: _point(_output(eth.ecadd, data)),
        ecmul=lambda data: _point(_output(eth.ecmul, data)),
        ecpairing=lambda data: any(_output(eth.ecpairing, data)),
    )


def uninstall() -> None:
    """Gives py-evm its own precompiles back."""
    _put(**_ORIGINALS)


def _put(**functions: Callable[[BytesLike], object]) -> None:
    for contract, function in functions.items():
        setattr(_MODULES[contract], _FUNCTIONS[contract], function)


def _output(contract: Callable[[BytesLike], bytes], data: BytesLike) -> bytes:
    try:
        return contract(data)
    except InvalidInput as error:
        raise _MODULES["ecadd"].ValidationError(str(error)) from error


def _point(output: bytes) -> tuple[object, object]:
    element = _MODULES["ecadd"].bn128.FQ
    return element(int.from_bytes(output[:32])), element(int.from_bytes(output[32:]))
