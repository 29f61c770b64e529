"""Five ways to raise to (pᵏ − 1)/r.

All but the first split it into an easy part (pᵏ − 1)/Φₖ(p) and a hard part N = Φₖ(p)/r. Each
function here recodes the exponent once, and returns the map that applies it.
"""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce

from flint import fmpq_poly, fq_default

from dodeca import InvalidInput
from dodeca.survey.field import Field
from dodeca.survey.groups import Curve
from dodeca.survey.parameters import Family, cyclotomic, cyclotomic_cofactor

Power = Callable[[fq_default], fq_default]


def _product(field: Field, factors: Iterable[fq_default]) -> fq_default:
    factors = iter(factors)
    return reduce(operator.mul, factors, next(factors, field.one))


def _frobenius_product(field: Field, terms: Iterable[tuple[int, fq_default]]) -> fq_default:
    """∏ aᵢ^(pⁱ) over the pairs (i, aᵢ)."""
    return _product(field, (field.frobenius(a, i) for i, a in terms))


def _digits(n: int, base: int) -> list[int]:
    """The digits of n ≥ 0, lowest first."""
    digits = []
    while n:
        n, digit = divmod(n, base)
        digits.append(digit)
    return digits


def _hard_exponent(curve: Curve) -> int:
    return int(cyclotomic(curve.k)(curve.p)) // curve.divisor


def _frobenius_cost(field: Field) -> float:
    """Roughly what π costs in multiplications. It only guides the choice of window sizes."""
    return 0.5 if field.is_binomial else 1.5


def easy_part(curve: Curve) -> Power:
    """The power (pᵏ − 1)/Φₖ(p): a signed sum of powers of p, so a few π and one division."""
    field, coefficients = curve.field, cyclotomic_cofactor(curve.k)
    above = [i for i, c in enumerate(coefficients) for _ in range(c)]
    below = [i for i, c in enumerate(coefficients) for _ in range(-c)]

    def power(f: fq_default) -> fq_default:
        numerator = _frobenius_product(field, ((i, f) for i in above))
        return numerator / _frobenius_product(field, ((i, f) for i in below))

    return power


def plain(curve: Curve) -> Power:
    """The hard part by FLINT's square-and-multiply."""
    exponent = _hard_exponent(curve)
    return lambda b: b**exponent


def avanzi_mihailescu(curve: Curve) -> Power:
    """With N = Σ nᵢⱼ·pⁱ·2^(jℓ), b^N = ∏ⱼ (∏ᵢ πⁱ(b^nᵢⱼ))^(2^(jℓ)), from a table of small powers."""
    field, exponent = curve.field, _hard_exponent(curve)
    step_cost = 1 + _frobenius_cost(field)
    width = min(range(1, 13), key=lambda w: 2**w + step_cost * exponent.bit_length() / w)

    windows: dict[int, list[tuple[int, int]]] = defaultdict(list)  # j → the pairs (i, nᵢⱼ)
    for i, digit in enumerate(_digits(exponent, curve.p)):
        for j, n in enumerate(_digits(digit, 2**width)):
            if n:
                windows[j].append((i, n))

    def power(b: fq_default) -> fq_default:
        table = [field.one, b]
        while len(table) < 2**width:
            table.append(table[-1] * b)
        result = field.one
        for j in range(max(windows), -1, -1):
            for _ in range(width):
                result = result.square()
            result *= _frobenius_product(field, ((i, table[n]) for i, n in windows[j]))
        return result

    return power


def nogami(curve: Curve) -> Power:
    """Lay the base-p digits of N out in ℓ rows of c, in binary, and treat equal columns at once."""
    field, bits = curve.field, curve.p.bit_length()
    digits = _digits(_hard_exponent(curve), curve.p)

    def cost(rows: int) -> float:
        """The paper's estimate, without the terms that do not depend on ℓ."""
        blocks = math.ceil(len(digits) / rows)
        products = blocks * bits * (1 - 0.5**rows) + rows * 2.0 ** (rows - 1)
        return products + _frobenius_cost(field) * ((blocks - 1) * (2.0**rows - 1) + rows - 1)

    rows = min(range(1, len(digits) + 1), key=cost)
    blocks = math.ceil(len(digits) / rows)

    # A column, read as an ℓ-bit number → a block that holds it → its bit positions in that block.
    places: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for block in range(blocks):
        for bit in range(bits):
            column = sum((n >> bit & 1) << row for row, n in enumerate(digits[block::blocks]))
            if column:
                places[column][block].append(bit)
    columns_of_row = [[column for column in places if column >> row & 1] for row in range(rows)]

    def power(b: fq_default) -> fq_default:
        squares = [b]
        while len(squares) < bits:
            squares.append(squares[-1].square())
        combined = {column: _gather(field, squares, where) for column, where in places.items()}
        row_values = (_product(field, (combined[c] for c in row)) for row in columns_of_row)
        return _frobenius_product(field, ((i * blocks, a) for i, a in enumerate(row_values)))

    return power


