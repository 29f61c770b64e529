"""Compressed points, coordinates out of range, and encoded pairs."""

from itertools import islice, product

import pytest

import dodeca
from support.encodings import encode
from support.reference import tower
from support.rfc9380 import Suite, sgn0
from support.strangers import abscissas, strangers


def groups(curve):
    t = tower(curve.name)
    yield curve.g1, curve.decode_g1, Suite(t, "Fp")
    yield curve.g2, curve.decode_g2, Suite(t, "Fp2")


def test_compressed_points_round_trip(curve):
    for generator, decode, suite in groups(curve):
        for point in (generator * k for k in (1, -1, 2, 3, 5, 2**200)):
            x, y = suite.t.point(bytes(point))
            data = point.to_bytes(compressed=True)
            assert data == bytes([2 + sgn0(y)]) + encode(suite.t, suite.field, x)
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
                decode(b"\2" + encode(suite.t, suite.field, x_without_y))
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
        ("subgroup", p + strangers(curve.name, "g2")["arbitrary"]),
        ("not on the curve", p + q[:-1] + bytes([q[-1] ^ 1])),
        ("not on the curve", p[:-1] + bytes([p[-1] ^ 1]) + b"\xff" * len(q)),
        ("not below p", p + b"\xff" * len(q)),
    ]
    if outside_g1 := strangers(curve.name, "g1").get("arbitrary"):
        faults.append(("subgroup", outside_g1 + b"\xff" * len(q)))
    for (cause, first), (_, second) in product(faults, repeat=2):
        with pytest.raises(dodeca.InvalidInput, match=cause):
            curve.pair_product([], [], p + q + first + second)
