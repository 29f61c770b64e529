"""Boneh and Franklin's identity-based encryption: a name is a public key.

On an asymmetric pairing, identities hash to G2, and the master key and ciphertexts lie in G1. This
is the basic scheme: it hides a message, but does not notice if the ciphertext is changed.
"""

import hashlib
import secrets

import dodeca
from dodeca import G1, G2, GT

curve = dodeca.Curve("bn256")
TAG = b"DODECA-EXAMPLE-IBE-BN256G2_XMD:SHA-256_SVDW_RO_"


class Authority:
    def __init__(self) -> None:
        self._secret = 1 + secrets.randbelow(curve.order - 1)
        self.public = curve.g1 * self._secret

    def private_key(self, identity: bytes) -> G2:
        return curve.hash_to_g2(identity, TAG) * self._secret


def _masked(data: bytes, shared: GT) -> bytes:
    stream = hashlib.shake_256(bytes(shared)).digest(len(data))
    return bytes(x ^ y for x, y in zip(data, stream, strict=True))


def encrypt(authority: G1, identity: bytes, message: bytes) -> tuple[G1, bytes]:
    nonce = 1 + secrets.randbelow(curve.order - 1)
    shared = curve.pair(authority * nonce, curve.hash_to_g2(identity, TAG))
    return curve.g1 * nonce, _masked(message, shared)


def decrypt(private_key: G2, ciphertext: tuple[G1, bytes]) -> bytes:
    point, body = ciphertext
    return _masked(body, curve.pair(point, private_key))


if __name__ == "__main__":
    authority = Authority()
    ciphertext = encrypt(authority.public, b"desk@example.org", b"Meet at noon.")
    print(decrypt(authority.private_key(b"desk@example.org"), ciphertext).decode())
