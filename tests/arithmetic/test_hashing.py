"""Hashing to the groups, against the definitions."""

import re
from functools import cache, partial

import pytest

import dodeca
from dodeca import eth
from support import ENTRIES, ROOT, sswu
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


def row_in_the_manual(name, method):
    page = (ROOT / "docs" / "formats.md").read_text("utf-8").replace("−", "-")
    [row] = re.findall(rf"^\| `{name}` \| `\w+_XMD:SHA-256_{method}_RO_` \|(.*)\|$", page, re.M)
    return [cell.strip() for cell in row.split("|")]


def test_the_manual_gives_the_suite_of_bls12_381():
    t = tower("bls12_381")
    assert row_in_the_manual("bls12_381", "SSWU") == ["128", "64", "11", "-2 - i", "h_eff"]
    zs = [sswu.a_b_and_z(t, field)[2] for field in ("Fp", "Fp2")]
    assert zs == [t.one * 11, t.one * -2 - t.i]


@pytest.mark.parametrize("name", [name for name in dodeca.curves() if not tower(name).is_bls12])
def test_the_manual_gives_the_suite(name):
    k, length, z1, z2, h = map(int, row_in_the_manual(name, "SVDW"))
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
    # Where u²·g(Z) is ±1, the denominator of the BN curves' map is zero.
    signs = () if t.is_bls12 else (1, -1)
    poles = [g1.sqrt(g1.g(g1.find_z()).inverse_in_fp2() * sign) for sign in signs]
    for u in [0, 1, 2, t.p - 1, *(pole.coefficients("Fp")[0] for pole in poles if pole)]:
        assert t.point(bytes(c.map_to_g1(u))) == g1.clear_cofactor(g1.map(t.one * u))
    for u in [(0, 0), (0, 1), (t.p - 1, 3**150)]:
        assert t.point(bytes(c.map_to_g2(u))) == g2.clear_cofactor(g2.map(t.element("Fp2", u)))
    for u, cause in [(t.p, "not below p"), (2**999, "not below p"), (-1, "negative")]:
        for call in (partial(c.map_to_g1, u), partial(c.map_to_g2, (1, u))):
            with pytest.raises(dodeca.InvalidInput, match=cause):
                call()


@cache
def exceptional_images(field):
    """On bls12_381: the inputs at which the simplified map or the isogeny divides by zero, those
    at which sgn0 looks at the other part, and the image of each."""
    t = tower("bls12_381")
    suite = Suite(t, field)
    pole = suite.sqrt(sswu.a_b_and_z(t, field)[2].inverse_in_fp2() * -1)
    inputs = [t.zero, *([pole, pole * -1] if pole else [])]
    for x in sswu.kernel_abscissas(t, field):
        inputs += sswu.inputs_for(t, field, x, suite.sqrt)
    if field == "Fp2":
        inputs += [t.i, t.i * 2, t.i * -1, t.one, t.one * 2 + t.i]
    return [(u.coefficients(field), suite.clear_cofactor(suite.map(u))) for u in inputs]


def test_which_exceptions_there_are():
    """In Fp2, −1/Z is no square, and the isogeny's kernel has no point but infinity."""
    t = tower("bls12_381")
    (_, zero), (_, pole), (_, opposite), *in_kernel = exceptional_images("Fp")
    assert zero in (pole, opposite) and zero is not None and t.add(pole, opposite) is None
    assert len(in_kernel) == 16 and all(image is None for _, image in in_kernel)
    assert all(image is not None for _, image in exceptional_images("Fp2"))


@pytest.mark.parametrize("backend", [b for name, b in ENTRIES if name == "bls12_381"])
def test_exceptional_inputs_on_bls12_381(backend):
    c, t = dodeca.Curve("bls12_381", backend), tower("bls12_381")
    for [u], image in exceptional_images("Fp"):
        point = c.map_to_g1(u)
        assert t.point(bytes(point)) == image and point.is_identity == (image is None)
    for u, image in exceptional_images("Fp2"):
        assert t.point(bytes(c.map_to_g2(u))) == image
