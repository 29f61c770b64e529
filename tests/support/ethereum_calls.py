"""Call data for Ethereum's three precompiles, good and bad, and points of the twist outside G2.

The points come from py_ecc and from integers, and none from dodeca.
"""

import csv
import random

from support import public_file, public_vectors

P = 21888242871839275222246405745257275088696311157297823662689037894645226208583
R = 21888242871839275222246405745257275088548364400416034343698204186575808495617
SMALL_ORDER = 10069
"""The least prime factor of the twist's cofactor, 2p − r."""

ADD, MUL, PAIRING = 6, 7, 8


def twist_point(rng):
    """A random point of the twist, which is all but surely outside G2."""
    from py_ecc.optimized_bn128 import FQ2, b2

    while True:
        x = FQ2([rng.randrange(P), rng.randrange(P)])
        square = x**3 + b2
        a, b = square.coeffs
        modulus = pow(a * a + b * b, (P + 1) // 4, P)
        re = pow((a + modulus) * pow(2, -1, P), (P + 1) // 4, P)
        y = FQ2([re, b * pow(2 * re, -1, P)])
        if y * y == square:
            return x, y, FQ2.one()


def small_order_point(rng):
    from py_ecc.optimized_bn128 import is_inf, multiply

    point = multiply(twist_point(rng), R * (2 * P - R) // SMALL_ORDER)
    assert not is_inf(point) and is_inf(multiply(point, SMALL_ORDER))
    return point


def words(*numbers):
    return b"".join(number.to_bytes(32) for number in numbers)


def encoded(point):
    from py_ecc.optimized_bn128 import FQ, normalize

    x, y = normalize(point)
    return words(x.n, y.n) if isinstance(x, FQ) else words(*x.coeffs[::-1], *y.coeffs[::-1])


def damaged(rng, data):
    """With a bit flipped, a word raised by p, a word of zeros, its end cut off, or more added."""
    word, bit = 32 * rng.randrange(len(data) // 32), rng.randrange(8 * len(data))
    before, number, after = data[:word], int.from_bytes(data[word : word + 32]), data[word + 32 :]
    return [
        (int.from_bytes(data) ^ 1 << bit).to_bytes(len(data)),
        before + words((number + P) % 2**256) + after,
        before + words(0) + after,
        data[: rng.randrange(len(data))],
        data + rng.randbytes(rng.randrange(1, 70)),
    ]


def random_calls(address):
    """Few of them make the originals compute a pairing, which takes a tenth of a second."""
    from py_ecc.optimized_bn128 import G1, G2, add, multiply, neg

    rng = random.Random(address)
    if address == PAIRING:
        a, b = rng.randrange(R), rng.randrange(R)
        p, q = encoded(multiply(G1, a)), encoded(multiply(G2, b))
        outside = [twist_point(rng), small_order_point(rng), add(G2, small_order_point(rng))]
        calls = [b"", p + q, p + q + encoded(neg(multiply(G1, a * b % R))) + encoded(G2)]
        calls += [bytes(64) + q + p + bytes(128), bytes(64) + q + p + q[64:] + q[:64]]
        calls += [g1 + encoded(point) for point in outside for g1 in (p, bytes(64))]
        calls += [words(1, 3) + bytes(128), p + words(0, 0, 0, P)]
        return calls + [data for _ in range(6) for data in damaged(rng, p + q)]

    points = [multiply(G1, rng.randrange(R)) for _ in range(6)]
    p, others = encoded(points[0]), [*map(encoded, [*points, neg(points[0])]), bytes(64)]
    if address == ADD:
        good = [p + other for other in others] + [bytes(64) + p]
    else:
        scalars = [0, 1, 2, R - 1, R, R + 1, 2**256 - 1, rng.getrandbits(64), rng.getrandbits(256)]
        good = [p + words(k) for k in scalars] + [bytes(64) + words(5)]
    return [b"", words(0, P), *good, *(bad for data in good for bad in damaged(rng, data))]


def public_calls(address):
    """go-ethereum's and besu's vectors: the data, and the output or None for a call that fails."""
    go, besu = {
        ADD: ("Add", "g1_add"),
        MUL: ("ScalarMul", "g1_mul"),
        PAIRING: ("Pairing", "pairing"),
    }[address]
    cases = [(x["Input"], x["Expected"]) for x in public_vectors(f"go-ethereum/bn256{go}.json")]
    for row in csv.DictReader(public_file(f"besu/eip196_{besu}.csv").read_text().splitlines()):
        cases.append(
            (row["input"], None if "invalid" in row["notes"] else row["result"].removeprefix("0x"))
        )
    assert len(cases) > 20
    return [(bytes.fromhex(x), None if y is None else bytes.fromhex(y)) for x, y in cases]
