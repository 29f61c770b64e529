"""The steps that the mont-arm32 functions are made of. fp_mont/words.hpp has them in C++.

A limb is two words of 32 bits, which one instruction loads into a pair of registers. Fourteen
registers hold no whole number, so each step streams its operands from memory. Nothing is
conditional, since a core may skip such an instruction in less time than it runs it.

`umaal low, high, a, b` sets the two words to a·b + low + high, and leaves the flags alone.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from src.fp_mont.functions import ROOM_BITS

CALLEE_SAVED = [*(f"r{k}" for k in range(4, 12)), "lr"]

STRIP = 2
"""The limbs of a factor that stay in registers while the other factor passes."""


@dataclass(frozen=True)
class Number:
    """Limbs in memory."""

    base: str
    offset: int = 0

    def __getitem__(self, word: int) -> str:
        return f"[{self.base}, #{8 * self.offset + 4 * word}]"

    def at(self, limb: int) -> "Number":
        return Number(self.base, self.offset + limb)


Term = tuple[int, Number]
Registers = list[str]
Stream = Iterator[Registers]
"""Brings each limb of a number into a pair of registers, when it is asked for."""


def constants(p: int) -> list[int]:
    """The limbs at .Lp: p, then −1/p mod 2⁶⁴, then 2^room_bits·p."""
    n = (p.bit_length() + 63) // 64
    numbers = [(p, n), (pow(-p, -1, 2**64), 1), (p << ROOM_BITS, n + 1)]
    return [(x >> 64 * k) % 2**64 for x, limbs in numbers for k in range(limbs)]


class Routine:
    """One function in Thumb-2, under the AAPCS."""

    def __init__(self, p: int, pointers: int) -> None:
        self.n = (p.bit_length() + 63) // 64
        self.wide = 2 * self.n + 1
        self.has_spare_bit = p.bit_length() < 64 * self.n
        self.lines: list[str] = []
        self.stack_limbs = 0
        self.out, *self.operands = (Number(f"r{k}") for k in range(pointers))
        self.free = [*(f"r{k}" for k in range(pointers, 4)), "r12", *CALLEE_SAVED]

    def emit(self, mnemonic: str, *operands: object) -> None:
        self.lines.append(f"{mnemonic} {', '.join(map(str, operands))}")

    def text(self) -> list[str]:
        saved = [r for r in CALLEE_SAVED if re.search(rf"\b{r}\b", " ".join(self.lines))]
        body = self.lines
        if frame := 8 * self.stack_limbs:
            enter = [f"sub sp, sp, #{frame}", f".cfi_adjust_cfa_offset {frame}"]
            body = [*enter, *body, f"add sp, sp, #{frame}", f".cfi_adjust_cfa_offset -{frame}"]
        if saved:
            body = [
                f"push {{{', '.join(saved)}}}",
                f".cfi_def_cfa_offset {4 * len(saved)}",
                *(f".cfi_rel_offset {r}, {4 * k}" for k, r in enumerate(saved)),
                *body,
                f"pop {{{', '.join(saved)}}}",
                ".cfi_def_cfa_offset 0",
                *(f".cfi_restore {r}" for r in saved),
            ]
        return [*body, "bx lr"]

    def temporary(self, limbs: int) -> Number:
        self.stack_limbs += limbs
        return Number("sp", self.stack_limbs - limbs)

    def make_room_to_multiply(self, x: Number, limbs: int) -> Number:
        """There are registers enough."""
        return x

    def take(self, *counts: int) -> list[Registers]:
        """Separate groups of registers."""
        if sum(counts) > len(self.free):
            raise ValueError("a step needs more registers than there are")
        free = iter(self.free)
        return [[next(free) for _ in range(count)] for count in counts]

    # Memory.

    def load(self, registers: Registers, x: Number) -> None:
        for k in range(0, len(registers), 2):
            self.emit("ldrd", *registers[k : k + 2], x[k])

    def store(self, out: Number, registers: Registers) -> None:
        for k in range(0, len(registers), 2):
            self.emit("strd", *registers[k : k + 2], out[k])

    def clear(self, registers: Registers) -> None:
        for register in registers:
            self.emit("mov", register, "#0")

    def find_p(self) -> Number:
        """The table of `constants`, by the last free register, which only `mul` ever takes."""
        self.emit("movw", "lr", "#:lower16:(.Lp - (1f + 4))")
        self.emit("movt", "lr", "#:upper16:(.Lp - (1f + 4))")
        self.emit("1: add", "lr", "pc")
        return Number("lr")

    # Streams.

    def stream(self, x: Number | None, limbs: int, pair: Registers) -> Stream:
        """The limbs of x, or zeros."""
        for k in range(limbs):
            if x:
                self.load(pair, x.at(k))
            else:
                self.clear(pair)
            yield pair

    def words(self, x: Number, limbs: int, pair: Registers) -> Iterator[str]:
        for limb in self.stream(x, limbs, pair):
            yield from limb

    def masked(self, mnemonic: str, x: Stream, mask: str) -> Stream:
        for limb in x:
            for word in limb:
                self.emit(mnemonic, word, word, mask)
            yield limb

    def plus_multiple(self, total: Stream, x: Stream, factor: str, carry: str) -> Stream:
        self.clear([carry])
        for limb, other in zip(total, x, strict=True):
            for word, other_word in zip(limb, other, strict=True):
                self.emit("umaal", word, carry, other_word, factor)
            yield limb

    def chain(self, sign: int, out: Number | None, a: Stream, b: Stream) -> None:
        """out = a ± b. Leaves the carry, or the absence of a borrow, in the flag."""
        mnemonic, later = ("adds", "adcs") if sign > 0 else ("subs", "sbcs")
        for k, (limb, other) in enumerate(zip(a, b, strict=True)):
            for word, other_word in zip(limb, other, strict=True):
                self.emit(mnemonic, word, word, other_word)
                mnemonic = later
            if out:
                self.store(out.at(k), limb)

    def mask_if_flag_is_clear(self, mask: str) -> None:
        self.emit("sbc", mask, mask, mask)

    # Elements.

    def add(self, out: Number, a: Number, b: Number, *, loosely: bool = False) -> None:
        """`loosely` allows a sum of p or more, if it fits."""
        x, y = self.take(2, 2)
        self.chain(1, out, self.stream(a, self.n, x), self.stream(b, self.n, y))
        if not (loosely and self.has_spare_bit):
            self.below_p(out, self.find_p(), with_carry=not self.has_spare_bit)

    def below_p(self, out: Number, p: Number, *, with_carry: bool = False) -> None:
        """Takes a value below 2p, whose top bit may be in the flag."""
        n = self.n
        x, y, (is_below,) = self.take(2, 2, 1)
        if with_carry:
            self.mask_if_flag_is_clear(is_below)
        self.chain(-1, None, self.stream(out, n, x), self.stream(p, n, y))
        self.mask_if_flag_is_clear(x[0] if with_carry else is_below)
        if with_carry:
            self.emit("and", is_below, is_below, x[0])
        excess = self.masked("bic", self.stream(p, n, y), is_below)
        self.chain(-1, out, self.stream(out, n, x), excess)

    def sub(self, out: Number, a: Number, b: Number) -> None:
        n, p = self.n, self.find_p()
        x, y, (is_negative,) = self.take(2, 2, 1)
        self.chain(-1, out, self.stream(a, n, x), self.stream(b, n, y))
        self.mask_if_flag_is_clear(is_negative)
        shortfall = self.masked("and", self.stream(p, n, y), is_negative)
        self.chain(1, out, self.stream(out, n, x), shortfall)

    # Wide values.

    def combine(self, out: Number, first: Term, *more: Term, limbs: int = 0) -> None:
        """Σ factor·value in one pass, so `out` may be among them. The first factor is positive.

        The flag serves the sum or difference of two groups of terms. Within a group, each term but
        a first one with the factor 1 has a register for its factor, and one for its carry.
        """
        limbs = limbs or self.wide
        added = sorted((term for term in (first, *more) if term[0] > 0), key=lambda term: term[0])
        subtracted = [(-factor, x) for factor, x in more if factor < 0]
        groups = (added, subtracted) if subtracted else (added[:1], added[1:])
        multiples = sum(len(group) - (group[0][0] == 1) for group in groups)
        left, right, *rest = self.take(2, 2, *[2] * (multiples and multiples + 1))

        def total(terms: list[Term], pair: Registers) -> Stream:
            start = terms.pop(0)[1] if terms[0][0] == 1 else None
            result = self.stream(start, limbs, pair)
            for value, x in terms:
                factor, carry = rest.pop()
                self.emit("mov", factor, f"#{value}")
                result = self.plus_multiple(result, self.stream(x, limbs, rest[0]), factor, carry)
            return result

        self.chain(-1 if subtracted else 1, out, total(groups[0], left), total(groups[1], right))

    def scale(self, out: Number, x: Number) -> None:
        """x times the function's last argument, which fits in its low word: it was an int."""
        (factor, carry), pair, other = self.take(2, 2, 2)
        zeros, limbs = self.stream(None, self.wide, pair), self.stream(x, self.wide, other)
        for k, limb in enumerate(self.plus_multiple(zeros, limbs, factor, carry)):
            self.store(out.at(k), limb)

    def add_row(self, window: Registers, row: Iterable[str], factor: str) -> Registers:
        """The window is a number, then a carry into it. Adds factor·row and moves up by a word.

        The word that drops out is the last of the new window.
        """
        *sums, carry = window
        for total, word in zip(sums, row, strict=True):
            self.emit("umaal", total, carry, word, factor)
        return [*sums[1:], carry, sums[0]]

    def add_rows(
        self,
        out: Number,
        addend: Number | None,
        window: Registers,
        strip: Registers,
        words: Iterable[str],
    ) -> Registers:
        """out = addend + window + strip·words. Returns the top words, which it does not store."""
        for k, word in enumerate(words):
            if addend:
                self.emit("ldr", window[-1], addend[k])
            else:
                self.clear(window[-1:])
            window = self.add_row(window, strip, word)
            self.emit("str", window[-1], out[k])
        return window[:-1]

    def strips(self) -> list[tuple[int, int]]:
        """The first limb of each, and its number of limbs."""
        return [(k, min(STRIP, self.n - k)) for k in range(0, self.n, STRIP)]

    def mul(self, out: Number, a: Number, b: Number) -> None:
        for k, limbs in self.strips():
            strip, window, pair = self.take(2 * limbs, 2 * limbs + 1, 2)
            self.load(strip, b.at(k))
            self.clear(window[:-1])
            so_far = out.at(k) if k else None
            top = self.add_rows(out.at(k), so_far, window, strip, self.words(a, self.n, pair))
            self.store(out.at(k + self.n), top)
        self.clear(top[:2])
        self.store(out.at(2 * self.n), top[:2])

    def divide(self, out: Number, x: Number, p: Number, limbs: int) -> None:
        """(x + m·p)/2^(64·limbs), on n limbs, with the m that makes the division exact."""
        n = self.n
        m, window, pair = self.take(2 * limbs, 2 * limbs + 1, 2)
        self.load(window[:-1], x)
        self.clear(window[-1:])
        for word in m:  # Each clears the lowest word, which is then the next carry.
            self.emit("ldr", word, p.at(n)[0])
            self.emit("mul", word, window[0], word)
            window = self.add_row(window, self.words(p, limbs, pair), word)
        rest_of_p = self.words(p.at(limbs), n - limbs, pair)
        self.store(out.at(n - limbs), self.add_rows(out, x.at(limbs), window, m, rest_of_p))

    def reduce(self, out: Number, t: Number) -> None:
        n, p = self.n, self.find_p()
        x = self.temporary(n + 1)
        for k, limbs in self.strips():
            self.divide(x, x if k else t, p, limbs)
        pair, other = self.take(2, 2)
        self.clear(pair)
        self.store(x.at(n), pair)
        self.combine(x, (1, x), (1, t.at(n)), (1, p.at(n + 1)), limbs=n + 1)
        self.divide(out, x, p, 1)
        top = out.at(n - 1)
        self.chain(1, top, self.stream(top, 1, pair), self.stream(x.at(n), 1, other))
        self.below_p(out, p)
