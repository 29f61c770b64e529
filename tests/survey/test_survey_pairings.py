"""The six pairings, the Miller variants and the optimal vectors."""

import itertools

import pytest

from dodeca import InvalidInput, survey
from dodeca.survey import MillerVariant, Pairing
from dodeca.survey.lattice import Lattice
from dodeca.survey.miller import Evaluator

BLANK_IN_TABLE_5 = ("E11", "E17", "E19", "E25", "E26")


def variants(curve):
    eliminations = (False,) if curve.k % 2 else (False, True)
    return [
        MillerVariant(*v) for v in itertools.product((False, True), (False, True), eliminations)
    ]


def lattices(curve):
    twisted = [] if curve.name in BLANK_IN_TABLE_5 else [("twisted-ate", Lattice(curve, True))]
    return [("ate", Lattice(curve, False)), *twisted]


def test_every_pairing_is_bilinear_and_of_order_r(curve, points, rng):
    p, q = points
    a, b = rng.randrange(2, curve.r), rng.randrange(2, curve.r)
    ap, bq = p * a, q * b
    for name in survey.pairings_on(curve):
        e = Pairing(curve, name)
        value = e(p, q)
        assert not value.is_one(), name
        assert (value**curve.r).is_one(), name
        assert e(ap, bq) == value ** (a * b % curve.r), name
        assert e(p * 0, q).is_one(), name
        assert e(p, q * 0).is_one(), name


