"""Calls single kernels and formulas on raw digits (see tests/probe/probe.hpp)."""

import ctypes
import struct
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count, islice
from math import prod
from operator import le, mul

from support import BUILD, CHECKER, declared
from tools.constants.curve import load
from tools.constants.residues import bases_of, centred
from tools.constants.ring import ring_of

SHIPPED = BUILD / "tests" / "libdodeca-probe.so"
MODEL = CHECKER / "libdodeca-model.so"


@dataclass(frozen=True)
class Shape:
    """One element of Fp."""

    bound: int
    digits: int
    wide: int


@cache
def inverse_power(x, exponent, p):
    return pow(x, -exponent, p)


def integers(digits):
    whole = list(map(int, digits))
    assert whole == list(digits)
    return whole


def fits(digits, limits):
    assert len(digits) == len(limits)
    return all(map(le, map(abs, digits), limits))


def draw_signs(random, style, count):
    """That of an element, and those of its digits."""
    sign = 1 if style == 0 else random.choice((-1, 1))
    return sign, random.choices((-1, 1), k=count) if style == 2 else [sign] * count


class Doubles:
    """Elements as digits in doubles."""

    code = "d"

    def __init__(self, curve):
        self.ring = ring_of(curve)
        self.p = curve.p
        six = 1 if self.ring.is_dense else 6
        self.weights = [self.ring.v**k * six ** -(-k // 6) for k in range(23)]
        self.limits = cache(self.limits)

    def limits(self, shape):
        if shape.wide:
            return [shape.bound * unit + self.ring.wide_slack for unit in self.ring.unit]
        return [shape.bound * digit for digit in self.ring.reduced]

    def value(self, shape, digits):
        return sum(map(mul, integers(digits), self.weights)) % self.p

    def is_within(self, shape, digits):
        return fits(digits, self.limits(shape))

    def of_value(self, shape, x):
        x = (x + self.p // 2) % self.p - self.p // 2
        digits = []
        for weight in self.weights[11::-1]:
            digits.insert(0, (2 * x + weight) // (2 * weight))
            x -= digits[0] * weight
        return digits

    def draw(self, shape, random, style):
        """Styles 0 to 2 put every digit at its bound: all alike, one sign each element, or any."""
        limits = self.limits(shape)
        if style == 3:
            return [random.randint(-limit, limit) for limit in limits]
        _, signs = draw_signs(random, style, len(limits))
        # Odd and even values both, since only the last bit is lost in an overflow.
        return [s * (limit - random.getrandbits(1)) for s, limit in zip(signs, limits, strict=True)]


class Residues:
    """Elements as residues in doubles. Both bases together determine the integer behind them."""

    code = "d"

    def __init__(self, curve):
        self.p = curve.p
        self.bases = bases_of(curve)
        self.m = self.bases.m
        self.limits = cache(self.limits)
        self.weights = lru_cache(256)(self.weights)

    def limits(self, shape):
        """Those of the integer, and of each residue."""
        power = 1 + shape.wide
        value = shape.bound * (self.bases.size * self.p) ** power
        return value, [shape.bound * limit**power for limit in self.bases.reduced]

    def weights(self, wide, places):
        """What the residue at each of these places counts for, and the product of their moduli."""
        moduli, scales = self.bases.moduli, self.bases.scales
        whole = prod(moduli[k] for k in places)
        rests = {k: whole // moduli[k] for k in places}
        return [
            pow(rest * scales[k] ** (1 + wide), -1, moduli[k]) * rest for k, rest in rests.items()
        ], whole

    def solve(self, shape, residues):
        """The least integer with the given {place: residue}, and the product of those moduli."""
        weights, whole = self.weights(shape.wide, tuple(residues))
        return centred(sum(map(mul, residues.values(), weights)), whole), whole

    def integer(self, shape, digits):
        return self.solve(shape, dict(enumerate(integers(digits))))[0]

    def value(self, shape, digits):
        return self.integer(shape, digits) * inverse_power(self.m, 1 + shape.wide, self.p) % self.p

    def is_within(self, shape, digits):
        value, limits = self.limits(shape)
        return fits(digits, limits) and abs(self.integer(shape, digits)) <= value

    def of_value(self, shape, x):
        return self.bases.element(x)

    def draw(self, shape, random, style):
        """Styles 0 to 2 put the integer at its bound, with signs as in `Doubles`. As many of its
        remainders as can be chosen are half their modulus, and each residue is within one modulus
        of its own bound. In style 0 the chosen ones are those that make q."""
        value, limits = self.limits(shape)
        moduli, places = self.bases.moduli, range(len(limits))
        if style == 3:
            residues = self.bases.residues(random.randint(-value, value), 1 + shape.wide)
            spare = [(limit - m // 2) // m for limit, m in zip(limits, moduli, strict=True)]
            return [residues[k] + moduli[k] * random.randint(-spare[k], spare[k]) for k in places]

        sign, signs = draw_signs(random, style, len(limits))
        order = [*places[::2], *places[1::2]] if style == 0 else random.sample(places, len(places))
        whole = prod(moduli)
        while whole > value:
            whole //= moduli[order.pop()]
        x, step = self.solve(shape, {k: signs[k] * (moduli[k] // 2) for k in order})
        x += sign * step * ((value - sign * x) // step)
        return [
            r + s * m * ((limit - s * r) // m)
            for r, s, m, limit in zip(
                self.bases.residues(x, 1 + shape.wide), signs, moduli, limits, strict=True
            )
        ]


class Montgomery:
    """Elements as limbs of x·R mod p, and wide values as signed limbs of x·R²."""

    code = "Q"

    def __init__(self, curve):
        self.p = curve.p
        self.limbs = -(-curve.p.bit_length() // 64)
        self.r = 2 ** (64 * (self.limbs + 1))

    @staticmethod
    def integer(shape, digits):
        return int.from_bytes(struct.pack(f"<{len(digits)}Q", *digits), "little", signed=shape.wide)

    def value(self, shape, digits):
        return self.integer(shape, digits) * inverse_power(self.r, 1 + shape.wide, self.p) % self.p

    def is_within(self, shape, digits):
        return self.integer(shape, digits) < self.p

    def encode(self, shape, x):
        return [x >> 64 * k & 2**64 - 1 for k in range(shape.digits)]

    def of_value(self, shape, x):
        return self.encode(shape, x * self.r % self.p)

    def draw(self, shape, random, style):
        """Styles 0 to 2 lean towards where carries go wrong: the limit, and limbs of all ones."""
        # A wide value may be 256 times what its type says: see fp_mont/kernels.hpp.
        limit = 256 * shape.bound * self.p**2 if shape.wide else self.p
        words = [random.choice([0, 1, 2**63, *[2**64 - 1] * 3]) for _ in range(shape.digits)]
        pattern = self.integer(Shape(1, shape.digits, 0), words) % 2 ** limit.bit_length()
        x = [
            limit - 1,
            random.choice([0, 1, self.p // 2, self.p // 2 + 1, self.p - 2, limit - 1]),
            pattern if pattern < limit else pattern // 2,
            random.randrange(limit),
        ][style]
        return self.encode(shape, random.choice((-x, x)) if shape.wide else x)


class Probe:
    def __init__(self, library, entry, index, description, form):
        self.call = lambda *buffers: library.dodeca_probe_run(entry, index, *buffers)
        self.form = form
        self.name, *shapes = description.split(";")
        self.inputs, self.outputs = (
            [Shape(*map(int, word.split(","))) for word in text.split()] for text in shapes
        )

    def draw(self, random, style):
        return [self.form.draw(shape, random, style) for shape in self.inputs]

    def raw(self, elements):
        digits = [digit for element in elements for digit in element]
        out = ctypes.create_string_buffer(8 * sum(shape.digits for shape in self.outputs))
        self.call(struct.pack(f"{len(digits)}{self.form.code}", *digits), out)
        return out.raw

    def __call__(self, elements):
        digits = iter(memoryview(self.raw(elements)).cast(self.form.code))
        return [list(islice(digits, shape.digits)) for shape in self.outputs]

    def values(self, shapes, elements):
        return [self.form.value(shape, x) for shape, x in zip(shapes, elements, strict=True)]


@cache
def probes(curve, backend, path=SHIPPED):
    library = ctypes.CDLL(str(path))
    library.dodeca_probe_describe.restype = ctypes.c_char_p
    return probes_in(library, curve, backend)


@cache
def form_of(curve, representation):
    forms = {"digits": Doubles, "residues": Residues, "integers": Montgomery}
    return forms[representation](load(curve))


def probes_in(library, curve, backend):
    entry = f"{curve} {backend}".encode()
    form = form_of(curve, declared(backend)["representation"])
    found = {}
    for index in map(ctypes.c_size_t, count()):
        if not (description := library.dodeca_probe_describe(entry, index)):
            return found
        probe = Probe(library, entry, index, description.decode(), form)
        found[probe.name] = probe
