"""The twelve-digit ring of a curve: its fold, its carries, and how much fits in its doubles.

The C++ kernels and the SSE2 generator both take these from here; docs/representation.md explains
them. The bounds only plan where to carry. The bounds checker trusts none of them.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count
from math import prod

from .curve import Curve, cube_root

DIGITS = 12
WIDE_DIGITS = 23
EXACT = 2**53
"""Every integer up to this size is a double."""


@dataclass(frozen=True)
class Plan:
    """Carrying these high digits before the fold makes room for this many units."""

    carries: tuple[int, ...]
    units: int


class Ring(ABC):
    """Digits in the radix v, or nearly.

    A schedule lists the digits to carry from, in order. It goes in rounds whose carries do not wait
    for each other. A carry from digit 11 comes back in through the first row of the fold.
    """

    is_dense: bool
    top_carries: tuple[int, ...] = ()
    """The schedule that settles digits 10 and 11 straight after the fold, if a ring needs one."""
    carries: tuple[int, ...]
    """The schedule that then brings every digit to magnitude 1."""
    short_carries = (11, 1, 3, 5, 7, 9, 0, 2, 4, 6, 8, 10)
    """The schedule for a sum of elements, whose digits are small enough for one carry each."""

    def __init__(self, v: int) -> None:
        self.v = v

    @abstractmethod
    def radix(self, k: int) -> int:
        """The weight of digit k + 1 over that of digit k."""

    @property
    @abstractmethod
    def fold_table(self) -> dict[int, list[int]]:
        """For each digit from 12 up, the low digits that equal its weight modulo p."""

    @property
    @abstractmethod
    def reduced(self) -> list[int]:
        """The bound of each digit of a reduced element."""

    @property
    @abstractmethod
    def plans(self) -> list[Plan]:
        """In the order of their cost."""

    def weight(self, k: int) -> int:
        return prod(map(self.radix, range(k)))

    def product_factor(self, i: int, j: int) -> int:
        """The product of digits i and j counts this many times in digit i + j: 1 or 6."""
        return self.weight(i) * self.weight(j) // self.weight(i + j)

    def column_sums(self, bounds: list[int]) -> list[int]:
        """The largest digits of a product of two operands with these digit bounds."""
        columns = [0] * (2 * len(bounds) - 1)
        for i, x in enumerate(bounds):
            for j, y in enumerate(bounds):
                columns[i + j] += self.product_factor(i, j) * x * y
        return columns

    @property
    def slack(self) -> int:
        """A digit of 2⁵³, carried twice, leaves 2⁵³/v² in the digit two above. The rest covers
        the rounding of 1/v."""
        return EXACT // self.v**2 + 16

    @property
    def wide_slack(self) -> int:
        """Room in each digit of a wide value for the plain elements that are added to it."""
        return 1024 * self.v

    @cached_property
    def unit(self) -> list[int]:
        """The bound of each digit of one product of reduced elements."""
        return self.column_sums(self.reduced)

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
        sums = [self.reduced[k] + self.reduced[k + 6] for k in range(6)]
        return self.room // max(self.column_sums(sums))


class SparseRing(Ring):
    """For u = v³. Digit k has the weight vᵏ·6^⌈k/6⌉, which makes p a short polynomial."""

    is_dense = False
    carries = (1, 4, 7, 10, 2, 5, 8, 11, 0, 3, 6, 9, 1, 4, 7, 10)

    def radix(self, k: int) -> int:
        return 6 * self.v if k % 6 == 0 else self.v

    @cached_property
    def fold_table(self) -> dict[int, list[int]]:
        rest_of_p = {0: 1, 3: 1, 6: 4, 9: 1}  # beside the weight of digit 12
        table: dict[int, list[int]] = {}
        for high in range(DIGITS, WIDE_DIGITS):
            row = [0] * DIGITS
            for position, digit in rest_of_p.items():
                k = high - DIGITS + position
                amount = -digit * self.product_factor(high - DIGITS, position)
                for low, entry in enumerate(table[k]) if k in table else [(k, 1)]:
                    row[low] += amount * entry
            table[high] = row
        return table

    @cached_property
    def reduced(self) -> list[int]:
        return [self.radix(k) // 2 + self.slack for k in range(DIGITS)]

    @cached_property
    def plans(self) -> list[Plan]:
        """The best choice of carries for each count at which more units fit than with fewer."""
        table = self.fold_table

        def plan(carries: tuple[int, ...]) -> Plan:
            left = [high for high in table if high not in carries]
            folded = [
                self.unit[low] + sum(abs(table[high][low]) * self.unit[high] for high in left)
                for low in range(DIGITS)
            ]
            return Plan(carries, min(self.budget, self.room // max(folded)))

        plans: list[Plan] = []
        candidates = range(WIDE_DIGITS - 2, DIGITS - 1, -1)
        for size in range(len(candidates) + 1):
            best = max(map(plan, combinations(candidates, size)), key=lambda p: p.units)
            if best.units > (plans[-1].units if plans else 0):
                plans.append(best)
        return plans


class DenseRing(Ring):
    """For any p. The radix is the integer nearest to its twelfth root."""

    is_dense = True
    top_carries = (11, 10, 11)  # A carry out of the top refills every digit, so it takes two.
    carries = (1, 4, 7, 2, 5, 8, 0, 3, 6, 9, 1, 4, 7, 10)

    def __init__(self, p: int) -> None:
        super().__init__(round(p ** (1 / DIGITS)))
        self.p = p

    def radix(self, k: int) -> int:
        return self.v

    @cached_property
    def fold_table(self) -> dict[int, list[int]]:
        def digits(x: int) -> list[int]:
            x = (x + self.p // 2) % self.p - self.p // 2
            low = []
            for _ in range(DIGITS - 1):
                x, digit = divmod(x + self.v // 2, self.v)
                low.append(digit - self.v // 2)
            return [*low, x]

        return {k: digits(self.v**k) for k in range(DIGITS, WIDE_DIGITS + 1)}

    @cached_property
    def reduced(self) -> list[int]:
        # v¹² − p has a top digit of at most 6, so the second carry out of the top is small. It
        # still reaches every digit.
        top = abs(self.fold_table[DIGITS][-1])
        second = (top + 1) * self.slack
        low = self.v // 2 + self.slack + second // 2 + 1
        return [low] * (DIGITS - 1) + [low + top * second]

    @cached_property
    def plans(self) -> list[Plan]:
        """Every high digit is carried, since the table's entries are as large as digits."""

        def fits(units: int) -> bool:
            wide = [units * unit + self.wide_slack for unit in self.unit]
            high = {k: self.v + (k > DIGITS) * wide[k - 1] // self.v for k in self.fold_table}
            folded = [
                wide[low] + sum(abs(row[low]) * high[k] for k, row in self.fold_table.items())
                for low in range(DIGITS)
            ]
            carried = [abs(digit) * (folded[-1] // self.v + 1) for digit in self.fold_table[DIGITS]]
            return all(x + y <= self.room for x, y in zip(folded, carried, strict=True))

        units = next(units for units in count(1) if not fits(units)) - 1
        return [Plan(tuple(range(DIGITS, WIDE_DIGITS)), min(units, self.budget))]


def ring_of(curve: Curve) -> Ring | None:
    """None if p is too large for twelve doubles."""
    if v := cube_root(curve.u):
        return SparseRing(v)
    return DenseRing(curve.p) if curve.p.bit_length() <= 256 else None
