"""Callers that change their arguments, run out of memory, press Ctrl-C or bring other integers."""

import ctypes
import mmap
import random
import sys
import threading
import time
from contextlib import contextmanager
from itertools import count, repeat

import pytest

import dodeca
from dodeca import InvalidInput, _core, eth
from support import ROOT, Index, run
from support.reference import tower
from support.rfc9380 import Suite

c = dodeca.Curve("alt_bn128")
P, Q = c.g1, c.g2
E = c.pair(P, Q)
PAIR, OPPOSITE = bytes(P) + bytes(Q), bytes(-P) + bytes(Q)


@contextmanager
def meanwhile(action):
    """Another thread acts once this one has computed for 20 ms."""
    clock = time.pthread_getcpuclockid(threading.get_ident())
    due = time.clock_gettime(clock) + 0.02
    is_over = threading.Event()

    def act():
        while not is_over.wait(0.001) and time.clock_gettime(clock) < due:
            pass
        action()

    thread = threading.Thread(target=act)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


CHANGES = {
    "clear": lambda *lists: [items.clear() for items in lists],
    "clear one": lambda first, _: first.clear(),
    "append": lambda first, _: first.append(None),
    "overwrite": lambda first, _: first.__setitem__(slice(None), [Q] * len(first)),
}
each_change = pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)


@each_change
def test_the_verdict_is_on_the_lists_as_passed(change):
    ps, qs = [P, -P] * 300 + [P], [Q] * 601
    with meanwhile(lambda: change(ps, qs)):
        assert c.pairing_check(ps, qs) is False


@each_change
def test_a_batch_is_of_the_lists_as_passed(change):
    ps, qs = [P] * 300, [Q] * 300
    with meanwhile(lambda: change(ps, qs)):
        assert c.pair_batch(ps, qs) == [E] * 300


@each_change
def test_a_sum_is_of_the_lists_as_passed(change):
    ps, scalars = [P] * 1500, [-1] * 1500
    with meanwhile(lambda: change(scalars, ps)):
        assert c.multi_mul(ps, scalars) == P * -1500


def test_a_list_is_taken_before_an_iterator_or_a_scalar_can_change_it():
    def points(victim):
        victim[1] = victim[0]
        yield from (P, P)

    qs, scalars = [Q, -Q], [1, 2]
    assert c.pairing_check(points(qs), qs)
    assert c.multi_mul(points(scalars), scalars) == P * 3

    class Meddler:
        def __index__(self):
            scalars[1] = 0
            return 1

    scalars = [Meddler(), 2]
    assert c.multi_mul([P, P], scalars) == P * 3


def test_a_buffer_is_read_as_passed():
    data = bytearray((PAIR + OPPOSITE) * 150 + PAIR)
    with meanwhile(data.clear):
        assert eth.ecpairing(data) == bytes(32)
    message = bytearray(20 << 20)
    with meanwhile(lambda: message.__setitem__(-1, 1)):
        point = c.hash_to_g1(message, b"tag")
    assert point == c.hash_to_g1(bytes(20 << 20), b"tag")


def test_the_extension_takes_nothing_that_could_change_or_does_not_fit():
    p, q = P._value, Q._value
    for error, ps, qs in (
        (TypeError, [p], [q]),
        (TypeError, (bytearray(p),), (q,)),
        (TypeError, (p[:-1],), (q,)),
        (TypeError, (p,), (b"",)),
        (ValueError, (p, p), (q,)),
        (ValueError, (bytes(len(p)),), (q,)),
    ):
        with pytest.raises(error):
            _core.pair_product(c._handle, b"", ps, qs)
        with pytest.raises(error):
            _core.pair_batch(c._handle, ps, qs, 1)


def test_a_message_that_was_never_set_is_refused():
    unset = bytes(len(_core.new_message(0)))
    with pytest.raises(ValueError, match="never set"):
        _core.append(unset, b"more")
    with pytest.raises(ValueError, match="never set"):
        _core.g1.hash(c._handle, unset, b"tag")


