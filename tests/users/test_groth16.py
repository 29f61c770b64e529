"""Groth16: a real proof from snarkjs, and proofs made with the secrets of a set-up."""

import copy
import os
import random
import re
from functools import reduce
from operator import getitem

import pytest

from dodeca import InvalidInput
from dodeca.groth16 import Key, Proof, core, snarkjs, verify
from dodeca.groth16.documents import read_key, read_proof
from examples.toy_proofs import Setup, curve
from support import public_vectors, vectors
from support.reference import tower

t = tower("alt_bn128")
G1_INFINITY, G2_INFINITY = ["0", "1", "0"], [["0", "0"], ["1", "0"], ["0", "0"]]


def paths(value, path=()):
    """The places of the numbers that are written as strings."""
    if isinstance(value, str) and value.isdigit():
        yield path
    elif isinstance(value, list | dict):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


def changed(documents, path, change):
    documents = copy.deepcopy(documents)
    parent = reduce(getitem, path[:-1], documents)
    parent[path[-1]] = change(parent[path[-1]])
    return documents


def is_accepted(documents):
    try:
        return verify(**documents)
    except InvalidInput:
        return False


def shifted(item, k):
    """The proof with k times the generator added to C."""
    a, b, c = read_proof(curve, item[0])
    return snarkjs.write_proof(Proof(a, b, c + curve.g1 * k)), item[1]


def test_garaga():
    files = {"key": "verification_key", "proof": "proof", "public": "public"}
    real = {name: public_vectors(f"groth16-garaga/{file}.json") for name, file in files.items()}
    with pytest.raises(InvalidInput, match="gamma and delta are equal"):
        verify(**real)
    real["trust"] = True
    assert verify(**real) is True
    item = (real["proof"], real["public"])
    assert Key(real["key"], trust=True).verify_many([item, (item[0], [7]), item]) == [
        True,
        False,
        True,
    ]
    places = [path for path in paths(real) if path[0] != "key"]
    assert len(places) == 13
    for path in places:
        for step in (1, -1, t.r, t.p):
            assert not is_accepted(changed(real, path, lambda x, step=step: int(x) + step))


@pytest.mark.parametrize("count", [0, 1, 2, 17])
def test_any_number_of_inputs(count):
    setup = Setup(count)
    key, items = Key(setup.key), [setup.prove(), setup.prove([0] * count), setup.prove()]
    items.append(setup.prove([t.r - 1] * count))
    items[2] = shifted(items[2], 1)
    assert key.input_count == count
    assert [key.verify(*item) for item in items] == [True, True, False, True]
    assert key.verify_many(items) == [True, True, False, True]


def test_each_input_counts_and_so_does_their_order(documents):
    x, y = map(int, documents["public"])
    for public in ([x + 1, y], [x, y + 1], [y, x]):
        assert verify(**documents | {"public": public}) is False


def test_infinity_in_a_proof_is_well_formed_and_wrong(documents):
    nothing = {"pi_a": G1_INFINITY, "pi_b": G2_INFINITY, "pi_c": G1_INFINITY}
    proofs = [nothing, *(documents["proof"] | {name: nothing[name]} for name in nothing)]
    key, items = Key(documents["key"]), [(proof, documents["public"]) for proof in proofs]
    assert key.verify_many(items) == [key.verify(*item) for item in items] == [False] * 4


def test_an_unused_input_has_infinity_in_the_key():
    setup = Setup(1)
    key = setup.key | {"nPublic": 2, "IC": [*setup.key["IC"], G1_INFINITY]}
    proof, public = setup.prove()
    assert verify(key, proof, [*public, 5])


