"""What the builds of cargo and go have in place of CMake's options and NASM."""

import os
import re
import sys
import tomllib

import pytest

from support import ROOT, on_amd64, run
from tools.bindings.__main__ import differences
from tools.bindings.files import by_format, instruction_set
from tools.bindings.plan import CURVES, default_somewhere


def test_the_crate_has_the_headers_version():
    version = tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))["package"]["version"]
    assert f'#define DODECA_VERSION "{version}"' in (ROOT / "include/dodeca.h").read_text("utf-8")


def test_stale_missing_and_spare_files_are_noticed(tmp_path):
    for name in ["fresh.cpp", "stale.cpp", "spare.cpp"]:
        (tmp_path / name).write_text("old")
    files = {"fresh.cpp": "old", "stale.cpp": "new", "missing.cpp": ""}
    assert differences(tmp_path, files) == ["missing.cpp", "spare.cpp", "stale.cpp"]


def test_a_backend_ships_if_some_cpu_takes_it():
    def backend(needs, architecture="", **serves):
        costs = {"serves": serves, "on_long_fields": serves, "on_half_width": {}}
        return {"needs": needs, "architecture": architecture, **costs}

    declared = {
        "plain": backend("nothing", pairing=100),
        "points": backend("nothing", pairing=200, points=20),
        "wide": backend("avx", pairing=30),
        "good batch": backend("avx", pairing=70, batch=25),
        "poor batch": backend("avx", pairing=70, batch=35),
        "slow": backend("nothing", pairing=150),
        "foreign": backend("nothing", "aarch64", pairing=1),
    }
    assert default_somewhere(declared, "x86_64") == ["good batch", "plain", "points", "wide"]


def test_one_text_serves_both_object_formats():
    elf, mach_o = "a\nsame\nb\nalso\nelf\nend\n", "_a\nsame\nalso\nelf_not\nend\nlast\n"
    merged = by_format(elf, mach_o)
    assert merged.count("same") == 1
    for option, expected in [("-D__ELF__=1", elf), ("-D__MACH__=1", mach_o)]:
        assert run("cc", "-E", "-P", "-undef", option, "-", input=merged).stdout == expected


def test_an_option_without_a_pragma_is_refused():
    with pytest.raises(ValueError, match="-march=haswell"):
        instruction_set(["-mavx2", "-march=haswell"])


@on_amd64
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_the_pragma_stops_contraction(compiler):
    def is_fused(first_line):
        source = f"{first_line}\ndouble f(double a, double b, double c) {{ return a * b + c; }}"
        options = ["-std=c++20", "-O2", "-mfma", "-I", ROOT / "src", "-S", "-o-", "-xc++", "-"]
        return "vfmadd" in run(compiler, *options, input=source).stdout

    assert is_fused("")
    assert not is_fused('#include "base/no_contraction.hpp"')


@on_amd64
@pytest.mark.parametrize("curve", CURVES)
def test_every_assembler_makes_the_same_mont_adx(curve, tmp_path):
    """So what test_assembly.py finds of NASM's output holds for the others."""

    def contents(command, suffix):
        source, result = tmp_path / f"unit{suffix}", tmp_path / "unit.so"
        arguments = [ROOT / "src/base/curves.toml", curve, source, tmp_path / "binding.hpp"]
        generator = [sys.executable, ROOT / "src/fp_mont/adx/generate.py"]
        run(*generator, *arguments, env=os.environ | {"PYTHONPATH": str(ROOT)})
        run(*command, source, "-o", tmp_path / "unit.o")
        run("ld", "--fatal-warnings", "-shared", tmp_path / "unit.o", "-o", result)
        code = run("objdump", "-d", "--no-show-raw-insn", result).stdout
        frames = run("readelf", "--debug-dump=frames-interp", result).stdout
        rows = re.findall(r"^0{8}\w{8} .*", frames, re.M)
        assert "IBT, SHSTK" in run("readelf", "-n", result).stdout
        instructions = [x.strip() for x in re.findall(r"^ *\w+:\t([^#\n]*)", code, re.M)]
        return (
            [x for x in instructions if "nop" not in x and x != "xchg   %ax,%ax"],
            run("objdump", "-s", "-j", ".rodata", result).stdout,
            [row for row in rows if row.split()[1:] != ["rsp+8", "c-8"]],
        )

    by_nasm = contents(["nasm", "-f", "elf64"], ".asm")
    assert len(by_nasm[0]) > 1000 and by_nasm[2]
    assert contents(["gcc", "-c"], ".s") == by_nasm
    assert contents(["clang", "-c"], ".s") == by_nasm


@pytest.mark.parametrize("page", ["rust", "go"])
def test_links(page):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    prose = re.sub(r"^```.*?^```", "", text, flags=re.DOTALL | re.MULTILINE)
    targets = re.findall(r"\]\(([^)#]+)", prose)
    assert targets
    assert [target for target in targets if not (ROOT / "docs" / target).exists()] == []
