"""The group law of y² = x³ + ax + b in affine coordinates, over F_p or F_pᵏ alike."""

import heapq
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

#: An `fmpz_mod` or an `fq_default`. They mix at run time, which their type stubs cannot express.
Coordinate: TypeAlias = Any


class Affine(NamedTuple):
    x: Coordinate
    y: Coordinate


#: None is the point at infinity, O.
Point: TypeAlias = Affine | None


class Step(Enum):
    """What an addition-subtraction chain does to its running multiple R of P."""

    DOUBLE = auto()
    ADD = auto()
    SUBTRACT = auto()


@lru_cache(maxsize=1024)
def chain(n: int, naf: bool) -> tuple[Step, ...]:
    """The steps from 1 to n ≥ 1, by the binary digits of n or by its non-adjacent form."""
    steps = []
    while n > 1:
        if n % 2 == 0:
            steps.append(Step.DOUBLE)
            n //= 2
        elif naf and n % 4 == 3:
            steps.append(Step.SUBTRACT)
            n += 1
        else:
            steps.append(Step.ADD)
            n -= 1
    return tuple(reversed(steps))


def negate(point: Point) -> Point:
    return point and Affine(point.x, -point.y)


@dataclass(frozen=True)
class Weierstrass:
    a: int
    b: int

    def y_squared(self, x: Coordinate) -> Coordinate:
        return (x * x + self.a) * x + self.b

    def chord(self, left: Point, right: Point) -> tuple[Point, Coordinate | None]:
        """The sum of two points, and the slope of the line through them: None if it is vertical."""
        if left is None or right is None:
            return left or right, None
        if left.x != right.x:
            slope = (right.y - left.y) / (right.x - left.x)
        elif left.y == right.y and not left.y.is_zero():
            slope = (left.x * left.x * 3 + self.a) / (left.y + left.y)
        else:
            return None, None
        x = slope * slope - left.x - right.x
        return Affine(x, slope * (left.x - x) - left.y), slope

    def add(self, left: Point, right: Point) -> Point:
        return self.chord(left, right)[0]

    def multiply(self, n: int, point: Point) -> Point:
        if n <= 0:
            return self.multiply(-n, negate(point)) if n else None
        summands = {Step.ADD: point, Step.SUBTRACT: negate(point)}
        for step in chain(n, naf=True):
            point = self.add(point, summands.get(step, point))
        return point

    def combine(self, terms: Iterable[tuple[int, Point]]) -> Point:
        """Σ nᵢ·Pᵢ by Bos and Coster's rule: for n = qm + s, nP + mQ = sP + m(qP + Q)."""
        heap = [  # the largest scalar first; the index keeps points from being compared
            (-abs(n), index, point if n > 0 else negate(point))
            for index, (n, point) in enumerate(terms)
            if n
        ]
        heapq.heapify(heap)
        while len(heap) > 1:
            minus_n, index, largest = heapq.heappop(heap)
            minus_m, second_index, second = heap[0]
            quotient, minus_s = divmod(minus_n, minus_m)
            heap[0] = (minus_m, second_index, self.add(self.multiply(quotient, largest), second))
            if minus_s:
                heapq.heappush(heap, (minus_s, index, largest))
        return self.multiply(-heap[0][0], heap[0][2]) if heap else None
