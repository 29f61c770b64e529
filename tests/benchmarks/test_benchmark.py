"""What `make bench` prints and stores."""

import json
import os
import pty
import re
import subprocess
import sys

import pytest

from support import BUILD, ENTRIES, FLOAT_ENTRIES, run
from support.stored_reports import check_still_written

BENCH = BUILD / "bench" / "dodeca-bench"
TABLE_2 = ["no function", "Fp2 product", "Fp2 square", "Fp2 by Fp", "Fp2 short reduction"]
TABLE_2 += ["Fp2 inverse", "Miller loop", "pairing"]


def check_summary(text, results):
    lines = text.splitlines()
    assert len(lines) <= 32 and max(map(len, lines[4:])) <= 100
    words = [line.split() for line in lines]
    rows = {(r["curve"], r["backend"], r["operation"]): r for r in results}

    def least(*row):
        return rows[row]["nanoseconds"]["min"]

    for curve in dict(ENTRIES):
        ranked = sorted(
            (b for c, b in ENTRIES if c == curve), key=lambda b: -least(curve, b, "pairing")
        )
        best = {rows[curve, b, "pairing"]["representation"]: b for b in ranked}
        cells = [
            f"{least(curve, best[kind], operation) / 1000:.0f}" if kind in best else "-"
            for operation in ("pairing", "check of 4")
            for kind in ("digits", "residues", "integers")
        ]
        assert [curve, *cells] in words
        assert all(backend in text for backend in best.values())

    if "bn257" in dict(ENTRIES):
        (_, *backends), *table = words[-1 - len(TABLE_2) :]
        for operation, line in zip(TABLE_2, table, strict=True):
            cells = [f"{rows['bn257', b, operation]['cycles']['median']:.0f}" for b in backends]
            assert line[: -1 - len(cells)] == operation.split() and line[-len(cells) :] == cells


def test_one_screen_and_every_row_in_the_report(tmp_path):
    """One test, since the run is its cost."""
    report = tmp_path / "bench.json"
    done = run(BENCH, "--rounds", 1, "--json", report)
    data = json.loads(report.read_text())
    check_still_written("bench.json", data)
    assert data["cpu"] in done.stdout and data["compiler"] in done.stdout
    assert done.stderr == "Timing: 100%\n"
    check_summary(done.stdout, data["results"])

    rows = {(r["curve"], r["backend"], r["operation"]) for r in data["results"]}
    names = [*TABLE_2, "final exponentiation"]
    assert rows >= {(*entry, name) for entry in FLOAT_ENTRIES for name in names}
    compare = ["bench", "--compare", report, report, "--fail-above", 0]
    assert f"20 of {len(rows)} rows" in run(sys.executable, "-m", "dodeca", *compare).stdout


def test_all_rows_on_request_and_progress_on_a_terminal(tmp_path):
    report = tmp_path / "bench.json"
    screen, terminal = pty.openpty()
    command = [BENCH, "--all", "--rounds", "1", "--json", report]
    out = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=terminal, text=True, check=True
    ).stdout
    assert re.fullmatch(rb"\rTiming: 0 of 1 rounds\r {21}\r", os.read(screen, 999))
    os.close(screen)
    os.close(terminal)

    results = json.loads(report.read_text())["results"]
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
