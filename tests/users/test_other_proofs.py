"""The examples that verify a receipt of SP1 and a proof of PLONK."""

import json
import sys
from hashlib import sha256

import pytest

from dodeca import InvalidInput
from dodeca.groth16 import read_json
from dodeca.groth16.documents import read_proof
from examples import plonk
from examples.toy_proofs import Setup, curve
from support import ROOT, public_vectors, run
from support.provers import FOLDER

PLONK = [FOLDER / f"snarkjs-plonk/{name}.json" for name in ("verification_key", "public", "proof")]


def check_receipt(tmp_path, key, program, values, proof):
    (tmp_path / "key").write_text(json.dumps(key))
    start = [sys.executable, ROOT / "examples/sp1_receipt.py", tmp_path / "key"]
    assert run(*start, program, values, f"0x{proof}").stdout == "valid\n"
    done = run(*start, program, values + "00", proof, ok=False)
    assert (done.returncode, done.stdout) == (1, "invalid\n")


def test_a_real_receipt_of_sp1(tmp_path):
    receipt = public_vectors("sp1-v4/receipt.json")
    fields = (receipt[name] for name in ("PROGRAM_VKEY", "PUBLIC_VALUES", "PROOF_VALID"))
    check_receipt(tmp_path, public_vectors("sp1-v4/verification_key.json"), *fields)


def test_a_toy_receipt(tmp_path):
    setup, digest = Setup(2), bytearray(sha256(b"abc").digest())
    digest[0] &= 0x1F
    proof = read_proof(curve, setup.prove([7, int.from_bytes(digest)])[0])
    seal = b"\1\2\3\4" + b"".join(map(bytes, proof))
    check_receipt(tmp_path, setup.key, f"{7:064x}", b"abc".hex(), seal.hex())


def test_plonk():
    assert run(sys.executable, ROOT / "examples/plonk.py", *PLONK).stdout == "valid\n"
    key, public, proof = map(read_json, PLONK)
    assert not plonk.verify(key, public[::-1], proof)
    for name in proof.keys() - {"protocol", "curve"}:
        other = "5" if name.startswith("eval") else ["1", "2", "1"]
        assert not plonk.verify(key, public, proof | {name: other})
    for bad in ([public[0], str(int(public[1]) + curve.order)], public[:1]):
        with pytest.raises(InvalidInput):
            plonk.verify(key, bad, proof)
