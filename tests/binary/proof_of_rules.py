"""The interpreter behind the proof of machine code does what a CPU does."""

import platform
import re

import pytest

from binary.harness import build_harness
from binary.running import BUILDS, INTERPRETER_TEST, TOOLS
from support import declared, on_amd64, run, vectors

pytestmark = on_amd64

WITHOUT_A_CASE = {
    "x86_64": " cpuid, xgetbv,",
    "aarch64": " mrs dit, mrs fpsr, msr dit, msr fpsr,",
}
"""These describe the CPU, or set what no result depends on."""


@pytest.mark.parametrize("architecture", BUILDS)
def test_each_rule_against_a_cpu(tmp_path, architecture):
    harness = build_harness(architecture, f"{TOOLS[architecture]}gcc", tmp_path)
    emulator = [] if architecture == platform.machine() else [f"qemu-{architecture}"]
    output = run(INTERPRETER_TEST, "instructions", *emulator, harness).stdout
    agree, lacking = map(int, re.findall(r"\d+", output.splitlines()[0]))
    assert agree > lacking
    assert output.splitlines()[1] == f"rules without a case:{WITHOUT_A_CASE[architecture]}"


def test_the_rules_for_doubles_against_exact_integers():
    accepted, refused = map(int, re.findall(r"\d+", run(INTERPRETER_TEST, "programs").stdout))
    assert accepted > refused > 1000


@pytest.mark.parametrize(
    "entry",
    [
        *(f"x86_64/rns-{unit}" for unit in ("avx512", "avx2", "portable")),
        *(f"x86_64/float-{unit}" for unit in ("avx512", "avx2", "sse2", "portable")),
        *(f"x86_64/mont-{unit}" for unit in ("adx", "portable")),
        *(f"aarch64/{kind}-portable" for kind in ("rns", "float", "mont")),
        *(f"aarch64/{backend}" for backend in ("rns-neon", "float-neon", "mont-arm64")),
    ],
)
def test_known_answers(entry):
    architecture, backend = entry.split("/")
    case = vectors("alt_bn128")["pairings"][-1]
    count = 8 if "batch" in declared(backend)["serves"] else 1
    library = BUILDS[architecture] / "libdodeca.a"
    arguments = [library, "alt_bn128", backend, case["g1"], case["g2"], count]
    assert run(INTERPRETER_TEST, "pair", *arguments).stdout.split() == [case["gt"]] * 2
