"""F_p and F_pᵏ from FLINT, with the Frobenius map as a precomputed matrix."""

from collections.abc import Callable, Sequence

from flint import (
    fmpz,
    fmpz_mat,
    fmpz_mod_ctx,
    fmpz_mod_poly_ctx,
    fmpz_poly,
    fq_default,
    fq_default_ctx,
)

from dodeca import InvalidInput

Coefficients = list[int | fmpz]
LinearMap = Callable[[Coefficients], Coefficients]


class Field:
    """F_pᵏ = F_p[X]/(modulus), for a prime p. Elements are python-flint's `fq_default`."""

    def __init__(self, p: int, modulus: fmpz_poly) -> None:
        polynomial = fmpz_mod_poly_ctx(p)(modulus)
        if not polynomial.is_irreducible():
            raise InvalidInput(f"the field polynomial {modulus} is reducible modulo p")
        self.p = p
        self.k = modulus.degree()
        self.is_binomial = not any(modulus.coeffs()[1:-1])
        self.base = fmpz_mod_ctx(p)
        self.extension = fq_default_ctx(
            modulus=polynomial, var="X", check_prime=False, check_modulus=False
        )
        self.one = self.extension.one()
        self._matrices: dict[int, LinearMap] = {}

    def element(self, coefficients: Coefficients) -> fq_default:
        """Σ cᵢ·Xⁱ, reduced."""
        return fq_default(coefficients, self.extension)

    def frobenius(self, a: fq_default, power: int = 1) -> fq_default:
        """πⁱ(a) = a^(pⁱ), for i = `power`."""
        power %= self.k
        return self.element(self.matrix(power)(a.to_list())) if power else a

    def conjugate(self, a: fq_default) -> fq_default:
        """a^(p^(k/2)), for even k."""
        return self.frobenius(a, self.k // 2)

    def cyclotomic_inverse(self, a: fq_default) -> fq_default:
        """1/a, for a of order dividing Φₖ(p). If k is even, that order divides p^(k/2) + 1."""
        return a.inverse() if self.k % 2 else self.conjugate(a)

    def matrix(self, power: int) -> LinearMap:
        """πⁱ on coefficient lists, computed on first use. Its column j is (X^(pⁱ))ʲ."""
        if power not in self._matrices:
            image = self.extension.gen()
            for _ in range(power):
                image = image**self.p if power == 1 else self.frobenius(image)
            columns = [(image**j).to_list() for j in range(self.k)]
            self._matrices[power] = self.linear_map(list(zip(*columns, strict=True)))
        return self._matrices[power]

    def linear_map(self, rows: Sequence[Sequence[int | fmpz]]) -> LinearMap:
        """Multiplication by a Frobenius matrix, leaving the result unreduced.

        Modulo a binomial, a power of X is a monomial. So each row has one entry, and the map takes
        k products in F_p instead of k².
        """
        if self.is_binomial:
            entries = [(j, entry) for row in rows for j, entry in enumerate(row) if entry]
            return lambda vector: [vector[j] * entry for j, entry in entries]
        dense = fmpz_mat([list(row) for row in rows])
        return lambda vector: list((dense * fmpz_mat(len(vector), 1, vector)).entries())
