"""What `make cross-macos` has linked. Nothing here can run it."""

import re

import pytest

from support import ROOT, run
from tools.constants.curve import load

BUILD = ROOT / "build-macos"
LIBRARY = BUILD / "staged/libdodeca.dylib"
BENCHMARK = BUILD / "bench/dodeca-bench"
ENTRIES = re.findall(r'(\w+), "(\w+)", "([\w-]+)"', (BUILD / "generated/entries.hpp").read_text())


def dump(path, *options):
    return run("llvm-objdump-19", *options, path).stdout


def symbols(path, *options):
    return set(run("llvm-nm-19", "-j", *options, path).stdout.split())


@pytest.mark.parametrize("path", [LIBRARY, BENCHMARK], ids=lambda path: path.name)
def test_it_is_for_apple_silicon_and_has_every_backend(path):
    headers = dump(path, "--private-headers")
    assert "mach-o arm64" in headers and "platform macos" in headers
    tables = {f"__ZN6dodeca3api6tables{len(name)}{name}E" for name, _, _ in ENTRIES}
    assert tables and tables <= symbols(path, "--defined-only")


def test_the_library_exports_the_header():
    header = (ROOT / "include/dodeca.h").read_text()
    declared = {"_" + name for name in re.findall(r"^DODECA_API [^(]*?(\w+)\(", header, re.M)}
    of_the_linker = {"___dso_handle", "__mh_dylib_header"}
    assert symbols(LIBRARY, "--defined-only", "--extern-only") - of_the_linker == declared


def test_it_sets_dit_and_leaves_the_platforms_register_alone():
    code = dump(LIBRARY, "-d", "--no-show-raw-insn")
    assert re.search(r"msr\tDIT, x\d", code) and "msr\tDIT, xzr" in code
    assert not re.search(r"\b[xw]18\b", code)


@pytest.mark.parametrize(("name", "curve"), [e[:2] for e in ENTRIES if e[2] == "mont-arm64"])
def test_the_assembly_finds_its_constants(name, curve):
    """Only this differs from the code that runs under QEMU."""
    code = dump(LIBRARY, f"--disassemble-symbols=_dodeca_{name}_reduce")
    page, offset = re.search(r"adrp\t\w+, (\w+).*\n.*add\t\w+, \w+, #(\w+)", code).groups()
    p = load(curve).p
    size = 8 * -(-p.bit_length() // 64)
    expected = p.to_bytes(size, "little") + pow(-p, -1, 2**64).to_bytes(8, "little")
    # The segment of code and constants begins the file, and a library's addresses begin at 0.
    assert LIBRARY.read_bytes()[int(page, 0) + int(offset, 0) :].startswith(expected)
