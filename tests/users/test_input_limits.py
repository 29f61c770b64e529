"""Files that come slowly or are built to be costly, and Groth16's callers."""

import array
import copy
import json
import os
import subprocess
import sys
import time
import tracemalloc
from itertools import repeat

import pytest

from dodeca import Curve, InvalidInput, groth16
from dodeca._internal import files
from dodeca.groth16 import Key, core, verify
from examples.toy_proofs import Setup, curve
from support import Index, run
from support.provers import sample

c, CHECK = Curve("bn256"), ["check", "--curve", "bn256"]
PAIR, OPPOSITE = ((bytes(p) + bytes(c.g2)).hex().encode() for p in (c.g1, -c.g1))


@pytest.mark.parametrize("early", [b"", PAIR + OPPOSITE], ids=["nothing", "a valid part"])
def test_a_pipe_that_does_not_block_is_read_to_its_end(early):
    source, sink = os.pipe()
    os.set_blocking(source, False)
    os.write(sink, early)
    code = "from dodeca import cli, commands; import dodeca.commands.pairings; print(flush=True); "
    command = [sys.executable, "-c", code + "cli.main(['check', '--curve', 'bn256', '-'])"]
    with subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        time.sleep(0.3)
        os.write(sink, PAIR)
        os.close(sink)
        assert (process.stdout.read(), process.wait()) == (b"invalid\n", 1)
    os.close(source)


def test_a_small_file_takes_little_memory(documents, tmp_path):
    tracemalloc.start()
    assert groth16.read_json(tmp_path / "proof.json") == documents["proof"]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 18


SIZE = 16 << 20
MEASURED = """
import sys, time
from dodeca import cli
def kib(name): return int(open("/proc/self/status").read().split(name)[1].split()[0])
before = kib("VmRSS:")
try:
    cli.main(sys.argv[1:])
finally:
    print(kib("VmHWM:") - before, time.process_time())
"""
AS_PROOF, AS_KEY = ["verify", "key.json", "public.json", "big"], ["verify", "big", "proof.json"]


