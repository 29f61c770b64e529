"""What every format is read into: a few checked points and integers."""

from collections.abc import Sequence
from typing import NamedTuple, Self, TypeVar

from dodeca.curve import Curve
from dodeca.errors import InvalidInput
from dodeca.groups import G1, G2, Point

WORD_BYTES = 32
MAX_INPUTS = 100_000
MAX_COMMITMENTS = 256
MAX_POINTS = 1 + MAX_INPUTS + MAX_COMMITMENTS

L = TypeVar("L", bound=Sequence[object])

KINDS = {
    "key": "a verification key",
    "public": "a list of public inputs",
    "proof": "a proof",
}


class WrongKindError(InvalidInput):
    """One of the three parts stands where another belongs."""

    found = ""


class ForeignError(InvalidInput):
    """A file that we know, and that is no part of a Groth16 verification."""


def wrong_kind(expected: str, found: str) -> WrongKindError:
    error = WrongKindError(f"expected {KINDS[expected]}, found {KINDS[found]}")
    error.found = found
    return error


class Proof(NamedTuple):
    """The three points of a proof."""

    a: G1
    b: G2
    c: G1


class ProofWithInputs(Proof):
    """A proof of SP1. `data` is its file, which holds inputs that those given must agree with."""

    data = b""

    @classmethod
    def of(cls, proof: Proof, data: bytes) -> Self:
        with_inputs = cls(*proof)
        with_inputs.data = data
        return with_inputs


class KeyPoints(NamedTuple):
    """The points of a key. `ic` has one for the constant 1, then one for each public input."""

    alpha: G1
    beta: G2
    gamma: G2
    delta: G2
    ic: list[G1]


class CommittedProof(NamedTuple):
    """A proof with gnark's commitments, and the one proof of knowledge for them all."""

    points: Proof
    commitments: list[G1]
    knowledge: G1


class CommittedKey(NamedTuple):
    """A key with gnark's commitments. The last points of its `ic` are for their hashes.

    Each commitment has a point −σ·g, and the places of the inputs that are hashed with it. Those
    count from 1, and run on through the hashes of the commitments before it.
    """

    points: KeyPoints
    g: G2
    minus_sigmas: list[G2]
    places: list[list[int]]


AnyKey = KeyPoints | CommittedKey
AnyProof = Proof | CommittedProof
Part = AnyKey | AnyProof | list[int]


def checked_key(key: KeyPoints, names: Sequence[str] = KeyPoints._fields) -> KeyPoints:
    """`names` are what the format calls the five fields."""
    for name, point in zip(names[:4], key[:4], strict=True):
        _require_finite(point, name)
    if not key.ic:
        raise InvalidInput(f"{names[4]}: expected a list of one point or more")
    return key


def committed_key(
    key: KeyPoints, pairs: Sequence[tuple[G2, G2]], places: list[list[int]]
) -> AnyKey:
    """`pairs` are (g, −σ·g) for each commitment."""
    if len(pairs) != len(places):
        raise InvalidInput(
            f"there are keys for {len(pairs)} commitments, but lists of inputs for {len(places)}"
        )
    if not pairs:
        return key
    require_at_most(sum(map(len, places)), MAX_INPUTS, "committed inputs")
    count = len(key.ic) - 1 - len(pairs)
    if count < 0:
        raise InvalidInput(f"the key has too few points for its {len(pairs)} commitments")
    for k, (g, minus_sigma) in enumerate(pairs):
        _require_finite(g, f"commitment {k}: G")
        _require_finite(minus_sigma, f"commitment {k}: GSigmaNeg")
        if g != pairs[0][0]:
            raise InvalidInput(f"commitment {k}: G differs from that of commitment 0")
        if not all(1 <= place <= count + k for place in places[k]):
            raise InvalidInput(f"commitment {k}: a committed input is not among 1 to {count + k}")
    return CommittedKey(key, pairs[0][0], [minus_sigma for _, minus_sigma in pairs], places)


def committed_proof(proof: Proof, commitments: list[G1], knowledge: G1) -> AnyProof:
    if commitments:
        return CommittedProof(proof, commitments, knowledge)
    if not knowledge.is_identity:
        raise InvalidInput("there is a proof of knowledge, but no commitment")
    return proof


def checked_inputs(curve: Curve, inputs: list[int]) -> list[int]:
    """None is reduced modulo r, or one proof would serve several inputs."""
    order = curve.order
    for k, value in enumerate(inputs):
        if value >= order:
            raise InvalidInput(f"public[{k}]: the input is not below the group order r")
    return inputs


def require_count(inputs: L, count: int | None) -> L:
    if count is not None and len(inputs) != count:
        is_witness = len(inputs) > count + 1 and isinstance(inputs[0], int | str)
        hint = "; it begins with 1, as does a whole witness with its secret part"
        raise InvalidInput(
            f"public: wrong number of inputs: {len(inputs)}, but the key takes {count}"
            + (hint if is_witness and inputs[0] in (1, "1") else "")
        )
    return inputs


def require_at_most(count: int, most: int, things: str) -> None:
    if count > most:
        raise InvalidInput(f"there are {count:,} {things}, and the limit is {most:,}")


def _require_finite(point: Point, name: str) -> None:
    if point.is_identity:
        raise InvalidInput(f"{name}: the point is infinity, which no set-up gives")
