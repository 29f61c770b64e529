"""Compressed points, and points that lie just outside their groups."""

from itertools import count, islice

import pytest
from sympy import factorint

import dodeca
from reference import tower
from rfc9380 import Suite, sgn0
from support import ENTRIES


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
        firsts = [bytes([first]) for first in range(256) if first not in (2, 3)]
        for data in [first + x for first in firsts] + [f + bytes(len(x)) for f in firsts[1:]]:
            with pytest.raises(dodeca.InvalidInput, match="first byte"):
                decode(data)
        for x_without_y in islice(abscissas(suite, on_curve=False), 3):
            with pytest.raises(dodeca.InvalidInput, match="not on the curve"):
                decode(b"\2" + encode(suite, x_without_y))
        with pytest.raises(dodeca.InvalidInput, match="not below p"):
            decode(b"\2" + suite.t.p.to_bytes(len(x)))


def spellings_with_p(t, data):
    """With p added to each coordinate in turn, where that fits, and the coordinate's place."""
    for start in range(len(data) % t.size, len(data), t.size):
        number = int.from_bytes(data[start : start + t.size]) + t.p
        if number < 256**t.size:
            yield start, data[:start] + number.to_bytes(t.size) + data[start + t.size :]


def test_no_coordinate_is_reduced(curve):
    """Each of these would be a member of its group modulo p."""
    t = tower(curve.name)
    e = curve.pair(curve.g1, curve.g2)
    families = [(curve.decode_gt, [bytes(e**k) for k in range(12)])]
    for generator, decode, _ in groups(curve):
        points = [generator * k for k in range(12)]
        families.append((decode, [bytes(point) for point in points]))
        families.append((decode, [point.to_bytes(compressed=True) for point in points]))
    for decode, encodings in families:
        places = set()
        for data in encodings:
            is_compressed_infinity = len(data) % t.size == 1 and not any(data)
            for place, spelling in spellings_with_p(t, data):
                cause = "first byte" if is_compressed_infinity else "not below p"
                with pytest.raises(dodeca.InvalidInput, match=cause):
                    decode(spelling)
                places |= set() if is_compressed_infinity else {place}
        assert len(places) == len(data) // t.size


def test_gt_has_no_zero_and_no_small_roots_of_one(curve):
    """Alone, and times a member."""
    t = tower(curve.name)
    cube_root = next(root for k in count(2) if (root := pow(k, (t.p - 1) // 3, t.p)) != 1)
    for member in (t.numbers(bytes(curve.pair(curve.g1 * k, curve.g2))) for k in (0, 1)):
        for factor in (0, -1, cube_root):
            with pytest.raises(dodeca.InvalidInput, match="subgroup"):
                curve.decode_gt(b"".join((x * factor % t.p).to_bytes(t.size) for x in member))


@pytest.mark.parametrize("backend", [b for c, b in ENTRIES if c == "bn257"])
@pytest.mark.parametrize("order", [13, 1429])
def test_points_of_bn257_outside_g1(backend, order):
    curve, t = dodeca.Curve("bn257", backend), tower("bn257")
    suite = Suite(t, "Fp")
    points = ((x, suite.sqrt(suite.g(x))) for x in abscissas(suite, on_curve=True))
    small = next(filter(None, (t.multiple(p, (t.p - 6 * t.u**2) // order) for p in points)))
    for x, y in (small, t.add(small, t.point(bytes(curve.g1)))):
        for data in (encode(suite, x, y), b"\2" + encode(suite, x)):
            with pytest.raises(dodeca.InvalidInput, match="subgroup"):
                curve.decode_g1(data)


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
