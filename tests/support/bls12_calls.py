"""Call data for the precompiles of EIP-2537 and EIP-4844, good and bad.

The points come from py_ecc, and none from dodeca.
"""

import random
from functools import cache
from hashlib import sha256

from py_ecc import optimized_bls12_381 as py_ecc
from py_ecc.bls.g2_primitives import G1_to_pubkey, pubkey_to_G1
from py_ecc.bls.hash_to_curve import map_to_curve_G1, map_to_curve_G2
from py_ecc.optimized_bls12_381 import FQ, FQ2, G1, G2, add, multiply, neg

from support import public_vectors
from support.reference import tower

P, R = py_ecc.field_modulus, py_ecc.curve_order

KZG, G1ADD, G1MSM, G2ADD, G2MSM, PAIRING_CHECK, MAP_G1, MAP_G2 = ADDRESSES = range(0x0A, 0x12)

TAU_G1 = bytes.fromhex(
    "ad3eb50121139aa34db1d545093ac9374ab7bca2c0f3bf28"
    "e27c8dcd8fc7cb42d25926fc0c97b336e9f0fb35e5a04c81"
)
"""Of the mainnet's set-up."""
INFINITY = b"\xc0" + bytes(47)
KZG_OUTPUT = (4096).to_bytes(32) + R.to_bytes(32)


def elements(*numbers):
    return b"".join(number.to_bytes(64) for number in numbers)


def encoded(point):
    x, y = py_ecc.normalize(point)  # Infinity becomes zeros.
    return elements(x.n, y.n) if isinstance(x, FQ) else elements(*x.coeffs, *y.coeffs)


