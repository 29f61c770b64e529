"""The curves, their fields and their groups."""

from dataclasses import replace

import pytest
from flint import fmpz_poly

from dodeca import InvalidInput, survey
from dodeca.survey.catalogue import PARAMETERS
from dodeca.survey.weierstrass import Affine, Step, chain

X = fmpz_poly([0, 1])

# Table 2: level, k, and the degrees of p(x), r(x) and t(x).
TABLE_2 = {
    "E9": (128, 9, 8, 6, 4),
    "E11": (128, 11, 24, 20, 12),
    "E12,1": (128, 12, 4, 4, 2),
    "E12,2": (192, 12, 4, 4, 2),
    "E15": (192, 15, 12, 8, 6),
    "E16": (192, 16, 10, 8, 5),
    "E17": (192, 17, 38, 32, 2),
    "E18": (192, 18, 8, 6, 4),
    "E19": (192, 19, 40, 36, 20),
    "E12,3": (256, 12, 4, 4, 2),
    "E24": (256, 24, 10, 8, 1),
    "E25": (256, 25, 52, 40, 26),
    "E26": (256, 26, 28, 24, 14),
    "E27": (256, 27, 20, 18, 10),
}


def test_the_curves_are_those_of_table_2():
    assert survey.curves() == list(TABLE_2)
    for name, row in TABLE_2.items():
        c = survey.curve(name)
        family = c.parameters.family
        degrees = [polynomial.degree() for polynomial in (family.p, family.r, family.t)]
        assert (c.parameters.security, c.k, *degrees) == row
        assert c.field.is_binomial == (name not in ("E11", "E19", "E25"))


@pytest.mark.parametrize("name", ["e12,1", "E12_1", "E12-1", "e12.1"])
def test_other_spellings_of_a_name(name):
    assert survey.curve(name) is survey.curve("E12,1")


@pytest.mark.parametrize("name", ["E12", "E13", "bn256", "", None])
def test_an_unknown_curve_is_refused(name):
    with pytest.raises(InvalidInput, match=r"unknown curve .* E12,1 E12,2"):
        survey.curve(name)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("E12,1", {"x0": 6917529027641094617}, "p is not prime"),
        ("E9", {"x0": 43980465324081}, "not an integer"),
        ("E16", {"r_cofactor": 1}, "r is not prime"),
        ("E12,1", {"family": replace(PARAMETERS["E12,1"].family, k=24)}, "embedding degree"),
        ("E12,1", {"family": replace(PARAMETERS["E12,1"].family, t=3)}, "not a possible trace"),
        ("E12,1", {"b": 1}, "its order is not"),
        ("E12,1", {"b": 0}, "singular"),
        ("E12,1", {"modulus": X**12 - 4}, "reducible"),
        ("E12,1", {"modulus": X**6 + 5}, "degree is not 12"),
    ],
)
def test_wrong_parameters_are_refused(name, change, message):
    with pytest.raises(InvalidInput, match=message):
        survey.Curve(replace(PARAMETERS[name], **change))


def test_the_frobenius_matrices_raise_to_powers_of_p(curve, rng):
    a = image = curve.field.element([rng.randrange(curve.p) for _ in range(curve.k)])
    for power in range(curve.k + 1):
        assert curve.field.frobenius(a, power) == image
        image = image**curve.p


def test_the_groups_are_the_eigenspaces_of_frobenius(curve):
    for generator, eigenvalue in ((curve.g1, 1), (curve.g2, curve.p)):
        x, y = (curve.field.one * c for c in generator.point)
        assert y**2 == x**3 + x * curve.parameters.a + curve.parameters.b
        assert curve.law.multiply(curve.r, generator.point) is None
        image = (generator * eigenvalue).point
        assert (x**curve.p, y**curve.p) == tuple(curve.field.one * c for c in image)


@pytest.mark.parametrize("group", ["g1", "g2"])
def test_group_operations(group, rng):
    c = survey.curve("E9")
    g, a, b = getattr(c, group), rng.randrange(c.r), rng.randrange(c.r)
    assert g * a + b * g == g * (a + b) != g * a
    assert g * a - g * b == g * (a - b) == -(g * (b - a))
    assert g + g == g * (c.r + 2)
    assert (g - g).coordinates() is None
    assert g * 0 + g == g + g * 0 == g
    assert len({g, g * 1, -g, g * 0}) == 3
    assert getattr(c, f"{group}_point")(*(g * a).coordinates()) == g * a


def test_multi_scalar_products(rng):
    c = survey.curve("E9")
    terms = [(n, rng.randrange(c.r)) for n in (0, 1, -7, 7, 2**90, rng.randrange(c.r), -(3**99))]
    total = c.law.combine((n, (c.g1 * a).point) for n, a in terms)
    assert total == (c.g1 * sum(n * a for n, a in terms)).point


@pytest.mark.parametrize("naf", [False, True])
def test_chains_reach_their_scalar_with_the_right_weight(naf):
    for n in range(1, 300):
        steps, value = chain(n, naf), 1
        for step in steps:
            value += {Step.DOUBLE: value, Step.ADD: 1, Step.SUBTRACT: -1}[step]
        assert value == n
        # The NAF of n has a non-zero digit wherever n and 3n differ.
        assert 1 + len(steps) - steps.count(Step.DOUBLE) == (n ^ 3 * n if naf else n).bit_count()


def test_points_outside_g1_are_refused():
    c = survey.curve("E9")
    x, y = c.g1.coordinates()
    with pytest.raises(InvalidInput, match="not in G1 of E9: it is not on the curve"):
        c.g1_point(x, y + 1)
    for bad in (x + c.p, -1, 1.5, "1"):
        with pytest.raises(InvalidInput, match="integers from 0 to p - 1"):
            c.g1_point(bad, y)
    with pytest.raises(InvalidInput, match="not in G1 of E16: its order is not r"):
        survey.curve("E16").g1_point(0, 0)


def test_points_outside_g2_are_refused():
    c = survey.curve("E9")
    x, y = c.g2.coordinates()
    with pytest.raises(InvalidInput, match="not in G2 of E9: it is not on the curve"):
        c.g2_point(y, x)
    with pytest.raises(InvalidInput, match="has 9 coefficients"):
        c.g2_point(x[:-1], y)
    lifted = Affine(*(c.field.one * coordinate for coordinate in c.g1.point))
    for point in (lifted, c.law.add(lifted, c.g2.point)):  # of order r, but no eigenvectors for p
        with pytest.raises(InvalidInput, match="Frobenius map does not act on it as p"):
            c.g2_point(*(coordinate.to_list() for coordinate in point))
    with pytest.raises(InvalidInput, match="not in G2 of E16: its order is not r"):
        survey.curve("E16").g2_point([0] * 16, [0] * 16)


def test_groups_do_not_mix():
    c = survey.curve("E9")
    for other in (c.g2, survey.curve("E11").g1, 1):
        with pytest.raises(InvalidInput, match="must be in G1 of E9"):
            c.g1 + other