LOW_ON_MEMORY = """
import mmap, resource, dodeca
c = dodeca.Curve("alt_bn128")
p, q = c.g1, c.g2
points, zeros, big, kept = [p] * 200_000, [0] * 200_000, mmap.mmap(-1, 1 << 26), [None] * 10**6
many = [p] * 10**6
in_use = int(open("/proc/self/statm").read().split()[0]) * mmap.PAGESIZE
resource.setrlimit(resource.RLIMIT_AS, (in_use + (12 << 20),) * 2)

def hoard(make):
    for k in range(len(kept)):
        kept[k] = make()

try:
    print({})
except MemoryError:
    del kept
    print("MemoryError")
"""


@pytest.mark.parametrize(
    ("call", "outcome"),
    [
        ("c.multi_mul(points, zeros, 0) == p * 0", "True"),
        ("c.multi_mul(many, range(10**6))", "MemoryError"),
        ("c.multi_mul_vartime(many, range(10**6))", "MemoryError"),
        ("p.multiples(zeros)", "MemoryError"),
        ("dodeca._core.g1.multiples(c._handle, p._value, b'', 10**6)", "MemoryError"),
        ("c.pair_batch(many, many)", "MemoryError"),
        ("c.hash_to_g1(big, b'tag')", "MemoryError"),
        ("hoard(p.__neg__)", "MemoryError"),
        ("hoard(q.prepare)", "MemoryError"),
    ],
)
def test_a_lack_of_memory_is_no_abort(call, outcome):
    assert run(sys.executable, "-c", LOW_ON_MEMORY.format(call)).stdout == outcome + "\n"


ON_A_SMALL_STACK = """
import threading, dodeca
from dodeca import eth, groth16
from examples.toy_proofs import Setup

def work():
    for c in map(dodeca.Curve, dodeca.curves()):
        p, q = c.g1, c.hash_to_g2(b"message", b"tag")
        pairs = (bytes(p) + bytes(q) + bytes(-p) + bytes(q)) * 4
        assert c.pairing_check([p, -p] * 4, [q, q.prepare()] * 4, encoded=pairs)
        assert c.decode_gt(bytes(c.pair_batch([p] * 8, [q] * 8)[7] ** 2)) == c.pair(p + p, q)
        assert c.multi_mul([q] * 16, [1] * 16) == c.multi_mul_vartime([q] * 64, [1, 0, 0, 0] * 16)
        if c.name == "alt_bn128":
            assert eth.ecpairing(pairs)[-1] == 1
            setup = Setup(1)
            assert groth16.Key(setup.key).verify_many([setup.prove()] * 8) == [True] * 8
        if c.name == "bls12_381":
            term = b"".join(x.to_bytes(64) for xy in q.coordinates() for x in xy) + b"\\xff" * 32
            assert eth.precompile_vartime(0x0E, term * 99) != eth.precompile_vartime(0x0E, term * 9)
            pair = b"".join(x.to_bytes(64) for x in p.coordinates()) + term[:256]
            assert eth.precompile_vartime(0x0F, pair * 20) == bytes(32)
            infinity = c.g1_identity.to_bytes(True, "zcash")
            assert eth.verify_kzg_proof(infinity, bytes(32), bytes(32), infinity)
            for s in (dodeca.bls.Scheme("pop", keys) for keys in ("g1", "g2")):
                key, vote = s.public_key(7), s.sign(7, b"")
                assert s.verify_many([(key, b"", vote), (key, b"x", vote)] * 4) == [True, False] * 4
                assert s.aggregate_verify([key] * 20, [b""] * 20, s.aggregate([vote] * 20))
                assert s.fast_aggregate_verify([key], b"", vote)
    print("done")

threading.stack_size(128 * 1024)
threading.Thread(target=work).start()
"""


def test_the_defaults_fit_the_stack_of_a_thread_of_musl():
    assert run(sys.executable, "-c", ON_A_SMALL_STACK, cwd=ROOT).stdout == "done\n"


def zeros():
    """A gigabyte that takes no memory."""
    return memoryview(mmap.mmap(-1, 1 << 30, flags=mmap.MAP_PRIVATE))


