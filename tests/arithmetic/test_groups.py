"""The group laws against the textbook, and the pairing's own laws."""

from functools import cache, reduce
from itertools import islice, product
from operator import add, mul

from hypothesis import example, given, settings
from hypothesis import strategies as st

import dodeca
from support.reference import tower
from tools.constants.curve import load
from tools.constants.splits import cube_roots_of_one, split

scalars = st.integers(-(2**700), 2**700) | st.integers(-20, 20)


@settings(max_examples=3)
@given(a=scalars, b=scalars)
def test_points_against_the_textbook(curve, a, b):
    t = tower(curve.name)
    for generator in (curve.g1, curve.g2):
        p, q = generator * a, generator * b
        assert t.point(bytes(p)) == t.multiple(t.point(bytes(generator)), a % t.r)
        assert t.point(bytes(p + q)) == t.add(t.point(bytes(p)), t.point(bytes(q)))
        assert p - q == generator * (a - b) == -(q - p)


def edge_scalars(name):
    """Where the split by endomorphisms could go wrong, and where reduction modulo r could."""
    t = tower(name)
    scalars = [0, 1, -1, t.r, t.r + 1, 2**700 + 3, t.r // 2, t.r // 2 + 1]
    cube_root = cube_roots_of_one(load(name))[1]
    for eigenvalue, parts in ((cube_root, 2), (t.p % t.r, 4)):
        scalars += [eigenvalue**k + d for k in range(1, 4) for d in (-1, 0, 1)]
        # Half a sum of the basis has parts of full length.
        basis = split(t.r, eigenvalue, parts, 64).basis
        for signs in islice(product((1, -1), repeat=parts), 2 ** (parts - 1)):
            corner = [sum(map(mul, signs, column)) // 2 for column in zip(*basis, strict=True)]
            scalars.append(sum(k * eigenvalue**i for i, k in enumerate(corner)))
    return scalars


@cache
def by_double_and_add(name):
    """For each edge scalar: its multiples in G1 and G2 and its power in GT, on the addition that
    the other tests check."""
    curve = dodeca.Curve(name, "mont-portable")
    e = curve.pair(curve.g1, curve.g2)
    results = {k: [] for k in edge_scalars(name)}
    for x, identity, combine in [
        (curve.g1, curve.g1_identity, add),
        (curve.g2, curve.g2_identity, add),
        (e, e / e, mul),
    ]:
        doubles = [x]
        while len(doubles) < curve.order.bit_length():
            doubles.append(combine(doubles[-1], doubles[-1]))
        for k, found in results.items():
            chosen = [y for bit, y in enumerate(doubles) if k % curve.order >> bit & 1]
            found.append(reduce(combine, chosen, identity))
    return results


def test_scalars_at_the_edges(curve):
    e = curve.pair(curve.g1, curve.g2)
    for k, expected in by_double_and_add(curve.name).items():
        assert [curve.g1 * k, curve.g2 * k, e**k] == expected, k


def test_addition_is_complete(curve):
    t = tower(curve.name)
    for generator in (curve.g1, curve.g2):
        p = generator * 5
        infinity = p - p
        assert not any(bytes(infinity))
        assert t.point(bytes(p + p)) == t.multiple(t.point(bytes(p)), 2)
        assert infinity + p == p + infinity == p
        assert infinity + infinity == -infinity == infinity * 7 == p * curve.order == infinity


@settings(max_examples=3)
@given(a=scalars)
def test_gt_against_the_textbook(curve, a):
    t = tower(curve.name)
    e = curve.pair(curve.g1, curve.g2)
    power = e**a
    assert t.gt(bytes(power)) == t.gt(bytes(e)) ** (a % t.r)
    assert t.gt(bytes(power * e)) == t.gt(bytes(power)) * t.gt(bytes(e))
    assert power / e == e ** (a - 1)


@given(a=scalars, b=scalars)
@example(a=-1, b=1)
def test_bilinear(curve, a, b):
    p, q = curve.g1 * a, curve.g2 * b
    assert curve.pair(p, q) == curve.pair(curve.g1, curve.g2) ** (a * b)
    assert curve.pair(p + curve.g1, q) == curve.pair(p, q) * curve.pair(curve.g1, q)
    assert curve.pair(p, -q) == curve.pair(-p, q)


def test_non_degenerate(curve):
    t = tower(curve.name)
    e = t.gt(bytes(curve.pair(curve.g1, curve.g2)))
    assert e != t.one
    assert e**t.r == t.one


def test_infinity_pairs_to_one(curve):
    t = tower(curve.name)
    for a, b in ((0, 1), (1, 0), (0, 0)):
        assert t.gt(bytes(curve.pair(curve.g1 * a, curve.g2 * b))) == t.one
