"""Writes the known answers for dodeca-variants, and the curves that have an M-type twist.

A curve named like bn446_m is bn446 over another tower. Its generators and known answers are those
of bn446, carried over by an isomorphism of the two towers.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from math import gcd
from pathlib import Path

from tools.constants.curve import Curve, Fp2, load, naf

VECTORS = Path(__file__).parents[2] / "tests" / "vectors"

Case = tuple[list[int], list[Fp2], list[Fp2]]
"""x and y of P, x and y of Q, and their pairing's coefficients of 1, w, …, w⁵."""


def known_cases(curve: Curve) -> Iterator[Case]:
    """Those without infinity, which the Miller loop does not take."""
    vectors = json.loads((VECTORS / f"{curve.name}.json").read_text(encoding="utf-8"))
    size = 2 * int(vectors["field_bytes"])

    def in_fp(text: str) -> list[int]:
        return [int(text[k : k + size], 16) for k in range(0, len(text), size)]

    def in_fp2(text: str) -> list[Fp2]:
        return list(zip(in_fp(text)[1::2], in_fp(text)[::2], strict=True))

    for case in vectors["pairings"]:
        if any(in_fp(case["g1"])) and any(in_fp(case["g2"])):
            w5, w3, w1, w4, w2, w0 = in_fp2(case["gt"])
            yield in_fp(case["g1"]), in_fp2(case["g2"]), [w0, w1, w2, w3, w4, w5]


def sixth_root(curve: Curve, x: Fp2) -> Fp2:
    """A power of x is a root up to an element whose order has no prime factor but 2 and 3. There
    are few of those, and a power of ξ generates them."""
    order = curve.p**2 - 1
    smooth = gcd(order, 6 ** order.bit_length())
    root = curve.power(x, pow(6, -1, order // smooth))
    step = curve.power(curve.xi, order // smooth)
    for _ in range(smooth):
        if curve.power(root, 6) == x:
            return root
        root = curve.multiply(root, step)
    raise ValueError(f"{curve.name} has no M-type twist over this tower")


class Isomorphism:
    """From a tower with i² = −1 and a D-type twist, to j² = −2, ξ' = 1 + j and an M-type twist.

    It takes i to j/√2, and w to c/w', where c⁶ = ξ·ξ'.
    """

    def __init__(self, curve: Curve) -> None:
        self.target = replace(curve, i_squared=-2, xi=(1, 1), twist_sign=1)
        self.over_root_of_two = pow(2, -(curve.p + 1) // 4, curve.p)
        both = self.target.multiply(self.times(curve.xi, (1, 0)), self.target.xi)
        self.c = sixth_root(self.target, both)

    def times(self, x: Fp2, factor: Fp2) -> Fp2:
        """The image of x, times a factor."""
        return self.target.multiply((x[0], x[1] * self.over_root_of_two), factor)

    def point(self, q: list[Fp2]) -> list[Fp2]:
        """Untwisted, it is (x·w², y·w³) = (x·c²/w'², y·c³/w'³)."""
        return [self.times(x, self.target.power(self.c, k)) for k, x in enumerate(q, 2)]

    def value(self, f: list[Fp2]) -> list[Fp2]:
        """wᵏ = (cᵏ/ξ')·w'⁶⁻ᵏ."""
        field = self.target
        factors = {k: field.divide(field.power(self.c, k), field.xi) for k in range(1, 6)}
        return [self.times(f[0], (1, 0)), *(self.times(f[k], factors[k]) for k in (5, 4, 3, 2, 1))]


def toml_table(name: str, curve: Curve, g2: list[Fp2]) -> str:
    """As in src/base/curves.toml."""
    table = {
        "u": [[digit, 2, k] for k, digit in enumerate(reversed(naf(curve.u))) if digit],
        "b": curve.b,
        "i_squared": curve.i_squared,
        "xi": curve.xi,
        "twist": "M",
        "g1": [hex(x) for x in curve.g1],
        "g2": [[hex(part) for part in x] for x in g2],
    }
    return f"[{name}]\n" + "".join(f"{key} = {json.dumps(x)}\n" for key, x in table.items())


def answer_line(name: str, case: Case) -> str:
    p, q, value = case
    numbers = [*p, *(part for x in q + value for part in x)]
    return " ".join([name, *(f"{x:x}" for x in numbers)]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path)
    parser.add_argument("curves", type=Path)
    parser.add_argument("names", nargs="*")
    args = parser.parse_args()
    lines, tables = [], []
    for name in args.names:
        curve = load(name.removesuffix("_m"))
        cases = list(known_cases(curve))
        if name != curve.name:
            to_m = Isomorphism(curve)
            cases = [(p, to_m.point(q), to_m.value(f)) for p, q, f in cases]
            tables.append(toml_table(name, to_m.target, to_m.point(list(curve.g2))))
        lines += [answer_line(name, case) for case in cases]
    args.answers.write_text("".join(lines), encoding="utf-8")
    args.curves.write_text("\n".join(tables), encoding="utf-8")


if __name__ == "__main__":
    main()
