"""The precompiles by address, against the public vectors and py_ecc. test_evm_adapters.py sends
random calls through them and through two other implementations."""

import random
import re
import sys
import tracemalloc

import pytest
from py_ecc import optimized_bls12_381, optimized_bn128
from py_ecc.bls.g2_primitives import G1_to_pubkey
from py_ecc.optimized_bls12_381 import G1, G2, multiply, neg

from dodeca import InvalidInput
from dodeca.eth import precompile_vartime, verify_kzg_proof
from support import BUILD, ROOT, Index, ethereum_calls, run, sswu
from support.bls12_calls import (
    ADDRESSES,
    G1ADD,
    G1MSM,
    G2ADD,
    G2MSM,
    INFINITY,
    KZG,
    KZG_OUTPUT,
    MAP_G1,
    MAP_G2,
    PAIRING_CHECK,
    P,
    R,
    eip_2537_cases,
    elements,
    encoded,
    evaluation,
    kzg_cases,
    opening,
    outside,
    public_calls,
)
from support.reference import tower
from support.rfc9380 import Suite
from support.sample import FULL

TRUE, FALSE = (1).to_bytes(32), bytes(32)
ECPAIRING = ethereum_calls.PAIRING


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except InvalidInput:
        return None


@pytest.mark.parametrize("address", [6, 7, 8, *ADDRESSES])
def test_public_vectors(address):
    for data, expected in (public_calls if address > 8 else ethereum_calls.public_calls)(address):
        assert outcome(precompile_vartime, address, data) == expected, data.hex()


@pytest.mark.parametrize("address", ADDRESSES[1:])
def test_the_causes_are_those_of_the_eip(address):
    causes = {
        "length": "length|no input",
        "top bytes": "first 16 bytes",
        "fp.Element": "below p",
        "not on curve": "not on the curve",
        "subgroup": "subgroup",
    }
    for case in eip_2537_cases(address):
        if "ExpectedError" in case:
            [cause] = [ours for theirs, ours in causes.items() if theirs in case["ExpectedError"]]
            with pytest.raises(InvalidInput, match=cause):
                precompile_vartime(address, bytes.fromhex(case["Input"]))


def test_the_vectors_of_c_kzg():
    for parts, verdict in kzg_cases():
        assert outcome(verify_kzg_proof, *parts) is verdict, parts


@pytest.mark.parametrize(
    ("address", "data", "message"),
    [
        (6, b"\1", "ecadd: the point is not on the curve"),
        (8, b"\0", "ecpairing: the length, 1, is no multiple of 192"),
        (KZG, bytes(192), "point evaluation: the versioned hash is not that of the commitment"),
        (KZG, bytes(193), "point evaluation: the length, 193, is not 192"),
        (G1MSM, b"", "G1MSM: there is no input"),
        (G2MSM, bytes(287), "G2MSM: the length, 287, is no multiple of 288"),
        (G2ADD, bytes(256) + elements(0, 0, 0, P), "G2ADD: at byte 256: .*below p"),
        (MAP_G1, b"\1" + bytes(63), "MAP_FP_TO_G1: at byte 0: the first 16 bytes"),
        (G1MSM, bytes(160) + elements(0, 2) + bytes(32), "G1MSM: at byte 160: .*subgroup"),
        (PAIRING_CHECK, bytes(767) + b"\1", "PAIRING_CHECK: at byte 512: .*not on the curve"),
    ],
    ids=lambda x: x[:30] if isinstance(x, str) else "",
)
def test_a_refusal_names_its_cause(address, data, message):
    with pytest.raises(InvalidInput, match=f"^{message}"):
        precompile_vartime(address, data)


@pytest.mark.parametrize("address", [-1, 0, 5, 9, 0x12, 2**32 + 6, 2**160])
def test_another_address_is_no_failing_call(address):
    with pytest.raises(ValueError, match="no contract has that address") as error:
        precompile_vartime(address, b"")
    assert not isinstance(error.value, InvalidInput)


def test_the_types_of_the_arguments():
    data = encoded(G1) * 2
    for buffer in (bytearray(data), memoryview(data[::-1])[::-1]):
        assert precompile_vartime(Index(G1ADD), buffer) == encoded(multiply(G1, 2))
    for address, data in ((6, ""), (6, None), (6, 128), (6.0, b""), (b"\6", b"")):
        with pytest.raises(TypeError):
            precompile_vartime(address, data)


def test_an_opening():
    commitment, z, y, proof = parts = opening(5, 3, 2)
    assert verify_kzg_proof(*parts) and verify_kzg_proof(*map(bytearray, parts))
    assert precompile_vartime(KZG, evaluation(*parts)) == KZG_OUTPUT
    assert verify_kzg_proof(commitment, y, z, proof) is False
    assert verify_kzg_proof(commitment, z, y, INFINITY) is False
    with pytest.raises(InvalidInput, match=r"point evaluation: .*does not hold"):
        precompile_vartime(KZG, evaluation(commitment, y, z, proof))


@pytest.mark.parametrize(("place", "name"), list(enumerate(["commitment", "z", "y", "proof"])))
def test_the_malformed_part_of_an_opening_is_named(place, name):
    parts = [*opening(5, 3, 2)]
    wrong = R.to_bytes(32) if name in "zy" else G1_to_pubkey(outside("g1")[0])
    for part, cause in ((parts[place] + b"\0", "length"), (wrong, "order|below r|subgroup")):
        parts[place] = part
        with pytest.raises(InvalidInput, match=f"^{name}: .*({cause})"):
            verify_kzg_proof(*parts)


