"""What the tests share: paths, vectors, and the curves and backends that run here."""

import json
import os
import platform
import re
import subprocess
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build"
CHECKER = ROOT / "build-prove" / "bounds-checker"

ENTRIES = []
if find_spec("dodeca"):  # `make test-arm` builds no package for the host.
    import dodeca

    ENTRIES = [(curve, backend) for curve in dodeca.curves() for backend in dodeca.backends(curve)]


@cache
def declared(backend):
    """What cmake/entries.cmake says of a backend. Every build has the whole list."""
    newest = max(ROOT.glob("build*/generated/backends.json"), key=lambda path: path.stat().st_mtime)
    return json.loads(newest.read_text())[backend]


def is_on_doubles(backend):
    return declared(backend)["representation"] != "integers"


def listed_in(header):
    """The (curve, backend) pairs of an entries.hpp that the build wrote."""
    return re.findall(r'"(\w+)", "([\w-]+)"', header.read_text())


def object_of(build, entry):
    """The file that holds the compiled code of a (curve, backend)."""
    name = "_".join(entry).replace("-", "_")
    return build / f"CMakeFiles/dodeca_{name}.dir/src/dispatch/entry.cpp.o"


FLOAT_ENTRIES = [entry for entry in ENTRIES if is_on_doubles(entry[1])]

on_amd64 = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an amd64 host")


@cache
def vectors(curve):
    return json.loads((ROOT / "tests" / "vectors" / f"{curve}.json").read_text())


def public_file(path):
    """A file of other projects' test data. Without their folder the test is skipped; with it, a
    missing file is a failure."""
    folder = Path(os.environ.get("DODECA_PUBLIC_VECTORS", ROOT.parent / "shared/vectors/public"))
    if not folder.is_dir():
        pytest.skip("no public vectors here: set DODECA_PUBLIC_VECTORS to their folder")
    return folder / path


def public_vectors(path):
    return json.loads(public_file(path).read_text())


def require_package(name):
    """Skips the test where a package cannot be had, but never in CI."""
    if not find_spec(name) and not os.environ.get("CI"):
        pytest.skip(f"the package {name} is not installed: see requirements-dev.txt")


def run(*command, ok=True, **options):
    """Runs a command, and insists that it succeeds unless `ok` is false."""
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert not ok or result.returncode == 0, result.stdout + result.stderr
    return result


def check_nothing_is_shared(build, entry):
    """The linker could give a function with external linkage to another backend, and with it
    instructions that only this one may use."""
    if declared(entry[1])["flags"]:
        listing = run("nm", "-P", object_of(build, entry)).stdout.splitlines()
        assert [line for line in listing if line.split()[1] in "TW"] == []


def vector_lines(curve):
    """The input of tests/c/vectors_test.c."""
    data = vectors(curve)
    lines = []
    for case in data["pairings"]:
        scalars = [(int(case[k]) % int(data["r"])).to_bytes(80, "big").hex() for k in "ab"]
        lines.append(" ".join([curve, "pair", *scalars, case["g1"], case["g2"], case["gt"]]))
    lines += [f"{curve} {case['group']} {case['bytes']}" for case in data["invalid"]]
    return "\n".join(lines) + "\n"


class Index:
    """An integer by `__index__` alone."""

    def __init__(self, value):
        self._value = value

    def __index__(self):
        return self._value
