"""No false "valid": keys that prove nothing, files that disagree, and bytes with two readings."""

import json
import pickle
from pathlib import Path

import pytest

from dodeca import InvalidInput
from dodeca.groth16 import Key, read_key, read_proof, read_public, verify
from examples.toy_proofs import Setup
from support import ROOT
from support.provers import INVALID, VALID, at, sample, saved

FOLDER = ROOT / "tests/vectors/faults"
FORGED = ["gamma_is_delta.json", "public_1000.json", "gamma_is_delta_forged.json"]


def paths(*names):
    return [str(FOLDER / name) for name in names]


def document(name):
    return json.loads((FOLDER / f"{name}.json").read_text())


[KEY] = paths("key.json")
PROOF_OF_1 = document("proof_of_1")


def test_a_forgeable_key(command, refusal):
    assert "gamma and delta are equal" in refusal("verify", *paths(*FORGED))
    assert command("verify", "--trust-key", *paths(*FORGED)) == VALID
    key, proof = read_key(FOLDER / FORGED[0]), read_proof(FOLDER / FORGED[2])
    trusted = Key(key, trust=True)
    assert verify(key, proof, [1000], trust=True)
    assert pickle.loads(pickle.dumps(trusted)).verify_many([(proof, [1000])]) == [True]
    for call in (lambda: Key(key), lambda: Key(trusted), lambda: verify(key, proof, [1000])):
        with pytest.raises(InvalidInput, match=r"anyone can forge.*trust=True"):
            call()


@pytest.mark.parametrize(("sign", "relation"), [(1, "equal"), (-1, "opposite")])
def test_every_pair_of_points_that_can_cancel(sign, relation):
    plain, committed = read_key(KEY), read_key(*at("gnark-2-public/vk.bin"))
    for a, b in (("beta", "gamma"), ("beta", "delta"), ("gamma", "delta")):
        points = plain._replace(**{a: getattr(plain, b) * sign})
        for key in (points, committed._replace(points=points._replace(ic=committed.points.ic))):
            with pytest.raises(InvalidInput, match=f"{a} and {b} are {relation}"):
                Key(key)
    sigmas = [committed.minus_sigmas[0], committed.g * sign]
    with pytest.raises(InvalidInput, match=f"GSigmaNeg of commitment 1 are {relation}"):
        Key(committed._replace(minus_sigmas=sigmas))


def test_a_key_that_came_with_its_proof(command, refusal):
    [file], bundle = paths("strangers_bundle.json"), document("strangers_bundle")
    flat = saved(bundle["vk"] | bundle["proof"] | {"publicSignals": bundle["publicSignals"]})
    for files in ([file], [file] * 2, [file] * 3, [flat]):
        assert "your own copy of the key" in refusal("verify", *files)
        assert command("verify", "--trust-key", *files) == VALID
    assert command("verify", saved(bundle["vk"]), file) == VALID
    assert command("verify", KEY, file) == INVALID
    for key in (bundle, Path(file).read_bytes(), read_key(file)):
        assert Key(key, trust=True).verify(bundle, bundle) and verify(key, bundle, bundle, True)
        for call in (Key, lambda key: verify(key, bundle, bundle)):
            with pytest.raises(InvalidInput, match="your own copy of the key"):
                call(key)


def test_inputs_that_are_pinned_beside_the_key(command, refusal):
    pinned, bundle = paths("pinned_1000.json", "bundle_of_1.json")
    for files in ([bundle], [bundle, bundle], [saved([1]), *paths("proof_of_1.json")]):
        message = refusal("verify", pinned, *files)
        assert pinned in message and files[0] in message and "different public inputs" in message
    assert command("verify", pinned, *paths("proof_of_1.json")) == INVALID
    assert command("verify", saved({"vk": document("key"), "inputs": ["0x1"]}), bundle) == VALID
    with pytest.raises(InvalidInput, match="public and key hold different public inputs"):
        verify(document("pinned_1000"), PROOF_OF_1, [1])


def test_no_proof_is_passed_over(command, refusal):
    good = document("bundle_of_1")
    bad = good | {"proof": document("proof_of_20290")}
    files = [saved(bad, "bad"), saved(good, "good")]
    for order in (files, files[::-1]):
        message = refusal("verify", KEY, *order)
        assert all(words in message for words in ("bad", "good", "different proofs"))
    assert command("verify", KEY, "good", saved(good["proof"])) == VALID
    key = Key(document("key"))
    with pytest.raises(InvalidInput, match="item 0: proof and public hold different proofs"):
        key.verify_many([(good, bad)])
    with pytest.raises(InvalidInput, match="public and proof hold different public inputs"):
        key.verify(good | {"publicSignals": [1000]}, [1])