def test_the_kernel_of_the_isogeny_maps_to_infinity():
    t = tower("bls12_381")
    sqrt = Suite(t, "Fp").sqrt
    inputs = [u for x in sswu.kernel_abscissas(t, "Fp") for u in sswu.inputs_for(t, "Fp", x, sqrt)]
    inputs = [u for u in inputs if sswu.map_to_curve(t, "Fp", u) is None]
    assert inputs
    for u in inputs:
        assert precompile_vartime(MAP_G1, elements(*u.coefficients("Fp"))) == bytes(128)


def test_the_maps_take_one_element():
    for address, size in ((MAP_G1, 64), (MAP_G2, 128)):
        with pytest.raises(InvalidInput, match=f"is not {size}"):
            precompile_vartime(address, bytes(2 * size))


GAS = 60_000_000
LONGEST = {
    ECPAIRING: (GAS - 45_000) // 34_000,
    G1MSM: GAS * 1000 // (12_000 * 519),
    G2MSM: GAS * 1000 // (22_500 * 524),
    PAIRING_CHECK: (GAS - 37_700) // 32_600,
}
"""The number of items that so much gas pays for, by EIP-1108 and EIP-2537."""


def long_call(address, count):
    """The data and its output. Every item counts for the output."""
    rng = random.Random(count)
    factors = [rng.randrange(1, 17) for _ in range(count)]
    if address in (G1MSM, G2MSM):
        generator = G1 if address == G1MSM else G2
        points = [encoded(multiply(generator, k)) for k in range(17)]
        terms = [(k, rng.getrandbits(256)) for k in factors]
        total = multiply(generator, sum(k * scalar for k, scalar in terms) % R)
        return b"".join(points[k] + scalar.to_bytes(32) for k, scalar in terms), encoded(total)
    curve, write = optimized_bls12_381, encoded
    if address == ECPAIRING:
        curve, write = optimized_bn128, ethereum_calls.encoded
    q = write(curve.G2)
    pairs = {k: write(curve.multiply(curve.G1, k)) + q for k in range(1, 17)}
    last = write(curve.neg(curve.multiply(curve.G1, sum(factors[1:])))) + q
    return b"".join(pairs[k] for k in factors[1:]) + last, TRUE


@pytest.mark.parametrize("address", LONGEST)
def test_memory_is_linear_up_to_the_longest_call(address):
    """The C library allocates nothing, so Python sees all of it."""
    precompile_vartime(G1ADD, bytes(256))
    for count in (LONGEST[address] // 8, LONGEST[address]):
        data, expected = long_call(address, count)
        tracemalloc.start()
        try:
            output = precompile_vartime(address, data)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert output == expected
        assert peak < 4 * len(data) + (1 << 20)


ONE_CALL = """
#include <stdio.h>
#include <stdlib.h>
#include "dodeca.h"

int main(int count, char** arguments) {
    static dodeca_eth eth;
    static uint8_t input[1 << 21], out[DODECA_ETH_MAX_OUTPUT_BYTES];
    size_t address = atoi(arguments[1]), length = fread(input, 1, sizeof input, stdin), written;
    dodeca_eth_init(&eth, "mont-portable");
    size_t room = dodeca_eth_precompile_scratch(&eth, address, length);
    return dodeca_eth_precompile_vartime(&eth, out, sizeof out, &written, address, input, length,
                                         malloc(room), room, NULL);
}
"""


@pytest.mark.skipif(not FULL, reason="FULL=1 counts the instructions too, under valgrind")
@pytest.mark.parametrize("address", LONGEST)
def test_the_work_is_linear_up_to_the_longest_call(address, tmp_path):
    """On integers, since valgrind takes many minutes to emulate so much floating point."""
    program, data = tmp_path / "program", tmp_path / "data"
    link = [BUILD / "libdodeca.a", "-pthread", "-lm", "-o", program]
    run("cc", "-I", ROOT / "include", "-xc", "-", "-xnone", *link, input=ONE_CALL)

    def instructions_for_each(count):
        data.write_bytes(long_call(address, count)[0])
        options = "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={tmp_path}/counts"
        with data.open("rb") as stdin:
            run("valgrind", *options, program, address, stdin=stdin)
        return int(re.search(r"summary: (\d+)", (tmp_path / "counts").read_text())[1]) / count

    longest = LONGEST[address]
    assert instructions_for_each(longest) < 1.05 * instructions_for_each(longest // 16)


@pytest.mark.parametrize("count", [1, 15, 16, 17, 64, 65, 200])
def test_a_stranger_is_found_at_the_end_of_a_list(count):
    pairs = (encoded(G1) + encoded(G2) + encoded(neg(G1)) + encoded(G2)) * (count // 2)
    pairs += bytes(384 * (count % 2))
    assert precompile_vartime(PAIRING_CHECK, pairs) == TRUE
    assert precompile_vartime(PAIRING_CHECK, pairs + encoded(G1) + encoded(G2)) == FALSE
    for point in outside("g2"):
        with pytest.raises(InvalidInput, match=f"at byte {len(pairs) + 128}: .*subgroup"):
            precompile_vartime(PAIRING_CHECK, pairs + encoded(G1) + encoded(point))


def test_ctrl_c_is_heard():
    """In a process of its own, since the call computes on."""
    program = """
import signal, time, dodeca
c = dodeca.Curve("alt_bn128")
data = (bytes(c.g1) + bytes(c.g2)) * 200_000
signal.signal(signal.SIGPROF, signal.default_int_handler)
start = time.process_time()
try:
    signal.setitimer(signal.ITIMER_PROF, 0.05)
    dodeca.eth.precompile_vartime(8, data)
except KeyboardInterrupt:
    print(time.process_time() - start < 1)
"""
    assert run(sys.executable, "-c", program).stdout == "True\n"
