"""The endomorphisms of the groups: how they split scalars, and where they test membership."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import ceil, gcd

from .curve import Curve

Vector = list[Fraction]


def dot(a: Vector, b: Vector) -> Fraction:
    return sum((x * y for x, y in zip(a, b, strict=True)), Fraction())


def minus(a: Vector, factor: Fraction | int, b: Vector) -> Vector:
    return [x - factor * y for x, y in zip(a, b, strict=True)]


def rejection(vector: Vector, orthogonal: list[Vector]) -> Vector:
    """The part of a vector at right angles to all of these."""
    for other in orthogonal:
        vector = minus(vector, dot(vector, other) / dot(other, other), other)
    return vector


def orthogonalised(basis: list[Vector]) -> list[Vector]:
    done: list[Vector] = []
    for vector in basis:
        done.append(rejection(vector, done))
    return done


def shortened(basis: list[Vector]) -> list[Vector]:
    """The LLL reduction. It is written out so that a build needs nothing beside Python."""
    k = 1
    while k < len(basis):
        before = orthogonalised(basis[:k])
        for j in reversed(range(k)):
            basis[k] = minus(
                basis[k], round(dot(basis[k], before[j]) / dot(before[j], before[j])), basis[j]
            )
        swapped = rejection(basis[k], before[:-1])
        if dot(swapped, swapped) < Fraction(99, 100) * dot(before[-1], before[-1]):
            basis[k - 1], basis[k] = basis[k], basis[k - 1]
            k = max(k - 1, 1)
        else:
            k += 1
    return basis


@dataclass(frozen=True)
class Split:
    """As in src/base/parameters.hpp."""

    bits: int
    ratios: list[int]
    basis: list[list[int]]


def split(r: int, eigenvalue: int, parts: int, fraction_bits: int) -> Split:
    rows = [[r if i == 0 else -pow(eigenvalue, i, r)] for i in range(parts)]
    rows = [row + [int(i == j) for j in range(1, parts)] for i, row in enumerate(rows)]
    basis = shortened([list(map(Fraction, row)) for row in rows])
    ratios = []
    for j, row in enumerate(basis):
        normal = rejection(row, orthogonalised(basis[:j] + basis[j + 1 :]))
        share = normal[0] / dot(normal, normal)  # of this row in (1, 0, …)
        basis[j] = row if share >= 0 else [-x for x in row]
        ratios.append(round(abs(share) * 2**fraction_bits))
    # Each count is off by a half from its rounding, and by r halves of its ratio's last place.
    error = Fraction(1, 2) + Fraction(r, 2 ** (fraction_bits + 1))
    largest = max(ceil(error * sum(abs(row[i]) for row in basis)) for i in range(parts))
    return Split(largest.bit_length(), ratios, [list(map(int, row)) for row in basis])


def cube_roots_of_one(curve: Curve) -> tuple[int, int]:
    """β modulo p and λ modulo r, such that (β·x, y) = λ·(x, y) on G1."""

    def root(modulus: int) -> int:
        return next(x for k in count(2) if (x := pow(k, (modulus - 1) // 3, modulus)) != 1)

    eigenvalue = curve.family.g1_eigenvalue or root(curve.r)
    x, y = curve.g1
    image = curve.multiple(((x, 0), (y, 0)), eigenvalue)
    assert image
    return image[0][0] * pow(x, -1, curve.p) % curve.p, eigenvalue


def kills_only_g2(curve: Curve, coefficients: tuple[int, ...]) -> bool:
    """Whether this polynomial in ψ, lowest term first, kills G2 and no other point of the twist."""
    p = curve.p
    trace = p + 1 - curve.family.points
    a = b = 0  # a + bψ, by Horner's rule with ψ² = trace·ψ − p
    for coefficient in reversed(coefficients):
        a, b = coefficient - b * p, a + b * trace
    degree = a * a + a * b * trace + b * b * p  # The order of whatever it kills divides this.
    return gcd(degree, curve.family.twist_points) == curve.r


def kills_only_gt(curve: Curve, coefficients: tuple[int, ...]) -> bool:
    """The same of a polynomial in p, in the cyclotomic group."""
    p = curve.p
    return gcd(sum(c * p**k for k, c in enumerate(coefficients)), p**4 - p**2 + 1) == curve.r
