"""Each kernel and tower operation on ARM, against Python integers and against the checker."""

from random import Random

import pytest

from arm.boards import BOARDS, MODEL, emulated_probes
from support import is_on_doubles
from support.oracle import is_right
from support.probes import probes
from support.reference import tower

SUBJECTS = [(board, *entry) for board in BOARDS for entry in board.probed]
FLOAT_SUBJECTS = [subject for subject in SUBJECTS if is_on_doubles(subject[2])]


def name_of(subject):
    return "-".join(map(str, subject))


@pytest.mark.parametrize("subject", SUBJECTS, ids=name_of)
def test_against_integers(subject):
    found = emulated_probes(*subject)
    assert "Fp2 mul" in found
    for name, probe in found.items():
        if name == "Fp12 decompress":  # It takes cyclotomic elements, as every pairing gives it.
            continue
        # Carries go wrong in the kernels, which are also the quickest to check.
        for trial in range(32 if name.split()[0] in ("Fp", "Fp2") else 4):
            digits = probe.draw(Random(f"{name} {trial}"), trial % 4)
            assert is_right(tower(subject[1]), probe, digits), (name, trial)
            for shape, result in zip(probe.outputs, probe(digits), strict=True):
                assert shape.wide or probe.form.is_within(shape, result), (name, trial)


@pytest.mark.parametrize("subject", FLOAT_SUBJECTS, ids=name_of)
def test_the_model_is_the_machine(subject):
    """The checker's lanes on this host and the code for ARM give the same bits."""
    shipped, model = emulated_probes(*subject), probes(*subject[1:], MODEL)
    assert shipped and list(shipped) == list(model)
    random = Random(0)
    for name, probe in shipped.items():
        for trial in range(20):
            digits = probe.draw(random, trial % 4)
            assert probe.raw(digits) == model[name].raw(digits), name
