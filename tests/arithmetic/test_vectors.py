"""The known answers and invalid encodings of tests/vectors, on every backend."""

import pytest

import dodeca
from support import vectors

CAUSES = {
    "one byte short": "wrong length",
    "one byte long": "wrong length",
    "not on the curve": "not on the curve",
    "real and imaginary parts swapped": "not on the curve",
    "infinity spelt with p": "not below p",
    "x + p in place of x": "not below p",
}


def test_parameters(curve):
    data = vectors(curve.name)
    assert curve.order == int(data["r"])
    assert (bytes(curve.g1).hex(), bytes(curve.g2).hex()) == (data["g1"], data["g2"])


def test_known_answers(curve):
    for case in vectors(curve.name)["pairings"]:
        p, q = curve.g1 * int(case["a"]), curve.g2 * int(case["b"])
        for group, value in (("g1", p), ("g2", q), ("gt", curve.pair(p, q))):
            assert bytes(value).hex() == case[group]
            assert getattr(curve, f"decode_{group}")(bytes.fromhex(case[group])) == value


def test_invalid_encodings_name_their_cause(curve):
    for case in vectors(curve.name)["invalid"]:
        with pytest.raises(dodeca.InvalidInput, match=CAUSES.get(case["why"], "subgroup")):
            getattr(curve, f"decode_{case['group']}")(bytes.fromhex(case["bytes"]))


def test_each_coordinate_must_be_below_p(curve):
    data = vectors(curve.name)
    size = int(data["field_bytes"])
    for group in ("g1", "g2", "gt"):
        valid = bytes.fromhex(data["pairings"][0][group])
        for start in range(0, len(valid), size):
            for number in (int(data["p"]), 256**size - 1):
                changed = valid[:start] + number.to_bytes(size, "big") + valid[start + size :]
                with pytest.raises(dodeca.InvalidInput, match="not below p"):
                    getattr(curve, f"decode_{group}")(changed)
