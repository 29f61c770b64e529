"""The vectors λ with r | Σ λᵢ·Bⁱ, from which optimal pairings are made.

B is p for the ate pairing. For the twisted one it is pᵉ, where the twist has degree d = k/e.
"""

import operator
from collections.abc import Sequence
from typing import SupportsIndex

from flint import fmpz_mat, fmpz_poly

from dodeca import InvalidInput
from dodeca.survey.groups import Curve
from dodeca.survey.parameters import cyclotomic

Vector = tuple[int, ...]


def has_twisted_pairings(curve: Curve) -> bool:
    """A twist of degree 1 or 2 would give a loop no shorter than the Tate pairing's."""
    return curve.twist_degree >= 3


def require_twist(curve: Curve) -> None:
    if not has_twisted_pairings(curve):
        raise InvalidInput(
            f"{curve.name} has no twisted pairing: that needs a twist of degree 3, 4 or 6 "
            f"dividing k = {curve.k}, and the highest such degree here is {curve.twist_degree}"
        )


class Lattice:
    def __init__(self, curve: Curve, twisted: bool) -> None:
        if twisted:
            require_twist(curve)
        self.curve = curve
        self.twisted = twisted
        #: The order of B modulo r.
        self.order = curve.twist_degree if twisted else curve.k
        self.base = pow(curve.p, curve.k // self.order, curve.r)

    def table_vector(self) -> Vector:
        """The vector of the paper's Table 11."""
        parameters = self.curve.parameters
        family = parameters.family
        polynomials = family.twisted_vector if self.twisted else family.ate_vector
        return tuple(map(parameters.evaluate, polynomials))

    def tate_power(self, vector: Sequence[int]) -> int:
        """The power of the Tate pairing that a lattice vector gives: 0 if it is degenerate.

        With λ(B) = mr, the Tate pairing to the m is this vector's pairing times f_B to the
        λ′(B). The same identity for Bᵒʳᵈᵉʳ − 1, whose own pairing is trivial, eliminates f_B.
        """
        r, base, order = self.curve.r, self.base, self.order
        polynomial = fmpz_poly(list(vector))
        m = int(polynomial(base)) // r
        f_base: int = (base**order - 1) // r * base * pow(order, -1, r)
        return (m - f_base * int(polynomial.derivative()(base))) % r

    def checked(self, given: Sequence[SupportsIndex]) -> Vector:
        """`given` as a vector, if it gives a non-degenerate pairing."""
        is_integral = isinstance(given, Sequence) and all(
            isinstance(n, SupportsIndex) for n in given
        )
        vector = tuple(map(operator.index, given)) if is_integral else ()
        if not is_integral:
            fault = "it is not a sequence of integers"
        elif self.twisted and len(vector) != 2:
            fault = "a twisted pairing takes two entries"
        elif fmpz_poly(list(vector))(self.base) % self.curve.r != 0:
            fault = f"it is not a multiple of r in base {'(t - 1)^e' if self.twisted else 'p'}"
        elif self.tate_power(vector) == 0:
            fault = "its pairing is degenerate"
        else:
            return vector
        raise InvalidInput(f"the vector gives no pairing on {self.curve.name}: {fault}")

    def reduced_basis(self) -> list[Vector]:
        """LLL on (r, 0, …, 0) and the (−Bⁱ, 0, …, 1, …, 0), in dimension φ(order)."""
        r, dimension = self.curve.r, cyclotomic(self.order).degree()
        basis = fmpz_mat(dimension, dimension)
        basis[0, 0] = r
        for i in range(1, dimension):
            basis[i, 0], basis[i, i] = -pow(self.base, i, r), 1
        return [tuple(map(int, row)) for row in basis.lll().tolist()]


def short_vectors(curve: Curve, *, twisted: bool = False) -> list[Vector]:
    """Those vectors of an LLL-reduced basis that give a non-degenerate pairing, shortest first."""
    lattice = Lattice(curve, twisted)
    vectors = filter(lattice.tate_power, lattice.reduced_basis())
    return sorted(vectors, key=lambda vector: sum(n * n for n in vector))
