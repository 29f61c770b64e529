"""The disassembly of the backends."""

import re

import pytest

from support import (
    BUILD,
    ENTRIES,
    check_nothing_is_shared,
    declared,
    is_on_doubles,
    listed_in,
    object_of,
    on_amd64,
    run,
)

pytestmark = on_amd64

# With those that this CPU cannot run.
BUILT = listed_in(BUILD / "generated" / "entries.hpp")

# General registers: no division, and no x87. `bsr` finds the length of a public number.
INTEGER = r"""mov(abs|zx|sx|sxd|s|nti)? lea xchg push pop call ret leave nop endbr64 int3 ud2
    j[a-z]+ cmov[a-z]+ set[a-z]+ cmp test add adc sub sbb neg inc dec i?mul and or xor not
    s[ah][lr]d? ro[lr] bt[crs]? cdqe? cqo cwde stos bswap bsr prefetcht0 kmov[bwdq]"""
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
# What bounds-checker/rules/rules.cpp has a rule for.
ARITHMETIC = r"(add|sub|mul)[ps]d cvtu?si2sd cvtdq2pd cvttsd2si cvttpd2dq"
FUSED = r"fn?m(add|sub)(132|213|231)[ps]d"


def strangers(disassembly, backend):
    """The instructions that are not on the list."""
    vector = [*DATA.split(), *ARITHMETIC.split()]
    if (needs := declared(backend)["needs"]) in ("avx2_and_fma", "avx512"):
        vector += [*AVX_DATA.split(), FUSED, *(AVX512_DATA.split() if needs == "avx512" else [])]
        vector = ["v" + name for name in vector]
    allowed = "|".join([*INTEGER.split(), *vector])
    found = set(
        re.findall(r"^ *[0-9a-f]+:\t(?:(?:rep|cs|data16|notrack) )*(\w+)", disassembly, re.M)
    )
    assert found
    return {name for name in found if not re.fullmatch(allowed, name)}


def disassemble(*paths):
    return run("objdump", "-d", "-M", "intel", "--no-show-raw-insn", *paths).stdout


@pytest.mark.parametrize("entry", [e for e in BUILT if is_on_doubles(e[1])], ids="-".join)
def test_backends_on_doubles_use_only_allowed_instructions(entry):
    assembled = BUILD.glob("generated/" + "_".join(entry).replace("-", "_") + ".o")
    assert strangers(disassemble(object_of(BUILD, entry), *assembled), entry[1]) == set()


@pytest.mark.parametrize("entry", [e for e in BUILT if not is_on_doubles(e[1])], ids="-".join)
def test_what_escapes_the_proof_has_no_floating_point_arithmetic(entry):
    code = disassemble(object_of(BUILD, entry))
    assert not re.search(r":\tv?(cvt\w+|(add|sub|mul|div|sqrt|fn?m\w+)[ps][sd])\s", code)


def test_the_list_catches_strangers():
    names = ["divsd", "ucomisd", "addss", "movddup", "vfmadd231pd", "idiv", "fld"]
    code = "".join(f"  {k}:\t{name} a,b\n" for k, name in enumerate([*names, "mulpd"]))
    assert strangers(code, "float-sse2") == set(names)
    assert set(BUILT) >= set(ENTRIES)


@pytest.mark.parametrize("entry", [e for e in BUILT if declared(e[1])["flags"]], ids="-".join)
def test_code_for_newer_cpus_is_not_shared(entry):
    check_nothing_is_shared(BUILD, entry)
