"""Runs tests/c/stack_test.c, and judges what it prints."""

from collections import namedtuple

from support import declared, run

Use = namedtuple(
    "Use", "curve backend operation bytes on_stack in_registers upper_halves room_to_spare"
)

KIB = 1024
CALLERS_OWN = 12 * KIB
"""Enough for a Python thread to reach a call."""


def uses_from(output):
    return [Use(*words[:3], *map(int, words[3:])) for words in map(str.split, output.splitlines())]


def uses_in(build, *arguments):
    return uses_from(run(build / "tests" / "dodeca-stack-test", *arguments).stdout)


def check_no_secret_is_left(uses):
    """Variable-time functions are for public data."""
    planted = [use for use in uses if use.operation == "planted"]
    on_secrets = [use for use in uses if "vartime" not in use.operation]
    assert planted and len(planted) < len(on_secrets)
    assert [use for use in on_secrets if use.on_stack] == planted
    assert [use for use in on_secrets if use.in_registers] == planted


def check_the_upper_halves_are_free(uses):
    assert [use for use in uses if use.upper_halves] == []


def check_the_wipe_covers_a_signal(uses):
    """Even one that comes in the deepest frame, and whose handler saves registers."""
    assert [use for use in uses if use.room_to_spare < 512] == []
    assert min(use.room_to_spare for use in uses) < 16 * KIB, "no wipe was measured"


def check_the_promised_size(uses):
    """A default has twelve digits only in a narrowed build."""
    named = {use.backend for use in uses} - {"default"}
    larger = {backend for backend in named if declared(backend)["representation"] == "digits"}
    if not any(declared(backend)["representation"] == "residues" for backend in named):
        larger.add("default")
    promised = {
        backend: (256 if backend in larger else 128) * KIB for backend in {*named, "default"}
    }
    assert [use for use in uses if use.bytes + CALLERS_OWN > promised[use.backend]] == []


def check_all(uses):
    check_no_secret_is_left(uses)
    check_the_upper_halves_are_free(uses)
    check_the_wipe_covers_a_signal(uses)
    check_the_promised_size(uses)
