"""The pairing of a BLS12 curve, by its definition and on the arithmetic of reference.py."""

from support.reference import Element, Point, Tower


def line(t: Tower, a: Point, b: Point, p: Point) -> Element:
    """The line through two points of the twist, carried to the curve, at p."""
    (x, y), (x_p, y_p), unit = a, p, t.untwisting
    return y_p - y * unit**3 - t.slope(a, b) * unit * (x_p - x * unit**2)


def bls12_pairing(t: Tower, p: Point, q: Point) -> Element:
    """The cube of the reduced ate pairing, for points other than infinity."""
    f, multiple = t.one, q
    for bit in bin(abs(t.u))[3:]:
        f, multiple = f * f * line(t, multiple, multiple, p), t.add(multiple, multiple)
        if bit == "1":
            f, multiple = f * line(t, multiple, q, p), t.add(multiple, q)
    return (f ** ((t.p**12 - 1) // t.r)) ** (3 if t.u > 0 else t.r - 3)
