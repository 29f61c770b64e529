"""The JSON of ZoKrates. A point is [x, y], in G2 with real parts first."""

from dodeca.curve import Curve

from .fields import Document, affine_g1, affine_g2, items, member, require_labels
from .parts import KeyPoints, Proof, checked_key

MEMBERS = {"key": ("alpha", "beta", "gamma", "delta", "gamma_abc"), "proof": ("a", "b", "c")}


def require_groth16(document: Document) -> None:
    require_labels(document, "scheme", ("g16", "groth16"))


def read_key(curve: Curve, key: Document) -> KeyPoints:
    require_groth16(key)
    alpha = affine_g1(curve, member(key, "alpha"), "alpha")
    beta, gamma, delta = (affine_g2(curve, member(key, name), name) for name in MEMBERS["key"][1:4])
    listed = items(member(key, "gamma_abc"), "gamma_abc", "a list of points")
    ic = [affine_g1(curve, point, f"gamma_abc[{k}]") for k, point in enumerate(listed)]
    return checked_key(KeyPoints(alpha, beta, gamma, delta, ic), MEMBERS["key"])


def read_proof(curve: Curve, proof: Document) -> Proof:
    require_groth16(proof)
    return Proof(
        affine_g1(curve, member(proof, "a"), "a"),
        affine_g2(curve, member(proof, "b"), "b"),
        affine_g1(curve, member(proof, "c"), "c"),
    )
