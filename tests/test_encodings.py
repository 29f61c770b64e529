"""Compressed points, and points that lie just outside their groups."""

from itertools import count, islice

import pytest
from sympy import factorint

import dodeca
from reference import tower
from rfc9380 import Suite, sgn0


def groups(curve):
    t = tower(curve.name)
    yield curve.g1, curve.decode_g1, Suite(t, "Fp")
    yield curve.g2, curve.decode_g2, Suite(t, "Fp2")


def encode(suite, *coordinates):
    parts = [part for x in coordinates for part in x.coefficients(suite.field)[::-1]]
    return b"".join(part.to_bytes(suite.t.size) for part in parts)


def abscissas(suite, *, on_curve):
    candidates = (suite.t.one * k for k in count())
    return (x for x in candidates if bool(suite.sqrt(suite.g(x))) == on_curve)


def test_compressed_points_round_trip(curve):
    for generator, decode, suite in groups(curve):
        for point in (generator * k for k in (1, -1, 2, 3, 5, 2**200)):
            x, y = suite.t.point(bytes(point))
            data = point.to_bytes(compressed=True)
            assert data == bytes([2 + sgn0(y)]) + encode(suite, x)
            assert decode(data) == point
        assert (generator * 0).to_bytes(compressed=True) == bytes(len(data))
        assert decode(bytes(len(data))) == generator * 0


def test_bad_compressed_points(curve):
    for generator, decode, suite in groups(curve):
        x = generator.to_bytes(compressed=True)[1:]
        for data in [bytes([first]) + x for first in (0, 1, 4, 6, 0x82)] + [b"\1" + bytes(len(x))]:
            with pytest.raises(dodeca.InvalidInput, match="first byte"):
                decode(data)
        for x_without_y in islice(abscissas(suite, on_curve=False), 3):
            with pytest.raises(dodeca.InvalidInput, match="not on the curve"):
                decode(b"\2" + encode(suite, x_without_y))
        with pytest.raises(dodeca.InvalidInput, match="not below p"):
            decode(b"\2" + suite.t.p.to_bytes(len(x)))


def test_twist_points_outside_the_subgroup(curve):
    """A random point, one of each small order that there is, and the generator plus each."""
    t = tower(curve.name)
    suite = Suite(t, "Fp2")
    n = t.p - 6 * t.u**2
    size = n * (2 * t.p - n)
    x = next(abscissas(suite, on_curve=True))
    point = x, suite.sqrt(suite.g(x))
    strangers = [point, t.multiple(point, t.r)]
    for prime, power in factorint(size // t.r, limit=20_000).items():
        if prime < 20_000 and (small := t.multiple(point, size // prime**power)):
            strangers.append(small)
    for x, y in strangers + [t.add(s, t.point(bytes(curve.g2))) for s in strangers]:
        for data in (encode(suite, x, y), b"\2" + encode(suite, x)):
            with pytest.raises(dodeca.InvalidInput, match="subgroup"):
                curve.decode_g2(data)
