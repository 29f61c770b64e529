"""The programs in examples/. test_install.py builds the one in C."""

import sys

import pytest

from examples import bls, boneh_franklin, joux
from support import ROOT, run


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("bls", "3 signatures in 33 bytes: True"),
        ("joux", "all three have the same key: True"),
        ("boneh_franklin", "Meet at noon."),
        ("dask_verify", "of 300 proofs, these are wrong: [123]"),
    ],
)
def test_as_a_program(name, output, tmp_path):
    assert run(sys.executable, ROOT / f"examples/{name}.py", cwd=tmp_path).stdout == output + "\n"


def test_bls_refuses_forgeries():
    (secret, public), (other_secret, other) = bls.make_keys(), bls.make_keys()
    both = bls.aggregate([bls.sign(secret, b"a"), bls.sign(other_secret, b"b")])
    assert bls.verify(both, [(public, b"a"), (other, b"b")])
    assert not bls.verify(both, [(public, b"b"), (other, b"a")])
    assert not bls.verify(both, [(public, b"a")])
    assert not bls.verify(both * 0, [(public * 0, b"a")])
    assert not bls.verify(both * 0, [(public, b"a"), (-public, b"a")])
    assert not bls.verify(both * 0, [])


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
