"""Hashing to the groups, against the definitions."""

from functools import cache

import pytest

import dodeca
from reference import tower
from rfc9380 import Suite

INPUTS = [(b"", b"t"), (b"abc" * 50, b"t" * 255), (bytes(119), b"t" * 256)]


@cache
def expected(name, field):
    return [Suite(tower(name), field).hash(*arguments) for arguments in INPUTS]


@pytest.mark.parametrize(("group", "field"), [("g1", "Fp"), ("g2", "Fp2")])
@pytest.mark.parametrize("name", dodeca.curves())
def test_against_the_definitions(name, group, field):
    for backend in dodeca.backends(name):
        curve = dodeca.Curve(name, backend)
        points = [getattr(curve, f"hash_to_{group}")(*arguments) for arguments in INPUTS]
        assert [tower(name).point(bytes(point)) for point in points] == expected(name, field)
        assert [getattr(curve, f"decode_{group}")(bytes(point)) for point in points] == points


def test_every_length_of_message():
    """Each way that SHA-256's padding can fall."""
    c, suite = dodeca.Curve("alt_bn128"), Suite(tower("alt_bn128"), "Fp")
    for message in (bytes(range(length)) for length in range(65)):
        assert suite.t.point(bytes(c.hash_to_g1(message, b"tag"))) == suite.hash(message, b"tag")


def test_bad_arguments(curve):
    for function in (curve.hash_to_g1, curve.hash_to_g2):
        with pytest.raises(ValueError, match="tag is empty"):
            function(b"message", b"")
        with pytest.raises(TypeError):
            function("text", b"tag")
