"""The two cross builds, and how to run their programs under qemu-user.

As a program, it writes the input of each build's dodeca-vectors-test.
"""

import json
import struct
import subprocess
from dataclasses import dataclass
from functools import cache

from scripts.arm.estimate import costs_on
from support import CHECKER, ROOT, listed_in, run, vector_lines
from support.probes import probes_in

MODEL = CHECKER / "libdodeca-model.so"


@dataclass(frozen=True)
class Board:
    name: str
    triple: str
    emulator: str
    cpu: str
    """An early core, which refuses the instructions of later ones."""

    def __str__(self):
        return self.name

    @property
    def build(self):
        return ROOT / f"build-{self.name}"

    def listed(self, path):
        return listed_in(self.build / "generated" / path)

    @property
    def entries(self):
        """The (curve, backend) pairs that were built."""
        return self.listed("entries.hpp")

    @property
    def probed(self):
        """Those that the probe server has."""
        return self.listed("probed/entries.hpp")

    def costs_on(self, curve):
        """What each backend serves, and at what cost on this architecture."""
        backends = json.loads((self.build / "generated/backends.json").read_text())
        return {name: costs_on(curve, backend) for name, backend in backends.items()}

    def entries_on(self, curve):
        return {entry for entry in self.entries if entry[0] == curve}

    @property
    def curves(self):
        return list(dict.fromkeys(curve for curve, _ in self.entries))

    def command(self, program, cpu=None):
        return [self.emulator, "-cpu", cpu or self.cpu, self.build / program]

    def run(self, program, *arguments, cpu=None, **options):
        return run(*self.command(program, cpu), *arguments, **options)

    def binutil(self, tool, *arguments):
        return run(f"{self.triple}-{tool}", *arguments).stdout


AARCH64 = Board("aarch64", "aarch64-linux-gnu", "qemu-aarch64", "cortex-a53")
ARMV7 = Board("armv7", "arm-linux-gnueabihf", "qemu-arm", "cortex-a9")
BOARDS = [AARCH64, ARMV7]


class ProbeServer:
    """Stands where probes.py expects a shared library (see probe_server.cpp)."""

    def __init__(self, board):
        command = board.command("tests/dodeca-probe-server")
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, entry, *numbers):
        self.process.stdin.write(b" ".join([entry, *(b"%x" % x for x in numbers)]) + b"\n")
        self.process.stdin.flush()
        answer = self.process.stdout.readline()
        assert answer, "the probe server has stopped"
        return answer.removesuffix(b"\n")

    def dodeca_probe_describe(self, entry, index):
        return self.ask(entry, index.value)

    def dodeca_probe_run(self, entry, index, data, out):
        words = (word for (word,) in struct.iter_unpack("Q", data))
        answer = self.ask(entry, index.value, len(out) // 8, *words)
        out.raw = struct.pack(f"{len(out) // 8}Q", *(int(word, 16) for word in answer.split()))


server = cache(ProbeServer)


@cache
def emulated_probes(board, curve, backend):
    return probes_in(server(board), curve, backend)


if __name__ == "__main__":
    for board in BOARDS:
        (board.build / "tests/vectors.txt").write_text("".join(map(vector_lines, board.curves)))
