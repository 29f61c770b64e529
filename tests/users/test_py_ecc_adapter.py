"""The stand-ins for py_ecc against py_ecc, in values and in errors."""

import pickle
import pkgutil
import random
import sys
from importlib import import_module

import pytest
from py_ecc import optimized_bls12_381, optimized_bn128

from support import Index, run
from support.reference import tower
from support.strangers import small_orders, strangers

PACKAGES = {
    "alt_bn128": (optimized_bn128, "py_ecc"),
    "bls12_381": (optimized_bls12_381, "py_ecc_bls12_381"),
}


@pytest.fixture(params=PACKAGES)
def name(request):
    return request.param


@pytest.fixture
def theirs(name):
    return PACKAGES[name][0]


@pytest.fixture
def ours(name):
    return import_module(f"dodeca.adapters.{PACKAGES[name][1]}")


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except Exception as error:
        return type(error), str(error)


def affine(point):
    """py_ecc's `eq` will not do: it takes (0, 0, 0) for any point."""
    assert type(point) is tuple and len({*map(type, point)}) == 1
    x, y, z = point
    return type(x), None if z == z.zero() else (x / z, y / z)


def scaled(rng, point):
    """The same point, with a random Z."""
    field = type(point[0])
    re, im = (rng.randrange(field.field_modulus) for _ in range(2))
    z = field([re, im] if hasattr(point[0], "coeffs") else re)
    return tuple(coordinate * z for coordinate in point)


def stranger(name, group, kind="arbitrary"):
    theirs, t = PACKAGES[name][0], tower(name)
    point = (*t.point(strangers(name, group)[kind]), t.one)
    if group == "g1":
        return tuple(theirs.FQ(*x.coefficients("Fp")) for x in point)
    return tuple(theirs.FQ2(x.coefficients("Fp2")) for x in point)


def test_every_name_is_there(ours, theirs):
    parts = [module.name for module in pkgutil.iter_modules(theirs.__path__)]
    for suffix in ["", *(f".{part}" for part in parts)]:
        original, adapter = (import_module(package.__name__ + suffix) for package in (theirs, ours))
        names = {name for name in vars(original) if not name.startswith("_")}
        replaced = {name for name in names if getattr(adapter, name) is not getattr(original, name)}
        assert replaced - {*parts} == {
            "": {"multiply", "pairing", "final_exponentiate"},
            ".optimized_curve": {"multiply"},
            ".optimized_pairing": {"multiply", "pairing", "final_exponentiate"},
        }.get(suffix, set())
    assert set(ours.__all__) == {name for name in vars(theirs) if name[0] != "_"} - {*parts}


def test_the_functions_can_be_pickled(ours):
    functions = [ours.multiply, ours.pairing, ours.final_exponentiate]
    assert pickle.loads(pickle.dumps(functions)) == functions


POINTS = {
    "G1": lambda m, rng: scaled(rng, m.multiply(m.G1, rng.getrandbits(32))),
    "G2": lambda m, rng: scaled(rng, m.multiply(m.G2, rng.getrandbits(32))),
    "a list": lambda m, rng: list(m.G1),
    "FQ in FQ2": lambda m, rng: tuple(m.FQ2([m.FQ(n) for n in x.coeffs]) for x in m.G2),
    "Z1": lambda m, rng: m.Z1,
    "Z2": lambda m, rng: m.Z2,
    "zeros": lambda m, rng: (m.FQ(0),) * 3,
    "off the curve": lambda m, rng: (m.FQ(1), m.FQ(3), m.FQ(1)),
    "origin": lambda m, rng: (m.FQ(0), m.FQ(0), m.FQ(1)),
    "origin in FQ2": lambda m, rng: (m.FQ2.zero(), m.FQ2.zero(), m.FQ2.one()),
}


def check_multiples(ours, theirs, point, rng, *more):
    r = theirs.curve_order
    for n in (0, 2, 7, 8, *more, r - 1, r, r + 1, rng.getrandbits(256), rng.getrandbits(400)):
        assert affine(ours.multiply(point, n)) == affine(theirs.multiply(point, n)), n
    assert ours.multiply(point, 1) is point


@pytest.mark.parametrize("kind", POINTS)
def test_multiply(ours, theirs, kind):
    rng = random.Random(kind)
    check_multiples(ours, theirs, POINTS[kind](theirs, rng), rng, 10069)


with_a_cofactor = pytest.mark.parametrize(
    ("name", "group"), [("alt_bn128", "g2"), ("bls12_381", "g1"), ("bls12_381", "g2")]
)


@with_a_cofactor
def test_multiply_outside_the_group(ours, theirs, name, group):
    rng, order = random.Random(0), small_orders(name, group)[0]
    for kind in ("arbitrary", f"of order {order}"):
        check_multiples(ours, theirs, scaled(rng, stranger(name, group, kind)), rng, 3 * order)


@with_a_cofactor
def test_the_order_tells_the_group_from_the_rest(ours, theirs, name, group):
    t, generator = tower(name), getattr(theirs, group.upper())
    assert ours.multiply(scaled(random.Random(1), generator), t.r) == getattr(
        theirs, f"Z{group[1]}"
    )
    for kind in strangers(name, group):
        assert not ours.is_inf(ours.multiply(stranger(name, group, kind), t.r))
    for kind in ("arbitrary", f"of order {small_orders(name, group)[0]}, plus the generator"):
        size = t.n if group == "g1" else t.twist_points
        assert ours.is_inf(ours.multiply(stranger(name, group, kind), size))


