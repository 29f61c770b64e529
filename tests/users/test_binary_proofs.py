"""Groth16 on both curves, in the binary forms that only some provers and versions write."""

import json
import pickle
import random

import pytest

from dodeca import Curve, InvalidInput
from dodeca.groth16 import (
    Key,
    KeyPoints,
    Proof,
    core,
    documents,
    plain,
    read_key,
    read_proof,
    read_public,
    snarkjs,
    usual,
    verify,
)
from support import vectors
from support.provers import INVALID, VALID, at, sample, saved

BLS = [
    "gnark-bls12-381",
    "gnark-bls12-381-2-public",
    "arkworks-bls12-381",
    "arkworks-0.3-bls12-381",
]
each_curve = pytest.mark.parametrize(
    "curve", [Curve("alt_bn128"), Curve("bls12_381")], ids=lambda curve: curve.name
)


@pytest.mark.parametrize("folder", [*BLS, "gnark-0.10", "arkworks-0.3"])
def test_as_it_was_written(command, folder):
    keys, proofs = (at(f"{folder}/{name}.bin", f"{folder}/{name}.raw") for name in ("vk", "proof"))
    [public] = at(f"{folder}/public.bin")
    inputs = read_public(public)
    assert inputs == ([35, 12] if "gnark" in folder else [33])
    assert read_key(keys[0]) == read_key(keys[1]) and read_proof(proofs[0]) == read_proof(proofs[1])
    assert command("verify", keys[0], public, proofs[1]) == VALID
    assert command("verify", keys[1], saved([x + 1 for x in inputs]), proofs[0]) == INVALID
    key, proof = pickle.loads(pickle.dumps(Key(read_key(keys[0])))), read_proof(proofs[0])
    assert key.curve.name == ("bls12_381" if folder in BLS else "alt_bn128")
    assert key.verify_many([(proof, inputs), (proof, [0] * len(inputs))]) == [True, False]


@pytest.mark.parametrize("folder", BLS[:2])
def test_gnarks_json_on_bls12_381(folder):
    assert read_key(*at(f"{folder}/vk.json")) == read_key(*at(f"{folder}/vk.bin"))
    assert verify(sample(f"{folder}/vk.json"), sample(f"{folder}/proof.json"), [35, 12])


@pytest.mark.parametrize("folder", ["arkworks-0.3", "arkworks-0.3-bls12-381"])
def test_infinity_of_old_arkworks(folder):
    assert [p.is_identity for p in read_proof(*at(f"{folder}/infinity.raw"))] == [True] * 3


def test_a_proof_on_the_other_curve_names_both():
    for ours, theirs in (("gnark-0", BLS[0]), (BLS[0], "gnark-0")):
        key, [path] = Key(sample(f"{ours}/vk.bin")), at(f"{theirs}/proof.bin")
        for proof in (
            sample(f"{theirs}/proof.bin"),
            sample(f"{theirs}/proof.json"),
            read_proof(path),
        ):
            with pytest.raises(InvalidInput, match="another curve") as error:
                key.verify(proof, [35, 12])
            assert "alt_bn128" in str(error.value) and "bls12_381" in str(error.value)


def test_solidity_without_a_count():
    key, proof = sample("gnark-0.15/vk.bin"), sample("gnark-0.15/proof.solidity")
    assert len(proof) == 256 + 3 * 64
    assert verify(key, proof, [35, 12]) and not verify(key, proof, [12, 35])
    with pytest.raises(InvalidInput, match="commitments: 1, but the key takes 2"):
        verify(key, proof[:-64], [35, 12])


def test_old_commitments_are_refused():
    with pytest.raises(InvalidInput, match=r"gnark before version 0\.11"):
        Key(sample("gnark-refused/committed-vk-0.10.bin"))


def test_the_words_of_eip_2537():
    a, b, c = read_proof(*at(f"{BLS[0]}/proof.bin"))
    numbers = [*a.coordinates(), *b.coordinates()[0], *b.coordinates()[1], *c.coordinates()]
    words, key = b"".join(x.to_bytes(64) for x in numbers), Key(sample(f"{BLS[0]}/vk.bin"))
    assert key.verify(words, [35, 12])
    with pytest.raises(InvalidInput, match=r"ethereum format: A: .*not below p"):
        key.verify(b"\1" + words[1:], [35, 12])


def test_inputs_in_a_proof_of_sp1_must_agree(command, refusal):
    files = at("sp1-v6/key.json", "sp1-v6/public.json", "sp1-v6/proof.bin")
    key, inputs, data = Key(read_key(files[0])), read_public(files[1]), sample("sp1-v6/proof.bin")
    assert command("verify", *files) == VALID
    assert key.verify_many([(data, inputs), (data, [0, *inputs[1:]])]) == [True, False]
    for k in (35, 67, 99):  # The points still hold for these inputs.
        changed = data[:k] + bytes([data[k] ^ 1]) + data[k + 1 :]
        assert "last 3 inputs" in refusal("verify", *files[:2], saved(changed))
        for proof in (
            changed,
            changed.hex(),
            pickle.loads(pickle.dumps(read_proof(saved(changed)))),
        ):
            with pytest.raises(InvalidInput, match="public: the proof holds the last 3 inputs"):
                key.verify(proof, inputs)
            with pytest.raises(InvalidInput, match="item 1: public: the proof holds"):
                key.verify_many([(data, inputs), (proof, inputs)])
    with pytest.raises(InvalidInput, match="wrong number of inputs: 2"):
        key.verify(data, inputs[:2])


