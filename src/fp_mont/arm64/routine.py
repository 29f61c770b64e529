"""The steps that the mont-arm64 functions are made of. fp_mont/words.hpp has them in C++."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle

from src.fp_mont.functions import ROOM_BITS

CALLEE_SAVED = [f"x{k}" for k in range(19, 29)]


@dataclass(frozen=True)
class Number:
    """Limbs in memory."""

    base: str
    offset: int = 0

    def __getitem__(self, limb: int) -> str:
        return f"[{self.base}, #{8 * (self.offset + limb)}]"

    def at(self, limb: int) -> "Number":
        return Number(self.base, self.offset + limb)


Term = tuple[int, Number]


def powers_of_two(factor: int) -> list[tuple[int, int]]:
    """A short list of (sign, shift) with factor = Σ sign·2^shift, highest first."""
    if factor < 0:
        return [(-sign, shift) for sign, shift in powers_of_two(-factor)]
    if factor == 0:
        return []
    shift = factor.bit_length() - 1
    shift += 2 * factor > 3 << shift
    return [(1, shift), *powers_of_two(factor - (1 << shift))]


class Routine:
    """One function, under the AAPCS64. It leaves x18, the platform's register, alone."""

    page_of_p, offset_of_p = ".Lp", ":lo12:.Lp"

    def __init__(self, p: int, pointers: int) -> None:
        self.n = (p.bit_length() + 63) // 64
        self.wide = 2 * self.n + 1
        self.has_spare_bit = p.bit_length() < 64 * self.n
        self.lines: list[str] = []
        self.stack_limbs = 0
        self.out, *self.operands = (Number(f"x{k}") for k in range(pointers))
        self.free = [*(f"x{k}" for k in range(pointers, 18)), *CALLEE_SAVED]

    def emit(self, mnemonic: str, *operands: object) -> None:
        self.lines.append(f"{mnemonic} {', '.join(map(str, operands))}")

    def text(self) -> list[str]:
        body = self.lines
        saved = [r for r in CALLEE_SAVED if re.search(rf"\b{r}\b", " ".join(body))]
        frame = 16 * ((self.stack_limbs + len(saved) + 1) // 2)
        if not frame:
            return [*body, "ret"]
        home = Number("sp", self.stack_limbs)
        return [
            f"sub sp, sp, #{frame}",
            f".cfi_def_cfa_offset {frame}",
            *self.transfers("st", saved, home),
            *(f".cfi_rel_offset {r}, {8 * (home.offset + k)}" for k, r in enumerate(saved)),
            *body,
            *self.transfers("ld", saved, home),
            *(f".cfi_restore {r}" for r in saved),
            f"add sp, sp, #{frame}",
            ".cfi_def_cfa_offset 0",
            "ret",
        ]

    def temporary(self, limbs: int) -> Number:
        self.stack_limbs += limbs
        return Number("sp", self.stack_limbs - limbs)

    def make_room_to_multiply(self, x: Number, limbs: int) -> Number:
        """There are registers enough."""
        return x

    def take(self, *counts: int) -> list[list[str]]:
        """Separate groups of registers."""
        if sum(counts) > len(self.free):
            raise ValueError(f"{self.n} limbs need more registers than there are")
        free = iter(self.free)
        return [[next(free) for _ in range(count)] for count in counts]

    # Memory.

    @staticmethod
    def transfers(direction: str, registers: list[str], x: Number) -> Iterator[str]:
        for k in range(0, len(registers), 2):
            pair = registers[k : k + 2]
            yield f"{direction}{'p' if len(pair) == 2 else 'r'} {', '.join(pair)}, {x[k]}"

    def load(self, registers: list[str], x: Number) -> None:
        self.lines += self.transfers("ld", registers, x)

    def store(self, out: Number, registers: list[str]) -> None:
        self.lines += self.transfers("st", registers, out)

    def load_p(self, registers: list[str]) -> None:
        """The n limbs of p, and −1/p mod 2⁶⁴ if there is a register more."""
        self.emit("adrp", registers[-1], self.page_of_p)
        self.emit("add", registers[-1], registers[-1], self.offset_of_p)
        self.load(registers, Number(registers[-1]))

    def stream(self, x: Number, limbs: int, scratch: list[str], shift: int = 0) -> Iterator[str]:
        """Brings each limb of x·2^shift into one of three registers, when it is asked for."""
        for k in range(limbs):
            below, limb, above = (scratch[(k + step) % 3] for step in (-1, 0, 1))
            if k % 2 == 0:
                self.load([limb, above][: limbs - k], x.at(k))
            if shift:
                self.emit("extr", below, limb, below if k else "xzr", f"#{64 - shift}")
            yield below if shift else limb

    # Carry chains.

    def chain(self, sign: int, out: Iterable[str], a: Iterable[str], b: Iterable[str]) -> None:
        """out = a ± b. Leaves the carry, or the absence of a borrow, in the flag."""
        first, later = ("adds", "adcs") if sign > 0 else ("subs", "sbcs")
        for k, operands in enumerate(zip(out, a, b, strict=True)):
            self.emit(later if k else first, *operands)

    def select(self, out: list[str], condition: str, a: list[str], b: list[str]) -> None:
        for operands in zip(out, a, b, strict=True):
            self.emit("csel", *operands, condition)

    # Elements.

    def add(self, out: Number, a: Number, b: Number, *, loosely: bool = False) -> None:
        """`loosely` allows a sum of p or more, if it fits."""
        x, y, (carry,) = self.take(self.n, self.n, 1)
        self.load(x, a)
        self.load(y, b)
        self.chain(1, x, x, y)
        if not (loosely and self.has_spare_bit):
            self.load_p(y)
            if not self.has_spare_bit:
                self.emit("cset", carry, "cs")
            self.chain(-1, y, x, y)
            if not self.has_spare_bit:
                self.emit("sbcs", "xzr", carry, "xzr")
            self.select(x, "cc", x, y)
        self.store(out, x)

    def sub(self, out: Number, a: Number, b: Number) -> None:
        x, y = self.take(self.n, self.n)
        self.load(x, a)
        self.load(y, b)
        self.chain(-1, x, x, y)
        self.load_p(y)
        self.select(y, "cc", y, ["xzr"] * self.n)
        self.chain(1, x, x, y)
        self.store(out, x)

    # Wide values.

    def combine(self, out: Number, first: Term, *more: Term) -> None:
        """Σ factor·value, by shifts: the multiplier of many cores is slow.

        The first factor is positive.
        """
        (_, shift, start), *terms = [
            (*power, x) for factor, x in (first, *more) for power in powers_of_two(factor)
        ]
        if len(terms) == 1:  # One chain can stream from memory to memory.
            sign, other_shift, other = terms[0]
            left, right, pair = self.take(3, 3, 2)
            a = self.stream(start, self.wide, left, shift)
            b = self.stream(other, self.wide, right, other_shift)
            self.chain(sign, self.drain(out, pair), a, b)
            return
        x, scratch = self.take(self.wide, 3)
        self.load(x, start)
        if shift:
            for k in reversed(range(self.wide)):
                self.emit("extr", x[k], x[k], x[k - 1] if k else "xzr", f"#{64 - shift}")
        for sign, shift, value in terms:
            self.chain(sign, x, x, self.stream(value, self.wide, scratch, shift))
        self.store(out, x)

    def drain(self, out: Number, pair: list[str]) -> Iterator[str]:
        """Offers a register for each limb of a wide result, and stores it once it is written."""
        for k in range(0, self.wide, 2):
            registers = pair[: self.wide - k]
            yield from registers
            self.store(out.at(k), registers)

    def scale(self, out: Number, x: Number) -> None:
        """x times the function's last argument."""
        (factor,), scratch, pair, highs = self.take(1, 3, 2, 2)
        limbs = zip(self.drain(out, pair), self.stream(x, self.wide, scratch), strict=True)
        for k, (result, limb) in enumerate(limbs):
            self.emit("mul", result, limb, factor)
            if k + 1 < self.wide:
                self.emit("umulh", highs[k % 2], limb, factor)
            if k:
                self.emit("adcs" if k > 1 else "adds", result, result, highs[1 - k % 2])

    def products(self, half: str, row: list[str], factor: str, scratch: list[str]) -> Iterator[str]:
        """One half of each product. They are issued well ahead, for cores that run in order."""
        pending: list[str] = []
        for limb, register in zip(row, cycle(scratch), strict=False):
            self.emit(half, register, limb, factor)
            pending.append(register)
            if len(pending) == len(scratch):
                yield pending.pop(0)
        yield from pending

    def mul(self, out: Number, a: Number, b: Number) -> None:
        n = self.n
        row, x, (factor,), scratch = self.take(n, n + 1, 1, 3)
        self.load(row, b)
        for k in range(n):
            self.load([factor], a.at(k))
            if k == 0:
                for target, limb in zip(x, row, strict=False):
                    self.emit("mul", target, limb, factor)
            else:
                self.chain(1, x[:n], x[:n], self.products("mul", row, factor, scratch))
                self.emit("cset", x[n], "cs")
            self.store(out.at(k), x[:1])
            upper = x[1:] if k else [*x[1:n], "xzr"]
            self.chain(1, x[1:], upper, self.products("umulh", row, factor, scratch))
            x = [*x[1:], x[0]]
        self.store(out.at(n), [*x[:n], "xzr"])

    def reduce(self, out: Number, t: Number) -> None:
        n = self.n
        constants, x, (m,), scratch = self.take(n + 1, n + 1, 1, 3)
        *p, minus_inverse = constants

        def divide_by_word(x: list[str], top: str) -> list[str]:
            """(x + top·2^(64n) + m·p)/2⁶⁴. The lowest limbs sum to 2⁶⁴, unless both are zero."""
            self.emit("mul", m, x[0], minus_inverse)
            self.emit("cmp", x[0], "#1")
            for limb, low in zip(x[1:n], self.products("mul", p[1:], m, scratch), strict=True):
                self.emit("adcs", limb, limb, low)
            self.emit("adc", x[n], top, "xzr")
            self.chain(1, x[1:], x[1:], self.products("umulh", p, m, scratch))
            return [*x[1:], x[0]]

        def bias() -> Iterator[str]:
            """2^room_bits·p."""
            for high, low in zip([*p, "xzr"], ["xzr", *p], strict=True):
                self.emit("extr", m, high, low, f"#{64 - ROOM_BITS}")
                yield m

        self.load_p(constants)
        self.load(x[:n], t)
        for _ in range(n):
            x = divide_by_word(x, "xzr")
        self.chain(1, x, [*x[:n], "xzr"], self.stream(t.at(n), n + 1, scratch))
        self.chain(1, x, x, bias())
        x = divide_by_word(x, x[n])[:n]
        self.chain(-1, p, x, p)
        self.select(x, "cc", x, p)
        self.store(out, x)
