"""What `make bench` prints and stores."""

import json
import os
import pty
import re
import subprocess
import sys
from functools import partial

import pytest

from support import BUILD, ENTRIES, declared, listed_in, run
from support.stored_reports import check_still_written

BENCH = BUILD / "bench" / "dodeca-bench"
TIMED = [entry for entry in listed_in(BUILD / "generated/timed/entries.hpp") if entry in ENTRIES]
TABLE_2 = ["no function", "Fp2 product", "Fp2 square", "Fp2 by Fp", "Fp2 short reduction"]
TABLE_2 += ["Fp2 inverse", "Miller loop", "pairing"]


def check_summary(text, results):
    entries = {(r["curve"], r["backend"]) for r in results}
    lines = text.splitlines()
    assert len(lines) <= 32 and max(map(len, lines[4:])) <= 100
    words = [line.split() for line in lines]
    rows = {(r["curve"], r["backend"], r["operation"]): r for r in results}

    def least(*row):
        return rows[row]["nanoseconds"]["min"]

    for curve in dict(entries):
        ranked = sorted(
            (b for c, b in TIMED if c == curve), key=lambda b: -least(curve, b, "pairing")
        )
        best = {rows[curve, b, "pairing"]["representation"]: b for b in ranked}
        cells = [
            f"{least(curve, best[kind], operation) / 1000:.0f}" if kind in best else "-"
            for operation in ("pairing", "check of 4")
            for kind in ("digits", "residues", "integers")
        ]
        assert [curve, *cells] in words
        assert all(backend in text for backend in best.values())

    if "bn257" in dict(entries):
        (_, *backends), *table = words[-1 - len(TABLE_2) :]
        for operation, line in zip(TABLE_2, table, strict=True):
            cells = [f"{rows['bn257', b, operation]['cycles']['median']:.0f}" for b in backends]
            assert line[: -1 - len(cells)] == operation.split() and line[-len(cells) :] == cells


def test_each_representation_is_timed():
    def kinds_in(entries):
        curves = ("alt_bn128", "bls12_381", "bn257")
        return {(c, declared(b)["representation"]) for c, b in entries if c in curves}

    assert kinds_in(TIMED) == kinds_in(ENTRIES)


@pytest.fixture
def busy_core():
    """What confines a process to a core on which another one spins."""
    if not hasattr(os, "sched_setaffinity"):
        pytest.skip("this system pins no process")
    confine = partial(os.sched_setaffinity, 0, [min(os.sched_getaffinity(0))])
    with subprocess.Popen([sys.executable, "-c", "while True: pass"], preexec_fn=confine) as rival:
        yield confine
        rival.kill()


def test_one_screen_of_one_curve_on_a_busy_machine(tmp_path, busy_core):
    report, curve = tmp_path / "bench.json", TIMED[0][0]
    done = run(BENCH, "--curve", curve, "--rounds", 1, "--json", report, preexec_fn=busy_core)
    data = json.loads(report.read_text())
    assert {r["curve"] for r in data["results"]} == {curve}
    assert data["cpu"] in done.stdout and data["compiler"] in done.stdout
    assert done.stderr == "Timing: 100%\n"
    check_summary(done.stdout, data["results"])
    assert f"other work had the CPU for {100 * data['off_cpu']:.0f}% of" in done.stdout


def test_a_curve_that_is_not_timed():
    done = run(BENCH, "--curve", "bn254", ok=False)
    assert done.returncode != 0 and "times no curve 'bn254'" in done.stderr and not done.stdout


def test_every_row_and_progress_on_a_terminal(tmp_path):
    """One test, since the run is its cost."""
    report = tmp_path / "bench.json"
    screen, terminal = pty.openpty()
    command = [BENCH, "--all", "--rounds", "1", "--json", report]
    out = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=terminal, text=True, check=True
    ).stdout
    assert re.fullmatch(rb"\rTiming: 0 of 1 rounds\r {21}\r", os.read(screen, 999))
    os.close(screen)
    os.close(terminal)

    data = json.loads(report.read_text())
    check_still_written("bench.json", data)
    results = data["results"]
    rows = {(r["curve"], r["backend"], r["operation"]) for r in results}
    names = [*TABLE_2, "final exponentiation"]
    assert rows >= {(*entry, name) for entry in TIMED for name in names}
    assert {row[:2] for row in rows} == set(TIMED)
    compare = ["bench", "--compare", report, report, "--fail-above", 0]
    assert f"20 of {len(rows)} rows" in run(sys.executable, "-m", "dodeca", *compare).stdout

    details, start, summary = out.partition("cpu: ")
    check_summary(start + summary, results)
    tables = {" ".join(table.split()[:2]): table for table in details.split("\n\n")}
    for r in results:
        line = rf"  {re.escape(r['operation'])} +{r['cycles']['median']:.0f} "
        assert re.search(line, tables[f"{r['curve']} {r['backend']}"])


@pytest.mark.parametrize("arguments", [["--rounds", "0"], ["--rounds", "1x"], ["--al1"], ["x"]])
def test_usage(arguments):
    done = run(BENCH, *arguments, ok=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.endswith(run(BENCH, "--help").stdout) and "--all" in done.stderr
