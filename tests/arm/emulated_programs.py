"""The test programs and the benchmark on ARM."""

import json
import re

import pytest

from arm.boards import ARMV7, BOARDS
from support import vector_lines

each_board = pytest.mark.parametrize("board", BOARDS, ids=str)


def entries_in(result):
    return {tuple(line.split()) for line in result.stdout.splitlines()}


@each_board
@pytest.mark.parametrize("program", ["dodeca-api-test", "dodeca-arm-test"])
def test_the_promises_of_the_header(board, program):
    """Among them a 256 KiB stack, and every rounding mode."""
    assert entries_in(board.run(f"tests/{program}")) == set(board.entries)


@pytest.mark.parametrize(
    ("board", "curve"), [(board, curve) for board in BOARDS for curve in board.curves], ids=str
)
def test_known_answers_and_invalid_encodings(board, curve):
    ran = entries_in(board.run("tests/dodeca-vectors-test", input=vector_lines(curve)))
    assert ran == {entry for entry in board.entries if entry[0] == curve}


@each_board
def test_a_wrong_vector_fails(board):
    line = vector_lines(board.curves[0]).splitlines()[0]
    wrong = line[:-1] + ("1" if line.endswith("0") else "0") + "\n"
    assert board.run("tests/dodeca-vectors-test", input=wrong, ok=False).returncode == 1


def test_without_neon():
    ran = entries_in(ARMV7.run("tests/dodeca-arm-test", cpu="cortex-a9,neon=off"))
    assert ran == {entry for entry in ARMV7.entries if entry[1] != "mont-neon32"}


@each_board
def test_the_benchmark_runs_and_shows_no_speed(board, tmp_path):
    path = tmp_path / "bench.json"
    table = board.run("bench/dodeca-bench", "--rounds", 1, "--json", path).stdout
    assert "emulator" in table and "monotonic clock" in table and "known answer" in table
    assert not re.search(r"\d (ns|us|ms|GHz)\b", table)
    assert json.loads(path.read_text())["results"] == []


@each_board
def test_the_programs_are_static(board):
    for program in [*board.build.glob("tests/dodeca-*-test"), board.build / "bench/dodeca-bench"]:
        assert "no dynamic section" in board.binutil("readelf", "--dynamic", program)
