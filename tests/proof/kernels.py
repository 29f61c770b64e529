"""Each kernel and tower operation against Python integers, with digits at their bounds."""

from functools import cache
from itertools import count, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import ENTRIES, FLOAT_ENTRIES, vectors
from support.oracle import granger_scott, is_right
from support.probes import MODEL, probes
from support.reference import tower
from support.rfc9380 import Suite
from support.sample import SAMPLE


def test_the_sample_has_every_curve_and_every_backend():
    for side in (0, 1):
        assert {entry[side] for entry in SAMPLE} == {entry[side] for entry in ENTRIES}


@pytest.mark.parametrize("field", ["Fp", "Fp2", "Fp4", "Fp6", "Fp12"])
@pytest.mark.parametrize("entry", SAMPLE, ids="-".join)
@settings(max_examples=4)
@given(seed=st.integers(0, 2**32))
def test_against_integers(entry, field, seed):
    chosen = [probe for name, probe in probes(*entry).items() if field in name.split()]
    chosen = [probe for probe in chosen if probe.name != "Fp12 decompress"]  # It has its own test.
    assert chosen
    for probe in chosen:
        for style in range(4):
            digits = probe.draw(Random(f"{seed} {probe.name} {style}"), style)
            assert is_right(tower(entry[0]), probe, digits), probe.name
            for shape, result in zip(probe.outputs, probe(digits), strict=True):
                assert shape.wide or probe.form.is_within(shape, result), probe.name


@pytest.mark.parametrize("entry", SAMPLE, ids="-".join)
def test_zero_has_the_inverse_zero(entry):
    for field in ("Fp", "Fp2", "Fp6", "Fp12"):
        probe = probes(*entry)[f"{field} inverse"]
        assert is_right(tower(entry[0]), probe, [[0] * shape.digits for shape in probe.inputs])


@pytest.mark.parametrize("entry", [e for e in SAMPLE if e[1] == "mont-portable"], ids="-".join)
def test_divsteps(entry):
    """Small values, powers of two and their opposites take the longest runs without a swap."""
    t, random = tower(entry[0]), Random(0)
    values = [*range(40), *(2**k + d for k in range(t.p.bit_length()) for d in (-1, 0, 1))]
    values += [-x for x in values] + [random.randrange(t.p) for _ in range(300)]
    is_square, both = (probes(*entry)[name] for name in ("Fp is_square", "Fp both_inverses"))
    for x in values:
        digits = [both.form.of_value(both.inputs[0], y % t.p) for y in (x, x % 3)]
        assert is_right(t, is_square, digits[:1]) and is_right(t, both, digits), x


@cache
def with_g2_zero(t):
    """A member a + b·w + c·w² of the cyclotomic subgroup, other than 1, with b = g3·s.

    Members have ab = s·c² + conj(b) and ac = b² − conj(c). These are solved for c = g4·(1 + m·s).
    """
    s, xi, sqrt = t.w**3, t.w**6, Suite(t, "Fp2").sqrt
    k, m = next(
        (k, m) for k in count(1) if (m := sqrt((xi * k**3 - t.one) * (xi * 3).inverse_in_fp2()))
    )
    g4 = (t.one * 3 + xi * m * m).inverse_in_fp2() * 2 * k
    b, c = g4 * k * s, g4 * (t.one + m * s)
    a = (s * c * c - b) * b * (b * b).inverse_in_fp2()
    f = a + b * t.w + c * t.w**2
    assert f.frobenius(4) * f == f.frobenius(2)
    return f


@pytest.mark.parametrize("entry", SAMPLE, ids="-".join)
def test_decompression(entry):
    t, probe = tower(entry[0]), probes(*entry)["Fp12 decompress"]
    members = [t.one, with_g2_zero(t), t.gt(bytes.fromhex(vectors(entry[0])["pairings"][0]["gt"]))]
    for pair in product(members, repeat=2):
        numbers = [x for f in pair for x in f.coefficients("Fp12")]
        digits = [probe.form.of_value(probe.inputs[0], x) for x in numbers]
        assert probe.values(probe.outputs, probe(digits)) == numbers


def test_the_reference_formula_squares_in_the_cyclotomic_subgroup():
    t = tower("bn256")
    f = t.gt(bytes.fromhex(vectors("bn256")["pairings"][0]["gt"]))
    assert granger_scott(t, f) == f * f


@pytest.mark.parametrize("entry", [e for e in SAMPLE if e in FLOAT_ENTRIES], ids="-".join)
def test_the_model_is_the_machine(entry):
    """The checker's lanes and the shipped code give the same bits, down to the sign of zero."""
    shipped, model = probes(*entry), probes(*entry, MODEL)
    assert list(shipped) == list(model)
    random = Random(0)
    for name, probe in shipped.items():
        for trial in range(20):
            digits = probe.draw(random, trial % 4)
            assert probe.raw(digits) == model[name].raw(digits), name
