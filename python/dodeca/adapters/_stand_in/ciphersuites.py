"""py_ecc's ciphersuites, with dodeca under each step that computes on the curve.

py_ecc still augments the messages and sees that they differ, so "pop", which does neither, serves
all three. Whatever is unusual goes to py_ecc, which has its own answer or exception for it: another
type or length, another hash, a tag that it refuses, or a sum of points outside the subgroup.
"""

# ruff: noqa: N802, N803 (The names are py_ecc's.)
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from typing import Any

from py_ecc.bls import ciphersuites as theirs

from dodeca import InvalidInput
from dodeca.bls import Scheme

_KEY_BYTES, _SIGNATURE_BYTES, _LONGEST_TAG = 48, 96, 255

_ANY_TAG = Scheme("pop")
"""For the steps that hash nothing."""


@lru_cache(maxsize=32)
def _with_tag(tag: bytes) -> Scheme:
    return Scheme("pop", dst=tag)


def _is_bytes(value: object, length: int | None = None) -> bool:
    return isinstance(value, bytes) and length in (None, len(value))


def _are_bytes(values: Any, length: int | None = None) -> bool:
    return hasattr(values, "__len__") and all(_is_bytes(value, length) for value in values)


def _holds(verify: Callable[..., bool], *arguments: object) -> bool:
    try:
        return verify(*arguments)
    except InvalidInput:
        return False


class BaseG2Ciphersuite(theirs.BaseG2Ciphersuite):
    @classmethod
    def _scheme(cls, tag: object) -> Scheme | None:
        if (
            cls.xmd_hash_function is sha256
            and isinstance(tag, bytes)
            and 0 < len(tag) <= _LONGEST_TAG
        ):
            return _with_tag(tag)
        return None

    @classmethod
    def SkToPk(cls, privkey: int) -> Any:
        if cls._is_valid_privkey(privkey):
            return _ANY_TAG.public_key(privkey)
        return super().SkToPk(privkey)

    @staticmethod
    def KeyValidate(PK: Any) -> bool:
        if _is_bytes(PK, _KEY_BYTES):
            return _holds(lambda: _ANY_TAG.decode_key(PK) is not None)
        return theirs.BaseG2Ciphersuite.KeyValidate(PK)

    @classmethod
    def _CoreSign(cls, SK: int, message: bytes, DST: bytes) -> Any:
        if (scheme := cls._scheme(DST)) and cls._is_valid_privkey(SK) and _is_bytes(message):
            return scheme.sign(SK, message)
        return super()._CoreSign(SK, message, DST)

    @classmethod
    def _CoreVerify(cls, PK: Any, message: bytes, signature: Any, DST: bytes) -> bool:
        if (scheme := cls._scheme(DST)) and _is_usual([PK], [message], signature):
            return _holds(scheme.verify, PK, message, signature)
        return super()._CoreVerify(PK, message, signature, DST)

    @classmethod
    def Aggregate(cls, signatures: Any) -> Any:
        if _are_bytes(signatures, _SIGNATURE_BYTES):
            with suppress(InvalidInput):
                return _ANY_TAG.aggregate([*signatures])
        return super().Aggregate(signatures)

    @classmethod
    def _CoreAggregateVerify(cls, PKs: Any, messages: Any, signature: Any, DST: bytes) -> bool:
        scheme = cls._scheme(DST)
        if scheme and _is_usual(PKs, messages, signature) and len(PKs) == len(messages):
            return _holds(scheme.aggregate_verify, [*PKs], [*messages], signature)
        return super()._CoreAggregateVerify(PKs, messages, signature, DST)


def _is_usual(keys: object, messages: object, signature: object) -> bool:
    return (
        _are_bytes(keys, _KEY_BYTES)
        and _are_bytes(messages)
        and _is_bytes(signature, _SIGNATURE_BYTES)
    )


class G2Basic(BaseG2Ciphersuite, theirs.G2Basic):
    pass


class G2MessageAugmentation(BaseG2Ciphersuite, theirs.G2MessageAugmentation):
    pass


class G2ProofOfPossession(BaseG2Ciphersuite, theirs.G2ProofOfPossession):
    @staticmethod
    def _AggregatePKs(PKs: Any) -> Any:
        if _are_bytes(PKs, _KEY_BYTES) and len(PKs) > 0:
            with suppress(InvalidInput):
                curve = _ANY_TAG.curve
                total = curve.sum([curve.decode_g1(key, "zcash") for key in PKs])
                return total.to_bytes(compressed=True, format="zcash")
        return theirs.G2ProofOfPossession._AggregatePKs(PKs)

    @classmethod
    def FastAggregateVerify(cls, PKs: Any, message: bytes, signature: Any) -> bool:
        if (scheme := cls._scheme(cls.DST)) and _is_usual(PKs, [message], signature):
            return _holds(scheme.fast_aggregate_verify, [*PKs], message, signature)
        return super().FastAggregateVerify(PKs, message, signature)
