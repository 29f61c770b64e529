"""What each probe must return, in the textbook arithmetic of reference.py."""

from support.reference import BASES

BELOW = {"Fp2": "Fp", "Fp4": "Fp2"}


def operands(t, field, words, numbers):
    """Cuts a list of coefficients into the operands of the probe."""
    line = "M-type line" if t.is_m_type else "D-type line"
    second = line if words[0] == "line_mul" else BELOW[field] if "base" in words else field
    elements = []
    while numbers:
        kind = second if len(elements) % 2 else field
        elements.append(t.element(kind, numbers[: len(BASES[kind])]))
        numbers = numbers[len(BASES[kind]) :]
    return elements


def granger_scott(t, f):
    """Equals f² in the cyclotomic subgroup, and is what the formula gives anywhere."""
    numbers = f.coefficients("Fp12")
    a, b, c = (t.element("Fp4", numbers[k : k + 4]) for k in (0, 4, 8))
    w = t.w
    return (
        (a * a * 3 - a.frobenius(2) * 2)
        + (c * c * w**3 * 3 + b.frobenius(2) * 2) * w
        + (b * b * 3 - c.frobenius(2) * 2) * w**2
    )


def expected(t, field, action, x):
    rules = {
        "add": lambda a, b: [a + b],
        "sub": lambda a, b: [a - b],
        "sub_both": lambda a, b, c: [a - b - c],
        "add_turned": lambda a, b: [a + b * t.w ** (6 if field == "Fp2" else 3)],
        "scale": lambda a: [a * -3],
        "mul": lambda a, b: [a * b],
        "line_mul": lambda a, b: [a * b],
        "sqr": lambda a: [a * a],
        "chain": lambda a, b: [(a * a * b) ** 2],
        "conjugate": lambda a: [a.frobenius(1 if field == "Fp2" else 2)],
        "turn": lambda a: [a * t.w ** (6 if field == "Fp2" else 3)],
        "shorten": lambda a: [a],
        "reduce": lambda a: [a],
        "both_mul": lambda a, b, c, d: [a * b, c * d],
        "both_sqr": lambda a, b: [a * a, b * b],
        "both_inverses": lambda *x: [a.inverse_in_fp2() if a != t.zero else a for a in x],
        "is_square": lambda a: [t.one * int(pow(*a.coefficients("Fp"), t.p // 2, t.p) <= 1)],
        "cyclotomic_sqr": lambda a: [granger_scott(t, a)],
        "frobenius_1": lambda a: [a.frobenius(1)],
        "frobenius_2": lambda a: [a.frobenius(2)],
        "frobenius_3": lambda a: [a.frobenius(3)],
    }
    return rules[action](*x)


def is_right(t, probe, digits):
    """A batch has the lanes of each coefficient side by side."""
    name = probe.name.removeprefix("batch ")
    x, y = probe.values(probe.inputs, digits), probe.values(probe.outputs, probe(digits))
    lanes = 1 if name == probe.name else len(y) // len(BASES[name.split()[0]])
    return all(is_right_in_lane(t, name, x[k::lanes], y[k::lanes]) for k in range(lanes))


def is_right_in_lane(t, name, inputs, outputs):
    field, *words = name.split()
    x, y = operands(t, field, words, inputs), operands(t, field, [""], outputs)
    if words[0] == "inverse":
        return y == x if x == [t.zero] else x[0] * y[0] == t.one
    return y == expected(t, field, words[0], x)
