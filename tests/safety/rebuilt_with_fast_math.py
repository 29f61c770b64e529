"""Under flags that break IEEE 754, a build does what the table of docs/security.md says."""

import pytest

from safety.builds import CLANG, Build, chosen_entries, entries_in
from support import BUILD, FLOAT_ENTRIES, object_of, run, vector_lines
from support.sample import FULL

REASSOCIATING = {
    # Alone, -fassociative-math is ignored. With these it takes effect.
    "reassociating": "-fassociative-math -fno-signed-zeros -fno-trapping-math",
    # This does not define __FAST_MATH__.
    "nearly-fast-math": "-ffast-math -fno-finite-math-only",
}
HARMLESS = {"ofast": "-Ofast", "associative": "-fassociative-math"}
if not FULL:  # Neither has any effect, so one build can show that for both.
    HARMLESS = {"harmless": " ".join(HARMLESS.values())}
MESSAGES = ["dodeca needs exact IEEE 754 arithmetic", "eval_method"]

pytestmark = pytest.mark.skipif(not FLOAT_ENTRIES, reason="this build has no float backend")
each_compiler = pytest.mark.parametrize("compiler", ["gcc", CLANG])


def compiled(name, compiler, flags):
    """Only the entries on doubles are built again: no other file computes with them."""
    floats = [entry for entry in chosen_entries() if entry in FLOAT_ENTRIES]
    if name != "nearly-fast-math":  # That one allows the most, and so gets every backend.
        floats = [entry for entry in floats if entry[1] == "float-portable"][:1] or floats
    build = Build(name, compiler, floats, flags)
    targets = [f"dodeca_{curve}_{backend.replace('-', '_')}" for curve, backend in floats]
    return build, build.make(*targets, ok=False)


def check_it_stops(_, result):
    assert result.returncode != 0
    assert any(message in result.stdout for message in MESSAGES), result.stdout


def check_it_is_right(build, result):
    """The linker takes the tables from the new objects, and so leaves those in the archive."""
    assert result.returncode == 0, result.stdout
    objects = [object_of(build.directory, entry) for entry in build.entries]
    main = BUILD / "tests/CMakeFiles/dodeca-vectors-test.dir/c/vectors_test.c.o"
    archives = [BUILD / "tests/libdodeca-operations.a", BUILD / "libdodeca.a"]
    program = build.directory / "vectors-test"
    run("c++", "-pthread", main, *objects, *archives, "-o", program)
    lines = "".join(map(vector_lines, build.curves))
    assert entries_in(run(program, input=lines)) >= set(build.entries)


def hides_reassociation(compiler):
    """Clang before version 15 does not tell the source, where a pragma then turns it off."""
    major = run(compiler, "-E", "-P", "-x", "c", "-", input="__clang_major__").stdout.strip()
    return major.isdigit() and int(major) < 15


@each_compiler
def test_fast_math_stops(compiler):
    check_it_stops(*compiled("fast-math", compiler, "-ffast-math"))


@pytest.mark.parametrize("name", REASSOCIATING)
@each_compiler
def test_reassociation_stops_or_is_turned_off(compiler, name):
    check = check_it_is_right if hides_reassociation(compiler) else check_it_stops
    check(*compiled(name, compiler, REASSOCIATING[name]))


@pytest.mark.parametrize("name", HARMLESS)
@each_compiler
def test_harmless_flags_are_right(compiler, name):
    check_it_is_right(*compiled(name, compiler, HARMLESS[name]))
