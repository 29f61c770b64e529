"""BLS signatures: the three schemes of the CFRG's draft, on bls12_381 and alt_bn128.

>>> scheme = Scheme("pop")
>>> secret = scheme.keygen()
>>> scheme.verify(scheme.public_key(secret), b"message", scheme.sign(secret, b"message"))
True
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from itertools import islice
from typing import SupportsIndex, cast

from . import _core
from ._internal import aside, formats, hashing
from ._internal.pieces import ANY, DECODING, Work, is_long, piece_size
from ._internal.signed import (
    OK,
    VERDICTS,
    Side,
    Taken,
    take_bytes,
    take_each,
    take_secret,
)
from ._internal.snapshots import PIECE_BYTES, BytesLike
from .curve import Curve
from .errors import InvalidInput
from .groups import G1, G2

__all__ = ["Scheme"]

Given = BytesLike | G1 | G2
"""A public key or a signature: its bytes, or a point, which is not checked again."""

_Claim = tuple[Taken, bytes, Taken]

_KINDS = {"basic": 1, "aug": 2, "pop": 3}
_KEYS = {"g1": 1, "g2": 2}
_SEED_BYTES = 32
_CLAIM = ANY._replace(cost=6)
"""At worst a claim is tested among others, and then alone."""


class Scheme:
    """A scheme of signatures. It is immutable, so threads may share it.

    `kind` says how it stops a rogue key, one that was chosen to cancel others in an aggregate:
    "basic" has all messages differ, "aug" signs the public key before the message, and in "pop"
    each key comes with a proof of possession. `keys` is their group, "g1" or "g2", and signatures
    lie in the other. The tag `dst` is the draft's by default, which has one only for bls12_381
    with "sha256". `hash` may also be "keccak256".

    A malformed key, signature or secret raises `InvalidInput`. A wrong signature gives False.
    """

    __slots__ = ("_arguments", "_curve", "_keys", "_scheme", "_signatures")

    def __init__(
        self,
        kind: str,
        keys: str = "g1",
        curve: str | Curve = "bls12_381",
        dst: BytesLike | None = None,
        hash: str = "sha256",
    ) -> None:
        if kind not in _KINDS:
            raise ValueError(f"there is no scheme {kind!r}; the schemes are {', '.join(_KINDS)}")
        if keys not in _KEYS:
            raise ValueError(f"the keys lie in 'g1' or 'g2', not in {keys!r}")
        self._curve = curve if isinstance(curve, Curve) else Curve(curve)
        tag = None if dst is None else take_bytes("dst", dst)
        numbers = _KINDS[kind], _KEYS[keys], hashing.number_of(hash)
        self._arguments = kind, keys, tag, hash
        try:
            self._scheme = aside.call(
                len(tag or b"") > PIECE_BYTES,
                _core.bls.new_scheme,
                self._curve._handle,
                *numbers,
                tag,
            )
        except ValueError as error:
            advice = "; only bls12_381 with sha256 has a default dst" if tag is None else ""
            raise ValueError(f"signatures on {self._curve.name}: {error}{advice}") from None
        format = formats.FORMATS[_core.bls.format(self._scheme)]
        self._keys = Side(self._curve, G1 if keys == "g1" else G2, format)
        self._signatures = Side(self._curve, G2 if keys == "g1" else G1, format)

    @property
    def curve(self) -> Curve:
        """That of the keys and signatures."""
        return self._curve

    def keygen(self, seed: BytesLike | None = None, info: BytesLike = b"") -> int:
        """A secret key, by the draft's KeyGen. A seed is secret, and has 32 bytes or more.

        Without one, the operating system supplies it. Each `info` gives another key.
        """
        material = os.urandom(_SEED_BYTES) if seed is None else take_bytes("seed", seed)
        context = take_bytes("info", info)
        takes_long = len(material) + len(context) > PIECE_BYTES
        secret = aside.call(takes_long, _core.bls.keygen, self._scheme, material, context)
        return int.from_bytes(_core.bls.encode_secret(self._curve._handle, secret))

    def public_key(self, secret: SupportsIndex) -> bytes:
        """The compressed public key. A secret is from 1 to `curve.order` − 1, and never reduced."""
        return _core.bls.public_key(self._scheme, take_secret(self._curve, secret))

    def sign(self, secret: SupportsIndex, message: BytesLike) -> bytes:
        """The compressed signature."""
        scalar, text = take_secret(self._curve, secret), take_bytes("message", message)
        return aside.call(len(text) > PIECE_BYTES, _core.bls.sign, self._scheme, scalar, text)

    def prove_possession(self, secret: SupportsIndex) -> bytes:
        """In "pop", the proof that the owner of the public key knows this secret."""
        return _core.bls.prove_possession(self._scheme, take_secret(self._curve, secret))

    def decode_key(self, key: BytesLike) -> G1 | G2:
        """The public key as a point, for one that is used often. It is checked only here."""
        data, side = take_bytes("key", key), self._keys
        try:
            struct = _core.bls.decode_key(self._scheme, side.group is G1, data)
        except InvalidInput as error:
            side.refuse("key", data, str(error))
        return cast("G1 | G2", side.group._wrap(self._curve, struct))

    def aggregate(self, signatures: Iterable[Given]) -> bytes:
        """One signature that stands for all these, of which there must be at least one."""
        taken = tuple(take_each("signatures", signatures, self._signatures.take))
        if not taken:
            raise InvalidInput("there are no signatures to aggregate")
        takes_long = self._is_long(len(taken), DECODING)
        total, (status, culprit) = aside.call(takes_long, _core.bls.aggregate, self._scheme, taken)
        if status != OK:
            cause = _core.status_message(status)
            self._signatures.refuse(f"signatures[{culprit}]", taken[culprit], cause)
        return total

    def verify(self, key: Given, message: BytesLike, signature: Given) -> bool:
        """Whether the owner of this public key signed the message."""
        return self._verify("", self._claim("", key, message, signature))

    def verify_possession(self, key: Given, proof: Given) -> bool:
        """In "pop", whether the proof is that of this key. Check it once, as a key is admitted."""
        keys, taken = (self._keys.take("key", key),), self._signatures.take("proof", proof)
        report = _core.bls.verify_possession(self._scheme, keys[0], taken)
        return self._verdict(report, "key", keys, "proof", taken)

    def aggregate_verify(
        self, keys: Iterable[Given], messages: Iterable[BytesLike], signature: Given
    ) -> bool:
        """Whether the aggregate shows that each key signed its own message.

        It is False for no keys, and in "basic" if two messages are equal. In "pop", every key must
        have passed `verify_possession`.
        """
        total = self._signatures.take("signature", signature)
        both = take_each("keys", keys, self._keys.take), take_each("messages", messages, take_bytes)
        signers, texts = tuple(both[0]), tuple(both[1])
        if len(signers) != len(texts):
            raise ValueError(f"there are {len(signers)} keys, but {len(texts)} messages")
        takes_long = self._is_long(len(texts), _CLAIM, sum(map(len, texts)))
        pairs = tuple(zip(signers, texts, strict=True))
        report = aside.call(takes_long, _core.bls.aggregate_verify, self._scheme, pairs, total)
        return self._verdict(report, "keys[{}]", signers, "signature", total)

    def fast_aggregate_verify(
        self, keys: Iterable[Given], message: BytesLike, signature: Given
    ) -> bool:
        """In "pop", whether the aggregate shows that all these keys signed the one message.

        Every key must have passed `verify_possession`, or one signer could speak for the others.
        It is False for no keys, and for keys that add up to infinity.
        """
        text, total = take_bytes("message", message), self._signatures.take("signature", signature)
        signers = tuple(take_each("keys", keys, self._keys.take))
        takes_long = self._is_long(len(signers), DECODING, len(text))
        verify = _core.bls.fast_aggregate_verify
        report = aside.call(takes_long, verify, self._scheme, signers, text, total)
        return self._verdict(report, "keys[{}]", signers, "signature", total)

    def verify_many(self, claims: Iterable[tuple[Given, BytesLike, Given]]) -> list[bool]:
        """What `verify` says of each (key, message, signature), for less than their separate cost.

        The equations are combined with 128-bit weights, whose seed is from the operating system.
        A malformed claim raises `InvalidInput`, with its index.
        """
        taken, verdicts = take_each("claims", claims, self._claim_of_item), list[bool]()
        while piece := tuple(islice(taken, piece_size(self._curve._handle, _CLAIM))):
            takes_long = sum(len(message) for _, message, _ in piece) > PIECE_BYTES
            statuses = aside.call(takes_long, _core.bls.verify_many, self._scheme, piece)
            for claim, status in zip(piece, memoryview(statuses).cast("i"), strict=True):
                if status not in VERDICTS:
                    self._verify(f"claims[{len(verdicts)}]: ", claim)  # It says what is malformed.
                verdicts.append(status == OK)
        return verdicts

    def _is_long(self, count: int, work: Work, length: int = 0) -> bool:
        return length > PIECE_BYTES or is_long(self._curve._handle, count, work)

    def _claim(self, place: str, key: Given, message: BytesLike, signature: Given) -> _Claim:
        return (
            self._keys.take(place + "key", key),
            take_bytes(place + "message", message),
            self._signatures.take(place + "signature", signature),
        )

    def _claim_of_item(self, name: str, item: object) -> _Claim:
        if not isinstance(item, tuple | list) or len(parts := tuple(item)) != 3:
            raise InvalidInput(f"{name}: expected a triple (key, message, signature)")
        return self._claim(f"{name}: ", *parts)

    def _verify(self, place: str, claim: _Claim) -> bool:
        key, message, signature = claim
        report = aside.call(len(message) > PIECE_BYTES, _core.bls.verify, self._scheme, claim)
        return self._verdict(report, place + "key", (key,), place + "signature", signature)

    def _verdict(
        self,
        report: tuple[int, int],
        key_name: str,
        keys: tuple[Taken, ...],
        signature_name: str,
        signature: Taken,
    ) -> bool:
        """The core numbers a culprit among the keys, and then the signature."""
        status, culprit = report
        if status in VERDICTS:
            return VERDICTS[status]
        cause = _core.status_message(status)
        if culprit < len(keys):
            self._keys.refuse(key_name.format(culprit), keys[culprit], cause)
        self._signatures.refuse(signature_name, signature, cause)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scheme):
            return NotImplemented
        return (self._arguments, self._curve) == (other._arguments, other._curve)

    def __hash__(self) -> int:
        return hash(self._arguments)

    def __reduce__(self) -> tuple[object, ...]:
        kind, keys, tag, hash = self._arguments
        return type(self), (kind, keys, self._curve, tag, hash)

    def __repr__(self) -> str:
        kind, keys, tag, hash = self._arguments
        curve = self._curve.name
        return f"Scheme({kind!r}, keys={keys!r}, curve={curve!r}, dst={tag!r}, hash={hash!r})"
