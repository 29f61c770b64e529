"""Times py-evm's precompiles on curves with and without dodeca, in turn and in one process."""

import random
import sys
from collections.abc import Callable
from functools import partial
from hashlib import sha256

from eth.constants import BLANK_ROOT_HASH
from eth.db.atomic import AtomicDB
from eth.vm.execution_context import ExecutionContext
from eth.vm.forks import PragueVM
from eth.vm.message import Message

import dodeca
from dodeca._internal.stopwatch import Stopwatch
from dodeca.adapters import py_evm
from dodeca.commands.machine import cpu_name

ROUNDS = 5
PAIRING, TARGET = "ecpairing, four pairs", 0.002
"""The most of py-evm's own time that this call may take."""


def caller(address: int) -> Callable[[bytes], bytes]:
    """Sends call data to a precompile through py-evm's interpreter."""
    block = ExecutionContext(bytes(20), 0, 0, 0, bytes(32), 10**6, (), 1)
    state = PragueVM.get_state_class()(AtomicDB(), block, BLANK_ROOT_HASH)
    context = state.get_transaction_context_class()(1, bytes(20))

    def call(data: bytes) -> bytes:
        message = Message(10**6, address.to_bytes(20), bytes(20), 0, data, b"")
        computation = state.computation_class.apply_computation(state, message, context)
        computation.raise_if_error()
        return bytes(computation.output)

    return call


def on_alt_bn128() -> dict[str, Callable[[], bytes]]:
    c, rng = dodeca.Curve("alt_bn128"), random.Random(0)
    a, b, k = (rng.randrange(c.order) for _ in range(3))
    p = bytes(c.g1 * a)
    two_pairs = p + bytes(c.g2 * b) + bytes(c.g1 * -b) + bytes(c.g2 * a)
    return {
        "ecadd": partial(caller(6), p + bytes(c.g1 * b)),
        "ecmul, by 2": partial(caller(7), p + (2).to_bytes(32)),
        "ecmul": partial(caller(7), p + k.to_bytes(32)),
        PAIRING: partial(caller(8), two_pairs * 2),
    }


def on_bls12_381() -> dict[str, Callable[[], bytes]]:
    """The point evaluation opens a constant polynomial. py-evm's loads its set-up on each call."""
    c, rng = dodeca.Curve("bls12_381"), random.Random(0)
    k = rng.randrange(c.order)
    u, v = (rng.randrange(c.field_modulus).to_bytes(64) for _ in range(2))
    p, q = caller(0x10)(u), caller(0x11)(u + v)
    commitment, proof = (point.to_bytes(True, "zcash") for point in (c.g1 * k, c.g1_identity))
    opening = b"\1" + sha256(commitment).digest()[1:] + k.to_bytes(32) * 2 + commitment + proof
    return {
        "point evaluation": partial(caller(0x0A), opening),
        "G1ADD": partial(caller(0x0B), p + caller(0x10)(v)),
        "G1MSM, one term": partial(caller(0x0C), p + k.to_bytes(32)),
        "G2ADD": partial(caller(0x0D), q + caller(0x11)(v + u)),
        "G2MSM, one term": partial(caller(0x0E), q + k.to_bytes(32)),
        "PAIRING_CHECK, one pair": partial(caller(0x0F), p + q),
        "MAP_FP_TO_G1": partial(caller(0x10), u),
        "MAP_FP2_TO_G2": partial(caller(0x11), u + v),
    }


def least_times(call: Callable[[], bytes]) -> tuple[float, float]:
    """Seconds without dodeca, and with it."""
    py_evm.uninstall()
    expected = call()
    py_evm.install()
    if call() != expected:
        sys.exit("py-evm and dodeca disagree")
    theirs, ours = Stopwatch(call), Stopwatch(call)
    for _ in range(ROUNDS):
        for prepare, stopwatch in ((py_evm.uninstall, theirs), (py_evm.install, ours)):
            prepare()
            stopwatch.sample_for(0.02)
    return theirs.least, ours.least


def main() -> None:
    subjects = on_alt_bn128() | (on_bls12_381() if "bls12_381" in dodeca.curves() else {})
    print(f"CPU: {cpu_name()}")
    print(f"{'least microseconds':24}{'py-evm':>10}{'with dodeca':>14}{'ratio':>10}")
    for name, call in subjects.items():
        theirs, ours = least_times(call)
        verdict = "meets" if ours / theirs <= TARGET else "MISSES"
        remark = f"  {verdict} the target of {TARGET}" if name == PAIRING else ""
        print(f"{name:24}{1e6 * theirs:10.0f}{1e6 * ours:14.0f}{ours / theirs:10.2g}{remark}")


if __name__ == "__main__":
    main()
