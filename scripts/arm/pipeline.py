"""The instructions that a function executes, from QEMU, and their cycles, from llvm-mca."""

import os
import re
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

CORES = ("cortex-a72", "neoverse-n1", "neoverse-v1", "neoverse-v2")

Code = tuple[str, ...]


def output_of(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def executed(program: Path) -> Iterator[int]:
    """The address of each instruction that a run executes."""
    # QEMU has renamed the setting that makes each instruction a block of its own.
    settings = os.environ | {"QEMU_SINGLESTEP": "1", "QEMU_ONE_INSN_PER_TB": "1"}
    command = ["qemu-aarch64", "-d", "exec,nochain", str(program)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=settings) as emulator:
        for line in emulator.stderr or ():
            yield int(line.split(b"/", 2)[1], 16)
    if emulator.returncode:
        raise subprocess.CalledProcessError(emulator.returncode, command)


class Program:
    def __init__(self, path: Path) -> None:
        self.path = path
        listing = output_of("llvm-objdump-19", "-d", "-C", "--no-show-raw-insn", str(path))
        self.names = {
            int(address, 16): name
            for address, name in re.findall(r"^([0-9a-f]+) <(.*)>:$", listing, re.M)
        }
        # The model follows no address, and its assembler refuses those that are far away.
        self.instructions = {
            int(address, 16): re.sub(r"0x[0-9a-f]+ <.*", "#0", text)
            for address, text in re.findall(r"^ *([0-9a-f]+): *\t(.*?)(?: +//.*)?$", listing, re.M)
        }

    def calls(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Code]]:
        """Each call of a function whose name matches, and what it executes."""
        starts = {at: match for at, name in self.names.items() if (match := pattern.match(name))}
        addresses = executed(self.path)
        for address in addresses:
            if address in starts:
                yield starts[address], tuple(self.until_return(address, addresses))

    def until_return(self, address: int, following: Iterator[int]) -> Iterator[str]:
        """Leaves out calls and returns: the model takes a call for a hundred cycles."""
        while (mnemonic := (text := self.instructions[address]).split()[0]) != "ret":
            if mnemonic in ("bl", "blr"):
                yield from self.until_return(next(following), following)
            elif mnemonic not in ("b", "br"):
                yield text
            previous, address = address, next(following)
            if address != previous + 4 and not re.fullmatch(r"b(\.\w+|r)?|[ct]bn?z", mnemonic):
                raise RuntimeError(f"QEMU's log skips the instruction after {previous:#x}")


def figure(label: str, code: Code, core: str, iterations: int) -> float:
    options = [f"-mcpu={core}", f"-iterations={iterations}", "-all-views=false", "-summary-view"]
    report = output_of("llvm-mca-19", "-mtriple=aarch64", *options, text="\n".join(code))
    (number,) = re.findall(rf"^{label}: +([\d.]+)", report, re.M)
    return float(number)


@cache
def cycles(code: Code, core: str) -> float:
    """Short code is repeated, so that filling the pipeline counts for little."""
    iterations = min(30, max(1, 12_000 // len(code)))
    return figure("Total Cycles", code, core, iterations) / iterations


@cache
def multiply_add_cycles(core: str) -> float:
    """For each of many independent multiply-adds on two lanes."""
    return figure("Block RThroughput", ("fmla v0.2d, v1.2d, v2.d[0]",) * 100, core, 1) / 100
