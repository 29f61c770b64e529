"""The stand-in for py_ecc.bls against py_ecc.bls, in values, verdicts and errors.

The original takes half a second for a verdict that needs pairings, so few of the calls do.
"""

import pkgutil
from hashlib import sha512
from importlib import import_module

import pytest
from py_ecc import bls as theirs
from py_ecc.bls.g2_primitives import G1_to_pubkey, G2_to_signature

from dodeca.adapters import py_ecc_bls as ours
from support.bls12_calls import INFINITY, P, R, outside

SUITES = ["G2Basic", "G2MessageAugmentation", "G2ProofOfPossession"]
BASIC, AUG, POP = SUITES
KEY, OTHER, OPPOSITE = (theirs.G2Basic.SkToPk(x) for x in (7, 8, R - 7))
NOTHING = INFINITY + bytes(48)


def outcome(function, *arguments):
    try:
        result = function(*arguments)
    except Exception as error:
        return type(error), str(error)
    return type(result), result


def same(suite, name, *arguments):
    """The value, which must be the same on both sides."""
    expected = outcome(getattr(getattr(theirs, suite), name), *arguments)
    assert outcome(getattr(getattr(ours, suite), name), *arguments) == expected, (name, arguments)
    return expected[1]


def malformed(good):
    size, number = len(good), int.from_bytes(good)
    flags = [(number ^ flag << 8 * size - 3).to_bytes(size) for flag in (2, 4)]
    infinities = [first + bytes(size - 1) for first in (b"\0", b"\x40", b"\x80", b"\xe0")]
    large = (1 << 8 * size - 1 | P).to_bytes(size)
    return [*flags, *infinities, large, good[:-1], good + b"\0", bytearray(good), good.hex(), None]


def bad_keys():
    return [*malformed(KEY), INFINITY, *map(G1_to_pubkey, outside("g1"))]


def test_every_name_is_there():
    parts = [module.name for module in pkgutil.iter_modules(theirs.__path__)]
    for suffix in ["", *(f".{part}" for part in parts)]:
        original, adapter = (import_module(package.__name__ + suffix) for package in (theirs, ours))
        names = {name for name in vars(original) if not name.startswith("_")}
        replaced = {name for name in names if getattr(adapter, name) is not getattr(original, name)}
        expected = {"": {*SUITES}, ".ciphersuites": {*SUITES, "BaseG2Ciphersuite"}}
        assert replaced - {*parts} == expected.get(suffix, set())


@pytest.mark.parametrize("suite", SUITES)
def test_signing_and_verifying(suite):
    signature = same(suite, "Sign", 7, b"one")
    assert same(suite, "Verify", KEY, b"one", signature) is True
    total = same(suite, "Aggregate", [signature, getattr(ours, suite).Sign(8, b"one"), NOTHING])
    assert same(suite, "AggregateVerify", [KEY, OTHER], [b"one"] * 2, total) is (suite != BASIC)
    for keys, messages in (([], []), ([KEY], []), ([KEY], ["one"]), (iter([KEY]), [b"one"])):
        assert same(suite, "AggregateVerify", keys, messages, NOTHING) is not True
    for secret in (0, -1, R, "7", 7.0):
        same(suite, "SkToPk", secret)
        same(suite, "Sign", secret, b"one")
    for message in ("one", None):
        same(suite, "Sign", 7, message)
        same(suite, "Verify", KEY, message, signature)


def test_wrong_signatures():
    assert same(BASIC, "Verify", KEY, b"two", ours.G2Basic.Sign(7, b"one")) is False
    assert same(BASIC, "AggregateVerify", [KEY], [b"one"], NOTHING) is False


def test_possession():
    assert same(POP, "PopVerify", KEY, same(POP, "PopProve", 7)) is True
    total = ours.G2ProofOfPossession.Sign(15, b"one")
    assert same(POP, "FastAggregateVerify", (KEY, OTHER), b"one", total) is True
    for keys in ([], [KEY, OPPOSITE], [KEY, INFINITY]):
        assert same(POP, "FastAggregateVerify", keys, b"one", NOTHING) is False
        same(POP, "_AggregatePKs", keys)


def test_bad_keys():
    assert same(BASIC, "KeyValidate", KEY) is True
    for key in bad_keys():
        same(BASIC, "KeyValidate", key)
        assert same(BASIC, "Verify", key, b"one", NOTHING) is False
        assert same(POP, "AggregateVerify", [key], [b"one"], NOTHING) is False
        assert same(POP, "FastAggregateVerify", [key], b"one", NOTHING) is False
        same(POP, "_AggregatePKs", [KEY, key])


def test_bad_signatures():
    good = ours.G2Basic.Sign(7, b"one")
    for signature in [*malformed(good), *map(G2_to_signature, outside("g2")[1:])]:
        assert same(BASIC, "Verify", KEY, b"one", signature) is False
        same(BASIC, "Aggregate", [signature, NOTHING])
    same(BASIC, "Aggregate", [])


@pytest.mark.parametrize(
    "members",
    [{"DST": b"tag"}, {"DST": b""}, {"DST": bytes(256)}, {"xmd_hash_function": sha512}],
    ids=["a tag", "no tag", "a long tag", "a hash"],
)
def test_a_subclass(members):
    a, b = (type("Suite", (package.G2Basic,), members) for package in (theirs, ours))
    assert outcome(a.Sign, 7, b"one") == outcome(b.Sign, 7, b"one")


def test_who_computes(monkeypatch):
    for name in ("multiply", "pairing", "hash_to_G2", "pubkey_to_G1", "signature_to_G2"):
        monkeypatch.delattr(theirs.ciphersuites, name)
    for suite in (getattr(ours, name) for name in SUITES):
        total = suite.Aggregate([suite.Sign(7, b"one"), suite.Sign(8, b"two")])
        assert suite.AggregateVerify([suite.SkToPk(7), OTHER], [b"one", b"two"], total)
        assert suite.KeyValidate(KEY) and not suite.Verify(KEY, b"one", total)
    assert suite.PopVerify(KEY, suite.PopProve(7))
    assert suite.FastAggregateVerify([KEY, OTHER], b"one", suite.Sign(15, b"one"))