def test_miller_variants_agree(curve, points):
    for name in survey.pairings_on(curve):
        plain = Pairing(curve, name, miller=MillerVariant())
        unreduced = plain.unreduced(*points)
        expected = plain.reduce(unreduced)
        for variant in variants(curve)[1:]:
            e = Pairing(curve, name, miller=variant)
            if not variant.eliminate_denominators:  # normalised functions agree even unreduced
                assert e.unreduced(*points) == unreduced, (name, variant)
            elif name != "weil":
                assert e(*points) == expected, (name, variant)
            else:
                value, exponent = e.unreduced(*points), curve.p ** (curve.k // 2) - 1
                # Boxall et al.'s loops only lose powers of v_P(Q) and v_Q(P), which cancel.
                assert value in (expected, -expected) if variant.boxall else value != expected
                # `expected` has order r, and `reduce` is checked against a plain power below.
                assert e.reduce(value) == expected ** (exponent % curve.r), variant


def test_the_weil_pairing_with_elimination_is_reduced_by_a_plain_power():
    c = survey.curve("E12,1")
    e = Pairing(c, "weil", miller=MillerVariant(eliminate_denominators=True))
    assert e(c.g1, c.g2) == e.unreduced(c.g1, c.g2) ** (c.p**6 - 1)


@pytest.mark.parametrize("base_group", ["g1", "g2"])
def test_miller_loops_match_the_definition_on_small_scalars(base_group):
    """f_{n+1} = f_n · ℓ_{nP,P} / v_{(n+1)P}, and f_{−n} = 1/(f_n · v_{nP})."""
    c = survey.curve("E9")
    base, at = (c.g1, c.g2) if base_group == "g1" else (c.g2, c.g1)
    (x, y), f = at.point, c.field.one
    for n in range(1, 40):
        here, after = (base * n).point, (base * (n + 1)).point
        for variant in variants(c):
            evaluator = Evaluator(c, at.point, variant)
            assert evaluator.multiple(n, base.point).value() == f
            assert evaluator.multiple(-n, base.point).value() == (f * (x - here.x)).inverse()
        slope = (-after.y - here.y) / (after.x - here.x)  # the line also meets −(n + 1)P
        f = f * (y - here.y - (x - here.x) * slope) / (x - after.x)


def test_loops_may_pass_through_infinity():
    c = survey.curve("E9")
    for variant in variants(c):
        evaluator = Evaluator(c, c.g2.point, variant)
        f_r, f_3 = (evaluator.multiple(n, c.g1.point).value() for n in (c.r, 3))
        assert evaluator.multiple(16 * c.r + 3, c.g1.point).value() == f_r**16 * f_3
        assert evaluator.multiple(16 * c.r - 1, c.g1.point).value() == f_r**16 / (
            c.g2.point.x - c.g1.point.x
        )


def test_shared_loops_match_separate_ones(rng):
    c = survey.curve("E9")
    z = rng.getrandbits(40)
    scalars = [0, 1, -1, z, -z, z + 1, 3 * z - 2, -z * z, rng.getrandbits(70), 2 * z]
    evaluator = Evaluator(c, c.g2.point, MillerVariant())
    for n, shared in zip(scalars, evaluator.multiples(scalars, c.g1.point), strict=True):
        assert shared.value() == evaluator.multiple(n, c.g1.point).value()
        assert shared.point == (c.g1 * n).point


def test_ate_pairings_are_the_predicted_powers_of_the_tate_pairing(curve, points):
    """For Table 11's vectors, for LLL's, and for (B, −1), which is the plain pairing."""
    p, q = points
    reduce = survey.final_exponentiation(curve, "avanzi-mihailescu")
    for name, lattice in lattices(curve):
        base, at = (p, q) if lattice.twisted else (q, p)
        evaluator = Evaluator(curve, at.point, MillerVariant())
        tate = reduce(evaluator.multiple(curve.r, base.point).value())
        assert not tate.is_one()

        loop = (curve.t - 1) ** (curve.k // lattice.order)
        assert Pairing(curve, name)(p, q) == tate ** lattice.tate_power((loop, -1))
        short = survey.short_vectors(curve, twisted=lattice.twisted)
        for vector in (None, short[0], short[-1]):
            e = Pairing(curve, f"optimal-{name}", vector=vector)
            assert e(p, q) == tate ** lattice.tate_power(e.vector), (name, vector)


def test_lll_vectors_give_a_pairing(curve, points, rng):
    p, q = points
    a, b = rng.randrange(2, 2**64), rng.randrange(2, 2**64)
    for name, lattice in lattices(curve):
        vector = survey.short_vectors(curve, twisted=lattice.twisted)[0]
        e = Pairing(curve, f"optimal-{name}", vector=vector)
        value = e(p, q)
        assert not value.is_one()
        assert (value**curve.r).is_one()
        assert e(p * a, q * b) == value ** (a * b)


def test_vectors_are_short_multiples_of_r(every_curve):
    c = every_curve
    for _, lattice in lattices(c):
        dimension = len(lattice.reduced_basis())
        base = (c.t - 1) ** (c.k // c.twist_degree) if lattice.twisted else c.p
        table, found = lattice.table_vector(), survey.short_vectors(c, twisted=lattice.twisted)
        for vector in (table, *found):
            assert sum(n * base**i for i, n in enumerate(vector)) % c.r == 0
        for vector in (table, found[0]):
            assert max(map(abs, vector)).bit_length() <= c.r.bit_length() / dimension + 12


def test_the_ate_pairings_of_e24_are_optimal_already():
    c = survey.curve("E24")
    assert Pairing(c, "optimal-ate").vector == (c.t - 1, -1)
    assert Pairing(c, "optimal-twisted-ate").vector == ((c.t - 1) ** 4, -1)


def test_twisted_pairings_exist_where_table_5_has_them(every_curve):
    blank = every_curve.name in BLANK_IN_TABLE_5
    assert len(survey.pairings_on(every_curve)) == (4 if blank else 6)
    if blank:
        for name in ("twisted-ate", "optimal-twisted-ate"):
            with pytest.raises(InvalidInput, match=f"{every_curve.name} has no twisted pairing"):
                Pairing(every_curve, name)
        with pytest.raises(InvalidInput, match="no twisted pairing"):
            survey.short_vectors(every_curve, twisted=True)


def test_the_misprint_in_table_11_is_refused():
    c = survey.curve("E18")
    z = (c.parameters.x0 // 7) ** 3
    with pytest.raises(InvalidInput, match="not a multiple of r"):
        Pairing(c, "optimal-twisted-ate", vector=(18 * z + 1, -z))


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("eta", {}, "unknown pairing 'eta'; choose from tate"),
        ("tate", {"final": "quick"}, "unknown final exponentiation 'quick'"),
        ("tate", {"miller": MillerVariant(eliminate_denominators=True)}, "needs an even k"),
        ("tate", {"vector": (1, 2)}, "only an optimal pairing"),
        ("optimal-ate", {"vector": (1, 2)}, "not a multiple of r"),
        ("optimal-ate", {"vector": (1, 0, 0, 1, 0, 0, 1)}, "degenerate"),  # Φ₉
        ("optimal-ate", {"vector": ()}, "degenerate"),
        ("optimal-ate", {"vector": (1.0, 2)}, "not a sequence of integers"),
        ("optimal-twisted-ate", {"vector": (1, 1, 1)}, "two entries"),
    ],
)
def test_bad_requests_are_refused(name, options, message):
    with pytest.raises(InvalidInput, match=message):
        Pairing(survey.curve("E9"), name, **options)


def test_arguments_from_the_wrong_group_are_refused():
    c, other = survey.curve("E9"), survey.curve("E11")
    e = Pairing(c, "tate")
    with pytest.raises(InvalidInput, match="first argument must be in G1 of E9, but it is in G2"):
        e(c.g2, c.g1)
    with pytest.raises(InvalidInput, match="must be in G2 of E9, but it is in G2 of E11"):
        e(c.g1, other.g2)
    with pytest.raises(InvalidInput, match="but it is a tuple"):
        e(c.g1.coordinates(), c.g2)
    with pytest.raises(InvalidInput, match="expected a curve"):
        Pairing("E9", "tate")
