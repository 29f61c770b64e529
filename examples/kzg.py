"""Commits to a polynomial and opens it at a point, after Kate, Zaverucha and Goldberg.

A commitment to f is f(τ)·G₁, for a secret τ. To show that f(z) = y, commit to the quotient
q = (f − y)/(X − z) too. The pairing then checks f(τ) − y = q(τ)·(τ − z).

Whoever knows τ can open a commitment to anything, so real set-ups come from a ceremony.
"""

from collections.abc import Sequence
from itertools import accumulate

import dodeca
from dodeca import G1

curve = dodeca.Curve("alt_bn128")
r = curve.order


class Setup:
    """For polynomials of up to `size` coefficients, lowest first."""

    def __init__(self, size: int) -> None:
        tau = curve.random_scalar()
        self.powers = curve.g1.multiples(pow(tau, k, r) for k in range(size))
        self.in_g2 = [curve.g2.prepare(), (curve.g2 * tau).prepare()]

    def commit(self, f: Sequence[int]) -> G1:
        """Its time depends on f. For a secret polynomial, use `multi_mul`."""
        return curve.multi_mul_vartime(self.powers[: len(f)], f)

    def open(self, f: Sequence[int], z: int) -> tuple[int, G1]:
        """f(z) and its proof. The steps of Horner's rule are the quotient's coefficients."""
        *quotient, y = accumulate(reversed(f), lambda high, a: (high * z + a) % r, initial=0)
        return y, self.commit(quotient[:0:-1])

    def verify(self, commitment: G1, z: int, y: int, proof: G1) -> bool:
        left = commitment + curve.multi_mul_vartime([curve.g1, proof], [-y, z])
        return curve.pairing_check([left, -proof], self.in_g2)


if __name__ == "__main__":
    setup, f = Setup(4096), range(1, 4097)
    commitment = setup.commit(f)
    y, proof = setup.open(f, 1)
    for claim in (y, y + 1):
        print(f"f(1) = {claim}:", setup.verify(commitment, 1, claim, proof))
