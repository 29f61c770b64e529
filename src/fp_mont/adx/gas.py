"""Spells routine.py's instructions for the assemblers of GCC and Clang, in Intel's syntax."""

import re
from collections.abc import Collection, Mapping, Sequence

from tools.qhasm.elf import unwind_rules

SYNTAX = ".intel_syntax noprefix"

NOTES = [
    '.section .note.GNU-stack, "", @progbits',
    '.section .note.gnu.property, "a", @note',
    ".balign 8",
    ".long 4, 16, 5  /* NT_GNU_PROPERTY_TYPE_0 */",
    '.asciz "GNU"',
    ".long 0xc0000002, 4, 3, 0  /* GNU_PROPERTY_X86_FEATURE_1_AND: IBT and SHSTK */",
]


def respelt(instruction: str, constants: Collection[str]) -> str:
    """NASM loads a small number into the low half of a register, which is shorter."""
    if small := re.fullmatch(r"mov r(\w+), (\d{1,9})", instruction):
        name, number = small.groups()
        return f"mov r{name}d, {number}" if name.isdigit() else f"mov e{name}, {number}"
    relative = re.sub(rf"\[({'|'.join(constants)})\b", r"[rip+.L\1", instruction)
    return re.sub(r"\b([dq]?word|byte) \[", r"\1 ptr [", relative)


def data(constants: Mapping[str, str], alignment: int) -> list[str]:
    return [f".balign {alignment}", *(f".L{name}: .quad {x}" for name, x in constants.items())]


def function(
    symbol: str, body: Sequence[str], constants: Collection[str], alignment: int
) -> list[str]:
    lines = [f".balign {alignment}, 0x90", f"{symbol}:", "    .cfi_startproc", "    endbr64"]
    for instruction, rule in zip(body, unwind_rules(body), strict=True):
        lines.append("    " + respelt(instruction, constants))
        if rule:
            lines.append(f"    .cfi_escape {', '.join(map(str, rule))}")
    return [*lines, "    .cfi_endproc"]


def elf(
    constants: Mapping[str, str], functions: Mapping[str, Sequence[str]], alignment: int
) -> list[str]:
    """A whole file, from the limbs of each constant and the instructions of each function."""
    lines = [SYNTAX, *NOTES, ".section .rodata", *data(constants, alignment), ".text"]
    for symbol, body in functions.items():
        lines += [f".global {symbol}", f".hidden {symbol}", f".type {symbol}, @function"]
        lines += [*function(symbol, body, constants, alignment), f".size {symbol}, . - {symbol}"]
    return lines


def mach_o(
    constants: Mapping[str, str], functions: Mapping[str, Sequence[str]], alignment: int
) -> list[str]:
    """The same for macOS, where the symbol of a C function begins with an underscore."""
    lines = [SYNTAX, ".const", *data(constants, alignment), ".text"]
    for name, body in functions.items():
        lines += [f".global _{name}", f".private_extern _{name}"]
        lines += function(f"_{name}", body, constants, alignment)
    return [*lines, ".subsections_via_symbols"]
