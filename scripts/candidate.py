"""Examines the BN curve with u = v³, and writes its parameters for the bounds checker."""

import argparse
import re
import sys
from dataclasses import replace
from itertools import count
from pathlib import Path

from sympy import factorint, isprime

from tools.constants.curve import Curve, Fp2
from tools.constants.families import bn
from tools.constants.ring import SparseRing

ZERO = (0, 0)


class UnfitError(Exception):
    """Says why this v gives no curve for the kernels."""


def has_order_dividing(curve: Curve, constant: Fp2, field: int, order: int) -> bool:
    """Whether `order` kills a point of y² = x³ + constant over the field of that size."""
    for x in count(2):
        # For a square d = x³ + constant, (dx, d²) is a point of an isomorphic curve.
        d = ((x**3 + constant[0]) % curve.p, constant[1])
        if curve.power(d, (field - 1) // 2) == (1, 0):
            break
    return curve.multiple((curve.multiply(d, (x, 0)), curve.multiply(d, d)), order) is None


def find_tower(v: int) -> Curve:
    """The least odd −i², then the least b and ξ = k + i that give the right curve and twist."""
    u = v**3
    p, n = bn(u).p, bn(u).points
    i_squared = next(k for k in count(-1, -2) if pow(k, (p - 1) // 2, p) != 1)
    curve = Curve("candidate", u, 0, i_squared, ZERO, 1, ZERO, (ZERO, ZERO))
    curve = replace(curve, b=next(b for b in count(1) if has_order_dividing(curve, (b, 0), p, n)))
    twists = (replace(curve, xi=(k, 1)) for k in count(1))
    return next(c for c in twists if has_order_dividing(c, c.twist_b, p**2, bn(u).twist_points))


def units_needed(curve: Curve) -> int:
    """The peak of one product or square of reduced elements of Fp4 (src/kernel/quadratic.hpp)."""
    beta, k = -curve.i_squared, curve.xi[0]
    return max((1 + k) * (1 + beta) + 2 * beta, 8 * (1 + beta))


def examine(text: str) -> tuple[int, Curve]:
    if not re.fullmatch(r"[+-]?[0-9]+", text.strip()):
        raise UnfitError(f"V must be an integer, not {text!r}")
    if len(text) > 100:
        raise UnfitError("v is too large: it has more than 100 digits")
    v = int(text)
    if v < 1 or SparseRing(v).reduced[-1] + 7 > v:
        raise UnfitError(f"v = {v} is too small: two carries cannot bring 2^53 below it")
    ring = SparseRing(v)
    if ring.budget < 16:
        raise UnfitError(f"v = {v} is too large: a product in Fp4 would not fit in 53 bits")
    p, n = bn(v**3).p, bn(v**3).points
    if not isprime(p):
        raise UnfitError(f"v = {v} gives no curve: p = {p} is not prime")

    print(f"p is prime, of {p.bit_length()} bits.")
    if isprime(n):
        print("n is prime.")
    else:
        small = [str(f) for f in factorint(n, limit=10**5) if f <= 10**5]
        factors = f", with the small factors {', '.join(small)}" if small else ""
        print(f"n is composite{factors}. Groups need a prime order, and subgroup tests.")
    curve = find_tower(v)
    print(f"E: y^2 = x^3 + {curve.b}, with i^2 = {curve.i_squared} and xi = {curve.xi[0]} + i.")
    if units_needed(curve) > ring.plans[-1].units:
        raise UnfitError(
            f"v = {v} is too large for this tower: a product in Fp4 takes "
            f"{units_needed(curve)} units, and {ring.plans[-1].units} fit in 53 bits"
        )
    return v, curve


def main() -> None:
    parser = argparse.ArgumentParser(prog="make prove V=<v>", description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("v")
    args = parser.parse_args()
    try:
        v, curve = examine(args.v)
    except UnfitError as error:
        sys.exit(str(error))
    args.output.parent.mkdir(exist_ok=True)
    args.output.write_text(  # The proof covers every point, so it needs no generators.
        f"[candidate]\nu = [[1, {v}, 3]]\nb = {curve.b}\ni_squared = {curve.i_squared}\n"
        f'xi = {list(curve.xi)}\ng1 = ["0", "0"]\ng2 = [["0", "0"], ["0", "0"]]\n',
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
