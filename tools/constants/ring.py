"""The twelve-digit ring of a curve with u = v³, and how much fits in its doubles.

These numbers only plan where to carry. The bounds checker trusts none of them.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

DIGITS = 12
WIDE_DIGITS = 23
EXACT = 2**53
"""Every integer up to this size is a double."""

P_DIGITS = {0: 1, 3: 1, 6: 4, 9: 1}
"""p is the weight of digit 12 plus these digits."""


def sixes(k: int) -> int:
    """Digit k has the weight vᵏ · 6^sixes(k)."""
    return (k + 5) // 6


def product_factor(i: int, j: int) -> int:
    """The product of digits i and j counts this many times in digit i + j: 1 or 6."""
    return 6 if sixes(i) + sixes(j) > sixes(i + j) else 1


def fold_table() -> dict[int, list[int]]:
    """For each digit from 12 up, the low digits that equal its weight modulo p."""
    table: dict[int, list[int]] = {}
    for high in range(DIGITS, WIDE_DIGITS):
        row = [0] * DIGITS
        for position, digit in P_DIGITS.items():
            k = high - DIGITS + position
            amount = -digit * product_factor(high - DIGITS, position)
            for low, entry in enumerate(table[k]) if k in table else [(k, 1)]:
                row[low] += amount * entry
        table[high] = row
    return table


def column_sums(bounds: list[int]) -> list[int]:
    """The largest digits of a product of two operands with these digit bounds."""
    columns = [0] * (2 * len(bounds) - 1)
    for i, x in enumerate(bounds):
        for j, y in enumerate(bounds):
            columns[i + j] += product_factor(i, j) * x * y
    return columns


@dataclass(frozen=True)
class Plan:
    """Carrying these high digits before the fold makes room for this many units."""

    carries: tuple[int, ...]
    units: int


@dataclass(frozen=True)
class Ring:
    v: int

    def radix(self, k: int) -> int:
        """The weight of digit k + 1 over that of digit k."""
        return 6 * self.v if k % 6 == 0 else self.v

    @property
    def slack(self) -> int:
        """How far a reduced digit may pass half its radix.

        A digit of 2⁵³, carried twice, leaves 2⁵³/v² in the digit two above. The rest covers
        the rounding of 1/v.
        """
        return EXACT // self.v**2 + 16

    @property
    def wide_slack(self) -> int:
        """Room in each digit of a wide value for the plain elements that are added to it."""
        return 1024 * self.v

    @cached_property
    def reduced(self) -> list[int]:
        """The bound of each digit of a reduced element."""
        return [self.radix(k) // 2 + self.slack for k in range(DIGITS)]

    @cached_property
    def unit(self) -> list[int]:
        """The bound of each digit of one product of reduced elements."""
        return column_sums(self.reduced)

    @property
    def room(self) -> int:
        """2⁵³, less what incoming carries and slack can add to a folded digit."""
        return EXACT - 128 * (EXACT // self.v + self.wide_slack)

    @property
    def budget(self) -> int:
        """The units that fit in 23 digits."""
        return self.room // max(self.unit)

    @property
    def karatsuba_budget(self) -> int:
        """The units that fit if products are taken by Karatsuba's method on six-digit halves."""
        return self.room // max(column_sums([2 * bound for bound in self.reduced[:6]]))

    @cached_property
    def plans(self) -> list[Plan]:
        """The best choice of carries for each count at which more units fit than with fewer."""
        table = fold_table()

        def plan(carries: tuple[int, ...]) -> Plan:
            left = [high for high in table if high not in carries]
            folded = [
                self.unit[low] + sum(abs(table[high][low]) * self.unit[high] for high in left)
                for low in range(DIGITS)
            ]
            return Plan(carries, min(self.budget, self.room // max(folded)))

        plans: list[Plan] = []
        candidates = range(WIDE_DIGITS - 2, DIGITS - 1, -1)
        for count in range(len(candidates) + 1):
            best = max(map(plan, combinations(candidates, count)), key=lambda p: p.units)
            if best.units > (plans[-1].units if plans else 0):
                plans.append(best)
        return plans