LONG_CALLS = {
    "ecpairing": lambda: (eth.ecpairing, PAIR * 60_000),
    "long message": lambda: (c.hash_to_g1, bytes(1 << 30), b"tag"),
    "keccak256": lambda: (eth.keccak256, bytes(1 << 30)),
    "long tag": lambda: (c.hash_to_g2, b"message", bytes(1 << 30)),
    "scattered buffer": lambda: (c.decode_g1, zeros()[::-1]),
    "multi_mul": lambda: (c.multi_mul, [P] * 200_000, [-1] * 200_000),
    "multi_mul_vartime": lambda: (c.multi_mul_vartime, [Q] * 500_000, [-1] * 500_000),
    "multiples": lambda: (Q.multiples, [-1] * 500_000),
    "endless sum": lambda: (c.sum, repeat(P)),
    "endless scalars": lambda: (c.multi_mul, repeat(P), count()),
    "pair_batch": lambda: (c.pair_batch, [P] * 50_000, [Q] * 50_000, 2),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_is_heard(name, ctrl_c_after):
    function, *arguments = LONG_CALLS[name]()
    start = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        ctrl_c_after(0.3 if name.startswith("multi") else 0.05)
        function(*arguments)
    assert time.process_time() - start < 3


@pytest.mark.parametrize(("seconds_each", "size"), [(1e-5, 256), (0.005, 48), (5, 8)])
def test_pieces_follow_the_pace_of_the_machine(monkeypatch, seconds_each, size):
    items = range(1000)
    monkeypatch.setattr(dodeca._internal.pieces, "_seconds", lambda *_: seconds_each)
    taken = [items[piece] for piece in dodeca._internal.pieces.pieces(c._handle, len(items))]
    assert [item for piece in taken for item in piece] == list(items)
    assert {len(piece) for piece in taken[:-1]} == {size}


def test_sparse_scalars_make_no_later_piece_longer(ctrl_c_after):
    rng, count = random.Random(1), 1 << 17
    points = Q.multiples(range(1, 65)) * (count // 64)
    dense = [rng.randrange(c.order) for _ in points]
    c.multi_mul_vartime(points, [-1] + [0] * (count - 1))
    start = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        ctrl_c_after(0.1)
        c.multi_mul_vartime(points, dense)
    assert time.process_time() - start < 1.1


def test_pieces_change_no_verdict_or_error_of_ecpairing():
    many = (PAIR + OPPOSITE) * 130
    assert eth.ecpairing(many + bytes(192)) == (1).to_bytes(32)
    assert eth.ecpairing(PAIR + many + OPPOSITE) == (1).to_bytes(32)
    assert eth.ecpairing(many + PAIR) == eth.ecpairing(PAIR + many) == bytes(32)
    off_curve, too_large = bytes(191) + b"\1", b"\xff" * 64 + bytes(128)
    for faults in (off_curve + too_large, too_large + off_curve):
        with pytest.raises(InvalidInput) as alone:
            eth.ecpairing(faults)
        with pytest.raises(InvalidInput) as among_many:
            eth.ecpairing(many + faults)
        assert str(among_many.value) == str(alone.value)


def test_pieces_change_no_hash():
    suite, text = Suite(tower(c.name), "Fp"), bytes(range(251)) * 10_000
    rows = (ctypes.c_uint16 * 5 * 251_000).from_buffer_copy(text)
    for buffer in (text, bytearray(text), rows, memoryview(text)[::-2], memoryview(rows)[::2]):
        point = c.hash_to_g1(buffer, buffer)
        assert suite.t.point(bytes(point)) == suite.hash(bytes(buffer), bytes(buffer))


def test_anything_with_an_index_is_an_int():
    assert P * Index(3) == Index(3) * P == c.multi_mul([P], [Index(3)], bits=Index(2)) == P * 3
    assert E ** Index(-2) == E**-2
    assert c.pair_batch([P], [Q], threads=Index(2)) == [E]
    with pytest.raises(ValueError, match="does not fit in 1 bits"):
        c.multi_mul([P], [3], bits=Index(1))
    with pytest.raises(ValueError, match="at least 1, not 0"):
        c.pair_batch([P], [Q], threads=Index(0))
    with pytest.raises(TypeError):
        c.multi_mul([], [], bits=8.0)


def test_numpys_integers():
    numpy = pytest.importorskip("numpy")
    scalars = numpy.array([2**63 + 1, 5], dtype=numpy.uint64)
    assert c.multi_mul([P, P], scalars, bits=numpy.int8(64)) == P * (2**63 + 6)
    assert c.multi_mul([P], [2**100], bits=numpy.int64(128)) == P * 2**100
    assert numpy.int64(-3) * P == P * numpy.int64(-3) == P * -3
