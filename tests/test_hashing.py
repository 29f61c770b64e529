"""Hashing to the groups, against the definitions."""

import re
from functools import cache

import pytest

import dodeca
from reference import tower
from rfc9380 import Suite
from support import ROOT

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


@pytest.mark.parametrize("name", dodeca.curves())
def test_the_manual_gives_the_suite(name):
    page = (ROOT / "docs" / "formats.md").read_text("utf-8").replace("−", "-")
    [row] = re.findall(rf"^\| `{name}` \| `\w+_XMD:SHA-256_SVDW_RO_` \|(.*)\|$", page, re.M)
    k, length, z1, z2, h = map(int, row.split("|"))
    t = tower(name)
    assert (k, length) == (128, (t.p.bit_length() + k + 7) // 8)
    assert [t.one * z1, t.one * z2] == [Suite(t, field).find_z() for field in ("Fp", "Fp2")]
    assert h * t.r == t.p - 6 * t.u**2
