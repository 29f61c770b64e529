"""The Python interface: names, types and errors."""

import copy
import doctest
import math
import pickle
import re

import pytest

import dodeca
from support import ROOT


def test_there_is_a_default_backend_but_no_default_curve():
    assert dodeca.Curve("bn256") == dodeca.Curve("bn256", dodeca.backends("bn256")[0])
    for call in (dodeca.Curve, dodeca.backends):
        with pytest.raises(TypeError, match=r"no default.*bn256, bn257"):
            call()


@pytest.mark.parametrize("name", ["bn255", "", "BN256", "bn256\0", "\udc80"])
def test_an_unknown_curve_lists_the_choices(name):
    for call in (dodeca.Curve, dodeca.backends):
        with pytest.raises(ValueError, match=r"no curve of that name.*bn256, bn257"):
            call(name)


def test_bn254_is_refused_with_both_meanings():
    with pytest.raises(ValueError, match=r"ambiguous.*alt_bn128.*bn254n"):
        dodeca.Curve("bn254")


@pytest.mark.parametrize("backend", ["abacus", "", "float-portable\0"])
def test_an_unknown_backend_lists_the_choices(backend):
    with pytest.raises(ValueError, match=r"no backend of that name.*mont-portable"):
        dodeca.Curve("bn256", backend)


def test_objects_of_two_curves():
    a, b = dodeca.Curve("bn256"), dodeca.Curve("bn257")
    for call in (
        lambda: a.g1 + b.g1,
        lambda: a.g2 - b.g2,
        lambda: a.pair(a.g1, b.g2),
        lambda: a.pair(b.g1, b.g2),
        lambda: a.pair(a.g1, a.g2) / b.pair(b.g1, b.g2),
    ):
        with pytest.raises(ValueError, match="different curves: bn256 and bn257"):
            call()
    assert a.g1 * 0 != b.g1 * 0


def test_backends_share_objects(curve):
    default = dodeca.Curve(curve.name)
    assert curve.pair(default.g1 + curve.g1, default.g2) == default.pair(curve.g1 * 2, curve.g2)
    assert len({curve.g1 * 3, 3 * default.g1, default.g2 * 3}) == 2


def test_wrong_types():
    c = dodeca.Curve("bn256")
    e = c.pair(c.g1, c.g2)
    for call in (
        lambda: c.g1 + c.g2,
        lambda: c.g1 * 1.0,
        lambda: c.g1 * c.g1,
        lambda: e * 2,
        lambda: 2 * e,
        lambda: 1 + c.g1,
        lambda: 0.0 + c.g1,
        lambda: e + e,
        lambda: e**0.5,
        lambda: c.pair(c.g2, c.g1),
        lambda: c.decode_g1(bytes(c.g1).hex()),
        lambda: c.decode_g1(64),
        lambda: dodeca.Curve(256),
        dodeca.G1,
    ):
        with pytest.raises(TypeError):
            call()


@pytest.mark.parametrize(("other", "name"), [("bn128", "alt_bn128"), ("bls12-381", "bls12_381")])
def test_another_name_for_a_curve(other, name):
    c = dodeca.Curve(other)
    assert c == pickle.loads(pickle.dumps(c)) == dodeca.Curve(name)
    assert c.name == name and dodeca.backends(other) == dodeca.backends(name)
    with pytest.raises(ValueError, match=r"no backend of that name.*mont-portable"):
        dodeca.Curve(other, "abacus")


def test_bls12_381_does_not_fit_twelve_digits():
    assert [name for name in dodeca.backends("bls12_381") if "float" in name] == []
    with pytest.raises(ValueError, match=r"cannot run.*bls12_381 runs here on.*mont-portable"):
        dodeca.Curve("bls12_381", "float-portable")


def test_sum_and_prod():
    c = dodeca.Curve("alt_bn128")
    e = c.pair(c.g1, c.g2)
    assert sum([c.g1, c.g1 * 2]) == c.g1 * 3 and sum([c.g2, c.g2 * 2]) == c.g2 * 3
    assert math.prod([e, e**2]) == e**3


def test_a_repr_shows_the_value():
    c = dodeca.Curve("alt_bn128")
    assert repr(c.g1) == "<G1 on alt_bn128: (1, 2)>"
    assert repr(c.g2_identity) == "<G2 on alt_bn128: infinity>"
    assert repr(c.gt_identity) == "<GT on alt_bn128: 1>"
    e = c.pair(c.g1, c.g2)
    assert len({repr(x) for x in (c.g2, -c.g2, c.g2.prepare(), e, e**-1)}) == 5


def test_random_scalars(monkeypatch):
    c = dodeca.Curve("alt_bn128")
    assert c.random_scalar() != c.random_scalar()
    for draw, expected in ((lambda n: 0, 1), (lambda n: n - 1, c.order - 1)):
        monkeypatch.setattr("secrets.randbelow", draw)
        assert c.random_scalar() == expected


def test_values_are_immutable():
    c = dodeca.Curve("bn256")
    p = alias = c.g1
    p += p
    assert alias == c.g1 == copy.deepcopy(alias) != p
    with pytest.raises(AttributeError):
        p.curve = c


def test_any_buffer_decodes():
    c = dodeca.Curve("bn256")
    data = bytes(c.g2)
    assert c.decode_g2(bytearray(data)) == c.decode_g2(memoryview(b"x" + data)[1:]) == c.g2


def test_the_examples_in_the_docs_run():
    assert doctest.testmod(dodeca) == (0, 3)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})
