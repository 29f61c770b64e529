"""Each kernel and tower operation against Python integers, with digits at their bounds."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle import granger_scott, is_right
from probes import MODEL, probes
from reference import tower
from support import ENTRIES, FLOAT_ENTRIES, vectors


@pytest.mark.parametrize("field", ["Fp", "Fp2", "Fp4", "Fp6", "Fp12"])
@pytest.mark.parametrize("entry", ENTRIES, ids="-".join)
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


@pytest.mark.parametrize("entry", ENTRIES, ids="-".join)
def test_zero_has_the_inverse_zero(entry):
    for field in ("Fp", "Fp2", "Fp6", "Fp12"):
        probe = probes(*entry)[f"{field} inverse"]
        assert is_right(tower(entry[0]), probe, [[0] * shape.digits for shape in probe.inputs])


def test_the_reference_formula_squares_in_the_cyclotomic_subgroup():
    t = tower("bn256")
    f = t.gt(bytes.fromhex(vectors("bn256")["pairings"][0]["gt"]))
    assert granger_scott(t, f) == f * f


@pytest.mark.parametrize("entry", FLOAT_ENTRIES, ids="-".join)
def test_the_model_is_the_machine(entry):
    """The checker's lanes and the shipped code give the same bits, down to the sign of zero."""
    shipped, model = probes(*entry), probes(*entry, MODEL)
    assert list(shipped) == list(model)
    random = Random(0)
    for name, probe in shipped.items():
        for trial in range(20):
            digits = probe.draw(random, trial % 4)
            assert probe.raw(digits) == model[name].raw(digits), name