def test_points_of_other_fields_are_left_to_py_ecc(ours, theirs):
    other = optimized_bn128 if theirs is optimized_bls12_381 else optimized_bls12_381
    for point in (theirs.G12, other.G1, other.G2):
        assert ours.multiply(point, 1000) == theirs.multiply(point, 1000)


def test_a_negative_scalar_and_one_by_index(ours, theirs, name):
    for point in (theirs.G1, theirs.G2, stranger(name, "g2")):
        for n in (1, 1000):
            assert affine(ours.multiply(point, -n)) == affine(theirs.neg(theirs.multiply(point, n)))
            assert affine(ours.multiply(point, Index(n))) == affine(theirs.multiply(point, n))


@pytest.mark.parametrize("seed", range(3))
def test_pairing(ours, theirs, seed):
    rng, r = random.Random(seed), theirs.curve_order
    q, p = (scaled(rng, theirs.multiply(g, rng.randrange(r))) for g in (theirs.G2, theirs.G1))
    value = ours.pairing(Q=q, P=p)
    assert type(value) is theirs.FQ12 and value.coeffs == theirs.pairing(q, p).coeffs


@with_a_cofactor
def test_a_pairing_outside_the_group(ours, theirs, name, group):
    point = stranger(name, group)
    q, p = (theirs.G2, point) if group == "g1" else (point, theirs.G1)
    assert ours.pairing(q, p, False) == theirs.pairing(q, p, False)


@pytest.mark.parametrize("final", [True, False])
def test_infinity_pairs_to_one(ours, theirs, name, final):
    for q, p in ((theirs.Z2, theirs.G1), (theirs.G2, theirs.Z1), (stranger(name, "g2"), theirs.Z1)):
        assert ours.pairing(q, p, final) == theirs.pairing(q, p, final) == theirs.FQ12.one()


def test_either_library_finishes_the_others_miller_loop(ours, theirs):
    q, p = theirs.G2, theirs.multiply(theirs.G1, 5)
    expected = theirs.pairing(q, p)
    mine, other = (library.pairing(q, p, final_exponentiate=False) for library in (ours, theirs))
    assert ours.final_exponentiate(mine) == theirs.final_exponentiate(mine) == expected
    assert ours.final_exponentiate(mine * other) == expected * expected
    assert ours.final_exponentiate(mine * ours.pairing(q, ours.neg(p), False)) == theirs.FQ12.one()


@pytest.mark.parametrize("numbers", [[0] * 12, [1] + [0] * 11, range(12), [3, 4]], ids=repr)
def test_final_exponentiate(ours, theirs, numbers):
    value = (theirs.FQ12 if len(numbers) == 12 else theirs.FQ2)(numbers)
    expected = outcome(theirs.final_exponentiate, value)
    assert type(expected) is type(value) or (theirs, len(numbers)) == (optimized_bls12_381, 2)
    assert outcome(ours.final_exponentiate, value) == expected


def test_members_of_the_groups_never_reach_py_ecc(ours, theirs, monkeypatch):
    for name in ("multiply", "pairing", "final_exponentiate"):
        monkeypatch.delattr(sys.modules[getattr(theirs, name).__module__], name)
    rng, generators = random.Random(5), (theirs.G2, theirs.G1)
    q, p = (ours.multiply(scaled(rng, g), theirs.curve_order + 1) for g in generators)
    assert ours.final_exponentiate(ours.pairing(q, p, False)) == ours.pairing(*generators)


BAD_CALLS = {
    "swapped": lambda m: ("pairing", m.G1, m.G2),
    "two of G1": lambda m: ("pairing", m.G1, m.G1),
    "two of G2": lambda m: ("pairing", m.G2, m.G2),
    "P off the curve": lambda m: ("pairing", m.G2, (m.FQ(1), m.FQ(3), m.FQ(1))),
    "P at the origin": lambda m: ("pairing", m.Z2, (m.FQ(0), m.FQ(0), m.FQ(1))),
    "Q off the curve": lambda m: ("pairing", (m.G2[1], m.G2[0], m.G2[2]), m.Z1),
    "affine": lambda m: ("pairing", m.G2[:2], m.G1[:2]),
    "None": lambda m: ("pairing", None, m.G1),
    "integers": lambda m: ("multiply", (1, 2, 1), 99),
    "two coordinates": lambda m: ("multiply", m.G1[:2], 99),
    "no point": lambda m: ("multiply", None, 99),
    "text": lambda m: ("multiply", m.G1, "99"),
    "a scalar in FQ": lambda m: ("multiply", m.G1, m.FQ(99)),
    "no value": lambda m: ("final_exponentiate", None),
}


@pytest.mark.parametrize("case", BAD_CALLS)
def test_errors(ours, theirs, case):
    name, *arguments = BAD_CALLS[case](theirs)
    expected = outcome(getattr(theirs, name), *arguments)
    assert issubclass(expected[0], Exception)
    assert outcome(getattr(ours, name), *arguments) == expected


@pytest.mark.parametrize(
    ("adapter", "package", "distribution"),
    [
        ("py_ecc", "py_ecc", "py_ecc"),
        ("py_ecc_bls12_381", "py_ecc", "py_ecc"),
        ("py_evm", "eth", "py-evm"),
        ("execution_specs", "ethereum", "ethereum-execution"),
    ],
)
def test_a_missing_library_is_named(adapter, package, distribution):
    script = f"import sys; sys.modules['{package}'] = None; import dodeca.adapters.{adapter}"
    last_line = run(sys.executable, "-c", script, ok=False).stderr.splitlines()[-1]
    assert f'run pip install "{distribution}' in last_line
