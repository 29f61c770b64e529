"""A parsed qhasm file."""

from dataclasses import dataclass, field
from enum import Enum


class QhasmError(Exception):
    """A fault in the source, at a line."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Kind(Enum):
    """The type of a name, spelt as in its declaration."""

    INT64 = "int64"
    REG128 = "reg128"
    REG256 = "reg256"
    STACK64 = "stack64"
    STACK128 = "stack128"
    STACK256 = "stack256"
    CONST128 = "const128"
    CONST256 = "const256"

    @property
    def size(self) -> int:
        """In bytes."""
        return int(self.value.lstrip("abcdefghijklmnopqrstuvwxyz")) // 8

    @property
    def in_register(self) -> bool:
        return self in (Kind.INT64, Kind.REG128, Kind.REG256)


@dataclass(frozen=True)
class Name:
    """A variable, a stack slot or a constant."""

    text: str
    kind: Kind


@dataclass(frozen=True)
class Memory:
    """`size` bytes at `base + offset`."""

    base: Name
    offset: int
    size: int


Operand = Name | Memory


@dataclass(frozen=True)
class Instruction:
    """What a spelling means. In the templates {0} is the target, and {1} on are the sources."""

    nasm: str
    cpp: str
    """The value of the target, or nothing if there is none."""
    overwrites_first: bool = False
    """The target must have the register of the first source."""


@dataclass(frozen=True)
class Statement:
    line: int
    instruction: Instruction
    target: Operand | None
    sources: tuple[Operand, ...]

    @property
    def operands(self) -> tuple[Operand, ...]:
        return (self.target, *self.sources) if self.target else ()

    @property
    def reads(self) -> list[Name]:
        """The sources, and the pointers of all addresses."""
        names = [source for source in self.sources if isinstance(source, Name)]
        return names + [x.base for x in self.operands if isinstance(x, Memory)]


INPUTS = [Name(f"input_{k}", Kind.INT64) for k in range(6)]
"""The arguments, in a file that declares no inputs of its own."""


@dataclass
class Function:
    name: str
    line: int
    statements: list[Statement] = field(default_factory=list)
    inputs: list[Name] = field(default_factory=list)


@dataclass
class Program:
    constants: dict[Name, list[float]] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)
