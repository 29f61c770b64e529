"""The programs in examples/. tests/install builds the one in C."""

import sys
from itertools import combinations

import pytest

from examples import bls, boneh_franklin, joux, kzg
from support import ROOT, public_vectors, run


@pytest.mark.parametrize(
    ("name", "output"),
    [
        (
            "bls",
            "members [1, 2, 5] of 5 sign round 1: True\nmembers [2, 4] of 5 sign round 1: False",
        ),
        ("kzg", "f(1) = 8390656: True\nf(1) = 8390657: False"),
        ("joux", "all three have the same key: True"),
        ("boneh_franklin", "Meet at noon."),
        ("dask_verify", "of 300 proofs, these are wrong: [123]"),
    ],
)
def test_as_a_program(name, output, tmp_path):
    assert run(sys.executable, ROOT / f"examples/{name}.py", cwd=tmp_path).stdout == output + "\n"


def test_any_threshold_of_members_recovers_the_same_signature():
    shares, sign = bls.deal(1234, threshold=3, members=5), bls.scheme.sign
    for members in combinations(shares, 3):
        assert bls.recover({x: sign(shares[x], b"m") for x in members}) == sign(1234, b"m")


def test_the_drand_beacon():
    beacon = public_vectors("drand-evmnet/beacon.json")
    point = bls.curve.decode_g1(bls.scheme.sign(1, bls.message_of(beacon["round"])))
    assert bytes(point).hex() == beacon["message_point"]
    for round, output in [
        (beacon["round"], "valid\n"),
        (beacon["round"] + 1, "invalid\n"),
        (-1, ""),
    ]:
        arguments = beacon["public_key"], round, beacon["signature"]
        result = run(sys.executable, ROOT / "examples/bls.py", *arguments, ok=False)
        assert (result.stdout, result.returncode) == (output, output != "valid\n")
        assert "Traceback" not in result.stderr


def test_kzg_opens_only_to_the_value():
    setup, f = kzg.Setup(8), [5, 0, -3, 7]
    commitment = setup.commit(f)
    y, proof = setup.open(f, 10)
    assert y == 6705 and setup.verify(commitment, 10, y, proof)
    assert not setup.verify(commitment, 11, y, proof)
    assert not setup.verify(setup.commit([6705]), 10, y, proof)


def test_joux_keeps_out_a_fourth_party_and_bad_shares():
    a, b, c, fourth = (joux.Party() for _ in range(4))
    assert a.key(b.share, c.share) == a.key(c.share, b.share) != fourth.key(b.share, c.share)
    for share in ((b.share[0], c.share[1]), (b.share[0] * 0, b.share[1] * 0)):
        with pytest.raises(ValueError, match="share"):
            a.key(share, c.share)


def test_only_the_identity_decrypts():
    authority, message = boneh_franklin.Authority(), bytes(1000)
    ciphertext = boneh_franklin.encrypt(authority.public, b"one", message)
    assert ciphertext[1] != message
    assert boneh_franklin.decrypt(authority.private_key(b"one"), ciphertext) == message
    assert boneh_franklin.decrypt(authority.private_key(b"other"), ciphertext) != message
