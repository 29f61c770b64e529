"""No branch, address or division of the library of `make build` depends on a secret, and none
stays on the stack."""

import pytest

from safety.memcheck import can_run, check_no_leak, check_no_secret_division, check_planted_leaks
from safety.stack import check_no_secret_is_left, check_the_promised_size, uses_in
from support import BUILD, ENTRIES
from support.sample import SAMPLE

RUNNABLE = [entry for entry in SAMPLE if can_run(entry)]
ONE_OF_EACH_BACKEND = [entry for entry in RUNNABLE if entry[0] == RUNNABLE[0][0]]


@pytest.mark.parametrize("entry", RUNNABLE, ids="-".join)
def test_no_leak(entry):
    check_no_leak(BUILD, entry)


@pytest.mark.parametrize("entry", ONE_OF_EACH_BACKEND, ids="-".join)
def test_planted_leaks_are_caught(entry):
    check_planted_leaks(BUILD, entry)


def test_no_secret_division():
    check_no_secret_division(BUILD)


def test_the_stack():
    uses = uses_in(BUILD)
    assert {use[:2] for use in uses} >= set(ENTRIES)
    check_no_secret_is_left(uses)
    check_the_promised_size(uses)
