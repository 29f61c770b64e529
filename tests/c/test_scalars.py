"""The C library's arithmetic modulo r, against Python's integers."""

import random
from itertools import product

import pytest

import dodeca
from support import BUILD, run
from support.reference import tower

PROGRAM = BUILD / "tests" / "dodeca-scalars"
OK, LENGTH, SCALAR_RANGE = 0, 32, 38

each_curve = pytest.mark.parametrize("name", dodeca.curves())


@each_curve
def test_against_integers(name):
    r, rng = tower(name).r, random.Random(name)
    size = (r.bit_length() + 7) // 8
    edges = [0, 1, 2, r // 2, r // 2 + 1, r - 2, r - 1, r, r + 1, 256**size - 1, 256 ** (size + 9)]
    edges += [2**k + d for k in range(64, r.bit_length(), 64) for d in (-1, 0)]
    pairs = [*product(edges, edges), *((rng.randrange(r), rng.randrange(r)) for _ in range(500))]

    def in_hex(x):
        return x.to_bytes(max(size, (x.bit_length() + 7) // 8)).hex()

    lines = "".join(f"{name} {in_hex(a)} {in_hex(b)}\n" for a, b in pairs)
    for (a, b), line in zip(pairs, run(PROGRAM, input=lines).stdout.splitlines(), strict=True):
        inverse = pow(a, -1, r) if a % r else 0
        status = LENGTH if a >= 256**size else SCALAR_RANGE if a >= r else OK
        expected = [(a + b) % r, (a - b) % r, -a % r, a * b % r, inverse, (a - b) % r == 0, status]
        assert [int(word, 16) for word in line.split()] == expected


@each_curve
def test_random_scalars_fill_their_range(name):
    r = tower(name).r
    drawn = {int(x, 16) for x in run(PROGRAM, "random", input=f"{name}\n" * 400).stdout.split()}
    assert len(drawn) == 400
    assert {4 * x // r for x in drawn} == {x % 4 for x in drawn} == {0, 1, 2, 3}
