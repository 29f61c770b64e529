"""`dodeca verify KEY --each FILE...`. The proofs are made with the secrets of a set-up."""

import json
import os
import pty
import subprocess
import sys
import tracemalloc
from contextlib import redirect_stdout, suppress
from pathlib import Path

import pytest

from dodeca import cli
from dodeca._internal import files
from dodeca.commands import bundles
from examples.toy_proofs import Setup
from support.provers import at, sample, saved

SETUP = Setup(1)
GOOD = {"proof": SETUP.prove([7])[0], "publicSignals": ["7"]}
WRONG = GOOD | {"publicSignals": ["8"]}


def lines(*items):
    return "".join((x if isinstance(x, str) else json.dumps(x)) + "\n" for x in items)


@pytest.fixture
def each(command):
    saved(SETUP.key, "key")
    return lambda *names, **options: command("verify", "key", "--each", *names, **options)


def verdicts(output):
    return [(x["file"], x["line"], x["verdict"]) for x in map(json.loads, output.splitlines())]


def test_bundles_and_the_exit_status(each):
    Path("good").write_text(json.dumps(GOOD, indent=0))
    saved(WRONG, "wrong")
    assert each("good", "good") == (0, "valid     good\n" * 2, "")
    assert each("wrong", "good") == (1, "invalid   wrong\nvalid     good\n", "")
    assert each("none", "wrong", "good") == (
        2,
        "malformed none: cannot read none: No such file or directory\n"
        "invalid   wrong\nvalid     good\n",
        "dodeca: 1 valid, 1 invalid, 1 malformed\n",
    )


def test_no_proof_is_no_success(each, refusal):
    Path("folder").mkdir()
    assert each("folder", saved(b"\n", "x.jsonl"))[::2] == (
        2,
        "dodeca: there is no proof in the files\n",
    )
    assert each("-")[:2] == (2, "malformed standard input: proof: the file is empty\n")
    assert "--each needs proofs" in refusal("verify", "key", "--each")
    assert "--json goes with --each" in refusal("verify", "key", "key", "--json")
    assert "--each for many" in refusal("verify", *["key"] * 4)


def test_a_folder(each):
    for name, content in (("b", WRONG), ("a", GOOD), (".hidden", b"\0"), ("-", GOOD)):
        saved(content, name)
    Path("sub").mkdir()
    os.mkfifo("pipe")
    status, out, _ = each(".", "--json")
    expected = {"-": "valid", "a": "valid", "b": "invalid", "pipe": "malformed", "sub": "malformed"}
    assert (status, verdicts(out)) == (2, [(f"./{k}", None, v) for k, v in expected.items()])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_json_lines_as_they_are_saved(each, encoding, end):
    text = lines(json.dumps(GOOD)[:99], GOOD, "", WRONG, GOOD).rstrip().replace("\n", end)
    expected = {1: "malformed", 2: "valid", 4: "invalid", 5: "valid"}
    for name in (saved(text.encode(encoding)), "-"):
        status, out, _ = each(name, "--json", stdin=text.encode(encoding))
        assert (status, verdicts(out)) == (2, [(name, k, v) for k, v in expected.items()])


def test_each_verdict_stays_with_its_line(each):
    committed = json.loads(sample("gnark-1-public/proof.json"))
    faults = {
        0: (GOOD | {"publicSignals": [1, 2]}, "wrong number of inputs"),
        5: (GOOD["proof"], "it lacks the public inputs"),
        127: (GOOD | {"proof": committed}, "wrong number of commitments"),
        128: ("[" * 99, "nested more than 32 deep"),
        200: (GOOD | {"inputs": [8]}, "different public inputs"),
    }
    items = [faults[k][0] if k in faults else WRONG if k % 50 == 1 else GOOD for k in range(260)]
    status, out, _ = each(saved(lines(*items).encode()), "--json")
    assert (status, out.count("\n")) == (2, 260)
    for k, result in enumerate(map(json.loads, out.splitlines())):
        assert result["line"] == k + 1
        if k in faults:
            assert result["verdict"] == "malformed" and faults[k][1] in result["error"]
        else:
            expected = ("invalid", ["8"]) if k % 50 == 1 else ("valid", ["7"])
            assert (result["verdict"], result["public"]) == expected


def test_long_bundles_and_long_lines(each, monkeypatch):
    long = GOOD | {"note": "x" * 200_000}
    assert each(saved(json.dumps(long, indent=1).encode())) == (0, "valid     file\n", "")
    assert each(saved(lines(long, GOOD).encode()))[:2] == (
        0,
        "valid     file:1\nvalid     file:2\n",
    )
    assert bundles.MAX_FILE_BYTES == files.MAX_FILE_BYTES
    monkeypatch.setattr(bundles, "MAX_FILE_BYTES", 100_000)
    first, second = each("file")[1].splitlines()
    assert "malformed file:1: the line is longer" in first and second == "valid     file:2"


def test_the_key_is_the_first_file_alone(command, each, refusal):
    stranger = Setup(1, seed=1)
    bundle = saved({"vk": stranger.key, "proof": stranger.prove([7])[0], "publicSignals": [7]})
    assert each(bundle)[:2] == (1, "invalid   file\n")
    assert "your own copy of the key" in refusal("verify", bundle, "--each", bundle)
    pinned = saved({"vk": SETUP.key, "publicSignals": [8]}, "pinned")
    out = command("verify", pinned, "--each", saved(GOOD), saved(GOOD["proof"], "bare"))[1]
    assert "different public inputs" in out and out.endswith("\ninvalid   bare\n")


def test_binary_proofs_under_pinned_inputs(command):
    key = saved({"vk": json.loads(sample("gnark-1-public/vk.json")), "publicSignals": [35, 12]})
    proofs = at(*(f"gnark-1-public/proof.{form}" for form in ("bin", "raw", "hex", "json")))
    status, out, _ = command("verify", key, "--each", *proofs)
    assert (status, out.splitlines()) == (0, [f"valid     {name}" for name in proofs])


def test_names_and_text_stay_text(each):
    name = saved(WRONG, "é[red]\nvalid     \x1b[2J\u202e\udcff")
    assert each(name)[1] == "invalid   é[red]\\nvalid     \\x1b[2J\\u202e\\udcff\n"
    assert verdicts(each(name, "--json")[1]) == [(name, None, "invalid")]
    [line] = each(saved(GOOD | {"protocol": "\r\nvalid\x1b[2J\x9b"}))[1].splitlines()
    assert line.startswith("malformed") and line.isprintable()


def test_progress_is_for_a_terminal(each):
    ours, theirs = pty.openpty()
    arguments = ["verify", "key", "--each", saved(lines(*[GOOD] * 130).encode())]
    done = subprocess.run(
        [sys.executable, "-m", "dodeca", *arguments], stdout=subprocess.PIPE, stderr=theirs
    )
    os.close(theirs)
    shown = b""
    with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
        while piece := terminal.read(1000):
            shown += piece
    assert done.stdout.decode() == "".join(f"valid     file:{k + 1}\n" for k in range(130))
    assert b"128 valid" in shown and shown.endswith(b"130 valid, 0 invalid, 0 malformed\r\n")


def test_memory_is_flat(each):
    def peak(count):
        saved(lines(*[GOOD] * count).encode())
        with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
            tracemalloc.start()
            with pytest.raises(SystemExit, match="0"):
                cli.main(["verify", "key", "--each", "file"])
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(256) + 100_000 > peak(640)
