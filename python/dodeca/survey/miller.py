"""Miller functions f_{n,P}, of divisor n[P] − [nP] − (n − 1)[O], evaluated at a second point.

Every function is normalised at infinity. So all variants give the very same value, except that
denominator elimination changes it by a factor in F_p^(k/2).
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from flint import fq_default

from dodeca.survey.groups import Curve
from dodeca.survey.weierstrass import Affine, Coordinate, Point, Step, chain, negate


@dataclass(frozen=True)
class MillerVariant:
    """How to run a Miller loop. The default is Miller's own, in binary."""

    #: Use Boxall et al.'s loop (the paper's Algorithm 2) in place of Miller's (Algorithm 1).
    boxall: bool = False
    #: Follow the non-adjacent form of the scalar in place of its binary digits.
    naf: bool = False
    #: Leave out the vertical lines. This needs an even k, for then they lie in F_p^(k/2).
    eliminate_denominators: bool = False

    def __str__(self) -> str:
        return f"{'boxall' if self.boxall else 'miller'}-{'naf' if self.naf else 'binary'}"


class Multiple(NamedTuple):
    """The point nP with f_{n,P} = f/g. Keeping the fraction saves inversions."""

    point: Point
    f: fq_default
    g: fq_default

    def value(self) -> fq_default:
        return self.f / self.g


class Evaluator:
    """Evaluates functions at the point `at`, which must not be a multiple of their base point."""

    def __init__(self, curve: Curve, at: Affine, variant: MillerVariant) -> None:
        self.law = curve.law
        self.one = curve.field.one
        self.at = at
        self.variant = variant

    def vertical(self, point: Point) -> Coordinate:
        """v_P."""
        if point is None or self.variant.eliminate_denominators:
            return self.one
        return self.at.x - point.x

    def line(self, left: Point, right: Point, slope: Coordinate | None) -> Coordinate:
        """ℓ_{left,right}, given its slope."""
        if left is None or slope is None:
            return self.vertical(left or right)
        return self.at.y - left.y - (self.at.x - left.x) * slope

    def add(self, m: Multiple, n: Multiple) -> Multiple:
        """f_{m+n} = f_m · f_n · ℓ_{mP,nP} / v_{(m+n)P}."""
        total, slope = self.law.chord(m.point, n.point)
        line = self.line(m.point, n.point, slope)
        return Multiple(total, m.f * n.f * line, m.g * n.g * self.vertical(total))

    def negate(self, n: Multiple) -> Multiple:
        """f_{−n} = 1/(f_n · v_{nP})."""
        return Multiple(negate(n.point), n.g, n.f * self.vertical(n.point))

    def scale(self, m: Multiple, n: int) -> Multiple:
        """f_{mn,P} = f_{m,P}ⁿ · f_{n,mP}, for n > 0."""
        outer = self.multiple(n, m.point)
        return Multiple(outer.point, m.f**n * outer.f, m.g**n * outer.g)

    def multiple(self, n: int, base: Point) -> Multiple:
        """f_{n,P} for any integer n, by one Miller loop."""
        if n < 0:
            return self.negate(self.multiple(-n, base))
        if n <= 1 or base is None:
            return Multiple(base if n else None, self.one, self.one)
        loop = self._boxall if self.variant.boxall else self._miller
        return loop(chain(n, self.variant.naf), base)

    def multiples(self, scalars: Iterable[int], base: Affine) -> list[Multiple]:
        """f_{n,P} for each n, sharing the work that the scalars have in common."""
        scalars = tuple(scalars)
        known: dict[int, Multiple] = {}

        def signed(n: int) -> Multiple:
            return known[n] if n >= 0 else self.negate(known[-n])

        for n, quotient, m, rest in _euclidean_plan(scalars):
            if m == 1:
                known[n] = self.multiple(n, base)
            else:
                product = known[m] if quotient == 1 else self.scale(known[m], quotient)
                known[n] = self.add(product, signed(rest)) if rest else product
        return [signed(n) for n in scalars]

    def _miller(self, steps: tuple[Step, ...], base: Affine) -> Multiple:
        """Algorithm 1. With R = nP, the invariant is f/g = f_n."""
        summands = {Step.ADD: base, Step.SUBTRACT: negate(base)}
        point: Point = base
        f = g = self.one
        for step in steps:
            summand = summands.get(step, point)
            total, slope = self.law.chord(point, summand)
            if step is Step.DOUBLE:
                f = f.square()
            f *= self.line(point, summand, slope)
            point = total
            if not self.variant.eliminate_denominators:
                if step is Step.DOUBLE:
                    g = g.square()
                g *= self.vertical(total)
                if step is Step.SUBTRACT:
                    g *= self.vertical(base)  # f_{−1} = 1/v_P
        return Multiple(point, f, g)

    def _boxall(self, steps: tuple[Step, ...], base: Affine) -> Multiple:
        """Algorithm 2, from f_{m+n} = 1/(f_{−m} · f_{−n} · ℓ_{−mP,−nP}): no vertical line a step.

        With R = nP, the invariant is f/g = f_n if `upright`, and f/g = 1/f_{−n} if not. Each step
        flips that, so the parity of the chain's length decides how to start.
        """
        minus_base = Affine(base.x, -base.y)
        summands = {Step.ADD: base, Step.SUBTRACT: minus_base}
        base_vertical = self.vertical(base)
        # A line through −P with slope λ, divided by v_P, is this constant minus λ: equation (2).
        secant = (self.at.y + base.y) / (self.at.x - base.x)

        upright = len(steps) % 2 == 0
        point: Point = base
        f, g = self.one if upright else base_vertical, self.one
        for step in steps:
            summand = summands.get(step, point)
            total, slope = self.law.chord(point, summand)
            if not upright:
                point, summand = negate(point), negate(summand)
                slope = None if slope is None else -slope

            if step is not (Step.SUBTRACT if upright else Step.ADD):
                factor = self.line(point, summand, slope)
            elif slope is None or self.variant.eliminate_denominators:
                factor = self.line(point, summand, slope) / base_vertical
            else:
                factor = secant - slope

            if step is Step.DOUBLE:
                f, g = f.square(), g.square()
            f, g = (f * factor, g) if upright else (f, g * factor)
            point, upright = total, not upright
        return Multiple(point, f, g)


@lru_cache(maxsize=256)
def _euclidean_plan(scalars: tuple[int, ...]) -> list[tuple[int, int, int, int]]:
    """Rows (n, q, m, s) with n = qm + s, that reach every |scalar| from earlier rows' m and |s|.

    The largest number left is divided by the next. An optimal vector's entries are polynomials in
    x₀ with small coefficients, so the remainders soon collapse, and little more than the loop for
    the longest entry is left. A row with m = 1 asks for a plain loop.
    """
    pending = {abs(n) for n in scalars}
    rows = []
    while pending:
        n = max(pending)
        pending.remove(n)
        m = max(pending, default=0)
        if m.bit_length() <= 8:  # too short to be worth building on
            rows.append((n, n, 1, 0))
        else:
            quotient = (n + m // 2) // m
            rest = n - quotient * m
            rows.append((n, quotient, m, rest))
            pending.add(abs(rest))
    return rows[::-1]
