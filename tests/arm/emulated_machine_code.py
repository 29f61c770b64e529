"""The disassembly and the symbols of the ARM backends."""

import re

import pytest

from arm.boards import AARCH64, ARMV7, BOARDS
from support import declared, is_on_doubles, object_of

# General registers: no division.
STRAIGHT = r"""bti ret nop ld[rp] st[rp] adrp mov adds? adcs? subs? sbcs? cmp csel cset extr
    mul umulh"""
INTEGER = r"""bl? b\.\w+ [ct]bn?z bl?r (ld|st)u?rs?[bhw]? ldpsw adr mov[knz] negs? ngcs? c?cm[np]
    tst cs(etm|inc|inv|neg) c(inc|inv|neg) ands? bics? or[rn] eo[rn] mvn ls[lr] asr ror
    [su]xt[bhw] [su]?bf(x|iz?|xil) m(add|sub|neg) [su]m(ul|add|sub|neg)l smulh rev(16|32|64)?
    clz"""
# Moves, shuffles, bitwise operations and integer lanes: nothing here rounds.
DATA = r"""fmov fneg movi mvni dup ins [su]mov ext (zip|uzp|trn)[12] tbl (ld|st)[12] ld1r bsl bi[ft]
    shl [su]sh[lr] [su]sra [su](shll|xtl|mull|mlal|addw|addl)2? (xtn|shrn)2? addp"""
# What bounds-checker/rules/rules.cpp has a rule for.
ARITHMETIC = r"f(add|sub|n?mul) [su]cvtf fcvtzs"
FUSED = r"fml[as] fm(add|sub)"


def strangers(disassembly, *lists):
    """The instructions that are on none of the lists."""
    found = set(re.findall(r"^ *[0-9a-f]+:\t([\w.]+)", disassembly, re.M))
    assert found
    return {name for name in found if not re.fullmatch("|".join(" ".join(lists).split()), name)}


def each_entry(board, condition):
    chosen = [entry for entry in board.entries if condition(entry[1])]
    return pytest.mark.parametrize("entry", chosen, ids="-".join)


def disassemble(path):
    return AARCH64.binutil("objdump", "-d", "--no-show-raw-insn", path)


@each_entry(AARCH64, is_on_doubles)
def test_backends_on_doubles_use_only_allowed_instructions(entry):
    """The proof of a portable backend takes each product and each sum to be rounded."""
    code = disassemble(object_of(AARCH64.build, entry))
    is_for_neon = declared(entry[1])["architecture"] == "aarch64"
    allowed = [STRAIGHT, INTEGER, DATA, ARITHMETIC, FUSED if is_for_neon else ""]
    assert strangers(code, *allowed) == set()
    assert bool(re.search(r"fmla\tv\d+\.2d", code)) == is_for_neon


@each_entry(AARCH64, lambda backend: backend == "float-neon")
def test_float_neon_multiplies_by_lanes(entry):
    assert re.search(r"fmla\t.*\.d\[1\]", disassemble(object_of(AARCH64.build, entry)))


def test_the_lists_catch_strangers():
    names = ["fdiv", "fcmp", "fcvt", "frintn", "udiv"]
    code = "".join(f"  {k}:\t{name} a,b\n" for k, name in enumerate([*names, "fmla", "b.ne"]))
    assert strangers(code, STRAIGHT, INTEGER, DATA, ARITHMETIC, FUSED) == set(names)
    assert "b.ne" in strangers(code, STRAIGHT)


@each_entry(AARCH64, lambda backend: backend == "mont-arm64")
def test_the_assembly_has_no_branch_and_keeps_the_callers_registers(entry):
    name = "_".join(entry).replace("-", "_")
    code = disassemble(AARCH64.build / f"CMakeFiles/dodeca.dir/generated/{name}.s.o")
    assert strangers(code, STRAIGHT) == set()
    assert not re.search(r"\b[xw](18|29|30)\b", code)
    for function in code.split(">:\n")[1:]:
        for register in set(re.findall(r"\bx(?:19|2\d)\b", function)):
            uses = re.findall(rf"^ *\w+:\t(.*\b{register}\b.*)", function, re.M)
            assert uses[0].startswith("st") and "[sp" in uses[0]
            assert uses[-1] == "ld" + uses[0][2:]


STRAIGHT_THUMB = (
    r"push pop stmdb ldmia bx nop (ld|st)rd? mov[wt]? adds? adcs subs? sbcs? and bic mul umaal"
)


@each_entry(ARMV7, lambda backend: backend == "mont-arm32")
def test_the_thumb_assembly_has_no_condition_and_keeps_the_callers_registers(entry):
    name = "_".join(entry).replace("-", "_")
    path = ARMV7.build / f"CMakeFiles/dodeca.dir/generated/{name}.s.o"
    code = ARMV7.binutil("objdump", "-d", "--no-show-raw-insn", "-M", "reg-names-raw", path)
    code = re.sub(r"\.w\b", "", code)
    assert strangers(code, STRAIGHT_THUMB) == set()
    assert not re.search(r"\[r\d+, r", code), "an address from two registers"
    for function in code.split(">:\n")[1:]:
        body, end = function.split("\tbx\t")
        assert end.startswith("r14")
        lines = re.findall(r"^ *\w+:\t(.*)", body, re.M)
        if used := set(re.findall(r"\br(?:[4-9]|1[014])\b", body)):
            saved = re.fullmatch(r"(?:push\t|stmdb\tr13!, )\{(.*)\}", lines[0])[1]
            assert set(saved.split(", ")) == used
            assert re.fullmatch(rf"(pop\t|ldmia\tr13!, )\{{{saved}\}}", lines[-1])
    assert "GNU-stack" in ARMV7.binutil("readelf", "--sections", path)


@each_entry(ARMV7, lambda backend: declared(backend)["needs"] == "neon32")
def test_code_for_neon_is_not_shared(entry):
    """The linker could give a function with external linkage to another backend."""
    path = object_of(ARMV7.build, entry)
    symbols = [line.split() for line in ARMV7.binutil("nm", "-P", path).splitlines()]
    assert [name for name, kind, *_ in symbols if kind in "TW"] == []
    assert "vmlal.u32" in ARMV7.binutil("objdump", "-d", path)


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_no_heap(board):
    needed = board.binutil("nm", "-u", "-j", board.build / "libdodeca.a").split()
    assert "memcpy" in needed
    assert [name for name in needed if re.search(r"alloc|memalign|mmap|brk|^_Zn[wa]", name)] == []


def test_no_backend_divides_on_32_bits():
    """There a division is a call, whose time depends on its operands."""
    objects = [object_of(ARMV7.build, entry) for entry in ARMV7.entries]
    needed = ARMV7.binutil("nm", "-u", "-j", *objects).split()
    assert "memcpy" in needed
    assert [name for name in needed if re.match(r"__\w*(div|mod)", name)] == []
