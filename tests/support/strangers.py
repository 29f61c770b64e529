"""Points of the curve and of the twist that lie outside G1 and G2. None comes from dodeca."""

from collections.abc import Iterator
from functools import cache
from itertools import count, islice

from sympy import factorint, multiplicity

from support import vectors
from support.encodings import encode_point
from support.reference import Element, Point, Tower, tower
from support.rfc9380 import Suite

FIELDS = {"g1": "Fp", "g2": "Fp2"}

SMALL = 6_000_000
"""Orders up to here include 10069 and 5864401, on alt_bn128."""


def abscissas(suite: Suite, *, on_curve: bool) -> Iterator[Element]:
    candidates = (suite.t.one * k for k in count())
    return (x for x in candidates if bool(suite.sqrt(suite.g(x))) == on_curve)


@cache
def small_orders(name: str, group: str) -> list[int]:
    """The small prime factors of the cofactor. In G1 that is all of them."""
    t = tower(name)
    if group == "g1":
        return sorted(factorint(t.n // t.r))
    factors = factorint(t.twist_points // t.r, limit=SMALL, use_rho=False, use_pm1=False)
    return sorted(prime for prime in factors if prime < SMALL)


def _of_order(t: Tower, prime: int, size: int, points: list[Point]) -> Point:
    rest = size // prime ** multiplicity(prime, size)
    point = next(filter(None, (t.multiple(p, rest) for p in points)))
    while further := t.multiple(point, prime):
        point = further
    return point


@cache
def strangers(name: str, group: str) -> dict[str, bytes]:
    """An arbitrary point, its part outside the group, one of each small order, and the generator
    plus each. There are none in a G1 that is the whole curve."""
    t, field = tower(name), FIELDS[group]
    suite, size = Suite(t, field), t.n if group == "g1" else t.twist_points
    if size == t.r:
        return {}
    xs = (x for x in abscissas(suite, on_curve=True) if x != t.zero)
    points = [(x, suite.sqrt(suite.g(x))) for x in islice(xs, 8)]
    found = {"arbitrary": points[0], "of an order prime to r": t.multiple(points[0], t.r)}
    for prime in small_orders(name, group):
        found[f"of order {prime}"] = _of_order(t, prime, size, points)
    generator = t.point(bytes.fromhex(vectors(name)[group]))
    found |= {f"{kind}, plus the generator": t.add(p, generator) for kind, p in found.items()}
    return {kind: encode_point(t, field, point) for kind, point in found.items()}
