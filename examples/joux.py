"""Joux's key exchange: three parties agree on a key, and each sends one message.

The original needs a symmetric pairing. Here a party with the secret a sends a·P in G1 and a·Q in
G2, and all three reach e(P, Q)^abc. As with Diffie-Hellman, the messages are not authenticated.
"""

import hashlib
import secrets

import dodeca
from dodeca import G1, G2

curve = dodeca.Curve("bn256")
Share = tuple[G1, G2]


class Party:
    def __init__(self) -> None:
        self._secret = 1 + secrets.randbelow(curve.order - 1)
        self.share: Share = (curve.g1 * self._secret, curve.g2 * self._secret)

    def key(self, one: Share, other: Share) -> bytes:
        """The common key, from the shares of the other two in either order."""
        for p, q in (one, other):
            if p == curve.g1 * 0 or not curve.pairing_check([p, -curve.g1], [curve.g2, q]):
                raise ValueError("a share must be one nonzero multiple of both generators")
        return hashlib.sha256(bytes(curve.pair(one[0], other[1]) ** self._secret)).digest()


if __name__ == "__main__":
    a, b, c = Party(), Party(), Party()
    keys = {a.key(b.share, c.share), b.key(a.share, c.share), c.key(a.share, b.share)}
    print("all three have the same key:", len(keys) == 1)
