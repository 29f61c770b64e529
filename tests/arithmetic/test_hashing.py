"""Hashing to the groups, against the definitions."""

import re
from functools import cache, partial

import pytest

import dodeca
from dodeca import eth
from support import ROOT
from support.reference import tower
from support.rfc9380 import HASHES, Suite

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


def test_keccak_on_both_sides_of_each_block():
    data = bytes(range(256)) * 5000
    for length in [*range(300), len(data)]:
        assert eth.keccak256(data[:length]) == HASHES["keccak256"][0](data[:length])


@pytest.mark.parametrize("name", dodeca.curves())
def test_hashing_by_keccak(name):
    c, t = dodeca.Curve(name), tower(name)
    cases = [(c.hash_to_g1, "Fp", b"t" * n) for n in (1, 255, 256, 1 << 21)]
    for function, field, tag in [*cases, (c.hash_to_g2, "Fp2", b"tag")]:
        point = function(b"message", tag, hash="keccak256")
        assert t.point(bytes(point)) == Suite(t, field).hash(b"message", tag, "keccak256")
    with pytest.raises(ValueError, match=r"no hash 'sha3'.*keccak256"):
        c.hash_to_g1(b"message", b"tag", hash="sha3")


@pytest.mark.parametrize("name", dodeca.curves())
def test_the_bare_maps(name):
    c, t = dodeca.Curve(name), tower(name)
    g1, g2 = Suite(t, "Fp"), Suite(t, "Fp2")
    # Where u²·g(Z) is ±1, the map's denominator is zero.
    poles = [g1.sqrt(g1.g(g1.find_z()).inverse_in_fp2() * sign) for sign in (1, -1)]
    for u in [0, 1, 2, t.p - 1, *(pole.coefficients("Fp")[0] for pole in poles if pole)]:
        assert t.point(bytes(c.map_to_g1(u))) == g1.clear_cofactor(g1.map(t.one * u))
    for u in [(0, 0), (0, 1), (t.p - 1, 3**150)]:
        assert t.point(bytes(c.map_to_g2(u))) == g2.clear_cofactor(g2.map(t.element("Fp2", u)))
    for u, cause in [(t.p, "not below p"), (2**999, "not below p"), (-1, "negative")]:
        for call in (partial(c.map_to_g1, u), partial(c.map_to_g2, (1, u))):
            with pytest.raises(dodeca.InvalidInput, match=cause):
                call()
