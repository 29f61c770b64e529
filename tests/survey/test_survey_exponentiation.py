"""The five final exponentiations."""

from dataclasses import replace

import pytest

from dodeca import InvalidInput, survey
from dodeca.survey.exponentiation import addition_steps, scott_coefficients
from dodeca.survey.parameters import ScottSequence

TABLE_12_POWER = {9: 1, 12: 1, 16: 857500, 17: 4, 18: 1029}  # by k; 3 for the rest


def test_all_methods_give_the_plain_power(curve, rng):
    f = curve.field.element([rng.randrange(curve.p) for _ in range(curve.k)])
    expected = f ** ((curve.p**curve.k - 1) // curve.r)
    assert not expected.is_one()
    assert len(survey.FINAL_EXPONENTIATIONS) == 5
    for method in survey.FINAL_EXPONENTIATIONS:
        s = TABLE_12_POWER.get(curve.k, 3) if method == "scott" else 1
        assert survey.final_exponentiation(curve, method)(f) == expected**s, method


def test_a_pairing_uses_the_method_asked_for():
    c = survey.curve("E11")
    exact, cubed = (survey.Pairing(c, "optimal-ate", final=m) for m in ("nogami", "scott"))
    assert cubed(c.g1, c.g2) == exact(c.g1, c.g2) ** 3


def test_table_12_has_addition_sequences_through_the_coefficients(every_curve):
    c = every_curve
    family, x0 = c.parameters.family, c.parameters.x0
    coefficients = scott_coefficients(family)
    assert {abs(n) for n in coefficients.values()} <= set(family.scott.terms)
    for n, a, b in addition_steps(family.scott.terms):
        assert n == a + b
        assert {a, b} <= set(family.scott.terms)

    exponent = sum(n * c.p**i * x0**j for (i, j), n in coefficients.items())
    correction = {16: 20641250, 17: 12071636373225929, 18: 343, 27: 3}.get(c.k, 1)
    phi = cyclotomic_value(c.k, c.p)
    assert exponent * correction * c.r == TABLE_12_POWER.get(c.k, 3) * phi


def cyclotomic_value(n, p):
    value = p**n - 1
    for d in range(1, n):
        if n % d == 0:
            value //= cyclotomic_value(d, p)
    return value


@pytest.mark.parametrize(
    ("sequence", "message"),
    [
        (ScottSequence(1, (1, 2, 3, 4, 5, 6)), "leaves a fraction"),
        (ScottSequence(3, (1, 2, 3, 4, 5)), "misses 6"),
        (ScottSequence(3, (1, 2, 3, 4, 5, 6, 13)), "13 is not the sum"),
    ],
)
def test_a_wrong_sequence_is_refused(sequence, message):
    parameters = survey.curve("E11").parameters
    c = survey.Curve(replace(parameters, family=replace(parameters.family, scott=sequence)))
    with pytest.raises(InvalidInput, match=message):
        survey.final_exponentiation(c, "scott")
