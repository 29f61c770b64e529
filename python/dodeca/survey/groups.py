"""A checked pairing-friendly curve, and the eigenspaces G1 and G2 of its Frobenius map π."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, SupportsIndex

from flint import fmpz, fmpz_poly, fq_default

from dodeca import InvalidInput
from dodeca.survey.field import Field
from dodeca.survey.parameters import Parameters, cyclotomic, cyclotomic_cofactor
from dodeca.survey.weierstrass import Affine, Coordinate, Point, Weierstrass, negate

Group = Literal["G1", "G2"]


class Curve:
    """E/F_p with a prime r of embedding degree k. Parameters that are no such curve are refused.

    G1 and G2 are the subgroups of order r on which π acts as 1 and as p.
    """

    def __init__(self, parameters: Parameters) -> None:
        family = parameters.family
        self.parameters = parameters
        self.name = parameters.name
        self.k = k = family.k
        self.p = p = parameters.evaluate(family.p)
        self.t = parameters.evaluate(family.t)
        self.r = r = parameters.evaluate(family.r / parameters.r_cofactor)
        #: #E(F_p).
        self.order = p + 1 - self.t
        #: The final exponent is (pᵏ − 1)/divisor.
        self.divisor = r * parameters.r_cofactor if parameters.exponent_divides_by_cofactor else r
        self.law = Weierstrass(parameters.a, parameters.b)
        automorphisms = 6 if parameters.a == 0 else 4 if parameters.b == 0 else 2
        self.twist_degree = math.gcd(k, automorphisms)

        self._require(bool(fmpz(p).is_probable_prime()), "p is not prime")
        self._require(bool(fmpz(r).is_probable_prime()), "r is not prime")
        self._require(
            [i for i in range(1, k + 1) if pow(p, i, r) == 1] == [k],
            f"the embedding degree is not {k}",
        )
        self._require((4 * parameters.a**3 + 27 * parameters.b**2) % p != 0, "it is singular")
        self._require(parameters.modulus.degree() == k, f"the field's degree is not {k}")
        self.field = Field(p, parameters.modulus)

        # A point of order r proves the group order, since Hasse's interval is shorter than r.
        self._require(r * r > 16 * p, "r is too small to prove the group order")
        self._require(self.t**2 <= 4 * p and self.order % r == 0, "t is not a possible trace")
        points = self._points(map(self.field.base, range(1, p)))
        generator = next(filter(None, (self.law.multiply(self.order // r, P) for P in points)))
        self._require(self.law.multiply(r, generator) is None, "its order is not p + 1 - t")
        self.g1 = GroupElement(self, "G1", generator)

    def __repr__(self) -> str:
        return f"<survey curve {self.name}>"

    def _require(self, holds: bool, otherwise: str) -> None:
        if not holds:
            raise InvalidInput(f"{self.name} is not a valid curve: {otherwise}")

    @cached_property
    def g2(self) -> GroupElement:
        """A generator of G2, the same on every run. Finding it takes up to a few seconds.

        (πᵏ − 1)/Φₖ(π) sends E(F_pᵏ) into the kernel of Φₖ(π). There, β = Φₖ(π)·(1 − π)/r lands in
        G2, because r·β and (π − t + 1)·β = (#E(F_p)/r)·Φₖ(π) both vanish.
        """
        beta = self._in_base_frobenius(cyclotomic(self.k) * fmpz_poly([1, -1]), self.r)
        abscissas = (self.field.element([i, 1, 1]) for i in itertools.count())
        images = (
            self._apply(beta, self._apply(cyclotomic_cofactor(self.k), point))
            for point in self._points(abscissas)
        )
        return self._checked("G2", next(filter(None, images)))

    def g1_point(self, x: SupportsIndex, y: SupportsIndex) -> GroupElement:
        """The point (x, y), if it is in G1."""
        return self._checked("G1", Affine(*map(self.field.base, self._residues((x, y)))))

    def g2_point(self, x: Sequence[SupportsIndex], y: Sequence[SupportsIndex]) -> GroupElement:
        """The point (x, y), if it is in G2. Each has k coefficients, from X⁰ up."""
        if not all(isinstance(c, Sequence) and len(c) == self.k for c in (x, y)):
            raise InvalidInput(f"a coordinate in G2 of {self.name} has {self.k} coefficients")
        x_and_y = (self.field.element(self._residues(c)) for c in (x, y))
        return self._checked("G2", Affine(*x_and_y))

    def frobenius(self, point: Point, power: SupportsIndex = 1) -> Point:
        """πⁱ of a point over F_pᵏ, for i = `power`."""
        return point and Affine(*(self.field.frobenius(c, operator.index(power)) for c in point))

    def _residues(self, values: Sequence[SupportsIndex]) -> list[int | fmpz]:
        if not all(
            isinstance(x, SupportsIndex) and 0 <= operator.index(x) < self.p for x in values
        ):
            raise InvalidInput(f"coordinates on {self.name} must be integers from 0 to p - 1")
        return [operator.index(x) for x in values]

    def _checked(self, group: Group, point: Affine) -> GroupElement:
        if point.y * point.y != self.law.y_squared(point.x):
            fault = "it is not on the curve"
        elif self.law.multiply(self.r, point) is not None:
            fault = "its order is not r"
        elif group == "G2" and self.frobenius(point) != self.law.multiply(self.t - 1, point):
            fault = "the Frobenius map does not act on it as p"  # p ≡ t − 1 (mod r)
        else:
            return GroupElement(self, group, point)
        raise InvalidInput(f"the point is not in {group} of {self.name}: {fault}")

    def _points(self, abscissas: Iterable[Coordinate]) -> Iterable[Affine]:
        """The points above those abscissas that have any, each with its smaller ordinate."""
        for x in abscissas:
            square = self.law.y_squared(x)
            norm = square.norm() if isinstance(square, fq_default) else fmpz(int(square))
            if norm.jacobi(self.p) == 1:
                y = square.sqrt()
                yield Affine(x, min(y, -y, key=_integers))

    def _in_base_frobenius(self, numerator: fmpz_poly, denominator: int) -> list[int]:
        """Digits cᵢ of size p at most, with Σ cᵢ·πⁱ = numerator(π)/denominator in Z[π]."""
        remainder = numerator % fmpz_poly([self.p, -self.t, 1])
        a, b = int(remainder[0]) // denominator, int(remainder[1]) // denominator
        digits = []
        while max(abs(a), abs(b)) > self.p:
            quotient, digit = divmod(a, self.p)
            digits.append(digit)
            a, b = b + quotient * self.t, -quotient  # p = π·(t − π)
        return [*digits, a, b]

    def _apply(self, digits: Sequence[int], point: Point) -> Point:
        """Σ cᵢ·πⁱ(point)."""
        return self.law.combine((c, self.frobenius(point, i)) for i, c in enumerate(digits) if c)


def _integers(c: Coordinate) -> int | tuple[int, ...]:
    return tuple(map(int, c.to_list())) if isinstance(c, fq_default) else int(c)


@dataclass(frozen=True, repr=False)
class GroupElement:
    """A point of G1 or G2. Get one from a curve's `g1`, `g2`, `g1_point` or `g2_point`."""

    curve: Curve
    group: Group
    point: Point

    def coordinates(self) -> tuple[int | tuple[int, ...], ...] | None:
        """(x, y) as `g1_point` or `g2_point` takes them, or None at infinity."""
        return self.point and tuple(map(_integers, self.point))

    def __repr__(self) -> str:
        return f"<{self.group} of {self.curve.name}: {self.coordinates() or 'infinity'}>"

    def __hash__(self) -> int:
        return hash((self.group, self.coordinates()))

    def __add__(self, other: GroupElement) -> GroupElement:
        require_member(other, self.curve, self.group, "a summand")
        return self._with(self.curve.law.add(self.point, other.point))

    def __neg__(self) -> GroupElement:
        return self._with(negate(self.point))

    def __sub__(self, other: GroupElement) -> GroupElement:
        return self + -other

    def __mul__(self, n: SupportsIndex) -> GroupElement:
        return self._with(self.curve.law.multiply(operator.index(n) % self.curve.r, self.point))

    __rmul__ = __mul__

    def _with(self, point: Point) -> GroupElement:
        return GroupElement(self.curve, self.group, point)


def require_member(element: object, curve: Curve, group: Group, role: str) -> None:
    """Refuse anything but a point of this group on this curve."""
    if not isinstance(element, GroupElement):
        found = f"a {type(element).__name__}"
    elif element.curve is not curve or element.group != group:
        found = f"in {element.group} of {element.curve.name}"
    else:
        return
    raise InvalidInput(f"{role} must be in {group} of {curve.name}, but it is {found}")
