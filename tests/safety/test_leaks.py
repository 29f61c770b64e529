"""No branch, address or division of the library of `make build` depends on a secret, and none
stays on the stack."""

import re

import pytest

from safety.memcheck import can_run, check_no_leak, check_no_secret_division, check_planted_leaks
from safety.stack import check_all, uses_in
from support import BUILD, ENTRIES, run
from support.sample import FULL, SAMPLE

RUNNABLE = [entry for entry in SAMPLE if can_run(entry)]
ONE_OF_EACH_BACKEND = [entry for entry in RUNNABLE if entry[0] == "alt_bn128"] or RUNNABLE
# Its loop, subgroup tests, map and format are its own. These two backends run all of that code.
OF_BLS12_381 = [("bls12_381", backend) for backend in ("rns-avx2", "mont-adx")]
USUAL = sorted({*ONE_OF_EACH_BACKEND, *(entry for entry in ENTRIES if entry in OF_BLS12_381)})


@pytest.mark.parametrize("entry", RUNNABLE if FULL else USUAL, ids="-".join)
def test_no_leak(entry):
    check_no_leak(BUILD, entry)


@pytest.mark.parametrize("entry", ONE_OF_EACH_BACKEND[: None if FULL else 1], ids="-".join)
def test_planted_leaks_are_caught(entry):
    check_planted_leaks(BUILD, entry)


def test_no_secret_division():
    check_no_secret_division(BUILD)


def test_the_stack_and_the_registers():
    uses = uses_in(BUILD)
    assert {use[:2] for use in uses} >= set(ENTRIES)
    check_all(uses)


def test_the_only_global_variable_is_the_features_of_the_cpu():
    table = run("objdump", "--syms", "--demangle", BUILD / "libdodeca.a").stdout
    variables = re.findall(r" O \.t?(?:bss|data)(?!\.rel\.ro)\S*\s+\w+ (.*)", table)
    assert [name.split("(")[0] for name in variables] == ["dodeca::api::cpu_has"]
