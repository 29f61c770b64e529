"""Sums and multiples in G1 and G2, against the logarithms of the points."""

import random
from operator import mul

import pytest

import dodeca
from support import ENTRIES
from support.reference import tower

each_group = pytest.mark.parametrize("group", ["g1", "g2"])
ETHEREUMS = ("alt_bn128", "bls12_381")
on_chosen_backends = pytest.mark.parametrize(
    "entry",
    [(c, b) for c, b in ENTRIES if "mont" in b or ("rns" in b and c in ETHEREUMS)],
    ids="-".join,
)


@pytest.fixture
def in_one_piece(monkeypatch):
    monkeypatch.setattr(dodeca._internal.pieces, "ROW", 1 << 20)


def check_sum(function, generator, points, logs, scalars, **options):
    assert function(points, scalars, **options) == generator * sum(map(mul, logs, scalars))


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


def test_constant_time_in_g2(curve, in_one_piece):
    rng, r = random.Random(2), curve.order
    logs = [5, 5, -5, 0, *(rng.randrange(r) for _ in range(13))]
    scalars = [r - 1] * 4 + [0, 1, 2, *(rng.randrange(r) for _ in range(10))]
    points = [curve.g2 * log for log in logs]
    for n in (1, 3, 7, 17):
        check_sum(curve.multi_mul, curve.g2, points[:n], logs, scalars[:n])


@each_group
@on_chosen_backends
def test_multiples_and_their_sum(entry, group, in_one_piece):
    c, t, rng = dodeca.Curve(*entry), tower(entry[0]), random.Random(3)
    base, r = getattr(c, group) * 7, t.r
    # The table's last row meets a sum that is its entry, or the opposite, if it meets one at all.
    last = 64 ** ((r.bit_length() - 1) // 6)
    edges = [
        0,
        1,
        2,
        -1,
        -2,
        r,
        63,
        64,
        65,
        last,
        *(2 * last * (r // last | 1) - r + k for k in (0, 2)),
    ]
    scalars = edges + [rng.randrange(r) for _ in range(64 - len(edges))]
    points = base.multiples(iter(scalars))
    assert points == [base * k for k in scalars]
    assert t.point(bytes(points[-1])) == t.multiple(t.point(bytes(base)), scalars[-1])
    assert base.multiples([]) == [] and base.multiples(scalars[:3]) == points[:3]
    assert (base * 0).multiples(scalars) == [base * 0] * 64
    assert c.sum(points + points) == base * (2 * sum(scalars))
    assert c.sum([base, -base]) == base * 0 and c.sum([]) == c.g1_identity


@each_group
@on_chosen_backends
def test_vartime_on_awkward_lists(entry, group, in_one_piece):
    c, rng = dodeca.Curve(*entry), random.Random(4)
    generator, r = getattr(c, group), c.order
    some = {log: generator * log for log in (0, 1, -1, 2, -2, 3, rng.randrange(r))}
    for count in (1, 2, 17, 70):
        logs = [1, *rng.choices(list(some), k=count - 1)]
        points = [some[log] for log in logs]
        for scalars in (
            [rng.randrange(r) for _ in logs],
            [rng.choice([0, 1, 2, 255, 256, 2**64 - 1]) for _ in logs],
            [r - 1] * count,
            [0] * count,
        ):
            check_sum(c.multi_mul_vartime, generator, points, logs, scalars)
    check_sum(c.multi_mul_vartime, generator, [generator, -generator] * 40, [1, -1] * 40, [77] * 80)


@pytest.mark.parametrize("name", dodeca.curves())
def test_vartime_on_scalars_of_every_length(name):
    c, rng = dodeca.Curve(name), random.Random(5)
    for bits in range(1, c.order.bit_length() + 1):
        for k in (2**bits - 1, rng.getrandbits(bits)):
            assert c.multi_mul_vartime([c.g1], [k]) == c.g1 * k


@pytest.mark.parametrize(("group", "count"), [("g1", 1100), ("g1", 40_000), ("g2", 1100)])
@pytest.mark.parametrize("name", ETHEREUMS)
def test_long_lists_and_threads(name, group, count, in_one_piece):
    c, rng = dodeca.Curve(name), random.Random(6)
    generator = getattr(c, group)
    logs = [rng.randrange(c.order) for _ in range(count)]
    points = generator.multiples(logs)
    for threads, scalars in ((1, logs[::-1]), (2, logs), (2, [logs[0]] * count)):
        check_sum(c.multi_mul_vartime, generator, points, logs, scalars, threads=threads)


def test_pieces_change_no_sum():
    c, logs = dodeca.Curve("alt_bn128"), range(-5, 9000)
    points = c.g1.multiples(logs)
    assert c.sum(points) == c.g1 * sum(logs)
    check_sum(c.multi_mul_vartime, c.g1, points, logs, logs)


def test_any_integers_and_iterables():
    c = dodeca.Curve("bn256")
    assert c.multi_mul(iter([c.g1, c.g1]), iter([-1, 2**900])) == c.g1 * (2**900 - 1)


def test_bad_arguments():
    c, other = dodeca.Curve("bn256"), dodeca.Curve("alt_bn128")
    for error, message, arguments in (
        (ValueError, "1 points, but 2 scalars", ([c.g1], [1, 2])),
        (ValueError, "does not fit in 8 bits", ([c.g1], [256], 8)),
        (ValueError, r"ps\[1\].*different curves", ([c.g1, other.g1], [1, 2])),
        (TypeError, r"ps\[1\] must be a G2, not G1", ([c.g2, c.g1], [1, 2])),
        (TypeError, r"ps\[0\] must be a G1, not int", ([1], [c.g1])),
        (TypeError, r"scalars\[1\].*float", ([c.g1] * 2, [1, 1.0])),
    ):
        for function in (c.multi_mul, c.multi_mul_vartime)[: 4 - len(arguments)]:
            with pytest.raises(error, match=message):
                function(*arguments)
    with pytest.raises(ValueError, match="at least 1, not 0"):
        c.multi_mul_vartime([], [], threads=0)
    with pytest.raises(ValueError, match=r"ps\[1\].*different curves"):
        c.sum([c.g2, other.g2])
    with pytest.raises(TypeError, match=r"scalars\[0\]"):
        c.g1.multiples(["1"])
