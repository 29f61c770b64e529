"""What releases stored opens whole."""

import json
import pickle
from functools import cache

import pytest

import dodeca
from dodeca.commands import chart
from dodeca.groth16 import Key, read_proof
from support import BUILD, ENTRIES, ROOT, run
from support.stored_reports import check_still_written

FOLDER = ROOT / "tests" / "released"
ENCODINGS = json.loads((FOLDER / "encodings.json").read_text())


@cache
def stored():
    """Its named backend is mont-portable, which every build has."""
    return pickle.loads((FOLDER / "objects.pickle").read_bytes())


@pytest.mark.parametrize("name", ENCODINGS)
def test_pickled_objects(name):
    c, objects = dodeca.Curve(name), dict(stored()[name])
    p, q = c.g1 * 5, c.g2 * 7
    prepared = objects.pop("prepared")
    assert objects == {
        "curve": c,
        "named": dodeca.Curve(name, "mont-portable"),
        "g1": p,
        "g2": q,
        "gt": c.pair(p, q),
        "infinity": p * 0,
    }
    assert (prepared.point, c.pair(p, prepared)) == (q, objects["gt"])


def test_the_pickled_key():
    assert set(stored()) == {*ENCODINGS, "groth16"}
    proof, public = (json.loads((FOLDER / f"{k}.json").read_text()) for k in ("proof", "public"))
    assert stored()["groth16"].verify(proof, public)
    assert not stored()["groth16"].verify(proof, [int(x) + 1 for x in public])


def test_a_pickled_backend_that_cannot_run_is_named():
    data = pickle.dumps(dodeca.Curve("bn256", "mont-portable").g1, protocol=0)
    foreign = next(b for b in ("mont-arm64", "mont-adx") if b not in dodeca.backends("bn256"))
    with pytest.raises(ValueError, match=f"{foreign}.*cannot run.*runs here on.*mont-portable"):
        pickle.loads(data.replace(b"mont-portable", foreign.encode()))


@pytest.mark.parametrize("entry", [e for e in ENTRIES if e[0] in ENCODINGS], ids="-".join)
def test_encodings(entry):
    curve = dodeca.Curve(*entry)
    p, q = curve.g1 * 5, curve.g2 * 7
    members = {"g1": p, "g2": q, "gt": curve.pair(p, q), "g1_compressed": p, "g2_compressed": q}
    for key in ("hash_to_g1", "hash_to_g2"):
        members[key] = getattr(curve, key)(b"message", b"tag")
    assert set(members) == set(ENCODINGS[curve.name])
    for key, member in members.items():
        data = bytes.fromhex(ENCODINGS[curve.name][key])
        assert getattr(curve, f"decode_{type(member).__name__.lower()}")(data) == member
        assert (member.to_bytes(True) if "compressed" in key else bytes(member)) == data


def test_a_reader_of_the_python_benchmark_reads_todays(command):
    options = ["--curve", "bn256", "--rounds", "1", "--json"]
    old = check_still_written("python-bench.json", json.loads(command("bench", *options)[1]))
    assert old["results"][0]["backend"].encode() in chart.draw(old["results"], old["cpu"], "svg")


def test_the_c_interface(tmp_path):
    link = [BUILD / "libdodeca.a", "-pthread", "-lm", "-o", tmp_path / "abi"]
    run("cc", "-Werror", "-I", ROOT / "include", FOLDER / "abi.c", *link)


def test_keys_with_commitments_or_a_weakness():
    keys = pickle.loads((FOLDER / "keys.pickle").read_bytes())
    proof = (FOLDER / "committed_proof.bin").read_bytes()
    assert keys["committed"].verify_many([(proof, [35]), (proof, [36])]) == [True, False]

    forged = read_proof(ROOT / "tests/vectors/faults/gamma_is_delta_forged.json")
    for key in (keys["forgeable"], pickle.loads(pickle.dumps(keys["forgeable"]))):
        for call, arguments in (
            (key.verify, (forged, [1000])),
            (key.verify_many, [[]]),
            (Key, [key]),
        ):
            with pytest.raises(dodeca.InvalidInput, match="anyone can forge"):
                call(*arguments)
        assert Key(key, trust=True).verify(forged, [1000])


def test_a_prepared_point_under_either_module_name():
    q = dodeca.Curve("bn256").g2
    data = pickle.dumps(q.prepare(), protocol=0)
    assert b"dodeca.groups\nPreparedG2" in data
    assert pickle.loads(data.replace(b"dodeca.groups", b"dodeca.curve")).point == q
