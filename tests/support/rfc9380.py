"""Hashing to the curves, by the definitions of RFC 9380 and on the arithmetic of reference.py.

The map here is that of the BN curves. BLS12-381's is in sswu.py, which is slow to import.
"""

from hashlib import sha256
from itertools import count

from Crypto.Hash import keccak
from sympy.ntheory import sqrt_mod

HASHES = {
    "sha256": (lambda data: sha256(data).digest(), 64),
    "keccak256": (lambda data: keccak.new(data=data, digest_bits=256).digest(), 136),
}


def expand_message(message, tag, length, hash="sha256"):
    digest, block_size = HASHES[hash]
    if len(tag) > 255:
        tag = digest(b"H2C-OVERSIZE-DST-" + tag)
    tag += bytes([len(tag)])
    seed = digest(bytes(block_size) + message + length.to_bytes(2) + b"\0" + tag)
    blocks = [bytes(32)]
    for number in range(1, -(-length // 32) + 1):
        mixed = bytes(x ^ y for x, y in zip(seed, blocks[-1], strict=True))
        blocks.append(digest(mixed + bytes([number]) + tag))
    return b"".join(blocks[1:])[:length]


def sgn0(x):
    return next((part % 2 for part in x.coefficients("Fp2") if part), 0)


class Suite:
    """For G1 over "Fp", or G2 over "Fp2"."""

    def __init__(self, t, field):
        self.t, self.field = t, field
        self.b = t.one * t.b if field == "Fp" else t.twist_b
        self.half = pow(2, -1, t.p)

    def g(self, x):
        return x**3 + self.b

    def sqrt(self, x):
        """A root in the field, or None."""
        t = self.t
        re, im = x.coefficients("Fp2")
        if not im and (root := sqrt_mod(re, t.p)) is not None:
            return t.one * int(root)
        if self.field == "Fp":
            return None
        if not im:
            return t.i * int(sqrt_mod(re * pow(t.i_squared, -1, t.p), t.p))
        if (norm := sqrt_mod(re * re - t.i_squared * im * im, t.p)) is None:
            return None
        a = int(sqrt_mod((re + norm) * self.half, t.p) or sqrt_mod((re - norm) * self.half, t.p))
        return t.element("Fp2", [a, im * pow(2 * a, -1, t.p)])

    def find_z(self):
        for z in (self.t.one * (sign * k) for k in count(1) for sign in (1, -1)):
            fits = self.sqrt(self.g(z)) or self.sqrt(self.g(z * -self.half))
            if self.g(z) != self.t.zero and self.sqrt(self.g(z) * z * z * -3) and fits:
                return z

    def map(self, u):
        if self.t.is_bls12:
            from support.sswu import map_to_curve

            return map_to_curve(self.t, self.field, u)
        t, z = self.t, self.find_z()
        plus, minus = t.one + u * u * self.g(z), t.one - u * u * self.g(z)
        inverse = t.zero if plus * minus == t.zero else (plus * minus).inverse_in_fp2()  # inv0
        root = self.sqrt(self.g(z) * z * z * -3)
        offset = u * minus * inverse * root * (-1) ** sgn0(root)
        third = z + (plus * plus * inverse) ** 2 * self.g(z) * (z * z * 3).inverse_in_fp2() * -4
        for x in (z * -self.half - offset, z * -self.half + offset, third):
            if y := self.sqrt(self.g(x)):
                return x, y * (-1) ** (sgn0(y) ^ sgn0(u))

    def psi(self, point):
        t = self.t
        twists = [(t.w**6) ** ((t.p - 1) // d) for d in (3, 2)]
        return tuple(c.frobenius(1) * twist for c, twist in zip(point, twists, strict=True))

    def hash(self, message, tag, hash="sha256"):
        t, degree = self.t, 1 if self.field == "Fp" else 2
        size = (t.p.bit_length() + 128 + 7) // 8
        data = expand_message(message, tag, 2 * degree * size, hash)
        numbers = [int.from_bytes(data[k : k + size]) for k in range(0, len(data), size)]
        q = t.add(
            *(self.map(t.element(self.field, u)) for u in (numbers[:degree], numbers[degree:]))
        )
        return self.clear_cofactor(q)

    def clear_cofactor(self, q):
        t = self.t
        if t.is_bls12:
            from support.sswu import COFACTORS

            return t.multiple(q, COFACTORS[self.field])
        if self.field == "Fp2":
            x, y = t.multiple(q, abs(t.u))
            uq = x, y * (1 if t.u > 0 else -1)
            terms = [self.psi(t.multiple(uq, 3)), self.psi(self.psi(uq))]
            q = t.add(t.add(uq, self.psi(self.psi(self.psi(q)))), t.add(*terms))
        return t.multiple(q, t.n // t.r)
