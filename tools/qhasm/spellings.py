"""The statements of the language, each with its instruction and its meaning in C++.

A spelling is written as in a source file, with a typed hole for each operand. The first hole is
the target and the rest are the sources. `{r:x}` is a name whose kind is one of `KINDS["x"]`, and
a letter that comes twice must be the same name both times. `{m:16}` is an address `p + n` of
that many bytes.
"""

from collections.abc import Iterator

from .program import Instruction, Kind

KINDS = {
    "int": {Kind.INT64},
    "x": {Kind.REG128},
    "y": {Kind.REG256},
    "slot64": {Kind.STACK64},
    "slot128": {Kind.STACK128},
    "slot256": {Kind.STACK256},
    "const128": {Kind.CONST128},
    "any64": {Kind.INT64, Kind.STACK64},
    "any128": {Kind.REG128, Kind.STACK128, Kind.CONST128},
    "any256": {Kind.REG256, Kind.STACK256, Kind.CONST256},
}

ARITHMETIC = {"+": "add", "-": "sub", "*": "mul"}

Row = tuple[str, Instruction]


def moves() -> Iterator[Row]:
    def move(spelling: str, mnemonic: str) -> Row:
        return spelling, Instruction(mnemonic + " {0}, {1}", "{1}")

    yield move("{r:int} = {s:any64}", "mov")
    yield move("{r:slot64} = {s:int}", "mov")
    # movaps moves the same bits as movapd, and is a byte shorter.
    widths = ((128, "x", "movaps", "movups"), (256, "y", "vmovapd", "vmovupd"))
    for bits, register, aligned, unaligned in widths:
        yield move(f"{{r:{register}}} = {{s:any{bits}}}", aligned)
        yield move(f"{{r:slot{bits}}} = {{s:{register}}}", aligned)
        for sign, mnemonic in (("=", unaligned), ("aligned=", aligned)):
            memory = f"mem{bits}[{{m:{bits // 8}}}]"
            yield move(f"{{r:{register}}} {sign} {memory}", mnemonic)
            yield move(f"{memory} {sign} {{s:{register}}}", mnemonic)
    yield move("{r:x} = *(int128 *)({m:16})", "movaps")
    yield move("*(int128 *)({m:16}) = {s:x}", "movaps")


def sse2() -> Iterator[Row]:
    """These have two operands: the target is also the first source."""

    def update(spelling: str, mnemonic: str, cpp: str, immediate: str = "") -> Row:
        return spelling, Instruction(f"{mnemonic} {{0}}, {{2}}{immediate}", cpp, True)

    def lanes(first: int, second: int) -> str:
        return f"{{1}}.template shuffle_with<{first}, {second + 2}>({{2}})"

    for sign, name in ARITHMETIC.items():
        value = f"{{1}} {sign} {{2}}"
        for source in ("{s:any128}", "*(int128 *)({m:16})"):
            yield update(f"float6464 {{r:x!}} {sign}= {source}", name + "pd", value)
        low = f"V2::broadcast({{1}}[0] {sign} {{2}}[0]).template shuffle_with<0, 3>({{1}})"
        for source in ("{s:any128}[0]", "{s:const128}"):
            yield update(f"float6464 {{r:x!}}[0] {sign}= {source}", name + "sd", low)
    for sign, name in (("&", "andpd"), ("^", "xorpd"), ("|", "orpd")):
        yield update(f"{{r:x!}} {sign}= {{s:any128}}", name, f"{{1}} {sign} {{2}}")
    for n in range(4):
        for number in (str(n), hex(n)):
            spelling = f"{{r:x!}} = shuffle float64 of {{r:x}} and {{s:any128}} by {number}"
            yield update(spelling, "shufpd", lanes(n % 2, n // 2), f", {n}")
    for lane, half in enumerate(("low", "high")):
        spelling = f"{{r:x!}} = unpack {half} double of {{r:x}} and {{s:any128}}"
        yield update(spelling, f"unpck{half[0]}pd", lanes(lane, lane))


def avx() -> Iterator[Row]:
    for sign, name in ARITHMETIC.items():
        yield (
            f"4x {{r:y}} = approx {{s:y}} {sign} {{t:any256}}",
            Instruction(f"v{name}pd {{0}}, {{1}}, {{2}}", f"{{1}} {sign} {{2}}"),
        )
    for sign, name, factor in (("+", "fmadd", "{2}"), ("-", "fnmadd", "scaled<-1>({2})")):
        yield (
            f"4x {{r:y!}} approx{sign}= {{s:y}} * {{t:any256}}",
            Instruction(
                f"v{name}231pd {{0}}, {{2}}, {{3}}",
                f"qhasm::fused<Lanes>({factor}, {{3}}, {{1}})",
                True,
            ),
        )
    yield (
        "{r:y} = " + ",".join(["mem64[{m:8}]"] * 4),
        Instruction("vbroadcastsd {0}, {1}", "V4::broadcast({1})"),
    )
    for n in range(16):
        picks = ",".join(str(k // 2 * 2 + (n >> k & 1)) for k in range(4))
        yield (
            f"{{r:y}}[0,1,2,3] = {{s:any256}}[{picks}]",
            Instruction(f"vpermilpd {{0}}, {{1}}, {n}", f"shuffle<{picks}>({{1}})"),
        )
    for s, t in ((0, 0), (0, 2), (2, 0), (2, 2)):
        yield (
            f"{{r:y}}[0,1,2,3] = {{s:y}}[{s},{s + 1}],{{t:any256}}[{t},{t + 1}]",
            Instruction(
                f"vperm2f128 {{0}}, {{1}}, {{2}}, {s // 2 + 16 * (2 + t // 2):#x}",
                f"{{1}}.template shuffle_with<{s}, {s + 1}, {t + 4}, {t + 5}>({{2}})",
            ),
        )
    yield "vzeroupper", Instruction("vzeroupper", "")


SPELLINGS = [*moves(), *sse2(), *avx()]
"""A `!` marks a target that is the first source too."""
