"""The library as Clang builds it."""

from functools import partial

import pytest

from safety.builds import CLANG, Build, chosen_entries, entries_in, on_all_cores
from safety.memcheck import can_run, check_no_leak, check_no_secret_division, check_planted_leaks
from safety.stack import check_all, uses_in
from support import check_nothing_is_shared


@pytest.fixture(scope="module")
def build():
    build = Build("plain", CLANG, chosen_entries())
    build.make(
        "dodeca-api-test",
        "dodeca-vectors-test",
        "dodeca-curve-init",
        "dodeca-leak-test",
        "dodeca-stack-test",
    )
    return build


def test_vectors(build):
    build.check_vectors()


def test_the_promises_of_the_header(build):
    assert entries_in(build.run("dodeca-api-test")) == set(build.entries)


def test_no_leak(build):
    on_all_cores(partial(check_no_leak, build.directory), filter(can_run, build.entries))


def test_planted_leaks_are_caught(build):
    check_planted_leaks(build.directory, next(filter(can_run, build.entries)))


def test_the_stack_and_the_registers(build):
    check_all(uses_in(build.directory))


def test_no_secret_division(build):
    check_no_secret_division(build.directory)


def test_code_for_newer_cpus_is_not_shared(build):
    for entry in build.entries:
        check_nothing_is_shared(build.directory, entry)
