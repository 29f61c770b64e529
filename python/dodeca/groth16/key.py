"""The verification equation, for one proof and for many.

A proof (A, B, C) holds for the public inputs x₁, …, xₗ if

    e(A, B) · e(IC₀ + Σ xᵢ·ICᵢ, −γ) · e(C, −δ) = e(α, β).
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import mul
from typing import NamedTuple

from dodeca.curve import Curve
from dodeca.errors import InvalidInput
from dodeca.groups import GT

from . import snarkjs
from .snarkjs import Document, Inputs, Proof

_WEIGHT_BITS = 128

_GROUP_SIZE = 125
"""Proofs that are tested together. With the key's three pairs they fill whole rows of lanes.

A fixed size keeps the time linear however many proofs are wrong, and the memory flat.
"""


class _Claim(NamedTuple):
    """An equation raised to its secret weight: A is multiplied by it already."""

    weight: int
    proof: Proof
    inputs: list[int]


class Key:
    """A verification key, checked and prepared once.

    `key` is the parsed verification_key.json. Its `vk_alphabeta_12` is never read. A Key is
    immutable, so threads may share it, and a pickled one is checked again when it is loaded.
    """

    __slots__ = ("_alpha_beta", "_curve", "_one", "_points", "_prepared")

    def __init__(self, key: Document) -> None:
        self._curve = Curve("alt_bn128")
        self._points = points = snarkjs.read_key(self._curve, key)
        self._prepared = [(-q).prepare() for q in (points.gamma, points.delta, points.beta)]
        self._alpha_beta = self._curve.pair(points.alpha, points.beta)
        self._one = self._alpha_beta / self._alpha_beta

    @property
    def input_count(self) -> int:
        """How many public inputs a proof has."""
        return len(self._points.ic) - 1

    def verify(self, proof: Document, public: Inputs) -> bool:
        """Whether the proof holds for these public inputs. Bad data raises `InvalidInput`."""
        (a, b, c), inputs = self._read(proof, public)
        ic = self._points.ic
        total = ic[0] + self._curve.multi_mul(ic[1:], inputs)
        product = self._curve.pair_product([a, total, c], [b, *self._prepared[:2]])
        return product == self._alpha_beta

    def verify_many(self, proofs: Iterable[tuple[Document, Inputs]]) -> list[bool]:
        """What `verify` says of each (proof, public), for much less than their separate cost.

        The equations are combined with secret random 128-bit weights from the operating system.
        A malformed item raises `InvalidInput`, with its index.
        """
        claims = (self._claim(index, item) for index, item in enumerate(proofs))
        verdicts: list[bool] = []
        while group := list(islice(claims, _GROUP_SIZE)):
            verdicts += self._sift(group, self._residue(group))
        return verdicts

    def _read(self, proof: Document, public: Inputs) -> tuple[Proof, list[int]]:
        points = snarkjs.read_proof(self._curve, proof)
        return points, snarkjs.read_inputs(self._curve, public, self.input_count)

    def _claim(self, index: int, item: tuple[Document, Inputs]) -> _Claim:
        if not isinstance(item, list | tuple) or len(item) != 2:
            raise InvalidInput(f"item {index}: expected a pair (proof, public)")
        try:
            (a, b, c), inputs = self._read(*item)
        except InvalidInput as error:
            raise InvalidInput(f"item {index}: {error}") from None
        weight = int.from_bytes(os.urandom(_WEIGHT_BITS // 8)) or 1
        weighted = self._curve.multi_mul([a], [weight], _WEIGHT_BITS)
        return _Claim(weight, Proof(weighted, b, c), inputs)

    def _residue(self, claims: Sequence[_Claim]) -> GT:
        """The product of the weighted equations, each as its left side over its right."""
        weights, proofs, inputs = zip(*claims, strict=True)
        a, b, c = zip(*proofs, strict=True)
        columns = zip(*inputs, strict=True)
        scalars = [sum(weights), *(sum(map(mul, weights, column)) for column in columns)]
        at_gamma = self._curve.multi_mul(self._points.ic, scalars)
        at_delta = self._curve.multi_mul(c, weights, _WEIGHT_BITS)
        at_beta = self._points.alpha * scalars[0]
        return self._curve.pair_product([*a, at_gamma, at_delta, at_beta], [*b, *self._prepared])

    def _sift(self, claims: Sequence[_Claim], residue: GT) -> Iterator[bool]:
        """The verdicts on claims with this residue. That of one half gives that of the other."""
        holds = residue == self._one
        if holds or len(claims) == 1:
            yield from [holds] * len(claims)
            return
        half = len(claims) // 2
        first = self._residue(claims[:half])
        yield from self._sift(claims[:half], first)
        yield from self._sift(claims[half:], residue / first)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (snarkjs.write_key(self._points),)

    def __repr__(self) -> str:
        return f"<Groth16 key with input_count {self.input_count}>"


def verify(key: Document, proof: Document, public: Inputs) -> bool:
    """Whether the proof holds. For more than one proof, make a `Key` and keep it."""
    return Key(key).verify(proof, public)
