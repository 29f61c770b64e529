"""Other libraries' bytes for points, and coordinates as integers."""

import json

import pytest

import dodeca
from support import ROOT, vectors
from support.encodings import FORMATS, by_the_manual, formats_of, place_of_flags
from support.reference import tower

WITH_ROOM = [name for name in dodeca.curves() if name != "bn256"]


def groups(c):
    return [(c.g1, c.decode_g1), (c.g2, c.decode_g2)]


@pytest.mark.parametrize(
    ("name", "file"), [("alt_bn128", "points.json"), ("bls12_381", "points_bls12_381.json")]
)
def test_what_the_libraries_wrote(name, file):
    c = dodeca.Curve(name)
    for case in json.loads((ROOT / "tests/vectors" / file).read_text()):
        k = case.pop("k")
        for form, encodings in case.items():
            format = form.removesuffix("_uncompressed")
            for (generator, decode), text in zip(groups(c), encodings.values(), strict=True):
                assert (generator * k).to_bytes(form in FORMATS, format).hex() == text
                assert decode(bytes.fromhex(text), format=format) == generator * k


@pytest.mark.parametrize("compressed", [True, False])
@pytest.mark.parametrize(
    ("name", "format"), [(name, format) for name in WITH_ROOM for format in formats_of(tower(name))]
)
def test_only_what_is_written_is_read(name, format, compressed):
    c, t = dodeca.Curve(name), tower(name)
    place = place_of_flags(t, format)
    for generator, decode in groups(c):
        for point in (generator * k for k in (0, 1, -1, 2, 3, 2**200)):
            data = point.to_bytes(compressed, format)
            assert data == by_the_manual(t, bytes(point), format, compressed)
            valid = {q.to_bytes(compressed, format): q for q in (point, -point)}
            for flags in range(0, 0x100, 0x20 if "zcash" in formats_of(t) else 0x40):
                changed = bytearray(data)
                changed[place] ^= flags
                if bytes(changed) in valid:
                    assert decode(changed, format) == valid[bytes(changed)]
                else:
                    with pytest.raises(dodeca.InvalidInput):
                        decode(changed, format)
        with pytest.raises(dodeca.InvalidInput, match=f"{len(data) + 1} bytes, not"):
            decode(data + b"\0", format)


@pytest.mark.parametrize("name", WITH_ROOM)
def test_what_we_refuse_is_refused_in_every_format(name):
    c, t = dodeca.Curve(name), tower(name)
    cases = [case for case in vectors(name)["invalid"] if case["group"] != "gt"]
    tried = 0
    for case in cases:
        data, decode = bytes.fromhex(case["bytes"]), getattr(c, f"decode_{case['group']}")
        if len(data) != len(bytes(getattr(c, case["group"]))) or max(t.numbers(data)) > t.p:
            continue
        with pytest.raises(dodeca.InvalidInput) as ours:
            decode(data)
        cause = next(s for s in ("below p", "on the curve", "subgroup") if s in str(ours.value))
        for format in formats_of(t):
            for compressed in (False, True) if cause == "subgroup" else (False,):
                theirs = by_the_manual(t, data, format, compressed)
                if not any(theirs):  # mcl cannot write (0, 2): see test_subgroups.py.
                    continue
                with pytest.raises(dodeca.InvalidInput, match=f"{cause}|flag bits"):
                    decode(theirs, format)
                tried += cause == "subgroup"
    assert tried


@pytest.mark.parametrize("name", dodeca.curves())
def test_formats_that_cannot_be(name):
    c = dodeca.Curve(name)
    without_room = [format for format in FORMATS if format not in formats_of(tower(name))]
    for format, cause in [
        *((format, "to spare") for format in without_room),
        ("blst", "gnark, ark"),
    ]:
        with pytest.raises(ValueError, match=cause):
            c.g1.to_bytes(format=format)
        with pytest.raises(ValueError, match=cause):
            c.decode_g2(bytes(64), format=format)


