"""The notes, landing instructions and unwind tables of the AArch64 assembly.

emulated_machine_code.py has its list of instructions, and follows the callee-saved registers.
"""

import re
import tomllib

import pytest

from arm.boards import AARCH64
from src.fp_mont.arm64.generate import assembly
from support import ROOT
from tools.constants.curve import load

CURVES = list(tomllib.loads((ROOT / "src/base/curves.toml").read_text("utf-8")))


@pytest.fixture(scope="module", params=CURVES)
def unit(request, tmp_path_factory):
    source = tmp_path_factory.mktemp("assembly") / "unit.s"
    source.write_text(assembly(load(request.param), "unit"))
    AARCH64.binutil("as", "--fatal-warnings", source, "-o", source.with_suffix(".o"))
    return source.with_suffix(".o")


def routines_in(unit):
    """For each function, the address and the text of each instruction up to its `ret`."""
    listing = AARCH64.binutil("objdump", "-d", "--no-show-raw-insn", unit)
    bodies = re.findall(r">:\n(.*?\tret)\n", listing, re.S)
    assert len(bodies) == len(AARCH64.binutil("nm", "-g", "-j", unit).split()) > 0
    return [[(int(at, 16), x) for at, x in re.findall(r"(\w+):\t(.*)", body)] for body in bodies]


def test_notes_and_landing_instructions(unit):
    assert "AArch64 feature: BTI, PAC" in AARCH64.binutil("readelf", "-n", unit)
    assert {body[0][1] for body in routines_in(unit)} == {"bti\tc"}


def test_the_unwind_table_follows_the_code(unit):
    """At each instruction it has the frame's size, and the place of each overwritten register."""
    tables = AARCH64.binutil("readelf", "--debug-dump=frames-interp", unit).split(" FDE ")[1:]
    for body, table in zip(routines_in(unit), tables, strict=True):
        assert f"pc={body[0][0]:016x}..{body[-1][0] + 4:016x}" in table
        columns = re.findall(r"\bCFA\b.*", table) or [""]
        rows = {
            int(at, 16): dict(zip(columns[0].split(), rest.split(), strict=True))
            for at, rest in re.findall(r"^(\w{16}) (sp.*)", table, re.M)
        }
        rules, depth, homes, overwritten = {"CFA": "sp+0"}, 0, {}, set()
        for address, text in body:
            rules = rows.get(address, rules)
            assert rules["CFA"] == f"sp+{depth}"
            assert all(rules[r] == homes[r] for r in overwritten)
            saved = re.findall(r"\bx(?:19|2\d)\b", text)
            if found := re.match(r"(sub|add)\tsp, sp, #(\w+)", text):
                depth += int(found[2], 0) * (1 if found[1] == "sub" else -1)
                overwritten.clear()
            elif saved and saved[0] not in homes:
                offset = int(re.fullmatch(r"st.*\[sp(?:, #(\d+))?\]", text)[1] or 0)
                homes |= {r: f"c{offset + 8 * k - depth}" for k, r in enumerate(saved)}
            elif not is_reload(text, saved, homes, depth):
                overwritten |= set(saved)
            else:
                overwritten -= set(saved)


def is_reload(text, registers, homes, depth):
    found = re.fullmatch(r"ld.*\[sp(?:, #(\d+))?\]", text)
    return found and registers and homes[registers[0]] == f"c{int(found[1] or 0) - depth}"
