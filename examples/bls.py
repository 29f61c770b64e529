"""BLS signatures with aggregation: signatures in G1, public keys in G2."""

import secrets
from collections.abc import Sequence

import dodeca
from dodeca import G1, G2

curve = dodeca.Curve("bn256")
TAG = b"DODECA-EXAMPLE-BLS-BN256G1_XMD:SHA-256_SVDW_RO_AUG_"
MINUS_GENERATOR = (-curve.g2).prepare()


def make_keys() -> tuple[int, G2]:
    secret = 1 + secrets.randbelow(curve.order - 1)
    return secret, curve.g2 * secret


def _hash(public: G2, message: bytes) -> G1:
    """With the signer's key in the hash, nobody can choose a key that cancels another's."""
    return curve.hash_to_g1(bytes(public) + message, TAG)


def sign(secret: int, message: bytes) -> G1:
    return _hash(curve.g2 * secret, message) * secret


def aggregate(signatures: Sequence[G1]) -> G1:
    return sum(signatures, curve.g1 * 0)


def verify(signature: G1, signed: Sequence[tuple[G2, bytes]]) -> bool:
    """Whether one signature, or an aggregate, covers each (public key, message)."""
    publics = [public for public, _ in signed]
    if not publics or curve.g2 * 0 in publics:  # Infinity would sign everything.
        return False
    hashes = [_hash(public, message) for public, message in signed]
    return curve.pairing_check([signature, *hashes], [MINUS_GENERATOR, *publics])


if __name__ == "__main__":
    signed, signatures = [], []
    for message in (b"one", b"two", b"three"):
        secret, public = make_keys()
        signed.append((public, message))
        signatures.append(sign(secret, message))
    data = aggregate(signatures).to_bytes(compressed=True)
    print(f"3 signatures in {len(data)} bytes:", verify(curve.decode_g1(data), signed))
