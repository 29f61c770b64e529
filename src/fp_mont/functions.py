"""The functions that an integer backend has in assembly, whatever its instruction set.

Each takes a pointer to its result, which overlaps no operand, then pointers to its operands. An
element of Fp2 is its real part, then its imaginary part.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Protocol, Self, TypeVar

from tools.constants.curve import Curve, load

ROOM_BITS = 24
"""As in fp_mont/words.hpp."""


class Located(Protocol):
    """Limbs in memory."""

    def at(self, limb: int) -> Self: ...


N = TypeVar("N", bound=Located)


class Text(Protocol):
    def text(self) -> list[str]: ...


Functions = Callable[[Curve], Iterable[tuple[str, str, Text]]]
"""All that an instruction set has for a curve, as `functions` gives them."""


class Routine(Text, Protocol[N]):
    """One function, and the steps that an instruction set supplies for it."""

    n: int
    wide: int
    out: N
    operands: list[N]

    def temporary(self, limbs: int) -> N: ...
    def make_room_to_multiply(self, x: N, limbs: int) -> N: ...
    def add(self, out: N, a: N, b: N, *, loosely: bool = False) -> None: ...
    def sub(self, out: N, a: N, b: N) -> None: ...
    def combine(self, out: N, first: tuple[int, N], *more: tuple[int, N]) -> None: ...
    def scale(self, out: N, x: N) -> None: ...
    def mul(self, out: N, a: N, b: N) -> None: ...
    def reduce(self, out: N, t: N) -> None: ...


def halves(x: N, limbs: int) -> tuple[N, N]:
    return x, x.at(limbs)


def fp2_mul(r: Routine[N], curve: Curve) -> None:
    """Karatsuba's method."""
    a0, a1 = halves(r.make_room_to_multiply(r.operands[0], 2 * r.n), r.n)
    b0, b1 = halves(r.operands[1], r.n)
    re, im = halves(r.out, r.wide)
    a_sum, b_sum, of_highs = r.temporary(r.n), r.temporary(r.n), r.temporary(r.wide)
    r.add(a_sum, a0, a1, loosely=True)
    r.add(b_sum, b0, b1, loosely=True)
    r.mul(re, a0, b0)
    r.mul(of_highs, a1, b1)
    r.mul(im, a_sum, b_sum)
    r.combine(im, (1, im), (-1, re), (-1, of_highs))
    r.combine(re, (1, re), (curve.i_squared, of_highs))


def fp2_sqr(r: Routine[N]) -> None:
    """(re + im)(re − im) + 2·re·im·i."""
    a0, a1 = halves(r.operands[0], r.n)
    total, difference, twice = (r.temporary(r.n) for _ in range(3))
    r.add(twice, a0, a0, loosely=True)
    r.add(total, a0, a1, loosely=True)
    r.sub(difference, a0, a1)
    r.mul(r.out.at(r.wide), twice, a1)
    r.mul(r.out, total, difference)


def fp2_turn(r: Routine[N], curve: Curve) -> None:
    """ξ times the last operand, plus the one before if there is one."""
    *addends, x = r.operands
    re, im = halves(x, r.wide)
    real, imaginary = curve.xi
    r.combine(r.out, (real, re), (imaginary * curve.i_squared, im), *((1, y) for y in addends))
    r.combine(r.out.at(r.wide), (real, im), (imaginary, re), *((1, y.at(r.wide)) for y in addends))


