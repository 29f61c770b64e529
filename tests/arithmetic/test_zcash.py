"""Zcash's format on bls12_381, on every backend."""

from functools import cache
from itertools import product
from random import Random

import pytest
from py_ecc import optimized_bls12_381 as py_ecc
from py_ecc.bls.point_compression import compress_G1, compress_G2, decompress_G1

import dodeca
from support import ENTRIES, vectors
from support.reference import tower

COMPRESSED, INFINITY, LARGER = 0x80, 0x40, 0x20
t = tower("bls12_381")
each_group = pytest.mark.parametrize("group", ["g1", "g2"])


@pytest.fixture(params=[entry for entry in ENTRIES if entry[0] == "bls12_381"], ids="-".join)
def c(request):
    return dodeca.Curve(*request.param)


def with_flags(data, flags):
    return bytes([data[0] & 0x1F | flags]) + data[1:]


@each_group
def test_known_answers(c, group):
    decode = getattr(c, f"decode_{group}")
    for case in vectors(c.name)["pairings"]:
        point = decode(bytes.fromhex(case[group]))
        for compressed, text in zip((True, False), case[f"{group}_zcash"], strict=True):
            for format in ("zcash", "gnark", "arkworks", "solana"):
                assert point.to_bytes(compressed, format).hex() == text
                assert decode(bytes.fromhex(text), format) == point


@cache
def by_py_ecc(k):
    halves = compress_G2(py_ecc.multiply(py_ecc.G2, k))
    g1 = compress_G1(py_ecc.multiply(py_ecc.G1, k)).to_bytes(48)
    return g1, b"".join(half.to_bytes(48) for half in halves)


def test_against_py_ecc(c):
    for k in range(16):
        p, q = c.g1 * k, c.g2 * k
        g1, g2 = by_py_ecc(k)
        assert (p.to_bytes(True, "zcash"), q.to_bytes(True, "zcash")) == (g1, g2)
        assert (c.decode_g1(g1, "zcash"), c.decode_g2(g2, "zcash")) == (p, q)


@each_group
def test_every_combination_of_flags(c, group):
    generator, decode = getattr(c, group), getattr(c, f"decode_{group}")
    for point, compressed in product((generator, -generator, generator * 0), (True, False)):
        data = point.to_bytes(compressed, "zcash")
        if point.is_identity:
            meanings = {COMPRESSED * compressed | INFINITY: point}
        elif compressed:
            meanings = {data[0] & 0xE0: point, data[0] & 0xE0 ^ LARGER: -point}
        else:
            meanings = {0: point}
        for flags in range(0, 0x100, LARGER):
            changed = with_flags(data, flags)
            if flags in meanings:
                assert decode(changed, "zcash") == meanings[flags]
                continue
            cause = "flag bits"
            if point.is_identity and compressed and flags in (COMPRESSED, COMPRESSED | LARGER):
                cause = "subgroup" if group == "g1" else "not on the curve"  # Here x is 0.
            with pytest.raises(dodeca.InvalidInput, match=cause):
                decode(changed, "zcash")


@each_group
def test_infinity_has_no_other_bit(c, group):
    infinity, decode = getattr(c, f"{group}_identity"), getattr(c, f"decode_{group}")
    for compressed in (True, False):
        data = infinity.to_bytes(compressed, "zcash")
        for start in range(0, len(data), t.size):
            for place, bit in ((start, 0x10), (start + t.size - 1, 0x01)):
                changed = bytearray(data)
                changed[place] |= bit
                with pytest.raises(dodeca.InvalidInput, match="flag bits"):
                    decode(changed, "zcash")


@each_group
def test_no_coordinate_is_reduced_and_only_the_first_has_flags(c, group):
    generator, decode = getattr(c, group), getattr(c, f"decode_{group}")
    for compressed in (True, False):
        encodings = [(generator * k).to_bytes(compressed, "zcash") for k in range(1, 12)]
        # One whose first number leaves room to add p below the flags.
        data = next(x for x in encodings if x[0] & 0x1F < 5)
        for start in range(0, len(data), t.size):
            number = int.from_bytes(data[start : start + t.size])
            for excess in [t.p, 2**381, 2**382, 2**383] if start else [t.p]:
                changed = data[:start] + (number + excess).to_bytes(t.size) + data[start + t.size :]
                with pytest.raises(dodeca.InvalidInput, match="not below p"):
                    decode(changed, "zcash")


@each_group
def test_other_lengths(c, group):
    generator, decode = getattr(c, group), getattr(c, f"decode_{group}")
    short, long = (generator.to_bytes(compressed, "zcash") for compressed in (True, False))
    for data in (b"", short[:-1], short + b"\0", long[:-1], long + b"\0"):
        message = rf"\({len(data)} bytes, not {len(long)} or {len(short)}\)"
        with pytest.raises(dodeca.InvalidInput, match=message):
            decode(data, "zcash")


def test_a_random_x_has_no_y_or_lies_outside_g1(c):
    rng, causes = Random(0), set()
    for _ in range(12):
        number = COMPRESSED << 376 | rng.randrange(t.p)
        try:
            assert not py_ecc.is_inf(py_ecc.multiply(decompress_G1(number), t.r))
            cause = "subgroup"
        except ValueError:
            cause = "not on the curve"
        with pytest.raises(dodeca.InvalidInput, match=cause):
            c.decode_g1(number.to_bytes(48), "zcash")
        causes.add(cause)
    assert len(causes) == 2
