"""From the text of a qhasm file to a `Program`."""

import math
import re
from dataclasses import dataclass

from .program import (
    INPUTS,
    Function,
    Instruction,
    Kind,
    Memory,
    Name,
    Operand,
    Program,
    QhasmError,
    Statement,
)
from .spellings import KINDS, SPELLINGS

NAME = r"[A-Za-z_][A-Za-z0-9_]*"
HOLE = re.compile(r"\{(\w):(\w+)(!?)\}")
TYPES = {kind.value: kind for kind in Kind} | {"int6464": Kind.REG128}
DECLARATION = re.compile(rf"({'|'.join(TYPES)}) ({NAME})(?: ?= ?(.*))?")
HIDDEN_CONSTANT = re.compile(r"^\s*#:\s*(?=const(128|256)\s)")
"""qhasm leaves constants to the linker, and takes our declarations of them for comments."""


def squeeze(text: str) -> str:
    """Drops all space that does not part two words."""
    return re.sub(r"(?<![\w}]) | (?![\w{])", "", " ".join(text.split()))


@dataclass(frozen=True)
class Pattern:
    regex: re.Pattern[str]
    holes: list[tuple[str, str]]
    """The letter and type of each operand, the target first."""
    instruction: Instruction


def compile_spelling(spelling: str, instruction: Instruction) -> Pattern:
    holes: list[tuple[str, str]] = []
    regex = ""
    pieces = HOLE.split(squeeze(spelling))
    for k in range(0, len(pieces) - 1, 4):
        literal, letter, kind, twice = pieces[k : k + 4]
        regex += re.escape(literal)
        if (letter, kind) in holes:
            regex += f"(?P={letter})"
        else:
            offset = r"(?:[+-][0-9]+)?" if kind.isdigit() else ""
            regex += f"(?P<{letter}>{NAME}{offset})"
            holes += [(letter, kind)] * (2 if twice else 1)
    return Pattern(re.compile(regex + re.escape(pieces[-1])), holes, instruction)


PATTERNS = [compile_spelling(*row) for row in SPELLINGS]


class Parser:
    def __init__(self) -> None:
        self.program = Program()
        self.names = {name.text: name for name in INPUTS}
        self.inputs: list[Name] = []
        self.function: Function | None = None
        self.line = 0

    def error(self, message: str) -> QhasmError:
        return QhasmError(self.line, message)

    def declare(self, name: Name, values: str | None) -> None:
        if name.text in self.names:
            raise self.error(f"'{name.text}' is declared twice")
        self.names[name.text] = name
        if name.kind in (Kind.CONST128, Kind.CONST256):
            numbers = [self.number(text) for text in values.split(",")] if values else []
            if len(numbers) != name.kind.size // 8:
                raise self.error(f"a {name.kind.value} needs {name.kind.size // 8} numbers")
            self.program.constants[name] = numbers
        elif values is not None:
            raise self.error("only a constant has a value in its declaration")

    def declare_input(self, text: str) -> None:
        """The next argument of every function in the file arrives in this variable."""
        name = self.operand(text, "int")
        if not isinstance(name, Name):
            raise self.error(f"the input '{text}' is not an int64")
        if name in self.inputs:
            raise self.error(f"'{text}' is an input twice")
        if len(self.inputs) == len(INPUTS):
            raise self.error(f"there are more than {len(INPUTS)} inputs")
        self.inputs.append(name)

    def number(self, text: str) -> float:
        try:
            value = float.fromhex(text) if "x" in text else float(text)
        except (ValueError, OverflowError):
            value = math.nan
        if not math.isfinite(value):
            raise self.error(f"'{text.strip()}' is not a finite number")
        return value

    def operand(self, text: str, kind: str) -> Operand | None:
        """None if the name has another type than the hole."""
        word, *offset = re.split(r"(?=[+-])", text)
        if word not in self.names:
            raise self.error(f"'{word}' is not declared")
        name = self.names[word]
        if not kind.isdigit():
            return name if name.kind in KINDS[kind] else None
        memory = Memory(name, int(offset[0]) if offset else 0, int(kind))
        if memory.offset % 8:
            raise self.error(f"the offset {memory.offset} is not a whole number of doubles")
        return memory if name.kind is Kind.INT64 else None

    def statement(self, text: str) -> Statement:
        squeezed = squeeze(text)
        spelt_right = False
        for pattern in PATTERNS:
            if match := pattern.regex.fullmatch(squeezed):
                spelt_right = True
                found = [self.operand(match[letter], kind) for letter, kind in pattern.holes]
                operands = [operand for operand in found if operand]
                if len(operands) == len(found):
                    target = operands[0] if operands else None
                    return Statement(self.line, pattern.instruction, target, tuple(operands[1:]))
        if not spelt_right:
            raise self.error(f"no instruction is spelt '{text}'")
        used = [self.names[word] for word in re.findall(NAME, text) if word in self.names]
        types = ", ".join(f"{name.kind.value} {name.text}" for name in dict.fromkeys(used))
        raise self.error(f"no instruction takes these types: {types}")

    def read(self, text: str) -> None:
        if match := DECLARATION.fullmatch(text):
            self.declare(Name(match[2], TYPES[match[1]]), match[3])
        elif match := re.fullmatch(f"input ({NAME})", text):
            self.declare_input(match[1])
        elif match := re.fullmatch(f"enter ({NAME})", text):
            if self.function:
                raise self.error(f"'{self.function.name}' has no 'return' before this 'enter'")
            if any(function.name == match[1] for function in self.program.functions):
                raise self.error(f"the function '{match[1]}' is defined twice")
            self.function = Function(match[1], self.line)
        elif not self.function:
            raise self.error(f"'{text}' stands outside a function")
        elif text in ("return", "leave"):
            self.program.functions.append(self.function)
            self.function = None
        else:
            self.function.statements.append(self.statement(text))


def check_definitions(function: Function, program: Program) -> None:
    written = {*function.inputs, *program.constants}
    for statement in function.statements:
        for name in statement.reads:
            if name not in written:
                raise QhasmError(statement.line, f"'{name.text}' is read before it is written")
        if isinstance(statement.target, Name):
            written.add(statement.target)


def parse(source: str) -> Program:
    parser = Parser()
    for parser.line, line in enumerate(source.split("\n"), start=1):
        if text := " ".join(HIDDEN_CONSTANT.sub("", line).partition("#")[0].split()):
            parser.read(text)
    if parser.function:
        raise QhasmError(parser.function.line, f"'{parser.function.name}' has no 'return'")
    for function in parser.program.functions:
        function.inputs = parser.inputs or INPUTS
        check_definitions(function, parser.program)
    return parser.program
