"""The steps that the mont-adx functions are made of. fp_mont/words.hpp has them in C++."""

import re
from dataclasses import dataclass

CALLEE_SAVED = ["rbx", "rbp", "r12", "r13", "r14", "r15"]


@dataclass(frozen=True)
class Number:
    """Limbs in memory."""

    base: str
    offset: int = 0

    def __getitem__(self, limb: int) -> str:
        return f"[{self.base}+{8 * (self.offset + limb)}]"

    def at(self, limb: int) -> "Number":
        return Number(self.base, self.offset + limb)


P, BIAS, MINUS_INVERSE = Number("p"), Number("bias"), Number("minus_inverse")
"""Constants: p, 2^room_bits·p, and −1/p mod 2⁶⁴."""

JUMPS = Number("jumps")
"""For each k below n − 1, the n limbs of 2^(64(k + 1 − n)) mod p."""

Term = tuple[int, Number]


class Routine:
    """One function, under the System V ABI. rdx is kept free for MULX."""

    def __init__(self, p: int, pointers: int) -> None:
        self.n = (p.bit_length() + 63) // 64
        self.wide = 2 * self.n + 1
        self.has_spare_bit = p.bit_length() < 64 * self.n
        self.can_jump = self.n * p < 2 ** (64 * self.n)
        self.lines: list[str] = []
        self.stack_limbs = 0
        names = ["rdi", "rsi", "rcx", "r8"]
        self.out, *self.operands = map(Number, names[:pointers])
        self.free = ["rax", *names[pointers:], "r9", "r10", "r11", *CALLEE_SAVED]
        for source, target in [("rcx", "r8"), ("rdx", "rcx")]:
            if target in names[:pointers]:
                self.emit("mov", target, source)

    def emit(self, mnemonic: str, *operands: object) -> None:
        self.lines.append(f"{mnemonic} {', '.join(map(str, operands))}")

    def text(self) -> list[str]:
        saved = [r for r in CALLEE_SAVED if re.search(rf"\b{r}\b", " ".join(self.lines))]
        frame = [8 * self.stack_limbs] if self.stack_limbs else []
        entry = [f"push {r}" for r in saved] + [f"sub rsp, {size}" for size in frame]
        leave = [f"add rsp, {size}" for size in frame] + [f"pop {r}" for r in reversed(saved)]
        return [*entry, *self.lines, *leave, "ret"]

    def temporary(self, limbs: int) -> Number:
        self.stack_limbs += limbs
        return Number("rsp", self.stack_limbs - limbs)

    def take(self, count: int) -> list[str]:
        if count > len(self.free):
            raise ValueError(f"{self.n} limbs need more registers than there are")
        return self.free[:count]

    def each(self, mnemonic: str, targets: list[str], source: Number | list[str]) -> None:
        """One instruction for each limb. `add` and `sub` go on with the carry."""
        later = {"add": "adc", "sub": "sbb"}.get(mnemonic, mnemonic)
        for k, target in enumerate(targets):
            self.emit(later if k else mnemonic, target, source[k])

    def store(self, out: Number, registers: list[str]) -> None:
        self.each("mov", [out[k] for k in range(len(registers))], registers)

    def make_room_to_multiply(self, x: Number, limbs: int) -> Number:
        """Moves an operand to the stack if the product needs its pointer's register."""
        if len(self.free) >= self.n + 2:
            return x
        copy = self.temporary(limbs)
        for k in range(limbs):
            self.emit("mov", "rax", x[k])
            self.emit("mov", copy[k], "rax")
        self.free.append(x.base)
        return copy

    # Elements.

    def store_corrected(self, out: Number, x: list[str], change: str, undo: list[str]) -> None:
        """Stores x ± p, or x itself if the instructions `undo` then leave the carry flag set."""
        spare = [r for r in self.free if r not in x and r not in CALLEE_SAVED]
        copy = spare[: self.n] if len(spare) >= self.n else [out[k] for k in range(self.n)]
        self.each("mov", copy, x)
        self.each(change, x, P)
        self.lines += undo
        self.each("cmovc", x, copy)
        self.store(out, x)

    def add(self, out: Number, a: Number, b: Number, *, loosely: bool = False) -> None:
        """`loosely` allows a sum of p or more, if it fits."""
        x = self.take(self.n)
        self.each("mov", x, a)
        self.each("add", x, b)
        if not self.has_spare_bit:
            self.emit("mov", "edx", 0)
            self.emit("adc", "edx", 0)
            self.store_corrected(out, x, "sub", ["sbb edx, 0"])
        elif loosely:
            self.store(out, x)
        else:
            self.store_corrected(out, x, "sub", [])

    def sub(self, out: Number, a: Number, b: Number) -> None:
        x = self.take(self.n)
        self.each("mov", x, a)
        self.each("sub", x, b)
        self.emit("mov", "edx", 0)
        self.emit("adc", "edx", 0)
        self.store_corrected(out, x, "add", ["cmp edx, 1"])

    # Wide values.

    def combine(self, out: Number, first: Term, *more: Term) -> None:
        """Σ factor·value. The first factor is positive."""
        terms = []
        for factor, value in more:
            if abs(factor) != 1:
                scaled = self.temporary(self.wide)
                self.multiple(scaled, (abs(factor), value))
                value = scaled
            terms.append((factor // abs(factor), value))
        if first[0] != 1:
            self.multiple(out, first, terms.pop(0))
            first = (1, out)
        # Several terms add up in registers if there are enough, and else by way of `out`.
        if len(terms) > 1 and len(self.free) >= self.wide:
            x = self.take(self.wide)
            self.each("mov", x, first[1])
            for sign, value in terms:
                self.each("add" if sign > 0 else "sub", x, value)
            self.store(out, x)
            return
        for sign, value in terms:
            start, later = ("add", "adc") if sign > 0 else ("sub", "sbb")
            for k in range(self.wide):
                self.emit("mov", "rax", first[1][k])
                self.emit(later if k else start, "rax", value[k])
                self.emit("mov", out[k], "rax")
            first = (1, out)

    def multiple(self, out: Number, term: tuple[object, Number], plus: Term | None = None) -> None:
        """factor·value, plus or minus another value. Minus y is plus ~y + 1."""
        low, high, carry = self.take(3)
        self.emit("mov", "rdx", term[0])
        self.emit("xor", low, low)
        self.emit("mov", carry, int(plus is not None and plus[0] < 0))
        for k in range(self.wide):
            self.emit("mulx", high, low, term[1][k])
            self.emit("adcx", low, carry)
            if plus and plus[0] > 0:
                self.emit("adox", low, plus[1][k])
            elif plus:
                self.emit("mov", carry, plus[1][k])
                self.emit("not", carry)
                self.emit("adox", low, carry)
            self.emit("mov", out[k], low)
            high, carry = carry, high

    def scale(self, out: Number, x: Number) -> None:
        """x times the function's last argument."""
        self.multiple(out, ("rdx", x))

    def add_row(self, registers: list[str], row: Number, lowest: str | None) -> list[str]:
        """Adds rdx·row to the first n registers, and shifts one limb out: to `lowest`, unless it
        is zero. Returns the registers in their new order."""
        *x, low, high = registers
        self.emit("xor", low, low)
        for k in range(self.n):
            self.emit("mulx", high, low, row[k])
            self.emit("adox", x[k], low)
            if k == 0 and lowest:
                self.emit("mov", lowest, x[0])
                self.emit("mov", x[0], 0)
            if k + 1 < self.n:
                self.emit("adcx", x[k + 1], high)
        self.emit("adcx", high, x[0])
        self.emit("adox", high, x[0])
        return [*x[1:], high, low, x[0]]

    def halves_of_product(self, out: Number, a: Number, b: Number) -> list[str]:
        """Stores the low half, and returns the registers of the high half."""
        n = self.n
        registers = self.take(n + 2)
        *x, low, _ = registers
        self.emit("mov", "rdx", a[0])
        for k in range(n):
            self.emit("mulx", x[k], low, b[k])
            if k == 0:
                self.emit("mov", out[0], low)
            else:
                self.emit("adc" if k > 1 else "add", x[k - 1], low)
        self.emit("adc", x[-1], 0)
        for k in range(1, n):
            self.emit("mov", "rdx", a[k])
            registers = self.add_row(registers, b, out[k])
        return registers[:n]

    def mul(self, out: Number, a: Number, b: Number) -> None:
        self.store(out.at(self.n), self.halves_of_product(out, a, b))
        self.emit("mov", "qword " + out[2 * self.n], 0)

    def divide_by_word(self, registers: list[str]) -> list[str]:
        self.emit("mov", "rdx", registers[0])
        self.emit("imul", "rdx", MINUS_INVERSE[0])
        return self.add_row(registers, P, None)

    def accumulate_row(self, registers: list[str], row: Number) -> None:
        """Adds rdx·row to the first n + 1 registers, in which the sum fits."""
        *x, low, high = registers
        self.emit("xor", low, low)
        for k in range(self.n):
            self.emit("mulx", high, low, row[k])
            self.emit("adox", x[k], low)
            self.emit("adcx", x[k + 1], high)
        self.emit("mov", low, 0)
        self.emit("adox", x[-1], low)

    def divide_by_jumps(self, t: Number) -> list[str]:
        """The low half of t over 2^(64n), as a number of at most n·p. Each limb is multiplied by
        its own constant, so that no row waits for another."""
        n = self.n
        registers = self.take(n + 3)
        *x, low, _ = registers
        self.emit("mov", "rdx", t[0])
        self.emit("mov", x[0], t[n - 1])
        for k in range(n):
            self.emit("mulx", x[k + 1], low, JUMPS[k])
            self.emit("adc" if k else "add", x[k], low)
        self.emit("adc", x[n], 0)
        for k in range(1, n - 1):
            self.emit("mov", "rdx", t[k])
            self.accumulate_row(registers, JUMPS.at(k * n))
        self.emit("mov", "rdx", x[0])
        self.emit("imul", "rdx", MINUS_INVERSE[0])
        self.accumulate_row(registers, P)
        return registers[1:]

    def reduce(self, out: Number, t: Number) -> None:
        n = self.n
        if self.can_jump:
            registers = self.divide_by_jumps(t)
        else:
            registers = self.take(n + 2)
            self.each("mov", registers[:n], t)
            for _ in range(n):
                registers = self.divide_by_word(registers)
        top = registers[n]
        self.emit("xor", top, top)
        for k in range(n + 1):
            self.emit("adcx", registers[k], t[n + k])
            self.emit("adox", registers[k], BIAS[k])
        self.emit("mov", out[0], top)
        x = self.divide_by_word(registers)[:n]
        self.emit("add", x[-1], out[0])
        self.store_corrected(out, x, "sub", [])
