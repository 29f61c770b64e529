"""Groth16 keys, proofs and inputs as each prover writes them."""

import json
import pickle
import random
import re

import pytest

from dodeca import Curve, InvalidInput
from dodeca.groth16 import Key, read_key, read_proof, read_public, verify
from examples.toy_proofs import Setup, curve
from support import vectors
from support.provers import (
    GNARK,
    INVALID,
    KEY,
    PROOF,
    PUBLIC,
    READERS,
    TRIPLES,
    VALID,
    at,
    check_in_place_of,
    sample,
    saved,
)

each_triple = pytest.mark.parametrize("triple", TRIPLES, ids="+".join)


def document(name):
    return json.loads(sample(name))


@each_triple
def test_as_it_was_written(command, triple):
    key, public, proof = at(*triple)
    assert command("verify", key, public, proof) == VALID
    assert command("verify", *dict.fromkeys((key, public, proof))) == VALID
    assert verify(read_key(key), read_proof(proof), read_public(public)) is True
    assert verify(sample(triple[0]), bytearray(sample(triple[2])), sample(triple[1])) is True
    inputs = read_public(public)
    for k in range(len(inputs)):
        changed = [x + (j == k) for j, x in enumerate(inputs)]
        assert verify(read_key(key), read_proof(proof), changed) is False
        assert command("verify", key, saved(changed), proof)[0] == (2 if public == proof else 1)


def test_every_form_gives_the_same_numbers():
    assert read_public(*at("gnark-0/public.bin")) == [35, 12]
    assert read_public(*at("arkworks/public.bin")) == [33]
    groups = [[f"{name}/vk.{form}" for form in ("bin", "raw", "json")] for name in GNARK]
    groups += [["arkworks/vk.bin", "arkworks/vk.raw"], [KEY, "zokrates/key.json"]]
    for first, *others in groups:
        assert all(read_key(*at(first)) == read_key(other) for other in at(*others))
    a, b, _ = read_proof(*at("snarkjs/calldata.txt"))
    assert [*map(str, a.coordinates()), "1"] == document(PROOF)["pi_a"]
    assert list(map(str, b.coordinates()[0])) == document(PROOF)["pi_b"][0]


EIP_197 = b"".join(map(bytes, read_proof(*at(PROOF))))
WORDS = [f"0x{EIP_197[k : k + 32].hex()}" for k in range(0, 256, 32)]


@pytest.mark.parametrize(
    "content",
    [
        EIP_197,
        b"\x11\xb6\xa0\x9d" + EIP_197,
        b'{"a"' + EIP_197,
        bytes(4) + EIP_197,
        EIP_197.hex().encode(),
        f"\ufeff0X11B6A09D{EIP_197.hex().upper()}\r\n".encode("utf-16-le"),
        "\n".join(WORDS).encode(),
        WORDS,
        f"0x{EIP_197.hex()}",
        {"proof": f"0x73c457ba{EIP_197.hex()}"},
        b"[" + sample("snarkjs/calldata.txt") + b"]",
    ],
    ids=lambda _: "",
)
def test_as_contracts_take_it(command, content):
    assert command("verify", *at(KEY, PUBLIC), saved(content)) == VALID


def test_fewer_files(command, refusal):
    bundle, whole = document("all-in-one/bundle.json"), at("all-in-one/bundle.json")
    without = {name: saved({k: v for k, v in bundle.items() if k != name}, name) for name in bundle}
    assert command("verify", without["proof"], *at(PROOF)) == VALID
    assert command("verify", "--trust-key", without["publicSignals"], *at(PUBLIC)) == VALID
    assert command("verify", "--trust-key", "-", stdin=sample("all-in-one/bundle.json")) == VALID
    assert (
        command("verify", *at(*(f"rapidsnark-no-inputs/{n}.json" for n in ("key", "proof"))))
        == VALID
    )
    assert "Missing argument 'PUBLIC'" in refusal("verify", *at(KEY, PROOF))
    assert "Missing argument 'PUBLIC'" in refusal(
        "verify", *at("gnark-0/vk.bin", "gnark-0/proof.bin")
    )
    assert "Missing argument 'PROOF'" in refusal(
        "verify", *at("gnark-0/vk.bin", "gnark-0/public.bin")
    )
    assert "Missing argument 'PROOF'" in refusal("verify", without["proof"])
    assert "looks like a proof, not a verification key" in refusal("verify", without["vk"])
    for second in (saved({"other": 1}), *at(KEY)):
        assert second in refusal("verify", "--trust-key", *whole, second)
    assert "differ" in refusal("verify", *at(KEY), saved(bundle | {"pub_signals": ["1", "2"]}))


