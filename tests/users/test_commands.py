"""`dodeca info`, `pair`, `check` and `bench`."""

import json
import sys
import textwrap
import time
from itertools import product
from pathlib import Path

import pytest

import dodeca
from dodeca.commands.timing import Job
from support import ENTRIES, ROOT, vectors
from support.strangers import strangers

c = dodeca.Curve("bn256")
P, Q, MINUS_P = (bytes(point).hex() for point in (c.g1, c.g2, -c.g1))
CANCELLING = P + Q + MINUS_P + Q
PAIR, CHECK = ([name, "--curve", "bn256"] for name in ("pair", "check"))
QUICK = ["bench", "--curve", "bn256", "--backend", c.backend, "--rounds", "1"]
BLS = vectors("bls12_381")["pairings"][0]
ZCASH_P, ZCASH_Q = BLS["g1_zcash"][0], BLS["g2_zcash"][0]
AS_ZCASH = ["--curve", "bls12-381", "--format", "zcash"]


def test_help_and_version(command):
    assert command("--version") == (0, f"dodeca {dodeca.__version__}\n", "")
    for name in ("bench", "check", "info", "pair", "verify"):
        assert f"  {name} " in command()[1]
        assert command(name, "-h")[1].startswith(f"Usage: dodeca {name}")


def test_info(command):
    report = json.loads(command("info", "--json")[1])
    assert [(row["name"], b) for row in report["curves"] for b in row["backends"]] == ENTRIES
    words = command("info")[1].split()
    assert {"CPU:", *report["cpu"].split(), *sum(ENTRIES, ())} <= set(words)


def test_info_tells_the_field_from_the_order(command):
    assert "bls12_381 381 255" in " ".join(command("info")[1].split())


def test_pair_gives_the_known_answer(command, curve):
    options = ["--curve", curve.name, "--backend", curve.backend]
    for case in vectors(curve.name)["pairings"][:2]:
        assert command("pair", *options, case["g1"], case["g2"]) == (0, case["gt"] + "\n", "")


def test_points_in_zcashs_format(command):
    for case in vectors("bls12_381")["pairings"][:5]:
        ps, qs, answer = case["g1_zcash"], case["g2_zcash"], (0, case["gt"] + "\n", "")
        for points in (*product(ps, qs), [ps[1] + qs[1]], ["--mcl", ps[0], qs[0]]):
            assert command("pair", *AS_ZCASH, *points) == answer
    minus_p = vectors("bls12_381")["pairings"][3]["g1_zcash"][0]
    assert command("check", *AS_ZCASH, ZCASH_P, ZCASH_Q, minus_p, ZCASH_Q) == (0, "valid\n", "")
    assert command("check", *AS_ZCASH, ZCASH_P, ZCASH_Q, ZCASH_P, ZCASH_Q) == (1, "invalid\n", "")


@pytest.mark.parametrize("format", ["gnark", "arkworks", "solana", "mcl"])
def test_points_as_other_libraries_wrote_them(command, format):
    cases = json.loads((ROOT / "tests/vectors/points.json").read_text())
    [points] = [case[format].values() for case in cases if case["k"] == 1]
    answer = vectors("alt_bn128")["pairings"][0]["gt"] + "\n"
    assert command("pair", "--curve", "alt_bn128", "--format", format, *points) == (0, answer, "")


def test_points_outside_the_groups_of_bls12_381(refusal):
    ps, qs = ([x.hex() for x in strangers("bls12_381", g).values()] for g in ("g1", "g2"))
    for pair in [*product(ps, [BLS["g2"], "00" * 192]), *product([BLS["g1"], "00" * 96], qs)]:
        assert "not in the subgroup" in refusal("check", "--curve", "bls12_381", *pair)


def test_pair_reads_files_and_compressed_points(command):
    value = c.pair(c.g1, c.g2)
    p, q = (point.to_bytes(compressed=True).hex() for point in (c.g1, c.g2))
    Path("q.hex").write_text(q)
    for arguments in ([p, q], [P, "q.hex"], [P + Q], ["-"]):
        assert (
            command(*PAIR, *arguments, stdin=f"0x{p}\n{Q}".encode())[1] == f"{bytes(value).hex()}\n"
        )
    assert command(*PAIR, "--mcl", P, Q)[1].strip() == bytes(value.to_mcl()).hex()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    [
        CANCELLING,
        f" 0X{CANCELLING.upper()}\r\n",
        "\r\n".join(textwrap.wrap(CANCELLING, 61)),
        "\t".join(f"0x{word}" for word in textwrap.wrap(CANCELLING, 64)),
        bytes.fromhex(CANCELLING).hex(" "),
    ],
    ids=["plain", "upper", "wrapped", "words", "bytes"],
)
def test_hex_as_people_save_it(command, text, encoding):
    Path("pairs").write_bytes(text.encode(encoding))
    assert command(*CHECK, "pairs") == command(*CHECK, text) == (0, "valid\n", "")


