"""Estimates the cycles of the AArch64 kernels with llvm-mca, from their machine code."""

import argparse
import json
import re
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import permutations
from math import inf
from os import cpu_count
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from scripts.arm.pipeline import CORES, Code, Program, cycles, multiply_add_cycles
from tools.constants.curve import load
from tools.constants.residues import bases_of

KERNELS = {
    "product": "Fp2 product",
    "large_product": "Fp2 product, large factors",
    "square": "Fp2 square",
    "product_by_fp": "Fp2 by Fp",
    "reduction": "reduction of one product",
    "fp12_product": "Fp12 product",
    "cyclotomic_square": "cyclotomic square",
    "fp12_square": "Fp12 square",
    "line_product": "line product",
    "doubling_step": "doubling step",
    "g1_step": "G1 doubling and addition",
    "g2_step": "G2 doubling and addition",
    "g1_lists": "G1, two sums of a list",
    "g2_lists": "G2, two sums of a list",
}
"""The functions of kernels.cpp."""

KERNEL_NAME = re.compile(r"dodeca::kernels::(\w+)::\(anonymous namespace\)::Kernels<.*?>::(\w+)\(")

MILLER_STEP = ("fp12_square", "doubling_step", "line_product")

OPERATIONS = {
    "pairing": ("Miller step", MILLER_STEP),
    "g1": ("G1", ("g1_step",)),
    "g2": ("G2", ("g2_step",)),
    "g1_lists": ("G1 lists", ("g1_lists",)),
    "g2_lists": ("G2 lists", ("g2_lists",)),
}
"""What cmake/entries.cmake gives a cost, and the kernels that stand for it here."""

DRAW = 1.05
"""Estimates closer than this may stand in either order."""

ON_DIGITS = {"product": 2, "large_product": 2, "square": 1, "product_by_fp": 1}
"""The schoolbook method's multiply-adds on two lanes, for each pair of digits."""

ON_RESIDUES = {
    "reduction": (0, 1),
    "fp12_product": (36 * 4, 6),
    "cyclotomic_square": (6 * 3 + 3 * 4 + 6 * 2, 6),
    "fp12_square": (6 * 3 + 15 * 4, 6),
    "line_product": (18 * 4, 6),
    "doubling_step": (5 * 3 + 4 * 4 + 2 * 2, 10),
}
"""Products in Fp, and reductions in Fp2. In Fp2 a square has 3 products, and a product 4."""

BY_LANE = re.compile(r"f(mul|mla)\s.*\.d\[[01]\]")

TARGET = 1.3
"""The most that the Fp2 product on digits may take, over its floor."""

PREFACE = """\
Estimates from llvm-mca's pipeline models, in cycles. They are not measurements.
Each is for independent calls in a row, with all data in the first-level cache.
A floor is the time of the schoolbook method's multiply-adds alone, and on residues of the
reductions' too. The Fp2 product on digits executes fewer, by Karatsuba's method, and pays for that
in additions. Factors too large for that method have a kernel of their own, which the target leaves
out. A Miller step is an Fp12 square, a doubling step and a line product."""


@dataclass
class Entry:
    curve: str
    backend: str
    representation: str
    costs: dict[str, int]
    kernels: dict[str, Code] = field(default_factory=dict)

    def times(self, *names: str) -> list[float]:
        return [sum(cycles(self.kernels[name], core) for name in names) for core in CORES]

    def cost(self, operation: str) -> float:
        """An operation that is not served is never chosen."""
        return self.costs.get(operation, inf)

    def multiply_adds(self) -> dict[str, int]:
        """For each kernel that has a floor."""
        if self.representation == "digits":
            return {name: count * 12**2 for name, count in ON_DIGITS.items()}
        if self.representation == "residues":
            # Two matrices, k and its row, and three remainders at two multiply-adds each.
            bases = bases_of(load(self.curve))
            n = bases.size
            reduction = (2 * n - bases.spare) * n + 2 * n + 3 * 2 * n
            return {name: a * n + b * reduction for name, (a, b) in ON_RESIDUES.items()}
        return {}


def costs_on(curve: str, declared: dict[str, Any]) -> dict[str, int]:
    is_long = load(curve).p.bit_length() > 256
    costs: dict[str, int] = declared["on_long_fields" if is_long else "serves"]
    return costs