A, B, C = (PROOF_OF_1[f"pi_{x}"][:2] for x in "abc")
CALL = [A, [x[::-1] for x in B], C]


@pytest.mark.parametrize(
    "content",
    [
        document("bundle_inputs_conflict"),
        *(
            {"proof": PROOF_OF_1, "publicSignals": [1], name: [1000]}
            for name in ("pub_signals", "public_inputs", "publicInputs", "public")
        ),
        {"proof": PROOF_OF_1 | {"publicSignals": [1000]}, "publicSignals": [1]},
        {"proof": {"proof": PROOF_OF_1, "inputs": [1000]}, "publicSignals": [1]},
        {"proof": [*CALL, [1000]], "publicSignals": [1]},
        PROOF_OF_1 | {"proof": document("proof_of_20290"), "publicSignals": [1]},
    ],
    ids=lambda _: "",
)
def test_a_file_that_disagrees_with_itself(refusal, content):
    assert "hold different" in refusal("verify", KEY, saved(content))
    with pytest.raises(InvalidInput, match="hold different"):
        verify(document("key"), content, [1])


def test_a_file_that_agrees_with_itself(command):
    secrets = {"inputs": {"x": "3"}, "pub_signals": ["0x01"]}
    assert command("verify", KEY, saved(document("bundle_of_1") | secrets)) == VALID


def test_words_that_spell_text(command, refusal):
    files = paths("word_6107483.bin", "proof_of_1.json")
    assert command("verify", "--format", "arkworks", KEY, *files) == INVALID
    assert command("verify", "--format", "snarkjs", KEY, *files) == VALID
    assert "both JSON and bare 32-byte words" in refusal("verify", KEY, *files)
    with pytest.raises(InvalidInput, match="ambiguous"):
        verify(document("key"), PROOF_OF_1, Path(files[0]).read_bytes())
    past_r = saved(b"[1" + b" " * 29 + b"]")
    assert "not below" in refusal("verify", "--format", "arkworks", KEY, past_r, files[1])
    assert command("verify", KEY, past_r, files[1]) == VALID

    files = paths("word_20290.bin", "proof_of_20290.json")
    assert command("verify", "--format", "arkworks", KEY, *files) == VALID
    assert "--format" in refusal("verify", KEY, *files)


@pytest.mark.parametrize(("format", "order"), [("arkworks", "little"), ("ethereum", "big")])
def test_every_word_is_itself(tmp_path, format, order):
    texts = [b"[]", b"{}", b"null", b"[1,2]", b'"0x"', b"0x", b"0x00", b"0" * 31, b" " * 31]
    spelt = [int.from_bytes(text, order) for text in texts]
    for value in [*range(300), *range(300, 70_000, 191), *spelt]:
        word = value.to_bytes(32, order)
        for content in (word, word.hex().encode(), b"0x" + word.hex().encode() + b"\n"):
            assert read_public(saved(content, tmp_path / "file"), format) == [value]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_json_of_any_length_is_json(tmp_path, encoding):
    for spaces in range(33):
        text = json.dumps([str(10**70), "5"]) + " " * spaces
        assert read_public(saved(text.encode(encoding), tmp_path / "file")) == [10**70, 5]


def test_commitments_under_each_hash(command):
    assert (
        command("verify", *paths(*(f"solidity_{x}.bin" for x in ("vk", "public", "proof"))))
        == VALID
    )
    key = Key(sample("gnark-hashes/vk.bin"))
    proofs = [
        read_proof(*at(f"gnark-hashes/{x}.bin")) for x in ("keccak", "default", "sha256", "mixed")
    ]
    items = [(proof, public) for public in ([35, 12], [35, 13]) for proof in proofs]
    expected = [True] * 3 + [False] * 5
    assert [key.verify(*item) for item in items] == key.verify_many(items) == expected
    assert key.verify_many(items[::-1]) == expected[::-1]


def test_eight_numbers(command, refusal):
    assert command("verify", *paths("key0.json", "eight.json")) == VALID
    eight = saved([*A, *CALL[1][0], *CALL[1][1], *C], "eight")
    assert command("verify", saved({"vk": document("key"), "publicSignals": [1]}), eight) == VALID
    assert "Missing argument 'PUBLIC'" in refusal("verify", KEY, eight)
    setup = Setup(8)
    proof, public = setup.prove()
    files = [saved({"vk": setup.key, "proof": proof}), saved(public, "eight")]
    assert command("verify", "--trust-key", *files) == VALID
    assert "Missing argument 'PROOF'" in refusal("verify", saved(setup.key), "eight")
