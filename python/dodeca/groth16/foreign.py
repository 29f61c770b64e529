"""Names the files that we cannot verify, once every reader has refused them."""

import re
from collections.abc import Mapping

from dodeca.curve import Curve
from dodeca.errors import InvalidInput

from .parts import WORD_BYTES, ForeignError

_LIMBS = rb"\0{15}(.{17})\0{17}([^\0].{14})"
_MAGIC = {
    b"zkey": "a .zkey, which is a proving key; `snarkjs zkey export verificationkey` writes the "
    "verification key from it",
    b"wtns": "a .wtns, which is a whole witness with its secret part",
    b"r1cs": "a circuit's .r1cs",
    b"ptau": "a .ptau, which holds powers of tau",
    b"\0asm": "a WebAssembly program",
}
_MEMBERS = {
    ("Qm", "X_2"): "a key of PLONK, another proof system",
    ("Wxi", "Wxiw"): "a proof of PLONK, another proof system",
    ("C0", "X_2"): "a key of FFLONK, another proof system",
    ("polynomials", "evaluations"): "a proof of FFLONK, another proof system",
    ("Qm", "Kzg"): "a key of gnark's PLONK, another proof system",
    ("LRO", "BatchedProof"): "a proof of gnark's PLONK, another proof system",
    ("polsA", "hExps"): "a proving key of snarkjs",
    ("Domain", "InfinityA"): "a proving key of gnark",
}


def refuse_json(document: object) -> None:
    for members, name in _MEMBERS.items():
        if isinstance(document, Mapping) and all(member in document for member in members):
            raise ForeignError(f"this is {name}")
    match document:
        case [[*proof], [*_]] if len(proof) == 24:
            raise ForeignError("this is call data of PLONK or FFLONK, other proof systems")


def refuse_text(text: str) -> None:
    if re.match(r"\s*+vk\.\w++ ?=", text):
        raise ForeignError("this is a key in ZoKrates's text of 2019; only its JSON is read")


def refuse_bytes(curve: Curve, data: bytes) -> None:
    if name := _name_of(curve, data):
        raise ForeignError(f"this is {name}")


def _name_of(curve: Curve, data: bytes) -> str | None:
    if data[:4] in _MAGIC:
        return _MAGIC[data[:4]]

    # Both of these begin with a domain: its size, the inverse of that, and a generator.
    size = int.from_bytes(data[:8])
    inverse, generator, after = (int.from_bytes(data[k : k + WORD_BYTES]) for k in (8, 40, 72))
    if size.bit_count() == 1 and size * inverse % curve.order == 1 and generator:
        if generator * after % curve.order == 1:
            return "a proving key of gnark"
        return "a key of gnark's PLONK, another proof system"

    # Barretenberg splits each coordinate into limbs of 136 and 118 bits, with a word for each.
    for limbs in re.findall(rb"(?s)(?=%s%s)" % (_LIMBS, _LIMBS), data[:3200]):
        if _is_in_g1(curve, limbs[1] + limbs[0] + limbs[3] + limbs[2]):
            return "a file of Barretenberg, as for UltraHonk, another proof system"

    # Groth16 has no more than two points of G1 in a row before one of G2.
    for start, each, count in ((0, 64, 4), (4, 64, 4), (0, 32, 8)):
        starts = range(start, start + count * each, each)
        if all(_is_in_g1(curve, data[k : k + each]) for k in starts):
            return "a row of points in G1, as in a proof of PLONK or FFLONK, other proof systems"
    return None


def _is_in_g1(curve: Curve, data: bytes) -> bool:
    try:
        return not curve.decode_g1(data, format="gnark").is_identity
    except InvalidInput:
        return False
