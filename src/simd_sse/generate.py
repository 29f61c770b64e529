"""Writes the SSE2 kernels of one curve, in qhasm.

They are the digit-sliced kernels of Naehrig, Niederhagen and Schwabe, §5.2, in the dialect of their
software (see docs/qhasm.md): a register holds one digit of an element of Fp2, real part first. A
function's arguments are out, a and b, all aligned to 16 bytes. out overlaps neither operand.

Our subset has no loops. So a product is not one long function: kernels.hpp makes it from three
calls of a product of halves, which then stays in the CPU's cache of decoded instructions.
"""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path

from tools.constants.curve import Curve, load
from tools.constants.ring import DIGITS, WIDE_DIGITS, Ring, ring_of

Lines = Iterator[str]
LENGTHS = {"": DIGITS, "_wide": WIDE_DIGITS}
HALF = DIGITS // 2
HALF_PRODUCT = 2 * HALF - 1


def digit(operand: str, k: int) -> str:
    return f"*(int128 *)({operand} + {16 * k})"


def load_digit(register: str, operand: str, k: int) -> str:
    return f"{register} = {digit(operand, k)}"


def store_digit(k: int, register: str) -> str:
    return f"{digit('out', k)} = {register}"


def swap(register: str) -> str:
    return f"{register} = shuffle float64 of {register} and {register} by 0x1"


def spread(register: str, half: str) -> str:
    """Copies the low or the high lane into both."""
    return f"{register} = unpack {half} double of {register} and {register}"


