"""A curve, and the numbers that follow from its parameters."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, product
from operator import itemgetter, mul
from pathlib import Path
from typing import Any

from .families import FAMILIES, Family

Fp2 = tuple[int, int]
"""Real part, then imaginary part."""

Point = tuple[Fp2, Fp2] | None

CURVES_FILE = Path(__file__).parents[2] / "src" / "base" / "curves.toml"


def naf(k: int) -> list[int]:
    """Signed binary digits of k > 0 with the fewest that are not zero, highest first."""
    digits = []
    while k:
        digits.append(2 - k % 4 if k % 2 else 0)
        k = (k - digits[-1]) // 2
    digits.reverse()
    # 4 − 1 = 2 + 1, and the right side is one step shorter.
    return [1, 1, *digits[3:]] if digits[:3] == [1, 0, -1] else digits


def cheapest_digits(k: int) -> list[int]:
    """Like `naf`, but with larger digits where they repay their table of powers.

    The table is a chain such as 1, 3, 15, 75. Each entry is 2ˢ + 1 times the one before, and so
    takes s squares and one product.
    """

    def cost(digits: Sequence[int]) -> int:
        """In fifths of a product. A square takes two."""
        return 5 * sum(map(bool, digits)) + 2 * len(digits)

    def with_table(shifts: Sequence[int]) -> tuple[int, list[int]]:
        sizes = list(accumulate((2**s + 1 for s in shifts), mul, initial=1))
        signed = [sign * size for size in sizes for sign in (1, -1)]

        @cache
        def best(k: int) -> tuple[int, ...]:
            if k % 2 == 0:
                return (*best(k // 2), 0)
            if k in sizes:
                return (k,)
            return min(((*best((k - d) // 2), d) for d in signed if abs(d) < k), key=cost)

        return cost(best(k)) + 5 * len(shifts) + 2 * sum(shifts), list(best(k))

    chains = [c for n in (1, 2, 3) for c in product((1, 2), repeat=n)]
    return min((cost(naf(k)), naf(k)), *map(with_table, chains), key=itemgetter(0))[1]


def cube_root(u: int) -> int | None:
    """The v > 0 with v³ = u, if there is one."""
    v: int = round(abs(u) ** (1 / 3))
    return v if v**3 == u else None


@dataclass(frozen=True)
class Isogeny:
    """As curves.toml describes it. An element of Fp has the imaginary part 0."""

    a: Fp2
    b: Fp2
    z: Fp2
    kernel: tuple[Fp2, ...]
    scale: int


@dataclass(frozen=True)
class Curve:
    name: str
    u: int
    b: int
    i_squared: int
    xi: Fp2
    cofactor: int
    g1: tuple[int, int]
    g2: tuple[Fp2, Fp2]
    twist_sign: int = -1
    """The twist is y² = x³ + b·ξ^twist_sign: −1 for the D type, and 1 for the M type."""
    family_name: str = "bn"
    isogenies: tuple[Isogeny, ...] = ()
    """Those to the curve and to the twist, or none."""

    @cached_property
    def family(self) -> Family:
        return FAMILIES[self.family_name](self.u)

    @cached_property
    def p(self) -> int:
        return self.family.p

    @property
    def r(self) -> int:
        """The order of G1, G2 and GT."""
        return self.family.order // self.cofactor

    def multiply(self, x: Fp2, y: Fp2) -> Fp2:
        return (
            (x[0] * y[0] + self.i_squared * x[1] * y[1]) % self.p,
            (x[0] * y[1] + x[1] * y[0]) % self.p,
        )

    def power(self, x: Fp2, exponent: int) -> Fp2:
        """Any power of x ≠ 0, negative ones too."""
        result = (1, 0)
        for bit in bin(exponent % (self.p**2 - 1))[2:]:
            result = self.multiply(result, result)
            if bit == "1":
                result = self.multiply(result, x)
        return result

    def divide(self, x: Fp2, y: Fp2) -> Fp2:
        scale = pow(y[0] ** 2 - self.i_squared * y[1] ** 2, -1, self.p)
        return self.multiply(x, (y[0] * scale, -y[1] * scale))

    def add(self, a: Point, b: Point) -> Point:
        """The chord-and-tangent law on any curve y² = x³ + constant over Fp2."""
        if a is None or b is None:
            return a or b

        def minus(x: Fp2, y: Fp2) -> Fp2:
            return (x[0] - y[0]) % self.p, (x[1] - y[1]) % self.p

        rise, run = minus(b[1], a[1]), minus(b[0], a[0])
        if a == b:
            rise = self.multiply((3, 0), self.multiply(a[0], a[0]))
            run = self.multiply((2, 0), a[1])
        if run == (0, 0):
            return None
        slope = self.divide(rise, run)
        x = minus(minus(self.multiply(slope, slope), a[0]), b[0])
        return x, minus(self.multiply(slope, minus(a[0], x)), a[1])

    def multiple(self, point: Point, k: int) -> Point:
        total = None
        for bit in bin(k)[2:]:
            total = self.add(total, total)
            if bit == "1":
                total = self.add(total, point)
        return total

    @property
    def twist_b(self) -> Fp2:
        return self.multiply((self.b, 0), self.power(self.xi, self.twist_sign))

    def frobenius(self, n: int, k: int) -> Fp2:
        """The factor by which raising to pⁿ multiplies wᵏ."""
        return self.power(self.xi, k * (self.p**n - 1) // 6)


def load(name: str, path: Path = CURVES_FILE) -> Curve:
    table = tomllib.loads(path.read_text(encoding="utf-8"))[name]

    def pair(numbers: list[str]) -> Fp2:
        return int(numbers[0], 0), int(numbers[1], 0)

    def element(text: str | list[str]) -> Fp2:
        return pair([text, "0"] if isinstance(text, str) else text)

    def isogeny(row: dict[str, Any]) -> Isogeny:
        a, b, z = (element(row[key]) for key in "abz")
        return Isogeny(a, b, z, (*map(element, row["kernel"]), (1, 0)), row["scale"])

    return Curve(
        name=name,
        u=sum(coefficient * base**exponent for coefficient, base, exponent in table["u"]),
        b=table["b"],
        i_squared=table["i_squared"],
        xi=(table["xi"][0], table["xi"][1]),
        twist_sign={"D": -1, "M": 1}[table.get("twist", "D")],
        cofactor=table.get("cofactor", 1),
        g1=pair(table["g1"]),
        g2=(pair(table["g2"][0]), pair(table["g2"][1])),
        family_name=table.get("family", "bn"),
        isogenies=tuple(isogeny(table[key]) for key in ("g1_sswu", "g2_sswu") if key in table),
    )