@pytest.mark.parametrize("name", dodeca.curves())
def test_coordinates(name):
    c, t = dodeca.Curve(name), tower(name)
    assert c.field_modulus == t.p
    x, y = (z.coefficients("Fp")[0] for z in t.multiple(t.point(bytes(c.g1)), 5))
    assert (c.g1 * 5).coordinates() == (x, y) and c.g1_from(x, y) == c.g1 * 5
    for bad, cause in [(y + t.p, "below p"), (2**999, "below p"), (-y, "negative"), (0, "curve")]:
        with pytest.raises(dodeca.InvalidInput, match=cause):
            c.g1_from(x, bad)
    x, y = (tuple(z.coefficients("Fp2")) for z in t.multiple(t.point(bytes(c.g2)), 5))
    assert (c.g2 * 5).coordinates() == (x, y) and c.g2_from(x, list(y)) == c.g2 * 5
    for bad in (1, (1,), (1, 2, 3)):
        with pytest.raises(TypeError, match="y lies in Fp2"):
            c.g2_from(x, bad)


@pytest.mark.parametrize("name", dodeca.curves())
def test_identities(name):
    c = dodeca.Curve(name)
    e = c.pair(c.g1, c.g2)
    for identity, zero in [(c.g1_identity, c.g1 * 0), (c.g2_identity, c.g2 * 0)]:
        assert identity == zero and zero.is_identity and zero.coordinates() is None
    assert c.gt_identity == e**0 and (e**0).is_identity and c.g1_from(0, 0).is_identity
    assert not (c.g1.is_identity or c.g2.is_identity or e.is_identity)


def test_an_error_says_what_would_have_been_a_point():
    c, other, large = map(dodeca.Curve, ["alt_bn128", "bn256", "bn462"])
    p, q = c.g1 * 12345, c.g2 * 12345
    (x, y), data = q.coordinates(), bytes(q)
    real_first = data[32:64] + data[:32] + data[96:] + data[64:96]
    for call, hint in [
        (lambda: other.decode_g1(bytes(p)), "on alt_bn128"),
        (lambda: other.decode_g2(q.to_bytes(compressed=True)), "on alt_bn128"),
        (lambda: other.g2_from(x, y), "on alt_bn128"),
        (lambda: c.decode_g2(bytes(large.g2)), "on bn462"),
        (lambda: c.g1_from(*large.g1.coordinates()), "on bn462"),
        (lambda: c.decode_g2(q.to_bytes(True, "gnark")), "with format='gnark'"),
        (lambda: c.decode_g1(p.to_bytes(False, "arkworks")), "with format='arkworks'"),
        (lambda: c.decode_g1(p.to_bytes(True), "gnark"), "with format='dodeca'"),
        (
            lambda: c.decode_g2(real_first),
            "with the real and imaginary parts of x and of y swapped",
        ),
        (lambda: c.g2_from(x[::-1], y), "with the real and imaginary parts of x swapped"),
        (lambda: c.g2_from(x, y[::-1]), "with the real and imaginary parts of y swapped"),
    ]:
        with pytest.raises(dodeca.InvalidInput, match=f"; it would be a point {hint}[^;]*$"):
            call()
    with pytest.raises(dodeca.InvalidInput, match=r"not on the curve$"):
        c.g1_from(1, 3)


def test_hints_at_bls12_381():
    c, other = dodeca.Curve("bls12_381"), dodeca.Curve("alt_bn128")
    p, q = c.g1 * 12345, c.g2 * 12345
    x, y = q.coordinates()
    for call, hint in [
        (lambda: c.decode_g1(p.to_bytes(True, "zcash")), "with format='zcash'"),
        (lambda: c.decode_g2(q.to_bytes(True, "gnark")), "with format='zcash'"),
        (lambda: c.decode_g1((p * 0).to_bytes(False, "zcash")), "with format='zcash'"),
        (lambda: c.decode_g2(q.to_bytes(True, "mcl"), "zcash"), "with format='mcl'"),
        (lambda: c.decode_g1(p.to_bytes(True), "zcash"), "with format='dodeca'"),
        (lambda: c.decode_g1(bytes(other.g1 * 12345)), "on alt_bn128"),
        (lambda: c.g2_from(x[::-1], y), "with the real and imaginary parts of x swapped"),
        (lambda: other.decode_g1(p.to_bytes(True)), "on bls12_381"),
        (lambda: other.decode_g1(p.to_bytes(True, "zcash"), "gnark"), "on bls12_381"),
        (lambda: other.decode_g2(q.to_bytes(True, "zcash")), "on bls12_381 with format='zcash'"),
        (lambda: other.g1_from(*p.coordinates()), "on bls12_381"),
    ]:
        with pytest.raises(dodeca.InvalidInput, match=f"^[^;]*; it would be a point {hint}$"):
            call()
    with pytest.raises(dodeca.InvalidInput, match=r"not on the curve$"):
        other.g1_from(0, 2)  # It is on bls12_381, but outside G1.
