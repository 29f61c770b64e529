"""The interpreter behind the proof of machine code does what a CPU does."""

import platform
import re

import pytest

from binary.harness import build_harness
from binary.running import BUILDS, INTERPRETER_TEST, TOOLS
from support import on_amd64, run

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
