"""The test programs and the benchmark on ARM."""

import json
import re
import struct
from functools import cache

import pytest

from arm.boards import AARCH64, ARMV7, BOARDS
from safety.stack import check_no_secret_is_left, uses_from
from support import ROOT, declared, is_on_doubles, vector_lines
from support.reference import tower
from support.rfc9380 import Suite

each_board = pytest.mark.parametrize("board", BOARDS, ids=str)
each_curve = pytest.mark.parametrize(
    ("board", "curve"), [(board, curve) for board in BOARDS for curve in board.curves], ids=str
)


def entries_in(result):
    return {tuple(line.split()[:2]) for line in result.stdout.splitlines()}


@cache
def hashes(curve):
    return [Suite(tower(curve), field).hash(b"abc", b"arm") for field in ("Fp", "Fp2")]


@each_curve
def test_the_promises_of_the_header(board, curve):
    assert entries_in(board.run("tests/dodeca-api-test", curve)) == board.entries_on(curve)


@each_board
def test_ethereum_and_sums_of_multiples(board):
    if "alt_bn128" not in board.curves:
        pytest.skip("built without alt_bn128")
    board.run("tests/dodeca-eth-test")


@each_curve
def test_all_arithmetic_on_a_small_stack_in_a_changed_rounding_mode(board, curve):
    result = board.run("tests/dodeca-arm-test", curve)
    assert entries_in(result) == board.entries_on(curve)
    declared = board.costs_on(curve)
    costs = [declared[line.split()[1]]["pairing"] for line in result.stdout.splitlines()]
    assert costs == sorted(costs), "the first backend is the default"
    for line in result.stdout.splitlines():
        points = [tower(curve).point(bytes.fromhex(word)) for word in line.split()[2:]]
        assert points == hashes(curve)


@each_curve
def test_known_answers_and_invalid_encodings(board, curve):
    lines = (board.build / "tests/vectors.txt").read_text().splitlines(keepends=True)
    chosen = "".join(line for line in lines if line.startswith(curve + " "))
    assert entries_in(board.run("tests/dodeca-vectors-test", input=chosen)) == board.entries_on(
        curve
    )


@each_board
def test_a_wrong_vector_fails(board):
    line = vector_lines(board.curves[0]).splitlines()[0]
    wrong = line[:-1] + ("1" if line.endswith("0") else "0") + "\n"
    assert board.run("tests/dodeca-vectors-test", input=wrong, ok=False).returncode == 1


@pytest.mark.parametrize("operation", ["pairing", "g2"])
def test_doubles_are_never_the_default_on_armv7(operation):
    """It has no vectors of doubles, and mont-portable is in every build."""
    served = ARMV7.costs_on("alt_bn128")
    costs = {name: serves[operation] for name, serves in served.items() if operation in serves}
    rivals = [name for name in costs if is_on_doubles(name) and not declared(name)["architecture"]]
    assert min(costs[name] for name in rivals) > costs["mont-portable"]


@pytest.mark.parametrize("curve", AARCH64.curves)
def test_the_defaults_on_aarch64(curve):
    """A handle has the numbers of its entries: see src/dispatch/choice.cpp."""
    if not {(curve, "rns-neon"), (curve, "mont-arm64")} <= set(AARCH64.entries):
        pytest.skip("built without one of the two rivals")
    words = AARCH64.run("tests/dodeca-curve-init", curve).stdout.split()
    main, points, g1, g2, *lists = struct.pack("<2I", *map(int, words[3:5]))[:6]
    in_g2 = "mont-arm64" if curve in ("bn256", "alt_bn128", "bn254n") else "rns-neon"
    chosen = [AARCH64.entries[k][1] for k in (main, g2, points, g1, *lists)]
    assert chosen == ["rns-neon", in_g2, *["mont-arm64"] * 4]


def test_without_neon():
    curve = next((c for c, backend in ARMV7.entries if backend == "mont-neon32"), ARMV7.curves[0])
    result = ARMV7.run("tests/dodeca-arm-test", curve, cpu="cortex-a9,neon=off")
    assert entries_in(result) == ARMV7.entries_on(curve) - {(curve, "mont-neon32")}
    in_assembly = (curve, "mont-arm32") in ARMV7.entries
    assert result.stdout.split()[1] == ("mont-arm32" if in_assembly else "mont-portable")


def test_dit_is_set_during_constant_time_calls():
    """The other tests run on a core without DIT, which would refuse to read or write it."""
    assert "operations keep to DIT" in AARCH64.run("tests/dodeca-dit-test", cpu="max").stdout
    assert "no DIT" in AARCH64.run("tests/dodeca-dit-test").stdout


@pytest.mark.parametrize("has_dit", [0, 1])
def test_dit_is_set_on_ios_where_the_system_reports_it(tmp_path, has_dit):
    """With Apple's macro and a mock of its sysctl. Without DIT the core would refuse the bit."""
    (tmp_path / "sys").mkdir()
    (tmp_path / "sys/sysctl.h").write_text(f"""
        #include <string_view>
        inline int sysctlbyname(std::string_view name, int* value, void*, void*, int) {{
            if (name == "hw.optional.arm.FEAT_DIT") *value = {has_dit};
            return 0;
        }}""")
    (tmp_path / "main.cpp").write_text(f"""
        #include "dispatch/timing_guard.hpp"
        int main() {{
            const dodeca::api::TimingGuard guard(true);
            long bit = 0;
            if ({has_dit}) asm volatile("mrs %0, s3_3_c4_c2_5" : "=r"(bit));
            return bit != 0;
        }}""")
    as_ios = ["-std=c++20", "-static", "-D__APPLE__", "-U__linux__", "-I", tmp_path]
    sources = ["-I", ROOT / "src", tmp_path / "main.cpp", ROOT / "src/dispatch/cpu.cpp"]
    AARCH64.binutil("g++", *as_ios, *sources, "-o", tmp_path / "main")
    cpu = "max" if has_dit else None
    assert AARCH64.run(tmp_path / "main", cpu=cpu, ok=False).returncode == has_dit


@each_board
def test_no_secret_stays_on_the_stack_or_in_the_registers(board):
    output = board.run("tests/dodeca-stack-test", "few").stdout
    check_no_secret_is_left(uses_from(output))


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
