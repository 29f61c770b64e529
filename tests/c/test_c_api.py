"""The C library: its test programs, older CPUs, and what it links to."""

import re

import pytest

import dodeca
from support import BUILD, ENTRIES, ROOT, on_amd64, run, vector_lines
from support.sample import THREADS_ARGUMENTS

VECTORS_TEST = BUILD / "tests" / "dodeca-vectors-test"


def entries_in(output):
    return {tuple(line.split()) for line in output.splitlines()}


def test_the_promises_of_the_header():
    assert entries_in(run(BUILD / "tests" / "dodeca-api-test").stdout) == set(ENTRIES)


def test_groth16():
    expected = {entry for entry in ENTRIES if entry[0] in ("alt_bn128", "bls12_381")}
    assert entries_in(run(BUILD / "tests" / "dodeca-groth16-test").stdout) == expected


def test_signatures():
    assert run(BUILD / "tests" / "dodeca-bls-test").stdout.split() == ["alt_bn128", "bls12_381"]


def test_precompiles():
    assert run(BUILD / "tests" / "dodeca-precompiles-test").returncode == 0


def test_eight_threads():
    result = run(BUILD / "tests" / "dodeca-threads-test", *THREADS_ARGUMENTS)
    assert entries_in(result.stdout) == set(ENTRIES)


def test_the_table_of_operations_has_every_function():
    """The tests of the header, of threads and of leaks all go by tests/c/operations.c."""
    header = (ROOT / "include" / "dodeca.h").read_text()
    declared = set(re.findall(r"DODECA_API dodeca_status\s+(\w+)\(", header))
    objects = BUILD / "tests/CMakeFiles/dodeca-operations.dir/c"
    table = [objects / "operations.c.o", objects / "protocols.c.o"]
    called = set(run("nm", "--undefined-only", *table).stdout.split())
    assert declared - called == {"dodeca_curve_init"}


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
    assert (("bn256", "float-avx2") in ran) == (("bn256", "rns-avx2") in ran) == has_avx2


@on_amd64
@pytest.mark.parametrize("cpu", ["max,-adx", "max,-bmi2"])
def test_without_adx(cpu):
    def choose(cpu, *names):
        return run("qemu-x86_64", "-cpu", cpu, BUILD / "tests/dodeca-curve-init", *names, ok=False)

    assert choose("max", "bn446", "mont-adx").stdout.split()[0] == "mont-adx"
    assert choose(cpu, "bn446").stdout.split()[0] == "rns-avx2"
    assert choose(f"{cpu},-avx2", "bn446").stdout.split()[0] == "rns-portable"
    refusal = choose(cpu, "bn446", "mont-adx")
    assert (refusal.returncode, refusal.stdout) == (1, "")
    assert "cannot run" in refusal.stderr

    # The float backends leave their points to an integer one.
    line = vector_lines("bn256").splitlines(keepends=True)[0]
    ran = entries_in(run("qemu-x86_64", "-cpu", cpu, VECTORS_TEST, input=line).stdout)
    assert ("bn256", "float-avx2") in ran and ("bn256", "mont-adx") not in ran


def test_no_heap_and_no_run_time_library():
    """The library calls nothing outside itself that could allocate, but to start a thread.
    tests/c/threads_test.c sees when it does that."""
    symbols = [line.split() for line in run("nm", "-P", BUILD / "libdodeca.a").stdout.splitlines()]
    needed = {name for name, *rest in symbols if rest[:1] == ["U"]}
    defined = {name for name, *rest in symbols if rest[:1] != ["U"]}
    harmless = {"memcpy", "memmove", "memset", "memcmp", "bcmp", "strlen", "fegetenv", "fesetenv"}
    harmless |= {"getauxval", "getentropy", "pthread_create", "pthread_join"}
    harmless |= {"pthread_attr_init", "pthread_attr_setstacksize", "pthread_attr_destroy"}
    harmless |= {"_GLOBAL_OFFSET_TABLE_", "__stack_chk_fail", "__stack_chk_guard"}
    harmless |= {"__aeabi_uidiv", "__aeabi_ldivmod", "__aeabi_uldivmod"}  # ARMv7 divides lengths.
    assert needed - defined <= harmless