def test_check(command):
    assert command(*CHECK, P, Q) == command(*CHECK, P, Q, P, Q) == (1, "invalid\n", "")
    assert command(*CHECK, P, Q, MINUS_P, Q) == (0, "valid\n", "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*PAIR, Q, P], "wrong order"),
        ([*PAIR, P], "64 bytes, is not that of whole pairs"),
        ([*PAIR, CANCELLING], "one pair of points, not 2"),
        ([*PAIR, P, Q[:-1]], "argument 2: the number of hex digits, 255, is odd"),
        ([*PAIR, P[:-1] + "g", Q], 'argument 1: "g" is not a hex digit'),
        ([*PAIR, "p.hex", Q], "cannot read p.hex"),
        ([*CHECK, P, Q, P, Q[:-2] + "00"], "pair 2: G2 on bn256: the point is not on the curve"),
        (["check", "--curve", "alt_bn128", P, Q], "valid with --curve bn256"),
        (["check", "--curve", "bls12_381", P, Q], "valid with --curve bn256"),
        ([*CHECK, BLS["g1"], BLS["g2"]], "valid with --curve bls12_381"),
        ([*CHECK, ZCASH_P, ZCASH_Q], "valid with --curve bls12_381 --format zcash"),
        (["check", "--curve", "bls12_381", ZCASH_P, ZCASH_Q], "valid with --format zcash"),
        (["check", *AS_ZCASH, ZCASH_Q, ZCASH_P], "wrong order"),
        (["check", *AS_ZCASH, "17" + ZCASH_P[2:], ZCASH_Q], "pair 1: G1 on bls12_381: the flag"),
        ([*CHECK, "--format", "zcash", P, Q], "to spare"),
        ([*CHECK, "--format", "blst", P, Q], "'blst' is not one of"),
        ([*CHECK, "0x"], "there are no pairs"),
        ([*CHECK, "0x", "0x"], "there are no pairs"),
        (["check", P, Q], "'--curve': the curves are "),
        (["pair", P, Q], "alt_bn128"),
        ([*CHECK, ""], "argument 1 is empty"),
        ([*CHECK, "-"], "standard input: the file is empty"),
        ([*CHECK], "Missing argument"),
        (["check", "--curve", "bn254", P, Q], "ambiguous"),
        ([*CHECK, "--backend", "abacus", P, Q], "no backend of that name"),
        (["bench", "--curve", "bn255"], "no curve of that name"),
        (["bench", "--backend", "abacus"], "no backend 'abacus' runs here"),
        (["bench", "--json", "none/b.json"], "no directory none"),
        (["bench", "--plot", "b.txt"], "end its name in"),
        (["prove"], "No such command"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(refusal, arguments, message):
    assert message in refusal(*arguments)


def test_bench_as_json(command):
    status, out, err = command("bench", "--backend", c.backend, "--rounds", "2", "--json")
    report = json.loads(out)
    assert (status, err, report["format"], report["version"]) == (0, "", "dodeca-python-bench", 1)
    entries = {(row["curve"], row["backend"]) for row in report["results"]}
    assert entries == {entry for entry in ENTRIES if entry[1] == c.backend}
    for row in report["results"]:
        assert 0 < row["nanoseconds"]["min"] <= row["nanoseconds"]["median"]


def test_bench_as_table_file_and_plot(command):
    status, out, _ = command(*QUICK, "--json", "b.json", "--plot", "b.svg")
    rows = json.loads(Path("b.json").read_text())["results"]
    assert (status, len(rows)) == (0, 10)
    for row in rows:
        assert row["operation"] in out and f"{row['nanoseconds']['min'] / 1000:.1f}" in out
    assert c.backend in Path("b.svg").read_text()


@pytest.mark.parametrize("columns", ["20", "80", "200"])
def test_no_digit_is_cut_off(command, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", columns)
    words = command("bench", "--curve", "bn256", "--rounds", "1", "--json", "b.json")[1].split()
    for row in json.loads(Path("b.json").read_text())["results"]:
        assert f"{row['nanoseconds']['min'] / 1000:.1f}" in words


@pytest.mark.parametrize(
    ("at_first", "in_the_rematch", "ratio"),
    [([8], [8], 0.8), ([8], [10], None), ([8], [8, 11, 11], None), ([9.7], [9.7], None)],
    ids=["faster", "by chance", "within the noise", "by too little"],
)
def test_a_backend_that_beats_the_default(command, monkeypatch, at_first, in_the_rematch, ratio):
    """On a clock by which everything takes 10, but for one operation of the named backend."""
    first_job = {}

    def sample(job):
        times = [10]
        if job.curve._named_backend and job.operation == "GT power":
            times = at_first if first_job.setdefault(job.curve, job) is job else in_the_rematch
        job.samples.append(1e-6 * times[len(job.samples) % len(times)])
        return 1

    monkeypatch.setattr(Job, "sample", sample)
    options = ["--curve", "bn256", "--backend", "mont-portable", "--json", "b.json"]
    out = command("bench", *options)[1]
    wins = json.loads(Path("b.json").read_text())["beats_default"]
    if ratio:
        win = {"curve": "bn256", "backend": "mont-portable", "operation": "GT power"}
        assert wins == [win | {"ratio": ratio}]
        assert "mont-portable beats the default on bn256: GT power takes 0.80 of the time" in out
    else:
        assert wins == [] and "No backend that was timed beats the default" in out


def test_a_plot_without_matplotlib(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "pip install matplotlib" in refusal(*QUICK, "--plot")


def test_bench_times_no_wrong_backend(command, monkeypatch):
    monkeypatch.setattr(dodeca.Curve, "pair_batch", lambda c, ps, qs: [c.pair(c.g1, c.g2)])
    status, out, err = command(*QUICK)
    assert (status, out) == (2, "") and "RuntimeError" in err and "disagree" in err


def test_time_off_the_cpu_is_left_out_and_mentioned(command, monkeypatch):
    batch = dodeca.Curve.pair_batch
    monkeypatch.setattr(dodeca.Curve, "pair_batch", lambda *x: time.sleep(0.05) or batch(*x))
    out = command(*QUICK, "--json", "b.json")[1]
    report = json.loads(Path("b.json").read_text())
    [row] = [row for row in report["results"] if row["operation"].startswith("batch")]
    assert 16 * row["nanoseconds"]["min"] < 0.05e9 and report["off_cpu"] > 0.05
    assert "was disturbed" in out and "was disturbed" in report["notes"][-1]
