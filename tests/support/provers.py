"""The files of tests/vectors/provers, and what must hold for any change to them."""

import json
from functools import cache
from pathlib import Path

from dodeca import InvalidInput, groth16
from support import ROOT

FOLDER = ROOT / "tests" / "vectors" / "provers"
GNARK = ["gnark-0", "gnark-1-secret", "gnark-1-public", "gnark-2-secret", "gnark-2-public"]
KEY, PUBLIC, PROOF = (f"snarkjs/{name}.json" for name in ("verification_key", "public", "proof"))

TRIPLES = [
    (KEY, PUBLIC, PROOF),
    ("snarkjs-before-0.3/key.json", PUBLIC, "snarkjs-before-0.3/proof.json"),
    (KEY, "rapidsnark-padded/public.json", "rapidsnark-padded/proof.json"),
    tuple(f"rapidsnark-no-inputs/{name}.json" for name in ("key", "public", "proof")),
    (KEY, *["full-prove/bundle.json"] * 2),
    (KEY, *["iden3/bundle.json"] * 2),
    (KEY, *["all-in-one/bundle.json"] * 2),
    (KEY, *["snarkjs/calldata.txt"] * 2),
    ("zokrates/key.json", *["zokrates/proof.json"] * 2),
    ("arkworks/vk.bin", "arkworks/public.bin", "arkworks/proof.raw"),
    ("arkworks/vk.raw", "arkworks/public.bin", "arkworks/proof.bin"),
    tuple(f"snarkjs-bls12-381/{name}.json" for name in ("verification_key", "public", "proof")),
    ("garaga-json/key.json", *["garaga-json/proof.json"] * 2),
    ("garaga-json/key.json", *["zokrates-2019/proof.json"] * 2),
    tuple(f"semaphore-points/{name}.json" for name in ("key", "public", "proof")),
    ("semaphore-points/key.json", "gnark-json-witness/public.json", "semaphore-points/proof.json"),
    ("semaphore-points/key.json", *["publicInputs-bundle/bundle.json"] * 2),
    ("semaphore-points/key.json", *["zkverify-arkworks/bundle.json"] * 2),
    *(
        (f"{name}/vk.{key}", f"{name}/public.bin", f"{name}/proof.{proof}")
        for name in GNARK
        for key, proof in (("bin", "raw"), ("raw", "json"), ("json", "bin"), ("bin", "hex"))
    ),
]
"""Each is a key, public inputs and a valid proof."""


VALID, INVALID = (0, "valid\n", ""), (1, "invalid\n", "")


def at(*names):
    return [str(FOLDER / name) for name in names]


def saved(content, name="file"):
    Path(name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return name


@cache
def sample(name):
    return (FOLDER / name).read_bytes()


@cache
def _meaning(place, name):
    return READERS[place](FOLDER / name)


@cache
def _key(name):
    return groth16.Key(sample(name))


READERS = groth16.read_key, groth16.read_public, groth16.read_proof


def check_in_place_of(triple, place, file):
    """With another file for one of the three: a short refusal, or a verdict that is valid exactly
    if the file means the same. Returns that verdict, or None."""
    parts = [_meaning(k, name) for k, name in enumerate(triple)]
    try:
        parts[place] = READERS[place](file)
        key = _key(triple[0]) if place else groth16.Key(parts[0])
        verdict = key.verify(parts[2], parts[1])
    except InvalidInput as error:
        assert len(str(error)) < 300 + len(str(file)) and "\n" not in str(error)
        return None
    is_same = parts[place] == _meaning(place, triple[place])
    # A key may change what this proof does not depend on, such as the sign of both g and σ·g.
    assert verdict is is_same or (place == 0 and verdict)
    return verdict
