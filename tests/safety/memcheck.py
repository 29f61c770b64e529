"""Runs tests/c/leak_test.c under Valgrind, and looks for what Valgrind cannot see."""

import re

from support import declared, run

CAUGHT = 42
PLANTED = {
    "branch": "Conditional jump or move depends on uninitialised value",
    "address": "Use of uninitialised value of size",
}


def can_run(entry):
    return declared(entry[1])["needs"] != "avx512"


def memcheck(build, entry, mode):
    _, *handle = run(build / "tests" / "dodeca-curve-init", *entry).stdout.split()
    program = build / "tests" / "dodeca-leak-test"
    result = run("valgrind", "-q", f"--error-exitcode={CAUGHT}", program, mode, *handle, ok=False)
    assert tuple(result.stdout.split()) == entry, result.stderr
    return result


def check_no_leak(build, entry):
    result = memcheck(build, entry, "clean")
    assert (result.returncode, result.stderr) == (0, ""), f"{entry}\n{result.stderr}"


def check_planted_leaks(build, entry):
    for leak, message in PLANTED.items():
        result = memcheck(build, entry, leak)
        assert result.returncode == CAUGHT and message in result.stderr


def objects_that_divide(build):
    """The time of a division depends on its operands, and Memcheck does not report it."""
    code = run("objdump", "-d", "--no-show-raw-insn", build / "libdodeca.a").stdout
    _, *parts = re.split(r"^(\S+):\s+file format.*$", code, flags=re.M)
    slow = re.compile(r":\t([ivsuf]?div|[vf]?sqrt)\w*\s")
    return {name for name, text in zip(parts[::2], parts[1::2], strict=True) if slow.search(text)}


def check_no_secret_division(build):
    """schedule.cpp divides the length of a list among lanes and threads."""
    assert objects_that_divide(build) == {"schedule.cpp.o"}
