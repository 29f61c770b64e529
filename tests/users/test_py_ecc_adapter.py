"""`dodeca.adapters.py_ecc` against py_ecc, in values and in errors."""

import random
import sys
from importlib import import_module

import pytest
from py_ecc import optimized_bn128 as theirs

from dodeca.adapters import py_ecc as ours
from support import Index, run
from support.ethereum_calls import SMALL_ORDER, P, R, small_order_point, twist_point

FQ, FQ2, FQ12, G1, G2 = theirs.FQ, theirs.FQ2, theirs.FQ12, theirs.G1, theirs.G2


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except Exception as error:
        return type(error), str(error)


def affine(point):
    """py_ecc's `eq` will not do: it takes (0, 0, 0) for any point."""
    assert type(point) is tuple and len({*map(type, point)}) == 1
    return type(point[0]), None if theirs.is_inf(point) else theirs.normalize(point)


def scaled(rng, point):
    """The same point, with a random Z."""
    field = type(point[0])
    z = FQ(rng.randrange(P)) if field is FQ else FQ2([rng.randrange(P), rng.randrange(P)])
    return tuple(coordinate * z for coordinate in point)


@pytest.mark.parametrize("part", ["", ".optimized_curve", ".optimized_pairing"])
def test_every_name_is_there(part):
    original, adapter = (import_module(package.__name__ + part) for package in (theirs, ours))
    names = {name for name in vars(original) if not name.startswith("_")}
    replaced = {name for name in names if getattr(adapter, name) is not getattr(original, name)}
    assert "multiply" in replaced
    assert replaced <= {
        "multiply",
        "pairing",
        "final_exponentiate",
        "optimized_curve",
        "optimized_pairing",
    }
    if not part:
        assert set(ours.__all__) == names - {"optimized_curve", "optimized_pairing"}


POINTS = {
    "G1": lambda rng: scaled(rng, theirs.multiply(G1, rng.getrandbits(32))),
    "G2": lambda rng: scaled(rng, theirs.multiply(G2, rng.getrandbits(32))),
    "a list": lambda rng: list(G1),
    "FQ in FQ2": lambda rng: tuple(FQ2([FQ(n) for n in x.coeffs]) for x in G2),
    "Z1": lambda rng: theirs.Z1,
    "Z2": lambda rng: theirs.Z2,
    "zeros": lambda rng: (FQ(0),) * 3,
    "twist": lambda rng: scaled(rng, twist_point(rng)),
    "small order": small_order_point,
    "off the curve": lambda rng: (FQ(1), FQ(3), FQ(1)),
    "origin": lambda rng: (FQ(0), FQ(0), FQ(1)),
    "origin in FQ2": lambda rng: (FQ2.zero(), FQ2.zero(), FQ2.one()),
}


@pytest.mark.parametrize("kind", POINTS)
def test_multiply(kind):
    rng = random.Random(kind)
    point = POINTS[kind](rng)
    for n in (0, 2, 7, 8, SMALL_ORDER, R - 1, R, R + 1, rng.getrandbits(256), rng.getrandbits(400)):
        assert affine(ours.multiply(point, n)) == affine(theirs.multiply(point, n)), n
    assert ours.multiply(point, 1) is point


def test_the_order_tells_g2_from_the_twist():
    rng = random.Random(1)
    assert ours.multiply(scaled(rng, G2), R) == theirs.Z2
    for point in (twist_point(rng), theirs.add(G2, small_order_point(rng))):
        assert not ours.is_inf(ours.multiply(point, R))
        assert ours.is_inf(ours.multiply(point, R * (2 * P - R)))


def test_points_of_other_fields_are_left_to_py_ecc():
    from py_ecc import optimized_bls12_381

    for point in (theirs.G12, optimized_bls12_381.G1):
        assert ours.multiply(point, 1000) == theirs.multiply(point, 1000)


def test_a_negative_scalar_and_one_by_index():
    for point in (G1, G2, twist_point(random.Random(2))):
        for n in (1, 1000):
            assert affine(ours.multiply(point, -n)) == affine(theirs.neg(theirs.multiply(point, n)))
            assert affine(ours.multiply(point, Index(n))) == affine(theirs.multiply(point, n))


