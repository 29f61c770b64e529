"""BLS signatures as drand's beacon for Ethereum makes them, with aggregation and a threshold.

Signatures lie in G1 and public keys in G2, on alt_bn128, and the hash is Keccak-256.

    python bls.py                               # shows a threshold and an aggregate
    python bls.py PUBLIC_KEY ROUND SIGNATURE    # checks a beacon; the points are in hex
"""

import sys
from collections.abc import Mapping, Sequence
from math import prod

import dodeca
from dodeca import G1, G2
from dodeca.eth import keccak256

curve = dodeca.Curve("alt_bn128")
TAG = b"BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_"
MINUS_GENERATOR = (-curve.g2).prepare()


def make_keys() -> tuple[int, G2]:
    secret = curve.random_scalar()
    return secret, curve.g2 * secret


def hash_of(message: bytes) -> G1:
    return curve.hash_to_g1(message, TAG, hash="keccak256")


def sign(secret: int, message: bytes) -> G1:
    return hash_of(message) * secret


def aggregate(signatures: Sequence[G1]) -> G1:
    return curve.sum(signatures)


def verify(signature: G1, signed: Sequence[tuple[G2, bytes]]) -> bool:
    """Whether one signature, or an aggregate, covers each (public key, message).

    The messages must differ, or a signer could choose a key that cancels another's.
    """
    publics, messages = [public for public, _ in signed], [message for _, message in signed]
    if not signed or len(set(messages)) < len(messages):
        return False
    if any(public.is_identity for public in publics):  # Infinity would sign everything.
        return False
    return curve.pairing_check([signature, *map(hash_of, messages)], [MINUS_GENERATOR, *publics])


def deal(secret: int, threshold: int, members: int) -> dict[int, int]:
    """Shamir's shares, for members 1, 2, …. drand's members make theirs with no dealer."""
    polynomial = [secret, *(curve.random_scalar() for _ in range(threshold - 1))]
    return {
        x: sum(a * x**k for k, a in enumerate(polynomial)) % curve.order
        for x in range(1, members + 1)
    }


def recover(partial: Mapping[int, G1]) -> G1:
    """The group's signature, from those of enough members, by Lagrange's interpolation at 0."""
    weights = [
        prod(other * pow(other - x, -1, curve.order) for other in partial if other != x)
        for x in partial
    ]
    return curve.multi_mul_vartime(partial.values(), weights)


def message_of(round: int) -> bytes:
    return keccak256(round.to_bytes(8))


def check_beacon(public: str, round: str, signature: str) -> bool:
    key, point = curve.decode_g2(bytes.fromhex(public)), curve.decode_g1(bytes.fromhex(signature))
    return verify(point, [(key, message_of(int(round)))])


def demonstrate() -> None:
    secret, public = make_keys()
    shares, message = deal(secret, threshold=3, members=5), message_of(1)
    for members in ([1, 2, 5], [2, 4]):
        signature = recover({x: sign(shares[x], message) for x in members})
        print(f"members {members} of 5 sign round 1:", verify(signature, [(public, message)]))

    keys = {message: make_keys() for message in (b"one", b"two", b"three")}
    total = aggregate([sign(secret, message) for message, (secret, _) in keys.items()])
    data = total.to_bytes(compressed=True)
    signed = [(public, message) for message, (_, public) in keys.items()]
    print(f"3 signatures in {len(data)} bytes:", verify(curve.decode_g1(data), signed))


if __name__ == "__main__":
    if len(sys.argv) == 1:
        demonstrate()
    elif len(sys.argv) != 4:
        sys.exit(__doc__)
    else:
        try:
            is_valid = check_beacon(*sys.argv[1:])
        except (ValueError, OverflowError) as error:
            sys.exit(f"bls.py: {error}")
        print("valid" if is_valid else "invalid")
        sys.exit(not is_valid)
