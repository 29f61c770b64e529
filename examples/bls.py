"""Threshold signatures, as drand's beacon for Ethereum makes them: any three of five can sign.

Signatures lie in G1 and public keys in G2, on alt_bn128, and the hash is Keccak-256.

    python bls.py                               # shows a threshold
    python bls.py PUBLIC_KEY ROUND SIGNATURE    # checks a beacon; the points are in hex
"""

import sys
from collections.abc import Mapping
from math import prod

from dodeca.bls import Scheme
from dodeca.eth import keccak256

TAG = b"BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_"
scheme = Scheme("basic", keys="g2", curve="alt_bn128", dst=TAG, hash="keccak256")
curve = scheme.curve


def deal(secret: int, threshold: int, members: int) -> dict[int, int]:
    """Shamir's shares, for members 1, 2, …. drand's members make theirs with no dealer."""
    polynomial = [secret, *(curve.random_scalar() for _ in range(threshold - 1))]
    return {
        x: sum(a * x**k for k, a in enumerate(polynomial)) % curve.order
        for x in range(1, members + 1)
    }


def recover(partial: Mapping[int, bytes]) -> bytes:
    """The group's signature, from those of enough members, by Lagrange's interpolation at 0."""
    weights = [
        prod(other * pow(other - x, -1, curve.order) for other in partial if other != x)
        for x in partial
    ]
    points = map(curve.decode_g1, partial.values())
    return curve.multi_mul_vartime(points, weights).to_bytes(compressed=True)


def message_of(round: int) -> bytes:
    return keccak256(round.to_bytes(8))


def check_beacon(public: str, round: str, signature: str) -> bool:
    return scheme.verify(bytes.fromhex(public), message_of(int(round)), bytes.fromhex(signature))


def demonstrate() -> None:
    secret, message = scheme.keygen(), message_of(1)
    public, shares = scheme.public_key(secret), deal(secret, threshold=3, members=5)
    for members in ([1, 2, 5], [2, 4]):
        signature = recover({x: scheme.sign(shares[x], message) for x in members})
        print(f"members {members} of 5 sign round 1:", scheme.verify(public, message, signature))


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