def _gather(
    field: Field, powers: Sequence[fq_default], places: Mapping[int, list[int]]
) -> fq_default:
    """∏ πⁱ(powers[j]) over all j in places[i], with one π for each i."""
    return _frobenius_product(
        field, ((i, _product(field, (powers[j] for j in js))) for i, js in places.items())
    )


def scott_coefficients(family: Family) -> dict[tuple[int, int], int]:
    """The non-zero λᵢⱼ in s·Φₖ(p(x)) / (scale·r(x)) = Σ λᵢⱼ·p(x)ⁱ·xʲ."""
    phi = fmpq_poly(cyclotomic(family.k))(family.p)
    rest, remainder = divmod(phi * family.scott.s, family.r * family.scott.scale)
    coefficients: dict[tuple[int, int], int] = {}
    for i in range(family.k):
        rest, digit = divmod(rest, family.p)
        if not remainder.is_zero() or digit.denom() != 1:
            raise InvalidInput(f"s = {family.scott.s} leaves a fraction in Scott's exponent")
        coefficients |= {(i, j): int(c) for j, c in enumerate(digit.numer().coeffs()) if c}
    return coefficients


def addition_steps(terms: Sequence[int]) -> list[tuple[int, int, int]]:
    """(n, a, b) with n = a + b for each term n > 1 of an addition sequence, largest first."""
    steps = []
    for n in sorted(set(terms) - {1}, reverse=True):
        a = next((a for a in sorted(terms, reverse=True) if n - a in terms), None)
        if a is None:
            raise InvalidInput(f"{n} is not the sum of two terms of the addition sequence")
        steps.append((n, a, n - a))
    return steps


def scott(curve: Curve) -> Power:
    """b^(sN) = ∏ πⁱ(b^(x₀ʲ))^λᵢⱼ, by one addition sequence through all the |λᵢⱼ|, run backwards.

    The polynomial exponent divides by scale·r(x₀). Where that is a proper multiple of r, a last
    small power makes up for it.
    """
    field, parameters = curve.field, curve.parameters
    family, x0 = parameters.family, parameters.x0
    correction = parameters.evaluate(family.r * family.scott.scale) // curve.divisor
    steps = addition_steps(family.scott.terms)
    coefficients = scott_coefficients(family)
    degree = max(j for _, j in coefficients)

    places: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))  # λ → i → j
    for (i, j), coefficient in coefficients.items():
        if abs(coefficient) not in family.scott.terms:
            raise InvalidInput(f"the addition sequence misses {abs(coefficient)}")
        places[coefficient][i].append(j)

    def power(b: fq_default) -> fq_default:
        powers = [b]
        while len(powers) <= degree:
            powers.append(powers[-1] ** x0)
        owed: dict[int, list[fq_default]] = defaultdict(list)  # n → what is yet to be raised to n
        for n, where in places.items():
            value = _gather(field, powers, where)
            owed[abs(n)].append(value if n > 0 else field.cyclotomic_inverse(value))
        for n, left, right in steps:
            value = _product(field, owed[n])
            owed[left].append(value)
            owed[right].append(value)
        return _product(field, owed[1]) ** correction

    return power


_HARD_PARTS = {
    "hard-naive": plain,
    "avanzi-mihailescu": avanzi_mihailescu,
    "nogami": nogami,
    "scott": scott,
}
FINAL_EXPONENTIATIONS = ("naive", *_HARD_PARTS)


def require_method(method: str) -> None:
    if method not in FINAL_EXPONENTIATIONS:
        known = ", ".join(FINAL_EXPONENTIATIONS)
        raise InvalidInput(f"unknown final exponentiation {method!r}; choose from {known}")


def final_exponentiation(curve: Curve, method: str) -> Power:
    """The map f ↦ f^((pᵏ − 1)/r) on non-zero f. By "scott", it is that to Table 12's power s."""
    require_method(method)
    if method == "naive":
        exponent = (curve.p**curve.k - 1) // curve.divisor
        return lambda f: f**exponent
    easy, hard = easy_part(curve), _HARD_PARTS[method](curve)
    return lambda f: hard(easy(f))
