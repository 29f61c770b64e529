"""What defines a curve: a family of polynomials, and one member of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from flint import fmpq_poly, fmpz_poly

from dodeca import InvalidInput

Polynomial = fmpq_poly | int


@dataclass(frozen=True)
class ScottSequence:
    """The data of Scott et al.'s exponentiation, which raises to s·Φₖ(p(x)) / (scale·r(x))."""

    s: int
    #: An addition sequence through every coefficient of that exponent, written in x and p(x).
    terms: Sequence[int]
    scale: int = 1


@dataclass(frozen=True)
class Family:
    """Curves of embedding degree k over F_p(x), with trace t(x) and a subgroup of order r(x)."""

    k: int
    p: fmpq_poly
    r: fmpq_poly
    t: fmpq_poly
    scott: ScottSequence
    #: Small λᵢ with r | Σ λᵢ·pⁱ. Trailing zeros are left out.
    ate_vector: Sequence[Polynomial]
    #: Small λ₀, λ₁ with r | λ₀ + λ₁·(t − 1)ᵉ, if there is a twist of degree k/e ≥ 3.
    twisted_vector: Sequence[Polynomial] = ()


@dataclass(frozen=True)
class Parameters:
    """The member y² = x³ + ax + b of a family at x₀."""

    name: str
    #: The paper's security level in bits, which is too high today.
    security: int
    family: Family
    x0: int
    a: int
    b: int
    #: F_pᵏ is F_p[X]/(modulus).
    modulus: fmpz_poly
    #: r(x₀) is this number times the prime r.
    r_cofactor: int = 1
    #: Whether the final exponent is (pᵏ − 1)/r(x₀) and not (pᵏ − 1)/r, as in dodeca's bn257.
    exponent_divides_by_cofactor: bool = False

    def evaluate(self, polynomial: Polynomial) -> int:
        """The value of `polynomial` at x₀, which must be an integer."""
        value = fmpq_poly([polynomial] if isinstance(polynomial, int) else polynomial)(self.x0)
        if value.q != 1:
            raise InvalidInput(f"{self.name}: {polynomial} is not an integer at x0 = {self.x0}")
        return int(value.p)


def cyclotomic(n: int) -> fmpz_poly:
    """Φₙ."""
    return fmpz_poly.cyclotomic(n)


def cyclotomic_cofactor(n: int) -> list[int]:
    """The coefficients of (Xⁿ − 1)/Φₙ, lowest first. They are 0 or ±1 for n < 561."""
    return [int(c) for c in ((fmpz_poly([0, 1]) ** n - 1) // cyclotomic(n)).coeffs()]