def test_a_bundle_never_overrides_a_file_of_its_own(command, refusal):
    [bundle] = at("all-in-one/bundle.json")
    assert command("verify", saved(Setup(2).key), bundle) == INVALID
    for other in ([1, 2], Setup(2).prove()[0]):
        assert "hold different" in refusal("verify", "--trust-key", bundle, saved(other))


@pytest.mark.parametrize("folder", ["gnark-1-public", "arkworks"])
def test_binary_files_in_the_wrong_order(refusal, folder):
    key, public, proof = at(*(f"{folder}/{name}.bin" for name in ("vk", "public", "proof")))
    assert f"{proof} looks like a proof, not a list" in refusal("verify", key, proof, public)
    assert f"{public} looks like a list" in refusal("verify", public, key, proof)
    assert f"{key} looks like a verification key" in refusal("verify", key, public, key)


def test_format_settles_what_is_ambiguous(command, refusal):
    key, proof = at("arkworks/vk.bin", "arkworks/proof.bin")
    words = saved((33).to_bytes(32, "little"))
    assert re.search("ambiguous.*--format", refusal("verify", key, words, proof))
    assert command("verify", "--format", "arkworks", key, words, proof) == VALID
    assert command("verify", "--format", "ethereum", key, words, proof) == INVALID
    assert read_public(words, "ethereum") == [33 << 248]

    both = saved(document("gnark-0/proof.json") | document(PROOF))
    assert re.search("ambiguous.*--format", refusal("verify", *at(KEY, PUBLIC), both))
    assert command("verify", "--format", "snarkjs", *at(KEY, PUBLIC), both) == VALID
    assert command("verify", "--format", "gnark", *at(KEY, PUBLIC), both) == INVALID
    with pytest.raises(ValueError, match="the formats are snarkjs"):
        read_proof(both, "bellman")


@pytest.mark.parametrize("count", [0, 1, 32, 34, 48, 91, 123, 256])
@pytest.mark.parametrize("value", [0, 0x3030, curve.order - 1])
def test_binary_inputs_that_begin_as_text_does(tmp_path, count, value):
    gnark = count.to_bytes(4) + bytes(4) + count.to_bytes(4) + value.to_bytes(32) * count
    for data in (gnark, count.to_bytes(8, "little") + value.to_bytes(32, "little") * count):
        assert read_public(saved(data, tmp_path / "file")) == [value] * count


def test_our_own_points():
    setup = Setup(2)
    key, proof, public = read_key(*at(KEY)), read_proof(*at(PROOF)), read_public(*at(PUBLIC))
    assert verify(tuple(key), list(proof), public)
    assert verify(key._replace(gamma=key.gamma.prepare()), proof, public)
    assert verify(document(KEY) | {"IC": key.ic}, document(PROOF) | {"pi_b": proof.b}, public)
    assert not verify(key, proof._replace(c=-proof.c), public)
    assert Key(key).verify_many([(proof, public), setup.prove()]) == [True, False]
    for bad_key, bad_proof, message in (
        (key._replace(delta=key.delta * 0), proof, "key: delta: the point is infinity"),
        (key._replace(ic=[]), proof, "key: ic: expected a list of one point or more"),
        (key, proof._replace(a=Curve("bn256").g1), "A: the point is on another curve, bn256"),
        (key, (proof.a, proof.c, proof.b), "B: expected a G2, found a G1"),
        (proof, key, "key: expected a verification key, found a proof"),
    ):
        with pytest.raises(InvalidInput, match=message):
            verify(bad_key, bad_proof, public)


