"""Estimates the cycles of the AArch64 Fp2 kernels with llvm-mca, from their machine code."""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

CORES = ("cortex-a72", "neoverse-n1", "neoverse-v1", "neoverse-v2")
KERNELS = {
    "product": "Fp2 product",
    "large_product": "Fp2 product, large factors",
    "square": "Fp2 square",
    "product_by_fp": "Fp2 by Fp",
    "reduction": "reduction of one product",
}
"""The functions of kernels.cpp."""

KERNEL_NAME = re.compile(
    r"dodeca::kernels::(\w+)_(float|mont)_(\w+)::\(anonymous namespace\)::(\w+)\("
)

MULTIPLY_ADDS = {
    "product": 2 * 12**2,
    "large_product": 2 * 12**2,
    "square": 12**2,
    "product_by_fp": 12**2,
}
"""The two-lane multiply-adds of each product, by the schoolbook method. They set its floor."""

BY_LANE = re.compile(r"f(mul|mla)\s.*\.d\[[01]\]")

TARGET = 1.3
"""The most that the Fp2 product may take, over its floor."""

ITERATIONS = 30

PREFACE = """\
Estimates from llvm-mca's pipeline models, in cycles. They are not measurements.
Each is for independent calls in a row, with all data in the first-level cache.
A floor is the time of the schoolbook method's multiply-adds alone. The Fp2 product of float-neon
executes fewer, by Karatsuba's method, and pays for that in additions. Factors too large for that
method have a kernel of their own, which the target leaves out."""

Code = tuple[str, ...]


def output_of(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


class Program:
    def __init__(self, path: Path) -> None:
        listing = output_of("llvm-objdump-19", "-d", "-C", "--no-show-raw-insn", str(path))
        self.functions = {
            name: int(address, 16)
            for address, name in re.findall(r"^([0-9a-f]+) <(.*)>:$", listing, re.M)
        }
        self.instructions = {
            int(address, 16): text
            for address, text in re.findall(
                r"^ *([0-9a-f]+): *\t(.*?)(?: +(?://|<).*)?$", listing, re.M
            )
        }

    def trace(self, address: int) -> Iterator[str]:
        """What a call executes, without its jumps."""
        while (text := self.instructions[address]) != "ret":
            mnemonic, *operands = text.split()
            if mnemonic == "b":
                address = int(operands[0], 16)
                continue
            if mnemonic == "bl":
                yield from self.trace(int(operands[0], 16))
            elif re.fullmatch(r"b\.\w+|[ct]bn?z|bl?r", mnemonic):
                sys.exit(f"The model needs straight-line code, but {address:#x} has: {text}")
            else:
                yield f"adrp {operands[0]} #0" if mnemonic == "adrp" else text
            address += 4

    def entries(self) -> dict[tuple[str, str], dict[str, Code]]:
        """The code of each kernel, for each curve and backend."""
        found: dict[tuple[str, str], dict[str, Code]] = {}
        for name, address in self.functions.items():
            if match := KERNEL_NAME.match(name):
                curve, family, variant, kernel = match.groups()
                kernels = found.setdefault((curve, f"{family}-{variant}"), {})
                kernels[kernel] = tuple(self.trace(address))
        return found


@cache
def model(code: Code, core: str) -> str:
    options = [f"-mcpu={core}", f"-iterations={ITERATIONS}", "-all-views=false", "-summary-view"]
    return output_of("llvm-mca-19", "-mtriple=aarch64", *options, text="\n".join(code))


def figure(label: str, report: str) -> float:
    (number,) = re.findall(rf"^{label}: +([\d.]+)", report, re.M)
    return float(number)


def cycles(code: Code, core: str) -> float:
    return figure("Total Cycles", model(code, core)) / ITERATIONS


def floor(multiply_adds: int, core: str) -> float:
    code = ("fmla v0.2d, v1.2d, v2.d[0]",) * multiply_adds
    return figure("Block RThroughput", model(code, core))


def print_row(label: str, instructions: object, cells: list[str]) -> None:
    print(f"{label:<28}{instructions:>13}" + "".join(f"{cell:>13}" for cell in cells))


def report(entry: tuple[str, str], kernels: dict[str, Code]) -> list[float]:
    """Prints one table. Returns the Fp2 product's ratios to its floor, if it has one."""
    ratios: dict[str, list[float]] = {}
    print()
    print_row(" ".join(entry), "instructions", list(CORES))
    for name, label in KERNELS.items():
        if name == "large_product" and kernels[name] == kernels["product"]:
            continue
        times = [cycles(kernels[name], core) for core in CORES]
        print_row(f"  {label}", len(kernels[name]), [f"{time:.0f}" for time in times])
        if entry[1].startswith("float") and name in MULTIPLY_ADDS:
            floors = [floor(MULTIPLY_ADDS[name], core) for core in CORES]
            ratios[name] = [time / least for time, least in zip(times, floors, strict=True)]
            print_row("    floor", MULTIPLY_ADDS[name], [f"{least:.0f}" for least in floors])
            print_row("    ratio", "", [f"{ratio:.2f}" for ratio in ratios[name]])
            if name == "product":
                executed = sum(bool(BY_LANE.match(line)) for line in kernels[name])
                cells = [f"{floor(executed, core):.0f}" for core in CORES]
                print_row("    its own multiply-adds", executed, cells)
    return ratios.get("product", [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the target dodeca-kernels")
    entries = Program(parser.parse_args().program).entries()
    print(PREFACE)
    worst = max(ratio for entry in sorted(entries) for ratio in report(entry, entries[entry]))
    print(f"\nThe Fp2 product takes at most {worst:.2f} times its floor; the target is {TARGET}.")
    sys.exit(worst > TARGET)


if __name__ == "__main__":
    main()