def test_numbers_in_json_are_never_another_formats_bytes():
    data = sample("arkworks/proof.raw")
    n = [str(int.from_bytes(data[k : k + 32])) for k in range(0, 256, 32)]
    b = [[n[3], n[2]], [n[5], n[4]], ["1", "0"]]
    with pytest.raises(InvalidInput, match="pi_a"):
        verify(
            sample("arkworks/vk.bin"),
            {"pi_a": [*n[:2], "1"], "pi_b": b, "pi_c": [*n[6:], "1"]},
            [33],
        )


class Secrets:
    """A set-up whose points for the inputs have these logarithms."""

    def __init__(self, curve, ic):
        self.curve, self.ic = curve, ic
        q = curve.g2
        self.key = Key(KeyPoints(curve.g1 * 2, q * 3, q * 5, q * 7, curve.g1.multiples(ic)))

    def prove(self, inputs):
        total = sum(x * k for x, k in zip([1, *inputs], self.ic, strict=True))
        c = (11 * 13 - 2 * 3 - 5 * total) * pow(7, -1, self.curve.order)
        return Proof(self.curve.g1 * 11, self.curve.g2 * 13, self.curve.g1 * c), inputs


@each_curve
@pytest.mark.parametrize("count", [1, 8, 13, 22, 36, 64, 65, 130])
def test_tables_of_every_width(curve, count):
    """Equal, opposite and infinite points meet in the sums, and so do the edges of the digits."""
    rng, r = random.Random(count), curve.order
    setup = Secrets(
        curve, [rng.choice([0, 9, r - 9, rng.randrange(r)]) for _ in range(count)] + [9]
    )
    edges = [0, 1, r - 1, int("80" * 31, 16), int("7f" * 31, 16), 2**253 - 1]
    items = [setup.prove([x] * count) for x in edges]
    items.append(setup.prove([rng.randrange(r) for _ in range(count)]))
    items.append((items[-1][0], [*items[-1][1][:-1], 1]))
    expected = [*[True] * 7, False]
    assert [setup.key.verify(*item) for item in items] == setup.key.verify_many(items) == expected


def test_more_inputs_than_wait_in_the_scratch():
    setup = Secrets(Curve("alt_bn128"), list(range(1, 8302)))
    proof, inputs = setup.prove(list(range(8300)))
    assert setup.key.verify(proof, inputs) and not setup.key.verify(proof, [*inputs[:-1], 0])


@each_curve
def test_points_outside_their_groups_are_refused_alone_and_among_many(curve):
    setup, size = Secrets(curve, [4, 9]), len(bytes(curve.g1))
    proof, inputs = setup.prove([6])
    data, tried = b"".join(map(bytes, proof)), 0
    for case in vectors(curve.name)["invalid"]:
        point = bytes.fromhex(case["bytes"])
        places = {("g1", size): (0, 3 * size), ("g2", 2 * size): (size,)}
        for place in places.get((case["group"], len(point)), ()):
            bad = data[:place] + point + data[place + len(point) :]
            # Beside infinity, the Miller loop has no effect but must still make its test.
            for form in (bad, bytes(size) + bad[size:]) if place else (bad,):
                with pytest.raises(InvalidInput, match="proof: "):
                    setup.key.verify(form, inputs)
                with pytest.raises(InvalidInput, match="item 17: proof: "):
                    setup.key.verify_many([(data, inputs)] * 17 + [(form, inputs)])
                tried += 1
    assert tried > 8 and setup.key.verify(snarkjs.write_proof(proof), inputs)


@pytest.mark.parametrize("folder", ["snarkjs", "gnark-0", "gnark-2-public", *BLS[:2]])
def test_the_short_way_reads_what_the_long_one_does(folder):
    """With junk in the place of each part of a proof in turn."""
    document = json.loads(sample(f"{folder}/proof.json"))
    curve, taken = Curve("bls12_381" if folder in BLS else "alt_bn128"), 0

    def variations(value):
        yield from (None, [], {}, "0", "1", 0, True, -1, 2**384, " 1", "\u0661")
        if not isinstance(value, dict | list):
            return
        for k in value if isinstance(value, dict) else range(len(value)):
            for new in variations(value[k]):
                changed = value.copy()
                changed[k] = new
                yield changed

    for proof in (document, *variations(document)):
        claim = usual.plain_claim(curve.name, proof, [])
        form, report = core.read(curve, claim[0] if claim else b"", "proof")
        if report.status == core.OK:
            assert form == plain.of_proof(documents.read_proof(curve, proof))
            taken += 1
    assert taken > 0
