"""Compressed points, and points that lie just outside their groups."""

from functools import cache
from itertools import count, islice, product

import pytest
from sympy import factorint

import dodeca
from support import ENTRIES
from support.reference import tower
from support.rfc9380 import Suite, sgn0

SMALL = 6_000_000
"""Orders up to here include 10069 and 5864401, on alt_bn128."""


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
        with pytest.raises(dodeca.InvalidInput, match="subgroup"):
            curve.pairing_check([], [], encode(suite, x, y) + bytes(curve.g2))


@cache
def twist_points_outside_g2(name):
    """A random point, one of each small order that there is, and the generator plus each."""
    t = tower(name)
    suite = Suite(t, "Fp2")
    n = t.p - 6 * t.u**2
    size = n * (2 * t.p - n)
    points = [(x, suite.sqrt(suite.g(x))) for x in islice(abscissas(suite, on_curve=True), 4)]
    strangers = [points[0], t.multiple(points[0], t.r)]
    for prime, power in factorint(size // t.r, limit=SMALL, use_rho=False, use_pm1=False).items():
        if prime < SMALL:
            strangers.append(
                next(filter(None, (t.multiple(p, size // prime**power) for p in points)))
            )
    generator = t.point(bytes(dodeca.Curve(name).g2))
    strangers += [t.add(point, generator) for point in strangers]
    return [encode(suite, *point) for point in strangers]


def test_twist_points_outside_the_subgroup(curve):
    for point in twist_points_outside_g2(curve.name):
        for data in (point, b"\2" + point[: len(point) // 2]):
            with pytest.raises(dodeca.InvalidInput, match="subgroup"):
                curve.decode_g2(data)


def test_the_miller_loop_refuses_them_too(curve):
    p, nothing = bytes(curve.g1), bytes(curve.g1_identity)
    points = twist_points_outside_g2(curve.name)
    good = p + bytes(curve.g2)
    cases = [first + point for point in points for first in (p, nothing)]
    cases += [
        good * before + nothing + points[-1] + good * after for before, after in ((3, 5), (33, 0))
    ]
    for data in cases:
        with pytest.raises(dodeca.InvalidInput, match="subgroup"):
            curve.pairing_check([], [], encoded=data)


def test_encoded_pairs_give_what_decoded_ones_do(curve):
    logs = [(0, 5), (3, 0), (0, 0), *((k, 7 - 2 * k) for k in range(1, 33))]
    pairs = [bytes(curve.g1 * a) + bytes(curve.g2 * b) for a, b in logs]
    e, prepared = curve.pair(curve.g1, curve.g2), curve.g2.prepare()
    for size in (0, 1, 4, 9, 31, 35):
        data, log = b"".join(pairs[:size]), sum(a * b for a, b in logs[:size])
        assert curve.pair_product([], [], encoded=data) == e**log
        for error in (0, 1):
            ps = [curve.g1 * (error - log - 1), curve.g1]
            assert curve.pairing_check(ps, [prepared, curve.g2], data) is not bool(error)
    with pytest.raises(dodeca.InvalidInput, match=f"no multiple of {len(pairs[0])}"):
        curve.pair_product([], [], pairs[0][1:])


def test_the_first_fault_of_encoded_pairs_is_named(curve):
    p, q = bytes(curve.g1), bytes(curve.g2)
    faults = [
        ("subgroup", p + twist_points_outside_g2(curve.name)[0]),
        ("not on the curve", p + q[:-1] + bytes([q[-1] ^ 1])),
        ("not on the curve", p[:-1] + bytes([p[-1] ^ 1]) + b"\xff" * len(q)),
        ("not below p", p + b"\xff" * len(q)),
    ]
    for (cause, first), (_, second) in product(faults, repeat=2):
        with pytest.raises(dodeca.InvalidInput, match=cause):
            curve.pair_product([], [], p + q + first + second)
