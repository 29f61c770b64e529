"""The constants of RFC 9380's simplified SWU map, and of the isogeny that follows it."""

from itertools import zip_longest

from .curve import Curve, Fp2, Isogeny

Polynomial = list[Fp2]
"""Lowest term first."""


class Polynomials:
    def __init__(self, curve: Curve) -> None:
        self.curve = curve

    def sum(self, *terms: Polynomial) -> Polynomial:
        p = self.curve.p
        columns = zip_longest(*terms, fillvalue=(0, 0))
        return [(sum(x[0] for x in c) % p, sum(x[1] for x in c) % p) for c in columns]

    def product(self, factor: int, *others: Polynomial) -> Polynomial:
        result = [(factor, 0)]
        for other in others:
            rows = ([self.curve.multiply(x, y) for y in other] for x in result)
            result = self.sum(*([(0, 0)] * k + row for k, row in enumerate(rows)))
        return result

    def derivative(self, f: Polynomial) -> Polynomial:
        return [self.curve.multiply(x, (k, 0)) for k, x in enumerate(f)][1:]


def numerators(curve: Curve, isogeny: Isogeny) -> tuple[Polynomial, Polynomial]:
    """X and Y, such that (x, y) goes to (X/D², y·Y/D³) for the kernel polynomial D.

    By Kohel's form of Vélu's formulas. With y² = g(x), d roots of D, and s their sum,
        X = ((2d + 1)·x − 2s)·D² − 2g′·D′·D + 4g·(D′² − D″·D)     Y = X′·D − 2X·D′.
    """
    ring = Polynomials(curve)
    add, times, prime = ring.sum, ring.product, ring.derivative
    d = list(isogeny.kernel)
    g = [isogeny.b, isogeny.a, (0, 0), (1, 0)]
    x = add(
        times(1, [curve.multiply(d[-2], (2, 0)), (2 * len(d) - 1, 0)], d, d),
        times(-2, prime(g), prime(d), d),
        times(4, g, prime(d), prime(d)),
        times(-4, g, prime(prime(d)), d),
    )
    y = add(times(1, prime(x), d), times(-2, x, prime(d)))
    return times(pow(isogeny.scale, -2, curve.p), x), times(pow(isogeny.scale, -3, curve.p), y)


def sswu_constants(curve: Curve, isogeny: Isogeny) -> list[Fp2]:
    """The single elements of `Sswu` in src/base/parameters.hpp."""
    a, b, z = (curve.multiply(x, (1, 0)) for x in (isogeny.a, isogeny.b, isogeny.z))
    return [a, b, z, curve.divide((-b[0], -b[1]), a), curve.divide(b, curve.multiply(z, a))]


def root_of_minus_norm(curve: Curve, z: Fp2, degree: int) -> int:
    norm = z[0] if degree == 1 else z[0] ** 2 - curve.i_squared * z[1] ** 2
    root = pow(-norm, (curve.p + 1) // 4, curve.p)
    assert (root * root + norm) % curve.p == 0, "neither Z nor −1 may be a square"
    return root