def forgeries(proof):
    """With each commitment, or the proof of knowledge, changed."""
    yield proof._replace(knowledge=proof.knowledge + curve.g1)
    yield proof._replace(knowledge=proof.knowledge - curve.g1)
    yield proof._replace(knowledge=curve.g1_identity)
    for k in range(len(proof.commitments)):
        for change in (curve.g1, -proof.commitments[k]):
            moved = [d + change * (j == k) for j, d in enumerate(proof.commitments)]
            yield proof._replace(commitments=moved)
    if len(proof.commitments) > 1:
        yield proof._replace(commitments=proof.commitments[::-1])


@pytest.mark.parametrize("name", GNARK[1:])
def test_commitments(name):
    proof, made = read_proof(*at(f"{name}/proof.bin")), Key(sample(f"{name}/vk.bin"))
    items = [(p, [35, 12]) for p in (proof, *forgeries(proof), proof)] + [(proof, [12, 35])]
    expected = [True, *[False] * (len(items) - 3), True, False]
    for key in (made, pickle.loads(pickle.dumps(made))):
        assert key.input_count == 2
        assert [key.verify(*item) for item in items] == key.verify_many(items) == expected
        assert key.verify_many(items[1:3]) == [False, False]  # These faults cancel.
    for short in (proof.points, proof._replace(commitments=proof.commitments * 2)):
        with pytest.raises(InvalidInput, match="wrong number of commitments"):
            made.verify(short, [35, 12])
    with pytest.raises(InvalidInput, match=r"commitments: \d, but the key takes 0"):
        verify(sample("gnark-0/vk.bin"), proof, [35, 12])


def test_the_two_equations_of_a_proof_cannot_cancel():
    """With g = δ, one point added to both C and K would pass if they shared a weight."""
    name = "gnark-1-secret"
    key, proof = read_key(*at(f"{name}/vk.bin")), read_proof(*at(f"{name}/proof.bin"))
    [d] = proof.commitments
    key = Key(key._replace(g=key.points.delta, minus_sigmas=[key.points.delta * -5]))
    good = proof._replace(knowledge=d * 5)
    points = proof.points._replace(c=proof.points.c + curve.g1)
    bad = proof._replace(points=points, knowledge=d * 5 + curve.g1)
    assert key.verify_many([(good, [35, 12]), (bad, [35, 12])]) == [True, False]


def patched(name, place, new):
    data = sample(name)
    return data[:place] + new + data[place + len(new) :]


def gnark_key(**members):
    return document("gnark-2-public/vk.json") | members


