"""The six pairings G1 × G2 → μᵣ. P is always in G1 and Q in G2, and T = t − 1."""

# ruff: noqa: N803, N806

from collections.abc import Sequence
from functools import cached_property, reduce
from typing import SupportsIndex

from flint import fq_default

from dodeca import InvalidInput
from dodeca.survey.exponentiation import Power, final_exponentiation, require_method
from dodeca.survey.groups import Curve, GroupElement, require_member
from dodeca.survey.lattice import Lattice, Vector, has_twisted_pairings, require_twist
from dodeca.survey.miller import Evaluator, MillerVariant, Multiple
from dodeca.survey.weierstrass import Affine

PAIRINGS = ("tate", "twisted-ate", "optimal-twisted-ate", "ate", "optimal-ate", "weil")


def pairings_on(curve: Curve) -> list[str]:
    """The names of the pairings that this curve has."""
    return [name for name in PAIRINGS if "twisted" not in name or has_twisted_pairings(curve)]


def require_pairing(name: str) -> None:
    if name not in PAIRINGS:
        raise InvalidInput(f"unknown pairing {name!r}; choose from {', '.join(PAIRINGS)}")


class Pairing:
    """One pairing on one curve, with the algorithms to compute it. Call it on (P, Q).

    `miller` defaults to a NAF loop: Boxall et al.'s for odd k, Miller's with denominator
    elimination for even k. Elimination raises the Weil pairing to p^(k/2) − 1, so that pairing
    uses it only if asked. `final` names the final exponentiation; "scott" gives the power s of
    the pairing. `vector` replaces Table 11's in an optimal pairing.
    """

    def __init__(
        self,
        curve: Curve,
        name: str,
        *,
        miller: MillerVariant | None = None,
        final: str = "avanzi-mihailescu",
        vector: Sequence[SupportsIndex] | None = None,
    ) -> None:
        if not isinstance(curve, Curve):
            raise InvalidInput(f"expected a curve from survey.curve(name), not {curve!r}")
        require_pairing(name)
        require_method(final)
        if "twisted" in name:
            require_twist(curve)
        if miller is None:
            eliminate = curve.k % 2 == 0 and name != "weil"
            miller = MillerVariant(not eliminate, naf=True, eliminate_denominators=eliminate)
        if miller.eliminate_denominators and curve.k % 2:
            raise InvalidInput(
                f"denominator elimination needs an even k, but {curve.name} has k = {curve.k}"
            )
        self.curve, self.name, self.miller, self.final = curve, name, miller, final

        self.vector: Vector = ()
        if name.startswith("optimal"):
            lattice = Lattice(curve, twisted="twisted" in name)
            self.vector = lattice.checked(lattice.table_vector() if vector is None else vector)
        elif vector is not None:
            raise InvalidInput(f"only an optimal pairing takes a vector, not {name!r}")

    def __call__(self, P: GroupElement, Q: GroupElement) -> fq_default:
        return self.reduce(self.unreduced(P, Q))

    def unreduced(self, P: GroupElement, Q: GroupElement) -> fq_default:
        """The value before the final exponentiation."""
        require_member(P, self.curve, "G1", "the first argument")
        require_member(Q, self.curve, "G2", "the second argument")
        if P.point is None or Q.point is None:
            return self.curve.field.one
        formula = {
            "weil": self._weil,
            "tate": self._tate,
            "ate": self._ate,
            "twisted-ate": self._twisted_ate,
            "optimal-ate": self._optimal_ate,
            "optimal-twisted-ate": self._optimal_twisted_ate,
        }[self.name]
        return formula(P.point, Q.point)

    @cached_property
    def reduce(self) -> Power:
        """The map from unreduced values, or products of them, to μᵣ."""
        if self.name != "weil":
            return final_exponentiation(self.curve, self.final)
        if self.miller.eliminate_denominators:
            return lambda f: self.curve.field.conjugate(f) / f
        return lambda f: f

    def _at(self, point: Affine) -> Evaluator:
        return Evaluator(self.curve, point, self.miller)

    def _weil(self, P: Affine, Q: Affine) -> fq_default:
        """(−1)ʳ · f_{r,P}(Q) / f_{r,Q}(P), and r is odd."""
        return -self._tate(P, Q) / self._tate(Q, P)

    def _tate(self, P: Affine, Q: Affine) -> fq_default:
        """f_{r,P}(Q)."""
        return self._at(Q).multiple(self.curve.r, P).value()

    def _ate(self, P: Affine, Q: Affine) -> fq_default:
        """f_{T,Q}(P)."""
        return self._at(P).multiple(self.curve.t - 1, Q).value()

    def _twisted_ate(self, P: Affine, Q: Affine) -> fq_default:
        """f_{Tᵉ,P}(Q). As in the paper, Tᵉ is not reduced modulo r."""
        e = self.curve.k // self.curve.twist_degree
        return self._at(Q).multiple((self.curve.t - 1) ** e, P).value()

    def _optimal_ate(self, P: Affine, Q: Affine) -> fq_default:
        """∏ f_{λᵢ,Q}(P)^(pⁱ), times the lines that add up the points λᵢ·pⁱ·Q = πⁱ(λᵢQ)."""
        curve, frobenius, at_P = self.curve, self.curve.field.frobenius, self._at(P)
        terms = [
            Multiple(curve.frobenius(term.point, i), frobenius(term.f, i), frobenius(term.g, i))
            for i, term in enumerate(at_P.multiples(self.vector, Q))
            if self.vector[i]
        ]
        return reduce(at_P.add, terms).value()

    def _optimal_twisted_ate(self, P: Affine, Q: Affine) -> fq_default:
        """f_{λ₀,P}(Q) · f_{λ₁,P}(Q)^(pᵉ) · v_{λ₀P}(Q)."""
        e = self.curve.k // self.curve.twist_degree
        frobenius, at_Q = self.curve.field.frobenius, self._at(Q)
        low, high = at_Q.multiples(self.vector, P)
        numerator: fq_default = low.f * frobenius(high.f, e) * at_Q.vertical(low.point)
        return numerator / (low.g * frobenius(high.g, e))