class Kernels:
    def __init__(self, curve: Curve, ring: Ring) -> None:
        self.curve = curve
        self.ring = ring
        self.constants: dict[str, str] = {}

    def constant(self, low: float, high: float | None = None, name: str = "") -> str:
        lanes = (low, low if high is None else high)
        spelt = "_".join(str(lane).replace("-", "minus") for lane in dict.fromkeys(lanes))
        return self.constants.setdefault(", ".join(map(repr, lanes)), name or "times_" + spelt)

    def add_multiple(self, target: str, factor: int, source: str) -> Lines:
        """`source` is a register, or a stack slot if its name says so."""
        if factor == 0:
            return
        if abs(factor) != 1 or source.startswith("slot"):
            yield f"term = {source}"
            source = "term"
        if abs(factor) != 1:
            yield f"float6464 term *= {self.constant(abs(factor))}"
        yield f"float6464 {target} {'+' if factor > 0 else '-'}= {source}"

    # Linear operations.

    def combine(self, sign: str, length: int, second_length: int) -> Lines:
        for k in range(length):
            yield load_digit("sum", "a", k)
            if k < second_length:
                yield f"float6464 sum {sign}= {digit('b', k)}"
            yield store_digit(k, "sum")

    def scale(self, length: int) -> Lines:
        yield load_digit("other", "b", 0)
        for k in range(length):
            yield load_digit("sum", "a", k)
            yield "float6464 sum *= other"
            yield store_digit(k, "sum")

    def turn(self, length: int) -> Lines:
        real, imaginary = self.curve.xi
        yield f"h0 = {self.constant(real)}"
        yield f"h1 = {self.constant(imaginary * self.curve.i_squared, imaginary)}"
        for k in range(length):
            yield load_digit("sum", "a", k)
            yield from ("term = sum", swap("term"), "float6464 sum *= h0", "float6464 term *= h1")
            yield "float6464 sum += term"
            yield store_digit(k, "sum")

    # Products of halves, row by row. Digit k builds up in the register hk.

    def add_row(self, i: int, columns: list[int], begun: set[int]) -> Lines:
        """Adds `other` times some digits j of b to the digits i + j."""
        for j in columns:
            total = f"h{i + j}"
            if i + j not in begun:
                begun.add(i + j)
                yield from (load_digit(total, "b", j), f"float6464 {total} *= other")
            else:
                yield from (load_digit("term", "b", j), "float6464 term *= other")
                yield f"float6464 {total} += term"

    def rows(self, lanes: list[str], begun: set[int]) -> Lines:
        """Adds a·b. `lanes` changes each digit of a, in `other`, first."""
        for i in range(HALF):
            plain = [j for j in range(HALF) if self.ring.product_factor(i, j) == 1]
            sixfold = [j for j in range(HALF) if j not in plain]
            yield from (load_digit("other", "a", i), *lanes)
            yield from self.add_row(i, plain, begun)
            if sixfold:
                yield f"float6464 other *= {self.constant(6)}"
                yield from self.add_row(i, sixfold, begun)

    def lanewise_halves(self) -> Lines:
        yield from self.rows([], set())
        yield from (store_digit(k, f"h{k}") for k in range(HALF_PRODUCT))

    def mul_halves(self) -> Lines:
        """i·(im(a)·b) is (im(a), i²·im(a))·b with its lanes swapped. Then re(a)·b joins it."""
        if self.curve.i_squared == -1:
            yield f"sum = {self.constant(0.0, -0.0, name='sign_of_high')}"
            by_i_squared = "other ^= sum"
        else:
            yield f"sum = {self.constant(1, self.curve.i_squared)}"
            by_i_squared = "float6464 other *= sum"
        begun: set[int] = set()
        yield from self.rows([spread("other", "high"), by_i_squared], begun)
        yield from (swap(f"h{k}") for k in range(HALF_PRODUCT))
        yield from self.rows([spread("other", "low")], begun)
        yield from (store_digit(k, f"h{k}") for k in range(HALF_PRODUCT))

    # The sums around them: see fp_poly/product.hpp.

    def gaps(self) -> Lines:
        for k in range(HALF):
            for place, operand, first, second in (
                (k, "a", k, k + HALF),
                (k + HALF, "b", k + HALF, k),
            ):
                yield load_digit("sum", operand, first)
                yield f"float6464 sum -= {digit(operand, second)}"
                yield store_digit(place, "sum")

    def join_karatsuba(self) -> Lines:
        for k in range(HALF - 1):
            yield load_digit("sum", "out", k + 6)
            yield from (f"float6464 sum += {digit('out', k + 12)}", "term = sum")
            for register, place, outer in (("sum", k + 6, k), ("term", k + 12, k + 18)):
                yield f"float6464 {register} += {digit('out', outer)}"
                yield f"float6464 {register} += {digit('a', place - 6)}"
                yield store_digit(place, register)
        yield load_digit("sum", "out", 5)
        yield from (f"float6464 sum += {digit('out', 17)}", f"float6464 sum += {digit('a', 5)}")
        yield store_digit(11, "sum")

    def join_schoolbook(self) -> Lines:
        for k in range(HALF_PRODUCT):
            yield from (load_digit("sum", "a", k), f"float6464 sum += {digit('b', k)}")
            if k + 6 != 11:
                yield f"float6464 sum += {digit('out', k + 6)}"
            yield store_digit(k + 6, "sum")

    def square_factors(self) -> Lines:
        i_squared = self.curve.i_squared
        for k in range(DIGITS):
            yield from (load_digit("sum", "a", k), "other = sum", swap("other"))
            yield from ("term = sum", spread("term", "low"), "float6464 term += other")
            yield store_digit(k, "term")
            if i_squared != -1:
                yield f"float6464 other[0] *= {self.constant(-i_squared)}"
            yield from ("float6464 sum[0] -= other[0]", store_digit(k + DIGITS, "sum"))

    def take_excess(self) -> Lines:
        factor = self.constant(-(1 + self.curve.i_squared) // 2)
        for k in range(WIDE_DIGITS):
            yield from (load_digit("sum", "out", k), "term = sum", swap("term"))
            yield from (f"float6464 term[0] *= {factor}", "float6464 sum[0] += term[0]")
            yield store_digit(k, "sum")

    # Reductions. Digit k is in the register hk, and the rounding constant in `sum`.

    def load_rounder(self) -> str:
        return f"sum = {self.constant(1.5 * 2**52, name='rounder')}"

    def carry(self, schedule: Iterable[int]) -> Lines:
        for k in schedule:
            radix = self.ring.radix(k)
            yield f"other = h{k}"
            yield f"float6464 other *= {self.constant(1 / radix, name=f'over_{radix}')}"
            yield from ("float6464 other += sum", "float6464 other -= sum")
            own_share = 0
            if k + 1 == DIGITS:
                *shares, own_share = self.ring.fold_table[DIGITS]
                for low, factor in enumerate(shares):
                    yield from self.add_multiple(f"h{low}", factor, "other")
            else:
                yield (
                    f"h{k + 1} = other" if k + 1 == WIDE_DIGITS else f"float6464 h{k + 1} += other"
                )
            # The proof of machine code knows a remainder only if the digit has not changed since.
            if own_share:
                yield from self.add_multiple(f"h{k}", -radix, "other")
                yield from self.add_multiple(f"h{k}", own_share, "other")
            else:
                yield f"float6464 other *= {self.constant(radix)}"
                yield f"float6464 h{k} -= other"

    def shorten(self) -> Lines:
        yield self.load_rounder()
        yield from (load_digit(f"h{k}", "a", k) for k in range(DIGITS))
        yield from self.carry(self.ring.short_carries)
        yield from (store_digit(k, f"h{k}") for k in range(DIGITS))

    def fold_dense(self) -> Lines:
        table = self.ring.fold_table
        yield from (f"slot{k} = h{k}" for k in table)
        yield from (load_digit(f"h{low}", "a", low) for low in range(DIGITS))
        for k, row in table.items():
            for low, factor in enumerate(row):
                yield from self.add_multiple(f"h{low}", factor, f"slot{k}")

    def fold_sparse(self) -> Lines:
        """A digit folds only into its own class modulo 3. Class by class, all fits in registers."""
        for high in sorted(self.ring.fold_table, key=lambda k: ((k - 1) % 3, -k)):
            row = {low: factor for low, factor in enumerate(self.ring.fold_table[high]) if factor}
            if high + 3 >= WIDE_DIGITS:  # The first of its class.
                for low, factor in row.items():
                    yield from (f"h{low} = h{high}", f"float6464 h{low} *= {self.constant(factor)}")
                    yield f"float6464 h{low} += {digit('a', low)}"
                continue
            for size in sorted({abs(factor) for factor in row.values()}):
                multiple = f"h{high}" if size == 1 else "term"
                if size != 1:
                    yield from (f"term = h{high}", f"float6464 term *= {self.constant(size)}")
                for low, factor in row.items():
                    if abs(factor) == size:
                        yield from self.add_multiple(f"h{low}", factor // size, multiple)

    def reduce(self, carries: tuple[int, ...]) -> Lines:
        yield from (load_digit(f"h{k}", "a", k) for k in range(DIGITS, WIDE_DIGITS))
        if carries:
            yield self.load_rounder()
        yield from self.carry(sorted(carries, reverse=True))
        yield from self.fold_dense() if self.ring.is_dense else self.fold_sparse()
        yield self.load_rounder()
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
        yield "mul_halves", "re(a)·b + im(a)·(i·b), for halves", self.mul_halves()
        yield "lanewise_halves", "a·b lane by lane, for halves", self.lanewise_halves()
        yield "gaps", "a₀ − a₁, then b₁ − b₀", self.gaps()
        formula = "out = a₀b₀ + a₁b₁·y² becomes the whole product, from "
        yield "join_karatsuba", formula + "the product of the gaps", self.join_karatsuba()
        if self.ring.karatsuba_budget < self.ring.plans[-1].units:
            yield "join_schoolbook", formula + "a₀b₁ and a₁b₀", self.join_schoolbook()
        formula = "(re + im, 2·re), then (re + i²·im, im)"
        yield "square_factors", formula, self.square_factors()
        if self.curve.i_squared != -1:
            yield "take_excess", "re(out) loses (1 + i²)·im(out)/2", self.take_excess()
        yield "shorten", "a at magnitude 1", self.shorten()
        for number, plan in enumerate(self.ring.plans):
            formula = f"wide a, of up to {plan.units} units, at magnitude 1"
            yield f"reduce_{number}", formula, self.reduce(plan.carries)

    def source(self) -> str:
        code = []
        for name, formula, body in self.functions():
            code += ["", f"# {formula}", f"enter {name}", *body, "leave"]
        lines = [f"# Generated by src/simd_sse/generate.py for {self.curve.name}."]
        lines += [f"{word} {name}" for word in ("int64", "input") for name in ("out", "a", "b")]
        lines += [f"int6464 {name}" for name in ("sum", "term", "other")]
        lines += [f"int6464 h{k}" for k in range(WIDE_DIGITS + 1)]
        lines += [f"stack128 slot{k}" for k in range(DIGITS, WIDE_DIGITS + 1)]
        lines += [f"#: const128 {name} = {lanes}" for lanes, name in self.constants.items()]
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
    static constexpr auto reductions = std::array{{{reductions}}};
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