@cache
def outside(group):
    """Outside "g1" or "g2": an arbitrary point, one of order 3 or 13, and that plus a member."""
    if group == "g1":
        arbitrary, small = map_to_curve_G1(FQ(1)), (FQ(0), FQ(2), FQ(1))
    else:
        arbitrary = map_to_curve_G2(FQ2([1, 0]))
        small = multiply(arbitrary, tower("bls12_381").twist_points // 13**2)
        assert not py_ecc.is_inf(small) and py_ecc.is_inf(multiply(small, 13))
    return [arbitrary, small, add(small, G1 if group == "g1" else G2)]


def evaluation(commitment, z, y, proof):
    return b"\1" + sha256(commitment).digest()[1:] + z + y + commitment + proof


def opening(a, b, z):
    """The commitment, z, y and the proof, for the polynomial a + bX."""
    commitment = add(multiply(G1, a), multiply(pubkey_to_G1(TAU_G1), b))
    y = (a + b * z) % R
    return G1_to_pubkey(commitment), z.to_bytes(32), y.to_bytes(32), G1_to_pubkey(multiply(G1, b))


def damaged(rng, data):
    """With an element changed in four ways, its end cut off, or more added. There must be no scalar
    before the last element."""
    place = 64 * rng.randrange(len(data) // 64)
    before, number, after = data[:place], int.from_bytes(data[place:][:64]), data[place + 64 :]
    changes = number ^ 1 << rng.randrange(380), number | 1 << rng.randrange(384, 512), number + P, P
    return [
        *(before + elements(changed) + after for changed in changes),
        data[: rng.randrange(len(data))],
        data + rng.randbytes(rng.randrange(1, 60)),
    ]


def _evaluations(rng):
    commitment, z, y, proof = parts = opening(*(rng.randrange(R) for _ in range(3)))
    good = evaluation(*parts)
    too_large = [(int.from_bytes(x) + R).to_bytes(32) for x in (z, y)]
    malformed = [G1_to_pubkey(point) for point in outside("g1")]
    malformed += [bytes(48), b"\xe0" + bytes(47), INFINITY[:-1] + b"\1", b"\x9f" + b"\xff" * 47]
    return [
        *(good, b"", good[:-1], good + b"\0", b"\2" + good[1:], good[:9] + bytes(23) + good[32:]),
        evaluation(commitment, y, z, proof),
        evaluation(*opening(rng.randrange(R), 0, R - 1)),
        evaluation(commitment, too_large[0], y, proof),
        evaluation(commitment, z, too_large[1], proof),
        *(evaluation(point, z, y, proof) for point in malformed),
        *(evaluation(commitment, z, y, point) for point in malformed),
    ]


def _sums(rng, generator, strangers):
    a, b = (multiply(generator, rng.getrandbits(32)) for _ in range(2))
    points = [*map(encoded, [a, b, neg(a), multiply(a, 0), *strangers, neg(strangers[1])])]
    good = [p + q for p in points for q in points]
    return [b"", *good, *(bad for data in good[:4] for bad in damaged(rng, data))]


def _multiples(rng, generator, strangers):
    p, q = (encoded(multiply(generator, rng.getrandbits(32))) for _ in range(2))
    infinity, five = bytes(len(p)), (5).to_bytes(32)
    calls = [b"", *(p + k.to_bytes(32) for k in (0, R, 2**256 - 1)), infinity + five]
    calls += [p + rng.randbytes(32) + infinity + five + q + five + q + five]
    calls += [encoded(point) + bytes(32) for point in strangers]
    calls += [q + five + encoded(strangers[0]) + five + b"\xff" * (len(p) + 32)]
    return calls + damaged(rng, p + five)


def _pairings(rng):
    a, b = rng.getrandbits(32), rng.getrandbits(32)
    p, q = encoded(multiply(G1, a)), encoded(multiply(G2, b))
    calls = [b"", p + q, p + q + encoded(neg(multiply(G1, a * b))) + encoded(G2)]
    calls += [bytes(128) + q + p + bytes(256), bytes(128) + q[64:128] + q[:64] + q[128:]]
    calls += [encoded(point) + bytes(256) for point in outside("g1")]
    calls += [bytes(128) + encoded(point) for point in outside("g2")]
    calls += [bytes(384) + p + encoded(outside("g2")[1]) + b"\xff" * 384]
    return calls + damaged(rng, p + q)


def _maps(rng, degree):
    good = [elements(*(rng.randrange(P) for _ in range(degree))) for _ in range(2)]
    return [b"", *good, bytes(64 * degree), elements(P - 1) * degree, *damaged(rng, good[0])]


def random_calls(address):
    """Few of them make the originals compute a pairing, which takes half a second."""
    rng = random.Random(address)
    return {
        KZG: lambda: _evaluations(rng),
        G1ADD: lambda: _sums(rng, G1, outside("g1")),
        G1MSM: lambda: _multiples(rng, G1, outside("g1")),
        G2ADD: lambda: _sums(rng, G2, outside("g2")),
        G2MSM: lambda: _multiples(rng, G2, outside("g2")),
        PAIRING_CHECK: lambda: _pairings(rng),
        MAP_G1: lambda: _maps(rng, 1),
        MAP_G2: lambda: _maps(rng, 2),
    }[address]()


_FILES = {
    G1ADD: ["add_G1", "fail-add_G1"],
    G1MSM: ["mul_G1", "fail-mul_G1", "fail-msm_G1"],
    G2ADD: ["add_G2", "fail-add_G2"],
    G2MSM: ["mul_G2", "fail-mul_G2", "fail-msm_G2"],
    PAIRING_CHECK: ["pairing_check", "fail-pairing_check"],
    MAP_G1: ["map_fp_to_G1", "fail-map_fp_to_G1"],
    MAP_G2: ["map_fp2_to_G2", "fail-map_fp2_to_G2"],
}


def eip_2537_cases(address):
    cases = [x for name in _FILES[address] for x in public_vectors(f"eip-2537/{name}_bls.json")]
    assert len(cases) >= 10
    return cases


def kzg_cases():
    """c-kzg's vectors: the four parts, and the verdict, or None where they are malformed."""
    cases = public_vectors("kzg/verify_kzg_proof.json")["cases"]
    assert {case["output"] for case in cases} == {True, False, None}
    names = "commitment", "z", "y", "proof"
    return [([bytes.fromhex(case[x][2:]) for x in names], case["output"]) for case in cases]


def public_calls(address):
    """The data, and the output or None for a call that fails."""
    if address == KZG:
        return [(evaluation(*parts), KZG_OUTPUT if holds else None) for parts, holds in kzg_cases()]
    return [
        (bytes.fromhex(x["Input"]), bytes.fromhex(x["Expected"]) if "Expected" in x else None)
        for x in eip_2537_cases(address)
    ]