def filled(start, item, end=b""):
    return lambda: start + item * (SIZE // len(item)) + end


COSTLY = {
    "nested lists": (AS_PROOF, filled(b'{"x":[', b"[[[[]]]],", b"0]}"), "than 500,000 values"),
    "strings": (AS_PROOF, filled(b"[", b'"a,",', b"0]"), "than 500,000 values"),
    "deep at first": (AS_PROOF, filled(b"[" * 33, b"[],"), "nested more than 32 deep"),
    "wide text": (
        AS_PROOF,
        filled('{"x":"\\n😀'.encode(), b"a", b'"} '),
        "found an object with x (",
    ),
    "words of hex": ([*CHECK, "big"], filled(b"", b"00 "), "more than 10,000 pairs"),
    "0x": ([*CHECK, "big"], filled(b"00 ", b"0x "), "not that of whole pairs"),
    "hex for a proof": (AS_PROOF, filled(b"", b"00 "), "left over|not a proof in any"),
    "points": (
        AS_KEY,
        filled(sample("gnark-0/vk.bin")[:288] + (SIZE // 32).to_bytes(4), b"\x40" + bytes(31)),
        "the limit is 100,257",
    ),
}


@pytest.mark.parametrize(("arguments", "make", "message"), COSTLY.values(), ids=COSTLY)
def test_a_costly_file_is_refused_cheaply(documents, tmp_path, arguments, make, message):
    (tmp_path / "big").write_bytes(make())
    done = run(sys.executable, "-c", MEASURED, *arguments, cwd=tmp_path, ok=False)
    assert done.returncode == 2 and any(part in done.stderr for part in message.split("|"))
    kib, seconds = map(float, done.stdout.split())
    assert kib * 1024 < 10 * SIZE and seconds < 5


def test_nesting_is_refused_before_the_parse_and_strings_do_not_count(monkeypatch):
    text = json.dumps(["[" * 40, '\\"' + "{" * 40, "\\", "]" * 40, [[0]]])
    assert files.parse_json(text) == json.loads(text)
    monkeypatch.delattr(json, "loads")
    with pytest.raises(InvalidInput, match="nested more than 32 deep"):
        files.parse_json('["]]]]\\\\", ' + "[" * 32 + "]" * 33)


def test_the_limit_on_pairs(command, refusal):
    nothing = bytes(192).hex().encode()
    assert "more than 10,000 pairs" in refusal(*CHECK, "-", stdin=nothing * 10_001)
    assert "pair 10000: G2" in refusal(*CHECK, "-", stdin=(nothing * 10_000)[:-1] + b"1")


def test_the_limit_on_pairs_goes_by_the_field(refusal):
    """The order of bls12_381 is no longer than that of bn256."""
    check, nothing = ["check", "--curve", "bls12_381", "-"], bytes(288).hex().encode()
    assert "more than 1,000 pairs" in refusal(*check, stdin=nothing * 1001)
    assert "pair 1000: G2" in refusal(*check, stdin=(nothing * 1000)[:-1] + b"1")


def test_anything_with_an_index_is_an_input():
    setup = Setup(2)
    key, (proof, _) = Key(setup.key), setup.prove([2**63 + 1, 5])
    for public in ([Index(2**63 + 1), Index(5)], array.array("Q", [2**63 + 1, 5])):
        assert key.verify(proof, public) and key.verify_many([(proof, public)]) == [True]
    for value, message in ((Index(-1), "negative"), (Index(curve.order), "not below")):
        with pytest.raises(InvalidInput, match=message):
            key.verify(proof, [value, 5])
    numpy = pytest.importorskip("numpy")
    assert key.verify(proof, [numpy.uint64(2**63 + 1), numpy.int8(5)])
    assert key.verify(proof, numpy.array([2**63 + 1, 5], dtype=numpy.uint64))
    for value in (numpy.float32(5), numpy.True_):
        with pytest.raises(InvalidInput, match=r"public\[1\]"):
            key.verify(proof, [1, value])


def empty(value):
    """Clears every container in it."""
    if isinstance(value, list | tuple | dict):
        for item in list(value.values() if isinstance(value, dict) else value):
            empty(item)
    if isinstance(value, list | dict | bytearray):
        value.clear()


@pytest.mark.parametrize("call", ["Key", "verify", "Key.verify", "Key.verify_many"])
def test_the_verdict_is_on_the_containers_as_passed(monkeypatch, call):
    """They are emptied at the first call to the library, where other threads get their turn."""
    setup = Setup(2)
    key, document, items = Key(setup.key), copy.deepcopy(setup.key), [setup.prove() for _ in "123"]
    items[1] = bytearray(json.dumps(items[1][0]).encode()), items[1][1]
    items[2][1].reverse()
    for owner, name in ((Curve, "_decode"), (core, "verify"), (core, "verify_many")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, f=real: empty([document, items]) or f(*a))
    calls = {
        "Key": lambda: Key(document).input_count == 2,
        "verify": lambda: verify(document, *items[0]),
        "Key.verify": lambda: key.verify(*items[0]),
        "Key.verify_many": lambda: key.verify_many(items) == [True, True, False],
    }
    assert calls[call]() and not items


def test_a_document_may_contain_itself(documents):
    documents["proof"]["self"] = documents["proof"]
    assert verify(**documents)


def many_inputs(count):
    key = groth16.KeyPoints(curve.g1, curve.g2, curve.g2, curve.g2, [curve.g1] * (count + 1))
    return Key(key, trust=True).verify, (curve.g1, curve.g2, curve.g1), [curve.order - 1] * count


def test_the_limit_on_inputs():
    with pytest.raises(InvalidInput, match="the limit is 100,257"):
        many_inputs(300_000)


LONG_CALLS = {
    "inputs": lambda _: many_inputs(100_000),
    "key": lambda setup: (Key, setup.key | {"nPublic": 99_999, "IC": setup.key["IC"] * 10**5}),
    "list of proofs": lambda setup: (Key(setup.key).verify_many, [setup.prove()] * 10**6),
    "endless proofs": lambda setup: (Key(setup.key).verify_many, repeat(setup.prove())),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_a_call_within_a_second(name, ctrl_c_after):
    function, *arguments = LONG_CALLS[name](Setup(0))
    delay = 1.5 if name == "inputs" else 0.2  # By then the inputs are read, and the sum has begun.
    start = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        ctrl_c_after(delay)
        while True:
            function(*arguments)
    assert time.process_time() - start < delay + 1
