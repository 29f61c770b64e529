"""Sums of multiples in G1."""

import random
from operator import mul

import pytest

import dodeca


@pytest.mark.parametrize("bits", [None, 0, 1, 8, 128, 200, 1000])
def test_against_the_sum_of_logarithms(curve, bits):
    rng = random.Random(bits or 0)
    limit = curve.order if bits is None else min(curve.order, 2**bits)
    logs = [5, 5, -5, 0, *(rng.randrange(curve.order) for _ in range(13))]
    scalars = [limit - 1] * 4 + [0, limit // 2, *(rng.randrange(limit) for _ in range(11))]
    points = [curve.g1 * log for log in logs]
    for count in (0, 1, 2, 16, 17):
        expected = curve.g1 * sum(map(mul, logs[:count], scalars))
        assert curve.multi_mul(points[:count], scalars[:count], bits) == expected


def test_any_integers_and_iterables():
    c = dodeca.Curve()
    assert c.multi_mul(iter([c.g1, c.g1]), iter([-1, 2**900])) == c.g1 * (2**900 - 1)


def test_bad_arguments():
    c, other = dodeca.Curve(), dodeca.Curve("alt_bn128")
    for error, message, arguments in (
        (ValueError, "1 points, but 2 scalars", ([c.g1], [1, 2])),
        (ValueError, "does not fit in 8 bits", ([c.g1], [256], 8)),
        (ValueError, r"ps\[1\].*different curves", ([c.g1, other.g1], [1, 2])),
        (TypeError, r"ps\[0\] must be a G1", ([c.g2], [1])),
        (TypeError, "float", ([c.g1], [1.0])),
    ):
        with pytest.raises(error, match=message):
            c.multi_mul(*arguments)
