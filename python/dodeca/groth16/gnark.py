"""What gnark's WriteTo and WriteRawTo write. Integers are big-endian, and a count has 4 bytes."""

from dodeca.errors import InvalidInput

from . import parts
from .cursor import Cursor, Layout
from .parts import MAX_COMMITMENTS, MAX_INPUTS, MAX_POINTS, WORD_BYTES, KeyPoints, Proof

LAYOUTS = Layout("gnark", "big", compressed=True), Layout("gnark", "big")


def read_key(file: Cursor) -> parts.AnyKey:
    alpha, _ = file.g1("G1.Alpha"), file.g1("G1.Beta")
    beta, gamma = file.g2("G2.Beta"), file.g2("G2.Gamma")
    _, delta = file.g1("G1.Delta"), file.g2("G2.Delta")
    ic = file.g1_list(4, "G1.K", MAX_POINTS)

    places: list[list[int]] = []
    field = "PublicAndCommitmentCommitted"
    for _k in range(file.count(4, field, 4, MAX_COMMITMENTS)):
        places.append([file.integer(8, field) for _ in range(file.count(4, field, 8, MAX_INPUTS))])
        parts.require_at_most(sum(map(len, places)), MAX_INPUTS, "committed inputs")
    pairs = [
        (file.g2(f"CommitmentKeys[{k}].G"), file.g2(f"CommitmentKeys[{k}].GSigmaNeg"))
        for k in range(file.count(4, "CommitmentKeys", 4 * file.layout.g1_bytes, MAX_COMMITMENTS))
    ]
    file.end()
    names = ("G1.Alpha", "G2.Beta", "G2.Gamma", "G2.Delta", "G1.K")
    points = parts.checked_key(KeyPoints(alpha, beta, gamma, delta, ic), names)
    return parts.committed_key(points, pairs, places)


def read_proof(file: Cursor) -> parts.AnyProof:
    points = Proof(file.g1("Ar"), file.g2("Bs"), file.g1("Krs"))
    commitments = file.g1_list(4, "Commitments", MAX_COMMITMENTS)
    knowledge = file.g1("CommitmentPok")
    file.end()
    return parts.committed_proof(points, commitments, knowledge)


def read_public(file: Cursor) -> list[int]:
    """A witness: the numbers of its public and secret values, then a list of them all."""
    public, secret = file.integer(4, "witness"), file.integer(4, "witness")
    total = int.from_bytes(file.peek(4))
    file.evidence += 2 * (total == public + secret > 0)
    if secret and total == public + secret:
        raise parts.ForeignError(
            "this is a witness of gnark with its secret part; its Public() method gives the inputs"
        )
    inputs = file.words(file.count(4, "witness", WORD_BYTES, MAX_INPUTS))
    file.end()
    if (public, secret) != (total, 0):
        raise InvalidInput(f"witness: it has {total} values, not {public} public, {secret} secret")
    return parts.checked_inputs(file.curve, inputs)
