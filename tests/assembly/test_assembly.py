"""Our x86-64 assembly, as the build assembled it, keeps the rules of other people's programs."""

import re

import pytest

from support import BUILD, ENTRIES, ROOT, on_amd64, run
from tools.qhasm import elf

OBJECTS = sorted(path for path in BUILD.glob("generated/*.o") if path.with_suffix(".asm").exists())
INTEGER_OBJECTS = [path for path in OBJECTS if not path.with_suffix(".q").exists()]
"""qhasm's are on doubles, and test_machine_code.py has their list."""

pytestmark = on_amd64

STRAIGHT_INTEGER = set(
    "endbr64 push pop ret nop mov cmovb add adc adcx adox sub sbb cmp xor not imul mulx".split()  # noqa: SIM905
)
"""No branch, call or division, and nothing whose time depends on its operands."""


def each(objects):
    return pytest.mark.parametrize("path", objects, ids=lambda path: path.stem)


def routines_in(path):
    """The instructions of each global function."""
    names = run("nm", "-g", "-j", "--defined-only", path).stdout.split()
    listing = run("objdump", "-d", "-M", "intel", "--no-show-raw-insn", path).stdout
    bodies = dict(re.findall(r"^\w+ <(\w+)>:\n(.*?)(?:\n\n|\Z)", listing, re.M | re.S))
    assert names
    return {name: re.findall(r"^ *\w+:\t(.*)", bodies[name], re.M) for name in names}


def strangers(instructions):
    """Those that are not on the list, or whose address comes from two registers or from data."""
    address = r"\[(?!(rdi|rsi|rcx|r8|rsp|rip)(\+0x\w+)?\])"
    return [
        x for x in instructions if x.split()[0] not in STRAIGHT_INTEGER or re.search(address, x)
    ]


def step_through(path, folder):
    (folder / "routines.h").write_text("".join(f"ROUTINE({n})\n" for n in routines_in(path)))
    sources = ROOT / "tests" / "assembly"
    run("nasm", "-f", "elf64", "-o", folder / "call.o", sources / "call_marked.asm")
    inputs = [sources / "step_through.c", folder / "call.o", path]
    run("cc", "-Wl,--fatal-warnings", "-I", folder, *inputs, "-o", folder / "step")
    return dict(line.split(maxsplit=1) for line in run(folder / "step").stdout.splitlines())


def test_there_is_assembly_to_test():
    assert INTEGER_OBJECTS


@each(OBJECTS)
def test_notes_and_landing_instructions(path):
    assert "x86 feature: IBT, SHSTK" in run("readelf", "-n", path).stdout
    assert {(body[0].strip(), body[-1].strip()) for body in routines_in(path).values()} == {
        ("endbr64", "ret")
    }


@each(INTEGER_OBJECTS)
def test_the_integer_assembly_uses_only_allowed_instructions(path):
    assert [x for body in routines_in(path).values() for x in strangers(body)] == []


def test_the_list_catches_strangers():
    bad = ["div rcx", "jb 40", "call 80", "addsd xmm0,xmm1", "mov rax,[rsi+rdx*8]", "mov rax,[rax]"]
    assert strangers([*bad, "adcx rax,QWORD PTR [rsi+0x8]"]) == bad


@each(OBJECTS)
def test_each_routine_keeps_the_callers_registers_and_unwinds(path, tmp_path):
    if path.stem not in {"_".join(entry).replace("-", "_") for entry in ENTRIES}:
        pytest.skip("this CPU cannot run it")
    assert step_through(path, tmp_path) == dict.fromkeys(routines_in(path), "keeps unwinds")


def test_planted_faults_show(tmp_path):
    bodies = {
        "good": ["push rbx", "sub rsp, 4000", "mov ebx, 1", "add rsp, 4000", "pop rbx", "ret"],
        "careless": ["mov r15d, 1", "ret"],
        "secretive": ["mov rax, r12", "mov r12d, 1", "mov r12, rax", "ret"],
    }
    (tmp_path / "planted.asm").write_text("\n".join(elf.sections(bodies, 16)) + "\n")
    run("nasm", "-f", "elf64", "-Werror", tmp_path / "planted.asm")
    assert step_through(tmp_path / "planted.o", tmp_path) == {
        "good": "keeps unwinds",
        "careless": "clobbers strands",
        "secretive": "keeps strands",
    }
