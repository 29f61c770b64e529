"""Runs tests/c/stack_test.c, and judges what it prints."""

from collections import namedtuple

from support import declared, run

Use = namedtuple("Use", "curve backend operation bytes secret_bytes")

KIB = 1024
CALLERS_OWN = 12 * KIB
"""Enough for a Python thread to reach a call."""


def uses_in(build):
    lines = map(str.split, run(build / "tests" / "dodeca-stack-test").stdout.splitlines())
    return [Use(*words[:3], *map(int, words[3:])) for words in lines]


def check_no_secret_is_left(uses):
    """Variable-time functions are for public data."""
    leaks = [use for use in uses if use.secret_bytes and "vartime" not in use.operation]
    assert leaks and leaks == [use for use in uses if use.operation == "planted"]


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
