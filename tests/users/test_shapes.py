"""Keys, proofs and inputs are found in JSON by their shape, and exactly one reading must fit."""

import json
import random
import time

import pytest

from dodeca import InvalidInput
from dodeca.groth16 import Key, read_key, read_proof, read_public, verify
from support.provers import INVALID, VALID, at, sample, saved
from support.reference import tower


def document(name):
    return json.loads(sample(name))


[KEY_FILE] = at("semaphore-points/key.json")
KEY, PUBLIC = document("semaphore-points/key.json"), document("semaphore-points/public.json")
PROOF = document("publicInputs-bundle/bundle.json")["proof"]
ZKVERIFY = document("zkverify-arkworks/bundle.json")
A, B, C = (PROOF[f"pi_{x}"][:2] for x in "abc")
EIGHT = [*A, *B[0][::-1], *B[1][::-1], *C]
OTHER = PROOF | {"pi_c": A}
P, R = tower("alt_bn128").p, tower("alt_bn128").r


def in_hex(numbers, order="big", size=32):
    return "0x" + b"".join(int(x).to_bytes(size, order) for x in numbers).hex()


def compressed(point, format):
    """x, with the flag for the larger y where that library has it."""
    x, y = ([*map(int, part)] if isinstance(part, list) else [int(part)] for part in point[:2])
    is_larger, value = y[-1] > P // 2, sum(part << 256 * k for k, part in enumerate(x))
    flags = (0xC0 if is_larger else 0x80) if format == "gnark" else 0x80 * is_larger
    value |= flags << 256 * len(x) - 8
    return value.to_bytes(32 * len(x), "big" if format == "gnark" else "little").hex()


PROOFS = {
    "any name": {"π": PROOF},
    "deep": {"result": [{"job": {"output": PROOF}}]},
    "letters": {"A": A, "B": B, "C": C},
    "words": {"proofC": C, "proofB": B, "proofA": A},
    "Solidity's names": {"_pA": A, "_pB": [x[::-1] for x in B], "_pC": C},
    "x and y": {
        "a": dict(zip("xy", A, strict=True)),
        "b": {"y": {"c1": B[1][1], "c0": B[1][0]}, "x": {"c0": B[0][0], "c1": B[0][1]}},
        "c": dict(zip("XYZ", [*C, 1], strict=True)),
    },
    "call data": {"call": [A, [x[::-1] for x in B], C]},
    "eight numbers": {"path": [str(R - k) for k in range(1, 9)], "points": EIGHT},
    "one hex string": {"seal": "0x73c457ba" + in_hex(EIGHT)[2:], "journal": "ab" * 256},
    "big-endian hex": {"a": in_hex(A), "b": in_hex(EIGHT[2:6]), "c": in_hex(C)},
    "little-endian hex, with no flags": {
        "a": in_hex(A, "little"),
        "b": in_hex(B[0] + B[1], "little"),
        "c": in_hex(C, "little"),
    },
    **{
        f"compressed by {name}": {x: compressed(PROOF[f"pi_{x}"], name) for x in "abc"}
        for name in ("gnark", "arkworks")
    },
    "twice": {"proof": PROOF, "packed": EIGHT},
    "beside other things": PROOF | {"a": 3, "tree": {"proof": [1], "a": [1, 2], "c": [3, 4]}},
}


@pytest.mark.parametrize("name", PROOFS)
def test_a_proof_in_any_wrapping(command, name):
    a, b, c = read_proof(saved(PROOFS[name]))
    assert [*map(str, a.coordinates())] == A and [*map(str, c.coordinates())] == C
    assert [[*map(str, x)] for x in b.coordinates()] == B
    assert command("verify", KEY_FILE, saved(PUBLIC, "public"), "file") == VALID
    assert verify(KEY, PROOFS[name], PUBLIC[::-1]) is False