@pytest.mark.parametrize("seed", range(3))
def test_pairing(seed):
    rng = random.Random(seed)
    q, p = (scaled(rng, theirs.multiply(g, rng.randrange(R))) for g in (G2, G1))
    value = ours.pairing(Q=q, P=p)
    assert type(value) is FQ12 and value.coeffs == theirs.pairing(q, p).coeffs


def test_a_pairing_outside_g2():
    q = twist_point(random.Random(3))
    assert ours.pairing(q, G1, False) == theirs.pairing(q, G1, False)


@pytest.mark.parametrize("final", [True, False])
def test_infinity_pairs_to_one(final):
    for q, p in ((theirs.Z2, G1), (G2, theirs.Z1), (twist_point(random.Random(4)), theirs.Z1)):
        assert ours.pairing(q, p, final) == theirs.pairing(q, p, final) == FQ12.one()


def test_either_library_finishes_the_others_miller_loop():
    p = theirs.multiply(G1, 5)
    expected = theirs.pairing(G2, p)
    mine, other = (library.pairing(G2, p, final_exponentiate=False) for library in (ours, theirs))
    assert ours.final_exponentiate(mine) == theirs.final_exponentiate(mine) == expected
    assert ours.final_exponentiate(mine * other) == expected * expected
    assert ours.final_exponentiate(mine * ours.pairing(G2, ours.neg(p), False)) == FQ12.one()


@pytest.mark.parametrize("value", [FQ12.zero(), FQ12.one(), FQ12(range(12)), FQ2([3, 4])], ids=repr)
def test_final_exponentiate(value):
    assert ours.final_exponentiate(value) == theirs.final_exponentiate(value)


def test_members_of_the_groups_never_reach_py_ecc(monkeypatch):
    for name in ("multiply", "pairing", "final_exponentiate"):
        monkeypatch.delattr(sys.modules[getattr(theirs, name).__module__], name)
    rng = random.Random(5)
    q, p = (ours.multiply(scaled(rng, g), R + 1) for g in (G2, G1))
    assert ours.final_exponentiate(ours.pairing(q, p, False)) == ours.pairing(G2, G1)


BAD_CALLS = {
    "swapped": ("pairing", G1, G2),
    "two of G1": ("pairing", G1, G1),
    "two of G2": ("pairing", G2, G2),
    "P off the curve": ("pairing", G2, (FQ(1), FQ(3), FQ(1))),
    "P at the origin": ("pairing", theirs.Z2, (FQ(0), FQ(0), FQ(1))),
    "Q off the curve": ("pairing", (G2[1], G2[0], G2[2]), theirs.Z1),
    "affine": ("pairing", G2[:2], G1[:2]),
    "None": ("pairing", None, G1),
    "integers": ("multiply", (1, 2, 1), 99),
    "two coordinates": ("multiply", G1[:2], 99),
    "no point": ("multiply", None, 99),
    "text": ("multiply", G1, "99"),
    "a scalar in FQ": ("multiply", G1, FQ(99)),
    "no value": ("final_exponentiate", None),
}


@pytest.mark.parametrize("case", BAD_CALLS)
def test_errors(case):
    name, *arguments = BAD_CALLS[case]
    expected = outcome(getattr(theirs, name), *arguments)
    assert issubclass(expected[0], Exception)
    assert outcome(getattr(ours, name), *arguments) == expected


@pytest.mark.parametrize(
    ("adapter", "package", "distribution"),
    [
        ("py_ecc", "py_ecc", "py_ecc"),
        ("py_evm", "eth", "py-evm"),
        ("execution_specs", "ethereum", "ethereum-execution"),
    ],
)
def test_a_missing_library_is_named(adapter, package, distribution):
    script = f"import sys; sys.modules['{package}'] = None; import dodeca.adapters.{adapter}"
    last_line = run(sys.executable, "-c", script, ok=False).stderr.splitlines()[-1]
    assert f'run pip install "{distribution}' in last_line
