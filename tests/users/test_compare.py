"""`dodeca bench --compare`."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support import ROOT

RELEASED = ROOT / "tests" / "released"
COMPARE = ["bench", "--compare", "a.json", "b.json"]


def report(*rows, **changes):
    """Each row is a curve, a backend, an operation, and its least and median nanoseconds."""
    results = [
        {"curve": c, "backend": b, "operation": o, "nanoseconds": {"median": median, "min": least}}
        for c, b, o, least, median in rows
    ]
    facts = {"format": "dodeca-bench", "version": 1, "cpu": "Z80", "compiler": "cc", "rounds": 9}
    return facts | {"results": results} | changes


def pairing(least, median=None, backend="mont-adx", **changes):
    return report(("bn256", backend, "pairing", least, median or least), **changes)


def save(*reports):
    for letter, content in zip("abc", reports, strict=False):
        Path(f"{letter}.json").write_text(json.dumps(content))


def lines_of(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def texts_in(svg):
    return [node.text for node in ElementTree.parse(svg).iterfind(".//{*}text")]


def test_both_released_formats_whole(command):
    for letter, name in zip("ab", ("bench.json", "python-bench.json"), strict=True):
        shutil.copy(RELEASED / name, f"{letter}.json")
    status, out, err = command(*COMPARE, "--all", "--plot", "c.svg")
    assert (status, err) == (0, "")
    assert "bn256 float-avx2 pairing 307.2 us 445.4 us +45.0%" in lines_of(out)
    assert "bn256 float-avx2 prepared pairing 273.7 us 376.8 us +37.7%" in lines_of(out)
    assert "bn256 float-avx2 Fp2 product 71.4 ns -" in lines_of(out)
    assert "include Python's calls" in out and "1 round, too few" in out
    times = [
        r["nanoseconds"]["min"]
        for f in Path().glob("*.json")
        for r in json.loads(f.read_text())["results"]
    ]
    assert all(f"{t:.1f} ns" in out or f"{t / 1000:.1f} us" in out for t in times)
    assert {"307", "445", "mont-adx", "B: b.json, AMD EPYC"} <= set(texts_in("c.svg"))


@pytest.mark.parametrize(
    ("old", "new", "shown", "statuses"),
    [
        ((100, 101), (120, 121), "+20.0%", {"0": 1, "19.9": 1, "10%": 1, "20": 0}),
        ((100, 101), (110, 111), "+10.0%", {"9.99": 1, "10": 0}),
        ((100, 125), (120, 121), "+20.0%~", {"10": 0}),
        ((100, 101), (120, 900), "+20.0%", {"10": 1}),
        ((100, 100), (101, 101), "+1.0%~", {"0": 0}),
        ((100, 101), (50, 51), "-50.0%", {"0": 0}),
        ((100, 101), (50, 100), "-50.0%~", {"0": 0}),
    ],
)
def test_noise_and_the_verdict(command, old, new, shown, statuses):
    save(pairing(*old), pairing(*new))
    status, out, _ = command(*COMPARE)
    assert status == 0
    assert f"bn256 mont-adx pairing {old[0]}.0 ns {new[0]}.0 ns {shown}" in lines_of(out)
    for limit, expected in statuses.items():
        status, out, _ = command(*COMPARE, "--fail-above", limit)
        assert status == expected
        assert (f"B bn256 mont-adx pairing {shown}" in lines_of(out)) == expected
        assert ("Not counted: 1" in out) == (shown[0] + shown[-1] == "+~")


def test_each_report_is_measured_against_the_first(command):
    save(pairing(100), pairing(50), pairing(104))
    assert command(*COMPARE, "c.json", "--fail-above", "5")[0] == 0
    status, out, _ = command(*COMPARE, "c.json", "--fail-above", "3", "--plot")
    assert status == 1 and "C bn256 mont-adx pairing +4.0%" in lines_of(out)
    assert Path("bench.png").read_bytes().startswith(b"\x89PNG")


def test_machines_that_share_no_backend(command, refusal):
    rows = [("bn256", "rns-avx2", "pairing", 200, 200), ("bn256", "mont-adx", "pairing", 400, 400)]
    save(report(*rows), pairing(300, backend="rns-neon"))
    assert "bn256 rns-avx2, rns-neon 200.0 ns 300.0 ns +50.0%" in lines_of(command(*COMPARE)[1])
    assert "b.json shares no row with a.json" in refusal(*COMPARE, "--fail-above", "5")


def test_a_row_that_cannot_be_judged_is_an_error(command, refusal):
    both, judge = report(ROW, ("bn256", "mont-adx", "hash to G1", 1, 1)), ["--fail-above", "5"]
    save(both, both, report(ROW))
    message = refusal(*COMPARE, "c.json", *judge)
    assert "c.json lacks 1 of the 2 rows of a.json" in message and "hash to G1" in message
    assert command(*COMPARE, "c.json", *judge, "--operation", "pairing")[0] == 0

    save(report(ROW), both)
    status, out, _ = command(*COMPARE, *judge)
    assert status == 0 and "none of 1." in out and "slower than: 1 of 2 rows" in out
    wanted = ["--operation", "pairing", "--operation", "hash to G1"]
    assert "a.json has no row to judge with the operation" in refusal(*COMPARE, *judge, *wanted)


def test_a_slowdown_shows_among_many_rows(command):
    def rows(change):
        quiet = [("bn256", "mont-adx", f"step {k}", 100 + change, 150) for k in range(50)]
        idle = ("bn256", "mont-adx", "no function", 1 + change, 1 + change)
        return report(*quiet, idle, ("bn462", "mont-adx", "last", 400 + change, 400 + change))

    save(rows(0), rows(40))
    status, out, _ = command(*COMPARE, "--fail-above", "5")
    assert status == 1 and "bn462 mont-adx last 400.0 ns 440.0 ns +10.0%" in lines_of(out)
    assert "20 of 52 rows" in out and "slower than in A: 1 of 51" in out
    assert command(*COMPARE, "--all")[1].count("mont-adx  step") == 50
    for narrowing in (["--curve", "bn256"], ["--operation", "step 7"]):
        assert command(*COMPARE, "--fail-above", "5", *narrowing)[0] == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_reports_as_windows_saves_them(command, encoding):
    save(pairing(100), pairing(120))
    expected = command(*COMPARE)
    Path("b.json").write_text(json.dumps(pairing(120), indent=1), encoding, newline="\r\n")
    assert command(*COMPARE) == expected


def test_names_stay_text(command):
    name = "_[bold]$\\oops$<&\x1b[2J\n\xa0\ud800"
    shown = "_[bold]$\\oops$<&\\x1b[2J \\ud800"
    save(*[report((name, name, name, 1, 1), cpu=name)] * 2)
    status, out, _ = command(*COMPARE, "--plot", "c.svg")
    assert status == 0 and f"{shown} {shown} {shown} 1.0 ns 1.0 ns +0.0%~" in lines_of(out)
    assert {shown, f"A: a.json, {shown}"} <= set(texts_in("c.svg"))


ROW = ("bn256", "mont-adx", "pairing", 1, 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ([1, 2], "it names no format"),
        (pairing(1, format="dodeca-peers"), 'its format is "dodeca-peers"'),
        (pairing(1, format=[]), "its format is a list"),
        (pairing(1, version=2), "version 2 of dodeca-bench, and this dodeca reads version 1"),
        (pairing(1, version=True), '"version" must be an integer, not true'),
        (pairing(1, cpu="x" * 201), '"cpu" is longer than 200'),
        (report(), "no times"),
        (report(results={}), '"results" must be a list, not an object'),
        (report(results=[7]), "results[0]: expected an object"),
        (report(results=[{"curve": "bn256"}]), 'results[0]: "backend" is missing'),
        (report(ROW, ROW), 'results[1]: a second time for "bn256 mont-adx pairing"'),
        (pairing("1,5"), 'results[0]: nanoseconds: "min" must be a number, not "1,5"'),
        (pairing(0), "min is 0"),
        (pairing(2, 1), "min is 2 and median 1"),
        (pairing(float("nan")), "min is nan"),
        (pairing(1, float("inf")), "median inf"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_reports(refusal, content, message):
    save(pairing(1), content)
    line = refusal(*COMPARE, "--plot", "c.svg")
    assert line.startswith("dodeca: b.json: ") and message in line
    assert not Path("c.svg").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (COMPARE[:3], "takes 2 to 26 reports, not 1"),
        ([*COMPARE, *["a.json"] * 25], "takes 2 to 26 reports, not 27"),
        ([*COMPARE, "none.json"], "cannot read none.json"),
        ([*COMPARE, "-", "-"], "only one argument can be -"),
        ([*COMPARE, "--curve", "bn462"], "no report has the curve 'bn462'; they have 'bn256'"),
        ([*COMPARE, "--json", "a.json"], "--json does not go with --compare"),
        ([*COMPARE, "--rounds", "9"], "--rounds does not go with --compare"),
        *[([*COMPARE, "--fail-above", x], "no percentage") for x in ("-1", "nan", "2,5", "")],
        (["bench", "a.json", "b.json"], "needs --compare"),
        (["bench", "--fail-above", "5"], "--fail-above needs --compare"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arguments(refusal, arguments, message):
    save(pairing(1), pairing(1))
    assert message in refusal(*arguments)


def test_a_chart_too_large(refusal):
    save(*[report(*[(f"curve {k}", "mont-adx", "pairing", 1, 1) for k in range(33)])] * 2)
    assert "at most 32 curves" in refusal(*COMPARE, "--plot")
