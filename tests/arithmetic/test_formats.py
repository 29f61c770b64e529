"""Other libraries' bytes for points, and coordinates as integers."""

import json

import pytest

import dodeca
from support import ROOT, vectors
from support.reference import tower

FORMATS = ["gnark", "arkworks", "solana", "mcl"]
WITH_ROOM = [name for name in dodeca.curves() if name != "bn256"]


def groups(c):
    return [(c.g1, c.decode_g1), (c.g2, c.decode_g2)]


def test_what_the_libraries_wrote():
    c = dodeca.Curve("alt_bn128")
    for case in json.loads((ROOT / "tests/vectors/points.json").read_text()):
        k = case.pop("k")
        for form, encodings in case.items():
            format = form.removesuffix("_uncompressed")
            for (generator, decode), text in zip(groups(c), encodings.values(), strict=True):
                assert (generator * k).to_bytes(form in FORMATS, format).hex() == text
                assert decode(bytes.fromhex(text), format=format) == generator * k


def by_the_manual(t, point, format, compressed):
    numbers = t.numbers(bytes(point))
    x, y = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
    negative = y[-1] % 2 if format == "mcl" else y > [-part % t.p for part in y]
    flags = 0x80 * negative if compressed or format == "arkworks" else 0
    if format == "gnark" and compressed:
        flags = (0x80 | flags >> 1) if any(y) else 0x40
    if format == "arkworks" and not any(y):
        flags = 0x40
    little = format in ("arkworks", "mcl")
    data = bytearray()
    for coordinate in [x] if compressed else [x, y]:
        for part in coordinate[::-1] if little else coordinate:
            data += part.to_bytes(t.size, "little" if little else "big")
    data[-1 if little else 0] |= flags
    return bytes(data)


@pytest.mark.parametrize("compressed", [True, False])
@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", WITH_ROOM)
def test_only_what_is_written_is_read(name, format, compressed):
    c, t = dodeca.Curve(name), tower(name)
    place = -1 if format in ("arkworks", "mcl") else 0
    for generator, decode in groups(c):
        for point in (generator * k for k in (0, 1, -1, 2, 3, 2**200)):
            data = point.to_bytes(compressed, format)
            assert data == by_the_manual(t, point, format, compressed)
            valid = {q.to_bytes(compressed, format): q for q in (point, -point)}
            for flags in (0x00, 0x40, 0x80, 0xC0):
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
        for format in FORMATS:
            for compressed in (False, True) if cause == "subgroup" else (False,):
                with pytest.raises(dodeca.InvalidInput, match=f"{cause}|flag bits"):
                    decode(by_the_manual(t, data, format, compressed), format)
                tried += cause == "subgroup"
    assert tried


def test_formats_that_cannot_be():
    c = dodeca.Curve("bn256")
    for format, cause in [*((name, "none to spare") for name in FORMATS), ("zcash", "gnark, ark")]:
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
