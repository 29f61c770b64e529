"""The disassembly of the backends."""

import re

import pytest

from support import BUILD, on_amd64, run

pytestmark = on_amd64

OBJECTS = {
    directory.name.removeprefix("dodeca_").removesuffix(".dir"): next(directory.rglob("*.o"))
    for directory in sorted(BUILD.glob("CMakeFiles/dodeca_bn*.dir"))
    + sorted(BUILD.glob("CMakeFiles/dodeca_alt*.dir"))
    if any(directory.rglob("*.o"))
}

# General registers: no division, and no x87.
INTEGER = r"""mov(abs|zx|sx|sxd|s|nti)? lea xchg push pop call ret leave nop endbr64 int3 ud2
    j[a-z]+ cmov[a-z]+ set[a-z]+ cmp test add adc sub sbb neg inc dec i?mul and or xor not
    s[ah][lr]d? ro[lr] bt[crs]? cdqe? cqo cwde stos bswap kmov[bwdq]"""
# Moves, shuffles, bitwise operations and integer lanes: nothing here rounds.
DATA = r"""mov(aps|apd|ups|upd|sd|ss|dqa|dqu|q|d|[lh]p[sd]|lhps|hlps) (and|andn|or|xor)p[sd]
    shufp[sd] unpck[lh]p[sd] p(and|andn|or|xor) p(add|sub)[dq] ps(ll|rl)d?q ps(ll|rl|ra)d pmuludq
    pshuf(d|lw|hw) punpck[lh](wd|dq|qdq) pcmp(eq|gt)d pinsrw pextrw"""
AVX_DATA = r"""movddup broadcast(sd|ss|f128|i128) pbroadcast[dq] perm(ilp[sd]|pd|q|d|2f128|2i128)
    (insert|extract)[fi]128 blendp[sd] pblend[dw] palignr p(insr|extr)[dq] pmov[sz]x[wd][dq] pmuldq
    pshufb pcmp(eq|gt)q ps(ll|rl)vq zeroupper"""
AVX512_DATA = r"""mov(dqa|dqu)(32|64) (insert|extract|broadcast|shuf)[fi](32x[248]|64x[24])
    p(and|andn|or|xor|ternlog)[dq] perm[it]2(pd|q|d) align[dq] psraq pmullq pmovqd blendmpd
    packusdw"""
# What bounds-checker/rules.cpp has a rule for.
ARITHMETIC = r"(add|sub|mul)[ps]d cvtu?si2sd cvtdq2pd cvttsd2si cvttpd2dq"
FUSED = r"fn?m(add|sub)(132|213|231)[ps]d"


def strangers(disassembly, backend):
    """The instructions that are not on the list."""
    vector = [*DATA.split(), *ARITHMETIC.split()]
    if "avx" in backend:
        vector += [*AVX_DATA.split(), FUSED, *(AVX512_DATA.split() if "512" in backend else [])]
        vector = ["v" + name for name in vector]
    allowed = "|".join([*INTEGER.split(), *vector])
    found = set(
        re.findall(r"^ *[0-9a-f]+:\t(?:(?:rep|cs|data16|notrack) )*(\w+)", disassembly, re.M)
    )
    assert found
    return {name for name in found if not re.fullmatch(allowed, name)}


def disassemble(*paths):
    return run("objdump", "-d", "-M", "intel", "--no-show-raw-insn", *paths).stdout


@pytest.mark.parametrize("entry", [entry for entry in OBJECTS if "_float_" in entry])
def test_float_backends_use_only_allowed_instructions(entry):
    code = disassemble(OBJECTS[entry], *BUILD.glob(f"generated/{entry}.o"))
    assert strangers(code, entry) == set()


def test_the_list_catches_strangers():
    names = ["divsd", "ucomisd", "addss", "movddup", "vfmadd231pd", "idiv", "fld"]
    code = "".join(f"  {k}:\t{name} a,b\n" for k, name in enumerate([*names, "mulpd"]))
    assert strangers(code, "float_sse2") == set(names)
    assert any("float_portable" in entry for entry in OBJECTS)


@pytest.mark.parametrize("entry", [entry for entry in OBJECTS if "avx" in entry])
def test_code_for_newer_cpus_is_not_shared(entry):
    """The linker could give a function with external linkage to another backend."""
    symbols = [line.split() for line in run("nm", "-P", OBJECTS[entry]).stdout.splitlines()]
    assert [name for name, kind, *_ in symbols if kind in "TW"] == []