def functions(
    curve: Curve, new: Callable[[int, int], Routine[N]]
) -> Iterator[tuple[str, str, Routine[N]]]:
    """The name, the kinds of operands (p for a pointer, k for a factor) and the code of each.

    `new` makes an empty routine, from p and the number of pointers that it takes.
    """

    def function(
        name: str, kinds: str, body: Callable[[Routine[N]], None]
    ) -> tuple[str, str, Routine[N]]:
        routine = new(curve.p, 1 + kinds.count("p"))
        body(routine)
        return name, kinds, routine

    def signed_sum(*signs: int) -> Callable[..., None]:
        return lambda r, out, *xs: r.combine(out, *zip(signs, xs, strict=True))

    n = new(curve.p, 1).n
    wide = 2 * n + 1
    # Each of these treats the coefficients of Fp2 alike: the operands, the limbs of a coefficient
    # in the result and in an operand, and the step.
    linear: dict[str, tuple[str, int, int, Callable[..., None]]] = {
        "add": ("pp", n, n, lambda r, *xs: r.add(*xs)),
        "sub": ("pp", n, n, lambda r, *xs: r.sub(*xs)),
        "add_wide": ("pp", wide, wide, signed_sum(1, 1)),
        "sub_wide": ("pp", wide, wide, signed_sum(1, -1)),
        "sub_both": ("ppp", wide, wide, signed_sum(1, -1, -1)),
        "reduce": ("p", n, wide, lambda r, *xs: r.reduce(*xs)),
    }
    for name, (kinds, out_limbs, limbs, step) in linear.items():
        for prefix, parts in (("", 1), ("fp2_", 2)):
            r = new(curve.p, 1 + len(kinds))
            for part in range(parts):
                step(r, r.out.at(part * out_limbs), *(x.at(part * limbs) for x in r.operands))
            if prefix + name != "sub_both":
                yield prefix + name, kinds, r

    yield function("scale_wide", "pk", lambda r: r.scale(r.out, r.operands[0]))
    yield function(
        "mul",
        "pp",
        lambda r: r.mul(r.out, r.make_room_to_multiply(r.operands[0], n), r.operands[1]),
    )
    yield function("fp2_mul", "pp", lambda r: fp2_mul(r, curve))
    yield function("fp2_turn", "p", lambda r: fp2_turn(r, curve))
    yield function("fp2_add_turned", "pp", lambda r: fp2_turn(r, curve))
    if curve.i_squared == -1:
        yield function("fp2_sqr", "p", fp2_sqr)


def limbs_of(x: int, count: int) -> str:
    return ", ".join(f"{x >> 64 * k & 2**64 - 1:#x}" for k in range(count))


def binding(curve: Curve, unit: str, folder: str, offered: Functions) -> str:
    types = {"p": "const void*", "k": "std::uint64_t"}
    declarations, members = [], []
    for name, kinds, _ in offered(curve):
        parameters = ", ".join(["void*", *(types[kind] for kind in kinds)])
        declarations.append(f'extern "C" void dodeca_{unit}_{name}({parameters}) noexcept;')
        members.append(f"    static constexpr auto& {name} = dodeca_{unit}_{name};")
    lines = [
        f"// Generated by src/fp_mont/{folder}/generate.py.",
        "#pragma once",
        f'#include "curves/{curve.name}.hpp"',
        f'#include "fp_mont/{folder}/backend.hpp"',
        f"static_assert(dodeca::mont::room_bits == {ROOM_BITS});",
        *declarations,
        f"template <> struct dodeca::mont::{folder.title()}Code<dodeca::curves::{curve.name}> {{",
        *members,
        "};",
    ]
    return "\n".join(lines) + "\n"


def main(
    folder: str,
    offered: Functions,
    elf: Callable[[Curve, str], str],
    mach_o: Callable[[Curve, str], str] | None = None,
) -> None:
    """Writes the assembly of one curve, and the header that declares its functions."""
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("curves", type=Path)
    parser.add_argument("name")
    parser.add_argument("assembly", type=Path)
    parser.add_argument("binding", type=Path)
    parser.set_defaults(write=elf)
    if mach_o:
        parser.add_argument("--mach-o", dest="write", action="store_const", const=mach_o)
    args = parser.parse_args()
    curve = load(args.name, args.curves)
    args.assembly.write_text(args.write(curve, args.assembly.stem), encoding="utf-8")
    args.binding.write_text(binding(curve, args.assembly.stem, folder, offered), encoding="utf-8")