def test_alphabeta_is_never_trusted(documents):
    """With this value for e(α, β), the forged proof would hold."""
    forged = documents["proof"] | {"pi_c": G1_INFINITY}
    points = read_key(curve, documents["key"])
    a, b, _ = read_proof(curve, forged)
    total = curve.multi_mul(points.ic, [1, *map(int, documents["public"])])
    n = t.numbers(bytes(curve.pair_product([a, -total], [b, points.gamma]).to_mcl()))[::-1]
    value = [[n[k : k + 2] for k in range(j, j + 6, 2)] for j in (0, 6)]
    key = Key(documents["key"] | {"vk_alphabeta_12": value})
    assert key.verify(documents["proof"], documents["public"])
    assert not key.verify(forged, documents["public"])


@pytest.mark.parametrize("wrong", [0, 1, 7, 260])
def test_many_finds_the_wrong_ones(wrong):
    setup = Setup(1)
    places = set(random.Random(wrong).sample(range(260), wrong))
    items = (shifted(setup.prove(), k in places) for k in range(260))
    assert Key(setup.key).verify_many(items) == [k not in places for k in range(260)]


def test_faults_that_cancel(monkeypatch):
    setup = Setup(1)
    key, (one, other) = Key(setup.key), (setup.prove(), setup.prove())
    alpha, beta, gamma, delta, ic = read_key(curve, setup.key)
    for items in ([shifted(one, 1), shifted(other, -1)], [(one[0], other[1]), (other[0], one[1])]):
        assert key.verify_many(items) == [False, False]
        with monkeypatch.context() as patch:  # Even a seed that is known does not help.
            patch.setattr(os, "urandom", bytes)
            assert key.verify_many(items) == [False, False]
        ps, qs = [], []
        for proof, [x] in items:  # Equal weights show that the faults do cancel.
            a, b, c = read_proof(curve, proof)
            ps += [-a, alpha, ic[0] + ic[1] * int(x), c]
            qs += [b, beta, gamma, delta]
        assert curve.pairing_check(ps, qs)


def test_each_group_has_a_new_seed_or_no_verdict(monkeypatch, tmp_path):
    setup, sizes = Setup(1), []
    key, item = Key(setup.key), setup.prove()
    monkeypatch.setattr(os, "urandom", lambda size: sizes.append(size) or bytes(size))
    assert key.verify_many([item] * 125 + [shifted(item, 1)]) == [True] * 125 + [False]
    assert sizes == [32, 32]
    monkeypatch.setattr(os, "urandom", lambda _: (tmp_path / "no entropy").read_bytes())
    with pytest.raises(FileNotFoundError):
        key.verify_many([item])


def test_work_is_linear_even_if_all_are_wrong(monkeypatch):
    setup, sizes, verify_many = Setup(0), [], core.verify_many
    key, item = Key(setup.key), shifted(setup.prove(), 1)

    def counted(prepared, claims, seed):
        sizes.append(len(claims))
        return verify_many(prepared, claims, seed)

    monkeypatch.setattr(core, "verify_many", counted)
    assert not any(key.verify_many([item] * 500))
    assert sizes == [125] * 4


def test_many_names_the_malformed_item(documents):
    key, item = Key(documents["key"]), (documents["proof"], documents["public"])
    assert key.verify_many([]) == []
    for bad, message in (
        ((item[0], [1]), "public: wrong number"),
        (item[::-1], "proof: expected a proof, found a list of public inputs"),
        (item[0], "expected a pair"),
    ):
        with pytest.raises(InvalidInput, match=f"item 1: {message}"):
            key.verify_many([item, bad])


@pytest.mark.parametrize(
    "spell",
    [int, lambda x: hex(int(x)), lambda x: f"0X{int(x):064X}", " {}\n".format, "00{}".format],
)
def test_spellings_of_numbers(documents, spell):
    for path in list(paths(documents)):
        documents = changed(documents, path, spell)
    assert verify(**documents)


def test_optional_parts(documents):
    for document in (documents["key"], documents["proof"]):
        for name in ("protocol", "curve", "nPublic"):
            document.pop(name, None)
    documents["proof"]["pi_a"].pop()
    documents["proof"]["pi_b"].pop()
    documents["key"]["curve"] = "alt_bn128"
    assert verify(**documents)