def entries_in(build: Path) -> list[Entry]:
    declared = json.loads((build / "generated/backends.json").read_text("utf-8"))
    listed = (build / "generated/modelled_entries.hpp").read_text("utf-8")
    entries = {
        name: Entry(
            curve, backend, declared[backend]["representation"], costs_on(curve, declared[backend])
        )
        for name, curve, backend in re.findall(r'(\w+), "(\w+)", "([\w-]+)"', listed)
    }
    for match, code in Program(build / "dodeca-kernels").calls(KERNEL_NAME):
        if match[2] in KERNELS:
            entries[match[1]].kernels[match[2]] = code
    # Integers are here only as a yardstick.
    curves = {entry.curve for entry in entries.values() if entry.representation != "integers"}
    return [entry for entry in entries.values() if entry.curve in curves]


def print_row(label: str, first: object, cells: Iterable[float], places: int = 0) -> None:
    print(f"{label:<28}{first:>13}" + "".join(f"{cell:>13.{places}f}" for cell in cells))


def print_head(title: str, first: str) -> None:
    print(f"\n{title:<28}" + "".join(f"{cell:>13}" for cell in (first, *CORES)))


def floors(multiply_adds: int) -> list[float]:
    return [multiply_adds * multiply_add_cycles(core) for core in CORES]


def ratios(above: list[float], below: list[float]) -> list[float]:
    return [x / y for x, y in zip(above, below, strict=True)]


def report(entry: Entry) -> None:
    kernels, multiply_adds = entry.kernels, entry.multiply_adds()
    rows = {label: (name,) for name, label in KERNELS.items() if name in kernels}
    if kernels.get("large_product") == kernels.get("product"):
        rows.pop(KERNELS["large_product"], None)
    print_head(f"{entry.curve} {entry.backend}", "instructions")
    for label, names in (rows | {"Miller step": MILLER_STEP}).items():
        times = entry.times(*names)
        print_row(f"  {label}", sum(len(kernels[name]) for name in names), times)
        if all(name in multiply_adds for name in names):
            count = sum(multiply_adds[name] for name in names)
            print_row("    floor", count, floors(count))
            print_row("    ratio", "", ratios(times, floors(count)), 2)
        if names == ("product",):
            count = sum(bool(BY_LANE.match(line)) for line in kernels["product"])
            print_row("    its own multiply-adds", count, floors(count))


def compare(entries: list[Entry], title: str, *names: str) -> None:
    """The backends on doubles, over the one on integers."""
    base = {entry.curve: entry for entry in entries if entry.representation == "integers"}
    print_head(f"{title}, over integers", "mean")
    for entry in entries:
        if base.get(entry.curve, entry) is not entry and names[0] in entry.kernels:
            cells = ratios(entry.times(*names), base[entry.curve].times(*names))
            print_row(f"  {entry.curve} {entry.backend}", f"{geometric_mean(cells):.2f}", cells, 2)


def disagreements(operation: str, estimates: list[tuple[Entry, float]]) -> list[str]:
    """Each backend that the dispatcher could prefer to a faster one."""
    return [
        f"On {a.curve}, {a.backend} declares {operation} {a.cost(operation)} and {b.backend} "
        f"{b.cost(operation)}, but the first is estimated at {slow / fast:.2f} times the second."
        for (a, slow), (b, fast) in permutations(estimates, 2)
        if a.curve == b.curve and a.cost(operation) <= b.cost(operation) and slow > DRAW * fast
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build for AArch64, with dodeca-kernels")
    entries = entries_in(parser.parse_args().build)
    if not entries:
        sys.exit(
            "The estimate needs a NEON backend on doubles, and CURVES and BACKENDS leave none."
        )
    with ThreadPoolExecutor(cpu_count()) as pool:  # Fills the cache of `cycles`.
        list(pool.map(lambda entry: entry.times(*entry.kernels), entries))
    print(PREFACE)
    for entry in entries:
        report(entry)
    faults = []
    for operation, (title, names) in OPERATIONS.items():
        compare(entries, title, *names)
        serving = [entry for entry in entries if names[0] in entry.kernels]
        faults += disagreements(operation, [(e, geometric_mean(e.times(*names))) for e in serving])
    verdict = "disagree with" if faults else "have the order of"
    print(f"\nThe costs in cmake/entries.cmake, which choose the default, {verdict} these means.")
    if on_digits := [entry for entry in entries if entry.representation == "digits"]:
        least = floors(on_digits[0].multiply_adds()["product"])
        worst = max(max(ratios(entry.times("product"), least)) for entry in on_digits)
        print(f"\nThe Fp2 product on digits takes at most {worst:.2f} times its floor.")
        print(f"The target is {TARGET}.")
        if worst > TARGET:
            faults.append("The Fp2 product on digits misses its target.")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