[OUTSIDE] = [
    bytes.fromhex(x["bytes"])
    for x in vectors("alt_bn128")["invalid"]
    if x["why"] == "of order 10069"
]
R, P = curve.order, curve.field_modulus
WIDE_R = Curve("bls12_381").order  # Without a key, inputs may be for either curve.
PAIRS = gnark_key()["CommitmentKeys"]
ZOKRATES = document("zokrates/proof.json")
CALL = json.loads(b"[" + sample("snarkjs/calldata.txt") + b"]")
ARKWORKS_OUTSIDE = OUTSIDE[:64][::-1] + OUTSIDE[64:][::-1]


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (read_key, patched("gnark-0/vk.bin", 288, b"\xff" * 4), "G1.K: the count is 4,294,967,295"),
        (read_key, patched("arkworks/vk.bin", 224, b"\xff" * 8), "gamma_abc_g1: the count is"),
        (read_key, patched("gnark-0/vk.raw", 0, bytes(64)), "G1.Alpha: the point is infinity"),
        (read_key, patched("gnark-0/vk.raw", 64, bytes(8)), "G1.Beta: .*not on the curve"),
        (read_key, patched("gnark-0/vk.raw", 256, OUTSIDE), "G2.Gamma: .*not in the"),
        (read_key, gnark_key(CommitmentKeys=PAIRS[:1]), "keys for 1 commitments, but lists"),
        (read_key, gnark_key(CommitmentKeys=PAIRS * 200), "400 commitments, and the limit is 256"),
        (read_key, gnark_key(PublicAndCommitmentCommitted=[[0], []]), "not among 1 to 2"),
        (read_key, gnark_key(PublicAndCommitmentCommitted=[[3], []]), "not among 1 to 2"),
        (
            read_key,
            gnark_key(CommitmentKeys=[PAIRS[0], PAIRS[1] | {"G": PAIRS[0]["GSigmaNeg"]}]),
            "commitment 1: G differs",
        ),
        (
            read_key,
            gnark_key(CommitmentKeys=PAIRS * 3, PublicAndCommitmentCommitted=[[]] * 6),
            "too few points",
        ),
        (read_proof, patched("gnark-0/proof.bin", 128, b"\x7f"), "Commitments: the count is"),
        (read_proof, patched("gnark-0/proof.raw", 260, bytes(curve.g1)), "but no commitment"),
        (read_proof, patched("gnark-0/proof.raw", 64, OUTSIDE), "gnark format: Bs: .*not in the"),
        (read_proof, patched("arkworks/proof.raw", 64, ARKWORKS_OUTSIDE), "arkworks.* b: .*not in"),
        (read_proof, EIP_197[:64] + OUTSIDE + EIP_197[192:], "ethereum format: B: .*not in the"),
        (read_proof, P.to_bytes(32) + EIP_197[32:], "ethereum format: A: .*coordinate is not"),
        (read_proof, EIP_197.hex()[:-1].encode(), "511, is odd"),
        (read_proof, [CALL[0], [x[::-1] for x in CALL[1]], CALL[2]], "B: .*parts are swapped"),
        (read_proof, {"proof": ZOKRATES["proof"] | {"a": ["0x1", "0x3"]}}, "a: .*not on the curve"),
        (read_proof, {"proof": [1, 2]}, "expected a proof, found a list"),
        (read_proof, sample(PROOF) + b"\0\0{}", "Extra data"),
        (
            read_public,
            patched("gnark-0/public.bin", 44, WIDE_R.to_bytes(32)),
            r"\[1\]: .*not below",
        ),
        (read_public, patched("gnark-0/public.bin", 3, b"\1"), "2 values, not 1 public"),
        (
            read_public,
            patched("arkworks/public.bin", 8, WIDE_R.to_bytes(32, "little")),
            "not below",
        ),
        (read_public, patched("arkworks/public.bin", 0, b"\2"), "count is 2, but only 32 bytes"),
        (read_public, ZOKRATES | {"inputs": [hex(R)]}, "not below"),
        (read_public, b"[1, 2][3, 4][5, 6][7, 8]", "expected an integer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_format_is_strict(tmp_path, read, content, message):
    with pytest.raises(InvalidInput, match=message):
        read(saved(content, tmp_path / "file"))


@pytest.mark.parametrize(
    ("folder", "place", "order"), [("gnark-0", 44, "big"), ("arkworks", 8, "little")]
)
def test_binary_inputs_are_below_the_r_of_their_key(folder, place, order):
    public = patched(f"{folder}/public.bin", place, R.to_bytes(32, order))
    with pytest.raises(InvalidInput, match=r"public\[\d\]: the input is not below"):
        verify(sample(f"{folder}/vk.bin"), sample(f"{folder}/proof.bin"), public)


BINARY = {(k, n) for t in TRIPLES for k, n in enumerate(t) if n.endswith((".bin", ".raw"))}


@pytest.mark.parametrize(("place", "name"), sorted(BINARY))
def test_no_byte_is_left_over_or_missing(tmp_path, place, name):
    data = sample(name)
    for content, message in ((data + b"\n", "1 byte is left over"), (data[:-1], "soon|follow")):
        with pytest.raises(InvalidInput, match=message):
            READERS[place](saved(content, tmp_path / "file"))


ARKWORKS_PK = sample("arkworks/vk.bin") + sample("arkworks/vk.bin")[:32] * 2 + b"\4" + bytes(999)


@pytest.mark.parametrize(
    ("place", "content", "name"),
    [
        (0, sample("snarkjs-plonk/verification_key.json"), "PLONK"),
        (2, sample("snarkjs-plonk/proof.json"), "PLONK"),
        (2, {"proof": document("snarkjs-plonk/proof.json")}, "PLONK"),
        (2, {"protocol": "fflonk"}, "FFLONK"),
        (2, {"polynomials": {}, "evaluations": {}}, "FFLONK"),
        (2, (json.dumps(WORDS * 3) + '["0x1"]').encode(), "PLONK or FFLONK"),
        (2, ZOKRATES | {"scheme": "gm17"}, "GM17"),
        (0, sample("gnark-refused/plonk-vk.bin"), "PLONK"),
        *((2, sample(f"gnark-refused/plonk-proof.{x}"), "PLONK") for x in ("bin", "raw", "json")),
        (2, ZOKRATES | {"curve": "bls12_381"}, "another curve"),
        *((0, sample(f"gnark-bls12-381/vk.{x}"), "another curve") for x in ("bin", "raw", "json")),
        *((2, sample(f"gnark-bls12-381/proof.{x}"), "BLS12-381") for x in ("bin", "raw", "json")),
        (2, random.Random(0).randbytes(192), "BLS12-381"),
        (0, b"zkey\1\0\0\0\n\0\0\0" + bytes(range(256)), ".zkey"),
        (0, sample("gnark-refused/pk.bin"), "proving key"),
        (0, ARKWORKS_PK, "proving key"),
        (0, {"protocol": "groth", "polsA": [], "hExps": []}, "proving key"),
        (1, sample("gnark-refused/witness.bin"), "secret part"),
        (1, b"wtns\2\0\0\0\2\0\0\0" + bytes(range(256)), "secret part"),
        (1, ["1", "33", "3", "11"], "secret part"),
        (1, {"a": "3", "b": 11}, "secret part"),
        (0, random.Random(0).randbytes(1000), "1,000 bytes are not a verification key in any"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_we_cannot_verify_is_named(refusal, place, content, name):
    files = at(KEY, PUBLIC, PROOF)
    files[place] = saved(content)
    message = refusal("verify", *files)
    assert name in message and "save" not in message


@pytest.mark.parametrize(
    "start", [b"zkey\1\0", sample("gnark-refused/pk.bin"), ARKWORKS_PK], ids=len
)
def test_a_proving_key_past_the_size_limit_is_named(refusal, start):
    assert "proving key" in refusal("verify", "-", stdin=start.ljust(65 << 20, b"\0"))


def test_a_binary_file_is_never_to_be_saved_as_text(refusal):
    for name in ("gnark-0/vk.bin", "gnark-0/proof.raw", "arkworks/proof.bin"):
        assert "the file is binary" in refusal("check", "--curve", "bn256", *at(name))


def mutated(data, rng):
    start = rng.randrange(len(data))
    other = sample(rng.choice(rng.choice(TRIPLES)))
    junk = [b"", b"0", b"\0", b"\xff" * 4, b"[]", b"{}", b"null", b",", other[start : start + 32]]
    if rng.random() < 0.5:
        return data[:start] + bytes([data[start] ^ 1 << rng.randrange(8)]) + data[start + 1 :]
    return data[:start] + rng.choice(junk) + data[start + rng.choice([0, 1, 4, 32, 9999]) :]


def test_a_changed_file_is_valid_only_if_it_means_the_same(tmp_path):
    rng, outcomes = random.Random(17), set()
    for triple in TRIPLES:
        for place in [0, 1, 2] * 15:
            file = saved(mutated(sample(triple[place]), rng), tmp_path / "file")
            outcomes.add(check_in_place_of(triple, place, file))
    assert outcomes == {None, False, True}


def variations(value):
    """With junk in the place of each part in turn."""
    yield from (None, {}, [], [[]], [[], [[]], []], "x", 1.5, -1)
    if isinstance(value, dict):
        yield from (value | {k: new} for k in value for new in variations(value[k]))
    elif isinstance(value, list):
        yield from (
            [*value[:k], new, *value[k + 1 :]] for k, x in enumerate(value) for new in variations(x)
        )


@pytest.mark.parametrize(
    ("triple", "place", "content"),
    [
        (TRIPLES[-2], 0, gnark_key()),
        (TRIPLES[-3], 2, document("gnark-2-public/proof.json")),
        (TRIPLES[8], 0, document("zokrates/key.json")),
        (TRIPLES[8], 2, ZOKRATES),
        (TRIPLES[8], 1, ZOKRATES),
        (TRIPLES[7], 2, CALL),
    ],
    ids=lambda _: "",
)
def test_no_shape_gives_another_exception(tmp_path, triple, place, content):
    assert check_in_place_of(triple, place, saved(content, tmp_path / "file"))
    for variation in variations(content):
        check_in_place_of(triple, place, saved(variation, tmp_path / "file"))