def test_a_key_goes_by_its_letters_and_not_by_their_order(tmp_path):
    named = {"vkDelta2": "vk_delta_2", "GAMMA": "vk_gamma_2", "g2_beta": "vk_beta_2"}
    key = {new: KEY[old] for new, old in named.items()} | {"alpha1": KEY["vk_alpha_1"]}
    for name in ("query", "gammaABC"):
        file = saved({"circuits": {"main": key | {name: KEY["IC"]}}}, tmp_path / "file")
        assert read_key(file) == read_key(KEY_FILE)
    assert read_key(saved(ZKVERIFY["vk"], tmp_path / "file")) == read_key(KEY_FILE)


@pytest.mark.parametrize("name", ["values", "input", "public_inputs", "PublicSignals"])
def test_inputs_under_any_name(command, name):
    for public, verdict in ((PUBLIC, VALID), (PUBLIC[::-1], INVALID)):
        assert command("verify", KEY_FILE, saved({"data": {"p": PROOF}, name: public})) == verdict
    assert command("verify", KEY_FILE, saved([PROOF, PUBLIC])) == VALID


def test_a_list_with_no_telling_name_yields_to_one_that_has(command):
    bundle = {"proof": PROOF, "siblings": ["1", "2"]}
    assert command("verify", KEY_FILE, saved(bundle | {"inputs": PUBLIC})) == VALID
    assert command("verify", KEY_FILE, saved(PUBLIC, "public"), saved(bundle)) == VALID


@pytest.mark.parametrize(
    ("content", "candidates"),
    [
        ({"old": OTHER, "new": PROOF, "public": PUBLIC}, ["old", "new"]),
        ({"proof": OTHER, "points": EIGHT, "public": PUBLIC}, ["proof", "points"]),
        ({"proof": OTHER, "seal": in_hex(EIGHT), "public": PUBLIC}, ["proof", "seal"]),
        ({"proofs": [PROOF, OTHER], "public": PUBLIC}, ["proofs[0]", "proofs[1]"]),
        ({"proof": PROOF, "left": PUBLIC, "right": [1]}, ["left", "right"]),
        (PROOF | {"A": C, "public": PUBLIC}, ["pi_a", " A"]),
        ({"proof": PROOF, "public": PUBLIC, "x": {"pubInputs": [1, 2]}}, ["public", "x.pubInputs"]),
    ],
)
def test_an_ambiguous_file_names_its_candidates(refusal, content, candidates):
    message = refusal("verify", KEY_FILE, saved(content))
    assert all(name in message for name in candidates)
    assert "ambiguous" in message or "hold different" in message


@pytest.mark.parametrize("name", PROOFS)
def test_no_wrapping_hides_a_proof_that_came_with_its_key(name):
    with pytest.raises(InvalidInput, match="your own copy of the key"):
        Key({"anything": KEY} | PROOFS[name])


def test_inputs_beside_points_in_hex_have_one_byte_order_or_are_refused(command, refusal):
    assert read_public(saved(ZKVERIFY)) == [*map(int, PUBLIC)]
    apart = saved(ZKVERIFY["publicSignals"], "public"), saved(ZKVERIFY["proof"], "proof")
    assert command("verify", KEY_FILE, *apart) == VALID
    assert verify(ZKVERIFY["vk"], ZKVERIFY["proof"], ZKVERIFY["publicSignals"])
    small = saved(ZKVERIFY | {"publicSignals": [in_hex([x], "little") for x in (33, 1)]})
    assert "byte order is ambiguous" in refusal("verify", KEY_FILE, small)
    assert read_public(small, "arkworks") == [33, 1]
    assert read_public(small, "ethereum") == [33 << 248, 1 << 248]


def test_the_witness_of_gnark(tmp_path):
    def read(content, format=None):
        return read_public(saved(content, tmp_path / "file"), format)

    assert read({"Z": 1, "Sum": {"Y": ["2", 3], "X": 4}, "A": "5"}) == [1, 2, 3, 4, 5]
    assert read({"y": 7, "x": 8}, "gnark") == [7, 8]
    for content, message in (({"y": 7}, "--format gnark"), ({"Y": None}, "found null")):
        with pytest.raises(InvalidInput, match=message):
            read(content)


