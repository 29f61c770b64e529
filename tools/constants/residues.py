"""The two bases of moduli that hold a field as residues, and the tables of their reduction.

src/fp_rns/residues.hpp has the method. The bounds checker trusts none of these numbers.
"""

from bisect import bisect
from functools import cached_property
from itertools import count, islice
from math import isqrt, prod

from .curve import Curve
from .ring import EXACT

CHUNK_BITS = 16
"""An integer enters in chunks of this size."""

WORD_BITS = 30
"""As in base/signed_words.hpp."""


def centred(x: int, modulus: int) -> int:
    return (x + modulus // 2) % modulus - modulus // 2


def primes_below(limit: int, how_many: int) -> list[int]:
    """The largest that are 3 modulo 4, so that one of ±x is a square. The largest comes first."""
    candidates = range(limit - 1 - limit % 4, 2, -4)
    primes = (n for n in candidates if all(n % d for d in range(3, isqrt(n) + 1, 2)))
    return list(islice(primes, how_many))


class Bases:
    """A = (mᵢ) with the product M, and B = (nⱼ) with the product N.

    A list with an entry for each residue runs m₀, n₀, m₁, n₁, ….
    """

    def __init__(self, p: int, a: list[int], b: list[int], spare: int = 0) -> None:
        """The first `spare` moduli of B only fill the vectors, and are no part of N."""
        self.p, self.a, self.b = p, a, b
        self.size, self.spare = len(a), spare
        self.m, self.n = prod(a), prod(b[spare:])
        self.moduli = [x for pair in zip(a, b, strict=True) for x in pair]

    @cached_property
    def reduced(self) -> list[int]:
        """The bound of each remainder. Its quotient is only estimated."""
        return [modulus // 2 + 3 for modulus in self.moduli]

    @property
    def budget(self) -> int:
        """The units that fit in a double, and that reduce to a value within size·p."""
        in_double = EXACT // max(self.reduced) ** 2 - self.size - 1
        multiple_of_p = sum(r * self.m // m for r, m in zip(self.reduced[::2], self.a, strict=True))
        return min(in_double, (self.size * self.m - multiple_of_p) // (self.size**2 * self.p))

    @cached_property
    def scales(self) -> list[int]:
        """αᵢ with αᵢ² = ±1/(p·M/mᵢ), and βⱼ = 1/M."""
        alpha = [pow(self.p * self.m // m, -(m + 1) // 4, m) for m in self.a]
        beta = [pow(self.m, -1, n) for n in self.b]
        return [x for pair in zip(alpha, beta, strict=True) for x in pair]

    def residues(self, x: int, degree: int = 1) -> list[int]:
        """The scaled residues of an integer. Those of a product have the degree 2."""
        return [centred(x * s**degree, m) for s, m in zip(self.scales, self.moduli, strict=True)]

    def element(self, x: int) -> list[int]:
        return self.residues(centred(x * self.m, self.p))

    @property
    def to_b(self) -> list[list[int]]:
        """Row i has ±p/mᵢ, with the sign that makes Z + q·p a multiple of M."""
        rows = []
        for m, alpha in zip(self.a, self.scales[::2], strict=True):
            sign = centred(-(alpha**2) * self.p * (self.m // m), m)
            rows.append(self.residues(sign * self.p * pow(m, -1, prod(self.b)))[1::2])
        return rows

    @cached_property
    def weights(self) -> list[int]:
        """The Cⱼ of R = Σ bⱼ·Cⱼ − k·N, and then −N."""
        used = self.b[self.spare :]
        weights = [self.m * pow(self.n // n, -1, n) % n * (self.n // n) for n in used]
        return [*[0] * self.spare, *weights, -self.n]

    @property
    def shares(self) -> list[float]:
        """Each is only near Cⱼ/N. None is 0, which the proofs would not take for a fraction."""
        return [max(weight / self.n, 2**-40) for weight in self.weights[:-1]]

    @property
    def to_a(self) -> list[list[int]]:
        return [self.residues(weight)[::2] for weight in self.weights]

    @property
    def from_chunks(self) -> list[list[int]]:
        """Row j is the product that reduces to the element 2^(16j)."""
        starts = range(0, self.p.bit_length(), CHUNK_BITS)
        return [self.residues(centred(self.m**2 << start, self.p), 2) for start in starts]

    @property
    def from_words(self) -> list[list[int]]:
        """Row j is the integer 2^(30j), times the 2⁶⁴ that fp_rns/stored.hpp divides by."""
        starts = range(0, self.p.bit_length() + 2, WORD_BITS)
        return [self.residues(1 << 64 + start) for start in starts]

    @property
    def to_integer(self) -> list[int]:
        """The weights over M, times the 2³⁰ that the last step divides by."""
        return [(weight << WORD_BITS) * pow(self.m, -1, self.p) % self.p for weight in self.weights]


def units_needed(curve: Curve) -> int:
    """The most in any layer of tower/schoolbook.hpp, group/point.hpp and pairing/lines.hpp."""
    beta, (xi_re, xi_im) = -curve.i_squared, curve.xi
    product = 1 + beta
    turned = max(xi_re * product + 2 * beta * xi_im, 2 * xi_re + product * xi_im)
    norm = xi_re**2 + beta * xi_im**2
    if curve.twist_sign > 0:
        by_three_b = 3 * curve.b * turned
    elif 3 * curve.b % norm == 0:
        by_three_b = 3 * curve.b // norm * turned
    else:
        by_three_b = 3 * curve.b * product
    in_a_sum = by_three_b if curve.b % 2 == 0 else 2 * by_three_b  # See `kept_back`.
    return max(product + 5 * turned, 6 * turned + 2, in_a_sum, 10 * product)


def best_bases(p: int, size: int) -> Bases:
    """Larger moduli leave less room in a double, and smaller ones less for the value."""
    limit = bisect(range(1 << 27), 0, lo=1, key=lambda m: m ** (size + 2) - 8 * EXACT * size * p)
    primes = primes_below(limit, 2 * size)
    return Bases(p, primes[:size], primes[size:])


def with_a_spare(bases: Bases) -> Bases:
    """N need only pass twice the value, so B can do with one modulus fewer if they are larger.
    That spares a row of the second matrix."""
    p, size = bases.p, bases.size
    limit = bisect(range(1 << 28), 0, lo=1, key=lambda n: n ** (size - 1) - 3 * size * p)
    return Bases(p, bases.a, primes_below(limit, size), spare=1)


def bases_of(curve: Curve) -> Bases:
    """The fewest moduli that will do. Four of each base fill the widest vector."""
    candidates = (best_bases(curve.p, size) for size in count(4, 4))
    bases = next(bases for bases in candidates if bases.budget >= units_needed(curve))
    shorter = with_a_spare(bases)
    return (
        shorter if shorter.budget >= units_needed(curve) and shorter.b[-1] > bases.a[0] else bases
    )


def too_small(bases: Bases) -> Bases:
    """Bases of that shape whose M is an eighth as large, for the checker to refuse."""
    limit = int(bases.a[0] / 8 ** (1 / bases.size))
    return Bases(bases.p, primes_below(limit, bases.size), bases.b, bases.spare)
