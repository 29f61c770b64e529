"""Products, checks, batches and prepared points."""

import _thread
import math
import signal
import struct
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import product
from random import Random

import pytest

import dodeca
from support import ENTRIES, vectors
from support.pairing import bls12_pairing
from support.reference import tower
from support.sample import SAMPLE


@cache
def cases(name):
    """Points a·P and b·Q, and their pairing as a power, on the plainest backend."""
    c = dodeca.Curve(name, "mont-portable")
    random = Random(name)
    e = c.pair(c.g1, c.g2)
    scalars = [(random.randrange(c.order), random.randrange(c.order)) for _ in range(7)]
    return [(c.g1 * a, c.g2 * b, e ** (a * b)) for a, b in [*scalars, (0, 3), (3, 0), (0, 0)]]


def drawn(curve, count, seed, prepared):
    """`prepared` is the share of prepared points."""
    random = Random(f"{count} {seed}")
    chosen = random.choices(cases(curve.name), k=count)
    ready = {q: q.prepare() for _, q, _ in set(chosen)} if prepared else {}
    qs = [ready[q] if random.random() < prepared else q for _, q, _ in chosen]
    return [p for p, _, _ in chosen], qs, [e for _, _, e in chosen]


def one(curve):
    return curve.decode_gt((1).to_bytes(12 * tower(curve.name).size))


@pytest.mark.parametrize(
    ("entry", "prepared"), [*product(ENTRIES, [0.5]), *product(SAMPLE, [0, 1])], ids=str
)
def test_every_length(entry, prepared):
    curve = dodeca.Curve(*entry)
    for count in [*range(14), 17, 37]:
        ps, qs, values = drawn(curve, count, 0, prepared)
        assert curve.pair_batch(ps, qs) == values
        assert curve.pair_product(ps, qs) == math.prod(values, start=one(curve))


@pytest.mark.parametrize("entry", SAMPLE, ids="-".join)
def test_infinity_in_each_place(entry):
    curve = dodeca.Curve(*entry)
    p, q, e = cases(curve.name)[0]
    for second in (q, q.prepare()):
        for place in range(9):
            ps, qs, values = [p] * 9, [second] * 9, [e] * 9
            values[place] = one(curve)
            if place % 2:
                ps[place] = p * 0
            else:
                qs[place] = q * 0 if second is q else (q * 0).prepare()
            assert curve.pair_batch(ps, qs) == values
            assert curve.pair_product(ps, qs) == e**8


def test_bls12_381_against_the_definition():
    """On points whose logarithms nobody knows."""
    c, t = dodeca.Curve("bls12_381"), tower("bls12_381")
    p, q = c.hash_to_g1(b"p", b"tag"), c.hash_to_g2(b"q", b"tag")
    expected = t.bytes_of_gt(bls12_pairing(t, t.point(bytes(p)), t.point(bytes(q))))
    for backend in dodeca.backends(c.name):
        named = dodeca.Curve(c.name, backend)
        values = [named.pair(p, q), named.pair(p, named.decode_g2(bytes(q)).prepare())]
        values += [named.pair_product([], [], bytes(p) + bytes(q)), values[0].to_mcl()]
        assert [bytes(value) for value in values] == [expected] * 4


def test_the_definition_gives_the_known_answer():
    t, case = tower("bls12_381"), vectors("bls12_381")["pairings"][-1]
    p, q = (t.point(bytes.fromhex(case[group])) for group in ("g1", "g2"))
    assert t.bytes_of_gt(bls12_pairing(t, p, q)).hex() == case["gt"]


def test_one_prepared_pairing(curve):
    for p, q, e in cases(curve.name)[-4:]:
        assert curve.pair(p, q.prepare()) == e


def test_faults_of_other_libraries(curve):
    p, q, _ = cases(curve.name)[0]
    assert not curve.pairing_check([p * 0, p], [q, q])
    for minus_q in (
        -q,
        curve.decode_g2(bytes(-q)),
        curve.decode_g2((-q).to_bytes(compressed=True)),
    ):
        assert curve.pair(p, minus_q) == curve.pair(-p, q)
    assert bytes(curve.pair_product([p, -p], [q, q])) == bytes(one(curve))
    assert curve.pairing_check([p * 2, -p, -p], [q, q, q]) is True
    assert curve.pairing_check([], []) is True


def test_threads_and_long_lists():
    c = dodeca.Curve("bn256")
    ps, qs, values = drawn(c, 603, 1, 0)
    for threads in (1, 2, 3, 10**30):
        assert c.pair_batch(iter(ps), tuple(qs), threads=threads) == values
    assert c.pairing_check([*ps, *(-p for p in ps)], qs * 2)
    assert not c.pairing_check([*ps, *(-p for p in ps), c.g1], [*qs, *qs, c.g2])


def test_eight_threads_share_objects_of_all_curves():
    def work(name):
        c = dodeca.Curve(name)
        p, q, e = cases(name)[0]
        results = [p * 3, q + q, e**5, c.pair(p, q), c.pair_product([p] * 5, [q] * 5)]
        return [bytes(x) for x in [*results, c.hash_to_g2(b"m", b"tag"), p, q, e]]

    names = dodeca.curves() * 8
    expected = [work(name) for name in dodeca.curves()] * 8
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, names)) == expected


def test_bad_lists_are_refused_with_the_index():
    c, other = dodeca.Curve("bn256"), dodeca.Curve("bn257")
    for function in (c.pair_batch, c.pair_product, c.pairing_check):
        with pytest.raises(ValueError, match="differ in length: 2 in G1, 1 in G2"):
            function([c.g1] * 2, [c.g2])
        with pytest.raises(TypeError, match=r"ps\[1\] must be a G1, not G2"):
            function([c.g1, c.g2], [c.g2] * 2)
        with pytest.raises(ValueError, match=r"qs\[999\].*different curves"):
            function([c.g1] * 1000, [c.g2] * 999 + [other.g2.prepare()])
    with pytest.raises(ValueError, match="threads must be at least 1, not 0"):
        c.pair_batch([c.g1], [c.g2], threads=0)


def test_ctrl_c_stops_a_long_call(request, no_collector_hooks):
    # A shell starts its background jobs with SIGINT ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    c = dodeca.Curve("bn256")
    count = 10**6  # Minutes of work.
    ps, qs = [c.g1] * count, [c.g2] * count
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(1, _thread.interrupt_main).start()
        c.pair_product(ps, qs)
    assert time.monotonic() - start < 20


def test_memory_does_not_grow_with_the_pairs(monkeypatch):
    """But for the snapshot, which holds two pointers for each."""
    monkeypatch.setattr(
        dodeca._internal.pieces, "SECONDS", math.inf
    )  # The largest pieces, on any machine.
    c = dodeca.Curve("bn256")

    def peak(count):
        ps, qs = [c.g1] * count, [c.g2] * count
        tracemalloc.start()
        c.pair_product(ps, qs)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size - 2 * struct.calcsize("P") * count

    assert peak(6000) < 1.5 * peak(600)