def test_a_witness_in_another_order_is_wrong_and_says_why(command):
    witness = dict(reversed(document("gnark-json-witness/public.json").items()))
    status, out, err = command("verify", KEY_FILE, saved(witness), saved(PROOF, "proof"))
    assert (status, out) == INVALID[
        :2
    ] and "file: the values of a witness count in the order" in err


@pytest.mark.parametrize("label", [{}, {"curve": "bls12381"}, {"curve": "BLS12-381"}])
def test_the_points_tell_their_curve(tmp_path, label):
    proof = document("gnark-bls12-381/proof.json")
    a, c = ([*map(int, proof[name].values())] for name in ("Ar", "Krs"))
    b = [[*map(int, x.values())] for x in proof["Bs"].values()]
    in_zcash = [in_hex(numbers, size=48) for numbers in (a, b[0][::-1] + b[1][::-1], c)]
    for points in ([a, b, c], in_zcash):
        read = read_proof(saved(dict(zip("abc", points, strict=True)) | label, tmp_path / "file"))
        assert read.a.curve.name == "bls12_381"
        assert [read.a.coordinates(), read.b.coordinates()] == [tuple(a), tuple(map(tuple, b))]
        with pytest.raises(InvalidInput, match=r"bls12_381.*alt_bn128|alt_bn128.*bls12_381"):
            verify(KEY, (tmp_path / "file").read_bytes(), PUBLIC)


HONK = b"".join(x.to_bytes(32) for n in map(int, A) for x in (n % 2**136, n >> 136))


@pytest.mark.parametrize(
    ("place", "content", "words"),
    [
        (0, sample("zokrates-2019/verification.key"), "ZoKrates's text of 2019"),
        (2, bytes(512) + HONK * 110, "UltraHonk"),
        (2, {"proof": (bytes(64) + HONK * 110).hex()}, "UltraHonk"),
        (2, {"scheme": "ultra_honk", "proof": ["0x1"] * 456}, "UltraHonk"),
        (
            2,
            {"id": 7, "fields": ["0x1"] * 456},
            "with id (a number), fields (a list of length 456)",
        ),
        (0, {"name": "x", "data": {"n": 1}}, 'name ("x"), data (an object with n (a number))'),
        (2, {"a": A, "b": B}, "it has a, b, but no member for c"),
        (2, {"neg_a": A, "b": B, "c": C}, "no member for a"),
        (2, {"a": A, "b": in_hex([5] * 4), "c": C}, "b: the hex is no point of G2"),
        (2, {"\x1b[2J" * 999: 1}, r"\u001b[2J"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_stays_unread_is_named_or_described(refusal, place, content, words):
    files = [KEY_FILE, saved(PUBLIC, "public"), saved(PROOF, "proof")]
    files[place] = saved(content)
    message = refusal("verify", *files)
    assert words in message and not any(name in message for name in ("pi_", "vk_", "IC"))


def test_the_points_of_another_system_are_not_taken_for_inputs(refusal):
    assert "PLONK" in refusal("verify", KEY_FILE, *at("snarkjs-plonk/proof.json"))


def test_deep_nesting_is_an_error():
    proof, witness = PROOF, {"X": 1}
    for _ in range(5000):
        proof, witness = {"inner": proof}, {"Inner": witness}
    for arguments in ((proof, PUBLIC), (PROOF, witness)):
        with pytest.raises(InvalidInput, match="nested more than 32 deep"):
            verify(KEY, *arguments)


@pytest.mark.parametrize(
    ("item", "message"),
    [
        (PROOF, "ambiguous"),
        (random.Random(0).randbytes(256).hex(), "the limit is 256"),
        ({"a": [[]]}, "found an object with"),
    ],
    ids=["proofs", "hex", "objects"],
)
def test_a_crowded_file_is_refused_quickly(tmp_path, item, message):
    file, start = saved({"n" * 10**6: [item] * 10_000}, tmp_path / "file"), time.process_time()
    with pytest.raises(InvalidInput, match=message):
        read_proof(file)
    assert time.process_time() - start < 2
