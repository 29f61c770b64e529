"""What NASM does not write for us: the notes, landing instructions and unwind tables of x86-64 ELF.

Our functions have no branch, so a function's unwind rules follow from reading it from the top.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

DWARF_NUMBERS = {"rbx": 3, "rbp": 6, "rsp": 7, "r12": 12, "r13": 13, "r14": 14, "r15": 15}
RETURN_ADDRESS = 16

# DWARF's instructions. The CFA is the value of rsp before the call.
ADVANCE, DEF_CFA, DEF_CFA_REGISTER, DEF_CFA_OFFSET = 0x04, 0x0C, 0x0D, 0x0E
SAVED_AT, RESTORED = 0x80, 0xC0

NOTES = [
    "section .note.GNU-stack noalloc noexec nowrite progbits",
    "section .note.gnu.property note alloc noexec nowrite align=8",
    'dd 4, 16, 5, "GNU"  ; NT_GNU_PROPERTY_TYPE_0',
    "dd 0xc0000002, 4, 3, 0  ; GNU_PROPERTY_X86_FEATURE_1_AND: IBT and SHSTK",
]

COMMON_ENTRY = [
    "section .eh_frame progbits alloc noexec nowrite align=8",
    "dd 20, 0",
    f'db 1, "zR", 0, 1, 0x78, {RETURN_ADDRESS}  ; units of 1 byte of code and -8 of stack',
    "db 1, 0x1b  ; addresses are relative, in 32 bits",
    f"db {DEF_CFA}, {DWARF_NUMBERS['rsp']}, 8, {SAVED_AT + RETURN_ADDRESS}, 1, 0, 0",
]


def uleb128(number: int) -> list[int]:
    return [number] if number < 128 else [128 | number % 128, *uleb128(number // 128)]


def unwind_rules(body: Sequence[str]) -> Iterator[list[int]]:
    """For each instruction, what it changes about the way back to the caller."""
    depth, has_frame_pointer = 8, False
    for line in body:
        match re.findall(r"[^\s,]+", line.partition(";")[0]):
            case ["mov", "rbp", "rsp"]:
                has_frame_pointer = True
                yield [DEF_CFA_REGISTER, DWARF_NUMBERS["rbp"]]
            case ["leave"]:
                depth, has_frame_pointer = 8, False
                yield [DEF_CFA, DWARF_NUMBERS["rsp"], depth, RESTORED + DWARF_NUMBERS["rbp"]]
            case ["push", register]:
                depth += 8
                saved = [SAVED_AT + DWARF_NUMBERS[register], depth // 8]
                yield [DEF_CFA_OFFSET, *uleb128(depth), *saved]
            case ["pop", register]:
                depth -= 8
                yield [DEF_CFA_OFFSET, *uleb128(depth), RESTORED + DWARF_NUMBERS[register]]
            case ["sub" | "add" as change, "rsp", size] if not has_frame_pointer:
                depth += int(size) if change == "sub" else -int(size)
                yield [DEF_CFA_OFFSET, *uleb128(depth)]
            case _:
                yield []


def function_and_entry(symbol: str, body: Sequence[str], alignment: int) -> list[str]:
    """A hidden function, then its entry in .eh_frame. `at_k` is the offset of its k-th rule."""
    body = ["endbr64", *body]
    code = [f"global {symbol}:function hidden ({symbol}.end - {symbol})", f"align {alignment}"]
    code += [f"{symbol}:", "%assign at_0 $ - $$"]
    steps: list[str] = []
    size = 13  # The link to the common entry, the function's range, and no further data.
    for line, rule in zip(body, unwind_rules(body), strict=True):
        code.append("    " + line)
        if rule:
            k = len(steps) // 3 + 1
            code.append(f"%assign at_{k} $ - $$")
            steps += [f"db {ADVANCE}", f"dd at_{k} - at_{k - 1}", f"db {str(rule)[1:-1]}"]
            size += 5 + len(rule)
    padding = -(4 + size) % 8
    return [
        f"section .text align={alignment}",
        *code,
        ".end:",
        "section .eh_frame",
        f"dd {size + padding}",
        "dd $ - $$",
        f"dd {symbol} - $",
        f"dd {symbol}.end - {symbol}",
        "db 0",
        *steps,
        f"times {padding} db 0",
    ]


def sections(functions: Mapping[str, Sequence[str]], alignment: int) -> list[str]:
    """All of a file but its data, from the instructions of each function by its symbol."""
    lines = [*NOTES, *COMMON_ENTRY]
    for symbol, body in functions.items():
        lines += function_and_entry(symbol, body, alignment)
    return lines
