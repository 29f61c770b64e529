"""The C library: its test programs, older CPUs, and what it links to."""

import json

import pytest

import dodeca
from support import BUILD, ENTRIES, FLOAT_ENTRIES, on_amd64, run, vector_lines

VECTORS_TEST = BUILD / "tests" / "dodeca-vectors-test"


def entries_in(output):
    return {tuple(line.split()) for line in output.splitlines()}


def test_the_promises_of_the_header():
    assert entries_in(run(BUILD / "tests" / "dodeca-api-test").stdout) == set(ENTRIES)


def test_vectors():
    lines = "".join(map(vector_lines, dodeca.curves()))
    assert entries_in(run(VECTORS_TEST, input=lines).stdout) == set(ENTRIES)


def test_a_wrong_vector_fails():
    line = vector_lines("bn256").splitlines()[0]
    assert run(VECTORS_TEST, input=line[:-1] + "0\n", ok=False).returncode == 1


@on_amd64
@pytest.mark.parametrize(
    ("cpu", "has_avx2"),
    [("qemu64,-sse3", False), ("max,-xsave", False), ("max,-fma", False), ("max", True)],
    ids=["only SSE2", "no ymm state", "no FMA", "all"],
)
def test_on_other_cpus(cpu, has_avx2):
    lines = vector_lines("bn256") + vector_lines("bn257")
    if cpu.startswith("max"):
        lines = lines.splitlines(keepends=True)[0]
    ran = entries_in(run("qemu-x86_64", "-cpu", cpu, VECTORS_TEST, input=lines).stdout)
    assert ("bn256", "float-sse2") in ran
    assert (("bn256", "float-avx2") in ran) == has_avx2


def test_no_heap_and_no_run_time_library():
    """The library calls nothing outside itself that could allocate."""
    symbols = [line.split() for line in run("nm", "-P", BUILD / "libdodeca.a").stdout.splitlines()]
    needed = {name for name, *rest in symbols if rest[:1] == ["U"]}
    defined = {name for name, *rest in symbols if rest[:1] != ["U"]}
    harmless = {"memcpy", "memmove", "memset", "memcmp", "bcmp", "strlen", "fegetenv", "fesetenv"}
    harmless |= {"getauxval"}
    harmless |= {"_GLOBAL_OFFSET_TABLE_", "__stack_chk_fail", "__stack_chk_guard"}
    assert needed - defined <= harmless


def test_the_benchmark_reports_every_row(tmp_path):
    report = tmp_path / "bench.json"
    table = run(BUILD / "bench" / "dodeca-bench", "--rounds", 1, "--json", report).stdout
    data = json.loads(report.read_text())
    assert (data["format"], data["version"]) == ("dodeca-bench", 1)
    assert data["cpu"] in table and data["compiler"] in table
    rows = {(r["curve"], r["backend"], r["operation"]) for r in data["results"]}
    names = {"no function", "Fp2 product", "Fp2 square", "Fp2 by Fp", "Fp2 short reduction"}
    names |= {"Fp2 inverse", "Miller loop", "final exponentiation", "pairing"}
    assert rows >= {(*entry, name) for entry in FLOAT_ENTRIES for name in names}
