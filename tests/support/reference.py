"""The fields and curves in Python integers, by the textbook. It shares nothing with the library.

Every field is held inside Fp12 = Fp[i, w]/(i² − i_squared, w⁶ − ξ), as a dictionary from
(power of w, power of i) to an integer.
"""

from collections import defaultdict
from functools import cache
from math import isqrt

from support import vectors

POWERS_OF_W = {"Fp2": [0], "Fp4": [0, 3], "Fp6": [0, 2, 4], "Fp12": [0, 3, 1, 4, 2, 5]}
BASES = {"Fp": [(0, 0)]} | {
    field: [(w, i) for w in powers for i in (0, 1)] for field, powers in POWERS_OF_W.items()
}
"""The order in which the library keeps the coefficients."""
BASES["D-type line"] = [(w, i) for w in (0, 1, 3) for i in (0, 1)]
BASES["M-type line"] = [(w, i) for w in (3, 2, 0) for i in (0, 1)]


class Element:
    def __init__(self, tower, terms):
        self.tower = tower
        self.terms = {key: x % tower.p for key, x in terms.items() if x % tower.p}

    def coefficients(self, field):
        assert set(self.terms) <= set(BASES[field])
        return [self.terms.get(key, 0) for key in BASES[field]]

    def __eq__(self, other):
        return self.terms == other.terms

    def __repr__(self):
        return repr(self.terms)

    def __add__(self, other):
        keys = self.terms | other.terms
        return Element(self.tower, {k: self.terms.get(k, 0) + other.terms.get(k, 0) for k in keys})

    def __sub__(self, other):
        return self + other * -1

    def __mul__(self, other):
        if isinstance(other, int):
            return Element(self.tower, {key: x * other for key, x in self.terms.items()})
        terms = defaultdict(int)
        for (w1, i1), x in self.terms.items():
            for (w2, i2), y in other.terms.items():
                terms[w1 + w2, i1 + i2] += x * y
        reduced = defaultdict(int)
        for (w, i), x in terms.items():
            for more_i, factor in enumerate(self.tower.xi if w >= 6 else [1]):
                power = i + more_i
                reduced[w % 6, power % 2] += x * factor * self.tower.i_squared ** (power // 2)
        return Element(self.tower, reduced)

    def __pow__(self, exponent):
        result = self.tower.one
        for bit in bin(exponent)[2:]:
            result = result * result * self if bit == "1" else result * result
        return result

    def frobenius(self, n):
        """The pⁿ-th power. It is linear over Fp, so the images of i and w settle it."""
        images = self.tower.frobenius_images(n)
        return sum((images[key] * x for key, x in self.terms.items()), self.tower.zero)

    def inverse_in_fp2(self):
        conjugate = self.frobenius(1)
        return conjugate * pow((self * conjugate).terms[0, 0], -1, self.tower.p)


Point = tuple[Element, Element]

GT_BASIS = [(w, i) for w in (5, 3, 1, 4, 2, 0) for i in (1, 0)]
"""The order of the encoding."""


class Tower:
    def __init__(self, name):
        data = vectors(name)
        self.p, self.n, self.r, self.u, self.b = (int(data[key]) for key in "pnrub")
        self.is_bls12 = self.r == self.u**4 - self.u**2 + 1
        self.size = int(data["field_bytes"])
        self.i_squared = int(data["i_squared"])
        self.xi = data["xi_real_imaginary"]
        self.zero, self.one = Element(self, {}), Element(self, {(0, 0): 1})
        self.i, self.w = Element(self, {(0, 1): 1}), Element(self, {(1, 0): 1})
        self.frobenius_images = cache(self.frobenius_images)
        x, y = self.point(bytes.fromhex(data["g2"]))
        self.twist_b = y * y - x**3
        self.is_m_type = self.twist_b == self.w**6 * self.b

    @property
    def untwisting(self) -> Element:
        """The c for which (x, y) on the twist is (c²x, c³y) on the curve."""
        return self.w**5 * (self.w**6).inverse_in_fp2() if self.is_m_type else self.w

    @property
    def twist_points(self) -> int:
        """Of the two sextic twists over Fp2, ours is the one whose order r divides."""
        trace = (self.p + 1 - self.n) ** 2 - 2 * self.p
        f = isqrt((4 * self.p**2 - trace**2) // 3)
        orders = (self.p**2 + 1 - (trace + sign * 3 * f) // 2 for sign in (1, -1))
        [order] = [order for order in orders if order % self.r == 0]
        return order

    def frobenius_images(self, n):
        """The pⁿ-th power of each element of the basis."""
        i_image, w_image = self.i ** (self.p**n), self.w ** (self.p**n)
        return {(w, i): w_image**w * i_image**i for w, i in BASES["Fp12"]}

    def element(self, field, coefficients):
        return Element(self, dict(zip(BASES[field], coefficients, strict=True)))

    def numbers(self, data):
        return [int.from_bytes(data[k : k + self.size]) for k in range(0, len(data), self.size)]

    def point(self, data):
        """An uncompressed point of either group, with None for infinity."""
        numbers = self.numbers(data)
        if not any(numbers):
            return None
        field, half = ("Fp", 1) if len(numbers) == 2 else ("Fp2", 2)
        return tuple(self.element(field, part[::-1]) for part in (numbers[:half], numbers[half:]))

    def gt(self, data):
        return Element(self, dict(zip(GT_BASIS, self.numbers(data), strict=True)))

    def bytes_of_gt(self, value: Element) -> bytes:
        return b"".join(value.terms.get(key, 0).to_bytes(self.size) for key in GT_BASIS)

    def slope(self, a: Point, b: Point) -> Element | None:
        """That of the chord or the tangent, or None if it is vertical."""
        (x1, y1), (x2, y2) = a, b
        rise, run = (x1 * x1 * 3, y1 * 2) if a == b else (y2 - y1, x2 - x1)
        return None if run == self.zero else rise * run.inverse_in_fp2()

    def add(self, a, b):
        if a is None or b is None:
            return a or b
        (x1, y1), (x2, _) = a, b
        if (slope := self.slope(a, b)) is None:
            return None
        x = slope * slope - x1 - x2
        return x, slope * (x1 - x) - y1

    def multiple(self, point, k):
        total = None
        for bit in bin(k)[2:]:
            total = self.add(total, total)
            total = self.add(total, point) if bit == "1" else total
        return total


tower = cache(Tower)