def outside_the_subgroup(_):
    [case] = [x for x in vectors("alt_bn128")["invalid"] if x["why"] == "of order 10069"]
    n = t.numbers(bytes.fromhex(case["bytes"]))
    return [[n[1], n[0]], [n[3], n[2]], [1, 0]]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("public", 1), t.r, "public[1]: the input is not below the group order"),
        (("public", 0), lambda x: int(x) + t.r, "public[0]: the input is not below"),
        (("public", 0), -1, "public[0]: the number is negative"),
        (("public", 0), "-1", "public[0]: the number is negative"),
        (("public", 0), 1.0, "public[0]: 1.0 is a float"),
        (("public", 0), "4.9e+39", 'public[0]: "4.9e+39" is a float'),
        (("public", 0), True, "public[0]: expected an integer"),
        (("public", 0), "1_0", "public[0]: expected an integer"),
        (("public", 0), "\u0661", "public[0]: expected an integer"),
        (("public", 0), "", "public[0]: expected an integer"),
        (("public", 0), "ff", "if it is hex, begin it with 0x"),
        (("public", 0), "1" * 257, "public[0]: a number is too long"),
        (("public", 0), lambda _: 10**5000, "public[0]: the number is too large"),
        (("public",), [1], "wrong number of inputs: 1, but the key takes 2"),
        (("public",), [1, 2, 3], "wrong number of inputs: 3"),
        (("public",), "12", "public: expected a list"),
        (("proof",), None, "proof: expected a proof, found null"),
        (("proof",), {}, "proof: expected a proof, found an empty object"),
        (("proof", "protocol"), "plonk", 'proof: protocol: expected "groth16", found "plonk"'),
        (("proof", "curve"), "bls12381", "proof: curve: "),
        (
            ("proof", "pi_a", 0),
            lambda x: int(x) + t.p,
            "pi_a: G1 on alt_bn128: a coordinate is not",
        ),
        (("proof", "pi_a", 2), "0", "pi_a: z must be 1"),
        (("proof", "pi_a"), ["0", "0", "1"], "pi_a: the point is not on the curve"),
        (("proof", "pi_c", 1), "5", "pi_c: G1 on alt_bn128: the point is not on the curve"),
        (("proof", "pi_c"), ["1"], "pi_c: expected a point"),
        (("proof", "pi_b"), ["1", "2", "1"], "pi_b[0]: expected a pair"),
        (("proof", "pi_b", 2, 1), "1", "pi_b: z must be 1"),
        (("proof", "pi_b"), outside_the_subgroup, "pi_b: G2 on alt_bn128: the value is not in the"),
        (("proof", "pi_b"), lambda b: [b[0][::-1], b[1][::-1]], "parts are swapped"),
        (("key", "protocol"), "fflonk", "key: protocol: "),
        (("key", "curve"), None, "key: curve: "),
        (("key", "nPublic"), 1, "nPublic is 1, but IC has points for 2"),
        (("key", "IC"), [], "key: IC: "),
        (("key", "IC", 2, 0), "7", "key: IC[2]: "),
        (("key", "vk_gamma_2"), G2_INFINITY, "vk_gamma_2: the point is infinity"),
        (("key", "vk_delta_2"), outside_the_subgroup, "vk_delta_2: G2"),
    ],
    ids=lambda value: "" if callable(value) else str(value)[:20],
)
def test_malformed_input_names_its_field(documents, path, value, message):
    with pytest.raises(InvalidInput, match=re.escape(message)):
        verify(**changed(documents, path, value if callable(value) else lambda _: value))


def test_no_shape_gives_another_exception(documents):
    for path in {leaf[:k] for leaf in paths(documents) for k in range(1, len(leaf) + 1)}:
        for junk in (None, {}, [[]], [[], []], "x", b"1", float("nan")):
            with pytest.raises(InvalidInput):
                verify(**changed(documents, path, lambda _, junk=junk: junk))
