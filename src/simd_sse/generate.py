"""Writes the SSE2 kernels of one curve, in qhasm.

They are the digit-sliced kernels of Naehrig, Niederhagen and Schwabe, §5.2: a register holds one
digit of an element of Fp2, real part first. In every function input_0 is the result, which
overlaps no operand, and all elements of Fp2 are aligned to 16 bytes.
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

from tools.constants.curve import Curve, load
from tools.constants.ring import DIGITS, WIDE_DIGITS, Ring, ring_of

Lines = Iterator[str]
LENGTHS = {"": DIGITS, "_wide": WIDE_DIGITS}


def load_digit(register: str, operand: int, k: int) -> str:
    return f"{register} aligned= mem128[input_{operand} + {16 * k}]"


def store_digit(k: int, register: str) -> str:
    return f"mem128[input_0 + {16 * k}] aligned= {register}"


def digit(operand: int, k: int) -> str:
    return f"*(int128 *)(input_{operand} + {16 * k})"


def swap(register: str) -> str:
    return f"{register} = shuffle float64 of {register} and {register} by 1"


def spread(register: str, half: str) -> str:
    """Copies the low or the high lane into both."""
    return f"{register} = unpack {half} double of {register} and {register}"


class Kernels:
    def __init__(self, curve: Curve, ring: Ring) -> None:
        self.curve = curve
        self.ring = ring
        self.constants: dict[tuple[float, float], str] = {}

    def constant(self, low: float, high: float | None = None, name: str = "") -> str:
        lanes = (low, low if high is None else high)
        spelt = "_".join(str(lane).replace("-", "minus") for lane in dict.fromkeys(lanes))
        return self.constants.setdefault(lanes, name or "times_" + spelt)

    def add_multiple(self, target: str, factor: int, source: str) -> Lines:
        if factor == 0:
            return
        if abs(factor) != 1:
            yield f"term = {source}"
            yield f"float6464 term *= {self.constant(abs(factor))}"
            source = "term"
        yield f"float6464 {target} {'+' if factor > 0 else '-'}= {source}"

    # Linear operations.

    def combine(self, sign: str, length: int, second_length: int) -> Lines:
        for k in range(length):
            yield load_digit("sum", 1, k)
            if k < second_length:
                yield f"float6464 sum {sign}= {digit(2, k)}"
            yield store_digit(k, "sum")

    def scale(self, length: int) -> Lines:
        yield "other = mem128[input_2 + 0]"
        for k in range(length):
            yield load_digit("sum", 1, k)
            yield "float6464 sum *= other"
            yield store_digit(k, "sum")

    def turn(self, length: int) -> Lines:
        real, imaginary = self.curve.xi
        yield f"h0 = {self.constant(real)}"
        yield f"h1 = {self.constant(imaginary * self.curve.i_squared, imaginary)}"
        for k in range(length):
            yield load_digit("sum", 1, k)
            yield from ("term = sum", swap("term"), "float6464 sum *= h0", "float6464 term *= h1")
            yield "float6464 sum += term"
            yield store_digit(k, "sum")

    # Products. One factor stays in h0 … h11, and the other streams past from the stack.

    def keep_streamed(self, k: int) -> Lines:
        """Makes `term` digit k of the streamed factor."""
        yield f"streamed{k} = term"
        if self.ring.product_factor(k, 1) == 6:
            yield f"float6464 term *= {self.constant(6)}"
            yield f"six_streamed{k} = term"

    def columns(self, finish: Callable[[int], Lines] = lambda _: iter(())) -> Lines:
        """Writes the lanewise product. `finish` may change each digit, in `sum`, on its way out."""
        for k in range(WIDE_DIGITS):
            rows = [i for i in range(DIGITS) if 0 <= k - i < DIGITS]
            for i in rows:
                register = "sum" if i == rows[0] else "term"
                six = "six_" if self.ring.product_factor(i, k - i) == 6 else ""
                yield f"{register} = {six}streamed{i}"
                yield f"float6464 {register} *= h{k - i}"
                if register != "sum":
                    yield "float6464 sum += term"
            yield from finish(k)
            yield store_digit(k, "sum")

    def mul(self) -> Lines:
        for k in range(DIGITS):
            yield from (load_digit(f"h{k}", 2, k), load_digit("term", 1, k), spread("term", "low"))
            yield from self.keep_streamed(k)
        yield from self.columns()
        for k in range(DIGITS):
            yield from (swap(f"h{k}"), load_digit("term", 1, k), spread("term", "high"))
            yield f"float6464 term *= {self.constant(self.curve.i_squared, 1)}"
            yield from self.keep_streamed(k)
        yield from self.columns(lambda k: iter([f"float6464 sum += {digit(0, k)}"]))

    def sqr(self) -> Lines:
        i_squared = self.curve.i_squared
        for k in range(DIGITS):
            yield from (load_digit(f"h{k}", 1, k), f"other = h{k}", swap("other"))
            yield from (f"term = h{k}", spread("term", "low"), "float6464 term += other")
            yield from self.keep_streamed(k)
            if i_squared != -1:
                yield f"float6464 other *= {self.constant(-i_squared)}"
            yield f"float6464 h{k}[0] -= other[0]"

        def take_excess(_: int) -> Lines:
            if i_squared != -1:
                yield from ("term = sum", swap("term"))
                yield f"float6464 term[0] *= {self.constant(-(1 + i_squared) // 2)}[0]"
                yield "float6464 sum[0] += term[0]"

        yield from self.columns(take_excess)

    def mul_fp(self) -> Lines:
        for k in range(DIGITS):
            yield load_digit(f"h{k}", 1, k)
            yield f"term = mem128[input_2 + {16 * (k // 2)}]"
            yield spread("term", "high" if k % 2 else "low")
            yield from self.keep_streamed(k)
        yield from self.columns()

    # Reductions, on h0 … h11.

    def take_quotient(self, register: str, k: int) -> Lines:
        """Leaves the remainder of digit k in its register, and the quotient in `other`."""
        radix = self.ring.radix(k)
        yield f"other = {register}"
        yield f"float6464 other *= {self.constant(1 / radix, name=f'over_{radix}')}"
        yield from ("float6464 other += sum", "float6464 other -= sum")
        yield from self.add_multiple(register, -radix, "other")

    def carry(self, schedule: tuple[int, ...]) -> Lines:
        for k in schedule:
            yield from self.take_quotient(f"h{k}", k)
            if k + 1 < DIGITS:
                yield f"float6464 h{k + 1} += other"
            else:
                for low, factor in enumerate(self.ring.fold_table[DIGITS]):
                    yield from self.add_multiple(f"h{low}", factor, "other")

    def load_rounder(self) -> str:
        return f"sum = {self.constant(1.5 * 2**52, name='rounder')}"

    def shorten(self) -> Lines:
        yield self.load_rounder()
        yield from (load_digit(f"h{k}", 1, k) for k in range(DIGITS))
        yield from self.carry(self.ring.short_carries)
        yield from (store_digit(k, f"h{k}") for k in range(DIGITS))

    def reduce(self, carries: tuple[int, ...]) -> Lines:
        yield self.load_rounder()
        yield from (load_digit(f"h{k - DIGITS}", 1, k) for k in range(DIGITS, WIDE_DIGITS))
        for k in sorted(carries, reverse=True):
            yield from self.take_quotient(f"h{k - DIGITS}", k)
            above = f"h{k + 1 - DIGITS}"
            yield f"float6464 {above} += other" if k + 1 < WIDE_DIGITS else f"{above} = other"
        table = self.ring.fold_table
        yield from (f"streamed{k - DIGITS} = h{k - DIGITS}" for k in table)
        yield from (load_digit(f"h{low}", 1, low) for low in range(DIGITS))
        for k, row in table.items():
            for low, factor in enumerate(row):
                yield from self.add_multiple(f"h{low}", factor, f"streamed{k - DIGITS}")
        yield from self.carry(self.ring.top_carries + self.ring.carries)
        yield from (store_digit(k, f"h{k}") for k in range(DIGITS))

    def functions(self) -> Iterator[tuple[str, str, Lines]]:
        """The name, formula and body of each."""
        for name, sign in (("add", "+"), ("sub", "-")):
            for suffix, length in LENGTHS.items():
                yield name + suffix, f"a {sign} b", self.combine(sign, length, length)
            yield name + "_mixed", f"wide a {sign} b", self.combine(sign, WIDE_DIGITS, DIGITS)
        for suffix, length in LENGTHS.items():
            yield "scale" + suffix, "a, lanewise times two constants", self.scale(length)
            yield "turn" + suffix, "ξ·a", self.turn(length)
        yield "mul", "re(a)·b + im(a)·(i·b), wide", self.mul()
        yield "sqr", "a², wide, from ((re + im)(re + i²·im), 2·re·im)", self.sqr()
        yield "mul_fp", "a·b for b in Fp, wide", self.mul_fp()
        yield "shorten", "a at magnitude 1", self.shorten()
        for number, plan in enumerate(self.ring.plans):
            formula = f"wide a, of up to {plan.units} units, at magnitude 1"
            yield f"reduce_{number}", formula, self.reduce(plan.carries)

    def source(self) -> str:
        code = []
        for name, formula, body in self.functions():
            code += ["", f"# {formula}", f"enter {name}", *body, "return"]
        lines = [f"# Generated by src/simd_sse/generate.py for {self.curve.name}."]
        lines += [f"reg128 {name}" for name in ("sum", "term", "other")]
        for k in range(DIGITS):
            lines += [f"reg128 h{k}", f"stack128 streamed{k}", f"stack128 six_streamed{k}"]
        lines += [f"const128 {name} = {a!r}, {b!r}" for (a, b), name in self.constants.items()]
        return "\n".join(lines + code) + "\n"


def binding(curve: Curve, ring: Ring, unit: str) -> str:
    """The header that tells simd_sse/kernels.hpp where this curve's functions are."""
    reductions = ", ".join(f"Code::reduce_{number}" for number in range(len(ring.plans)))
    return f"""// Generated by src/simd_sse/generate.py.
#pragma once
#include "curves/{curve.name}.hpp"
#include "simd_sse/kernels.hpp"
#include "{unit}.hpp"

template <>
struct dodeca::poly::Sse2Unit<dodeca::curves::{curve.name}::Ring> : dodeca::qhasm::{unit} {{
    template <class Code>
    static constexpr std::array reductions{{{reductions}}};
}};
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("curves", type=Path)
    parser.add_argument("name")
    parser.add_argument("kernels", type=Path, help="the .q file to write")
    parser.add_argument("binding", type=Path, help="the header to write")
    args = parser.parse_args()
    curve = load(args.name, args.curves)
    ring = ring_of(curve)
    if ring is None:
        parser.error(f"twelve doubles cannot hold an element of {curve.name}")
    args.kernels.write_text(Kernels(curve, ring).source(), encoding="utf-8")
    args.binding.write_text(binding(curve, ring, args.kernels.stem), encoding="utf-8")


if __name__ == "__main__":
    main()
