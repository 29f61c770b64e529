"""BLS signatures against py_ecc, noble-curves, drand and the draft's definitions."""

import pickle
import random
import sys
from hashlib import sha256

import pytest
from py_ecc import bls as py_ecc
from py_ecc.bls.g2_primitives import G1_to_pubkey, G2_to_signature
from py_ecc.bls.hash_to_curve import hash_to_G1
from py_ecc.optimized_bls12_381 import G2, multiply

import dodeca
from dodeca import InvalidInput, eth
from dodeca.bls import Scheme
from support import ENTRIES, Index, public_file, public_vectors, run
from support.bls12_calls import R, outside

SUITES = {
    "basic": py_ecc.G2Basic,
    "aug": py_ecc.G2MessageAugmentation,
    "pop": py_ecc.G2ProofOfPossession,
}
CURVES = ["bls12_381", "alt_bn128"]
SECRETS = [random.Random(k).getrandbits(250) for k in range(3)]
MESSAGES = [b"", b"one", b"two" * 100]


def scheme_of(kind, keys, curve):
    return Scheme(kind, keys, curve, dst=None if curve == "bls12_381" else b"BLS_SIG_TEST_")


@pytest.fixture(params=[(keys, curve) for keys in ("g1", "g2") for curve in CURVES], ids="-".join)
def setting(request):
    return request.param


@pytest.fixture(params=SUITES)
def kind(request):
    return request.param


@pytest.fixture
def s(kind, setting):
    return scheme_of(kind, *setting)


@pytest.fixture
def pop(setting):
    return scheme_of("pop", *setting)


def format_of(s):
    return "zcash" if s.curve.name == "bls12_381" else "dodeca"


def point_of(s, data):
    decode = s.curve.decode_g1 if len(data) <= 48 else s.curve.decode_g2
    return decode(data, format_of(s))


def bytes_of(s, point, compressed=True):
    return point.to_bytes(compressed, format_of(s))


def signed(s, messages=MESSAGES):
    """The keys, and their signatures."""
    return [*map(s.public_key, SECRETS)], [*map(s.sign, SECRETS, messages)]


# ---- Known answers ----


def test_keys_in_g1_against_py_ecc(kind):
    s, theirs = Scheme(kind), SUITES[kind]
    for secret, message in [(SECRETS[0], b"one"), (R - 1, b"")]:
        key, signature = theirs.SkToPk(secret), theirs.Sign(secret, message)
        assert (s.public_key(secret), s.sign(secret, message)) == (key, signature)
        assert s.verify(key, message, signature)
    signatures = signed(s)[1]
    assert s.aggregate(signatures) == theirs.Aggregate(signatures)
    if kind == "pop":
        assert s.prove_possession(secret) == theirs.PopProve(secret)


def test_keys_in_g2_against_py_eccs_arithmetic(kind):
    s, secret = Scheme(kind, keys="g2"), SECRETS[0]
    key, tag = G2_to_signature(multiply(G2, secret)), SUITES[kind].DST.replace(b"G2", b"G1")

    def signature(message, tag):
        return G1_to_pubkey(multiply(hash_to_G1(message, tag, sha256), secret))

    assert s.public_key(secret) == key
    assert s.sign(secret, b"one") == signature(key + b"one" if kind == "aug" else b"one", tag)
    if kind == "pop":
        assert s.prove_possession(secret) == signature(key, tag.replace(b"_SIG_", b"_POP_"))


@pytest.mark.parametrize("length", [32, 33, 55, 63, 64, 1000])
def test_keygen_against_py_ecc(length):
    seed = random.Random(length).randbytes(length)
    for info in (b"", b"info", seed):
        assert Scheme("basic").keygen(seed, info) == py_ecc.G2Basic.KeyGen(seed, info)


@pytest.mark.parametrize(("keys", "signatures"), [("g1", "g2"), ("g2", "g1")])
def test_the_vectors_of_noble_curves(keys, signatures):
    s, claims = Scheme("basic", keys), []
    for line in (
        public_file(f"noble-bls/bls12-381-{signatures}-test-vectors.txt").read_text().split()
    ):
        number, message, signature = map(bytes.fromhex, line.split(":"))
        secret = int.from_bytes(number) % R
        assert s.sign(secret, message) == signature, line
        claims.append((s.public_key(secret), message, signature))
    assert len(claims) > 100 and all(s.verify_many(claims))
    assert all(s.verify(*claim) for claim in claims[::10])


def test_the_beacon_of_drand_for_ethereum():
    """docs/signatures.md has one on bls12_381."""
    beacon = public_vectors("drand-evmnet/beacon.json")
    s = Scheme("basic", "g2", "alt_bn128", beacon["dst"].encode(), "keccak256")
    key, signature = bytes.fromhex(beacon["public_key"]), bytes.fromhex(beacon["signature"])
    messages = [eth.keccak256((beacon["round"] + k).to_bytes(8)) for k in (0, 1)]
    assert [s.verify(key, message, signature) for message in messages] == [True, False]


@pytest.mark.parametrize("hash", ["sha256", "keccak256"])
@pytest.mark.parametrize("tag", [b"t", b"BLS_SIG_t", b"t" * 250, b"t" * 300], ids=len)
def test_any_tag_and_hash(setting, tag, hash):
    s, secret = Scheme("pop", *setting, tag, hash), SECRETS[0]
    hashed = s.curve.hash_to_g2 if setting[0] == "g1" else s.curve.hash_to_g1
    assert s.sign(secret, b"one") == bytes_of(s, hashed(b"one", tag, hash) * secret)
    proof = hashed(s.public_key(secret), b"BLS_POP_" + tag.removeprefix(b"BLS_SIG_"), hash) * secret
    assert s.prove_possession(secret) == bytes_of(s, proof)


@pytest.mark.parametrize("entry", [entry for entry in ENTRIES if entry[0] in CURVES], ids="-".join)
@pytest.mark.parametrize("keys", ["g1", "g2"])
def test_every_backend_agrees(entry, keys):
    s, usual = (Scheme("aug", keys, curve, b"tag") for curve in (dodeca.Curve(*entry), entry[0]))
    key, signature = s.public_key(SECRETS[0]), s.sign(SECRETS[0], b"one")
    assert (key, signature) == (usual.public_key(SECRETS[0]), usual.sign(SECRETS[0], b"one"))
    assert s.verify(key, b"one", signature)
    assert s.verify_many([(key, b"two", signature), (key, b"one", signature)]) == [False, True]


# ---- Verdicts ----


def test_one_signature(s):
    (key, other, _), (signature, *_) = signed(s, [b"one"])
    as_points = s.decode_key(key), point_of(s, signature)
    uncompressed = [bytes_of(s, point, False) for point in as_points]
    for k, x in [
        (key, signature),
        as_points,
        uncompressed,
        (bytearray(key), memoryview(signature)),
    ]:
        assert s.verify(k, b"one", x) is True
        assert s.verify(k, b"one\0", x) is False
    assert not s.verify(other, b"one", signature)
    assert not s.verify(key, b"one", -as_points[1])
    assert not s.verify(key, b"one", bytes_of(s, as_points[1] * 0))


def test_no_signature_holds_in_another_scheme():
    key = Scheme("pop").public_key(7)
    for signer in SUITES:
        signature = Scheme(signer).sign(7, b"one")
        assert [kind for kind in SUITES if Scheme(kind).verify(key, b"one", signature)] == [signer]


def test_an_aggregate(s, kind):
    keys, signatures = signed(s)
    total = s.aggregate(iter(signatures))
    assert s.aggregate([point_of(s, signatures[0]), s.aggregate(signatures[1:])]) == total
    assert s.aggregate_verify(map(s.decode_key, keys), iter(MESSAGES), total) is True
    assert not s.aggregate_verify(keys[::-1], MESSAGES, total)
    assert not s.aggregate_verify(keys[1:], MESSAGES[1:], total)
    assert s.aggregate_verify([], [], point_of(s, total) * 0) is False

    repeated = [b"one", b"two", b"one"]
    total = s.aggregate(signed(s, repeated)[1])
    assert s.aggregate_verify(keys, repeated, total) is (kind != "basic")


@pytest.mark.parametrize("count", [63, 64, 65])
def test_a_long_aggregate(count):
    s, secrets = Scheme("basic", "g2", "alt_bn128", b"tag"), range(1, count + 1)
    keys, messages = [*map(s.public_key, secrets)], [bytes([k]) for k in secrets]
    total = s.aggregate(map(s.sign, secrets, messages))
    assert s.aggregate_verify(keys, messages, total)
    assert not s.aggregate_verify(keys, [*messages[:-1], b""], total)


def test_one_shared_message(pop):
    keys, signatures = signed(pop, [b"one"] * 3)
    total = pop.aggregate(signatures * 20)
    assert pop.fast_aggregate_verify(keys * 20, b"one", total) is True
    assert not pop.fast_aggregate_verify(keys * 20, b"two", total)
    assert not pop.fast_aggregate_verify((keys * 20)[:-1], b"one", total)
    infinity, key = point_of(pop, total) * 0, pop.decode_key(keys[0])
    assert pop.fast_aggregate_verify([], b"one", infinity) is False
    assert pop.fast_aggregate_verify([key, -key], b"one", infinity) is False


def test_a_proof_of_possession(pop):
    key, proof = pop.public_key(7), pop.prove_possession(7)
    assert pop.verify_possession(key, proof) is True
    assert pop.verify_possession(bytes_of(pop, pop.decode_key(key), False), point_of(pop, proof))
    assert not pop.verify_possession(pop.public_key(8), proof)
    assert not pop.verify_possession(key, pop.sign(7, key))


@pytest.mark.parametrize("kind", ["basic", "aug"])
def test_a_rogue_key_gains_nothing(kind):
    s = Scheme(kind)
    victim = s.decode_key(s.public_key(SECRETS[0]))
    keys, forgery = [victim, s.curve.g1 * 7 - victim], s.sign(7, b"one")
    assert not s.aggregate_verify(keys, [b"one"] * 2, forgery)
    for call in (
        lambda: s.fast_aggregate_verify(keys, b"one", forgery),
        lambda: s.fast_aggregate_verify([], b"one", forgery),
        lambda: s.verify_possession(victim, forgery),
        lambda: s.prove_possession(7),
    ):
        with pytest.raises(ValueError, match="only the scheme with proofs of possession"):
            call()


def test_many_claims(s):
    keys, signatures = signed(s)
    claims = [*zip(keys, MESSAGES, signatures, strict=True)]
    assert s.verify_many([]) == []
    assert s.verify_many(iter(claims)) == [True] * 3
    first, second = (point_of(s, x) for x in signatures[:2])
    cancelling = [(keys[0], MESSAGES[0], first + second), (keys[1], MESSAGES[1], second * 0)]
    assert s.verify_many([*cancelling, claims[2]]) == [False, False, True]


@pytest.mark.parametrize("wrong", [{126, 127, 299}, set(range(0, 130, 2))], ids=len)
def test_the_wrong_claims_of_a_long_list(wrong):
    s = Scheme("basic", "g2", "alt_bn128", b"tag")
    key, signature = s.decode_key(s.public_key(7)), s.sign(7, b"one")
    claims = [(key, b"two" if k in wrong else b"one", signature) for k in range(300)]
    assert s.verify_many(claims) == [k not in wrong for k in range(300)]


# ---- Malformed input ----


def refusals(s, key, signature):
    """The message of each call, where the second of any list is this key and this signature."""
    good, vote = s.public_key(7), s.sign(7, b"one")
    for call in (
        lambda: s.verify(key, b"one", signature),
        lambda: s.verify_possession(key, signature),
        lambda: s.aggregate_verify([good, key], [b"one", b"two"], signature),
        lambda: s.fast_aggregate_verify([good, key], b"one", signature),
        lambda: s.verify_many([(good, b"one", vote), (key, b"one", signature)]),
        lambda: s.aggregate([vote, signature]) if key == good else s.decode_key(key),
    ):
        with pytest.raises(InvalidInput) as error:
            call()
        yield str(error.value)


def check_refusals(s, key, signature, cause):
    """One of the two is None, which stands for a good one."""
    names = ["signature", "proof", *["signature"] * 2, "claims[1]: signature", "signatures[1]"]
    if key:
        names = ["key", "key", "keys[1]", "keys[1]", "claims[1]: key", "key"]
    messages = refusals(s, key or s.public_key(7), signature or s.sign(7, b"one"))
    for name, message in zip(names, messages, strict=True):
        assert message.startswith(f"{name}: ") and cause in message


def test_malformed_bytes(pop):
    key, signature = pop.public_key(7), pop.sign(7, b"one")
    for change, cause in (
        (lambda x: x[:-1], "bytes, not"),
        (lambda x: x[:1] + b"\xff" * (len(x) - 1) if x[0] < 4 else b"\x9f" * len(x), "below p"),
        (lambda x: bytes_of(pop, point_of(pop, x), False)[:-8] + bytes(8), "not on the curve"),
    ):
        check_refusals(pop, change(key), None, cause)
        check_refusals(pop, None, change(signature), cause)


def test_infinity_is_no_key(pop):
    infinity, signature = pop.decode_key(pop.public_key(7)) * 0, point_of(pop, pop.sign(7, b"")) * 0
    for compressed in (False, True):
        check_refusals(pop, bytes_of(pop, infinity, compressed), None, "infinity")
    with pytest.raises(InvalidInput, match=r"^key: .*infinity"):
        pop.verify(infinity, b"one", signature)


@pytest.mark.parametrize(("group", "write"), [("g1", G1_to_pubkey), ("g2", G2_to_signature)])
def test_points_outside_the_subgroup(group, write):
    for data in map(write, outside(group)):
        check_refusals(Scheme("pop", group), data, None, "subgroup")
        check_refusals(Scheme("pop", "g2" if group == "g1" else "g1"), None, data, "subgroup")


def test_a_decoded_key_reaches_the_core_as_a_point(monkeypatch):
    s, seen, verify = Scheme("pop"), [], dodeca._core.bls.verify
    key = s.decode_key(s.public_key(7))
    monkeypatch.setattr(dodeca._core.bls, "verify", lambda *x: seen.append(x[1][0]) or verify(*x))
    assert s.verify(key, b"one", s.sign(7, b"one")) and seen == [(key._value,)]


@pytest.mark.parametrize(("secret", "cause"), [(0, "0"), (-1, "negative"), (R, "not below")])
def test_a_secret_is_never_reduced(secret, cause):
    s = Scheme("pop")
    for call in (s.public_key, s.prove_possession, lambda x: s.sign(x, b"one")):
        with pytest.raises(InvalidInput, match=f"the secret key is {cause}"):
            call(secret)


def test_keygen(pop):
    secrets = {pop.keygen() for _ in range(5)} | {pop.keygen(bytes(32)), pop.keygen(bytes(32))}
    assert len(secrets) == 6 and all(2**200 < x < pop.curve.order for x in secrets)
    for seed in (b"", bytes(31)):
        with pytest.raises(InvalidInput, match="fewer than 32 bytes"):
            pop.keygen(seed)


def test_faults_of_the_caller():
    s, other = Scheme("pop"), dodeca.Curve("alt_bn128")
    key, x = s.public_key(Index(7)), s.sign(7, b"one")
    for error, message, call in (
        (ValueError, "the schemes are basic, aug, pop", lambda: Scheme("nul")),
        (ValueError, "'g1' or 'g2'", lambda: Scheme("pop", "G1")),
        (ValueError, "no hash 'md5'", lambda: Scheme("pop", hash="md5")),
        (ValueError, "default dst", lambda: Scheme("pop", curve="alt_bn128")),
        (ValueError, "default dst", lambda: Scheme("pop", hash="keccak256")),
        (ValueError, "empty", lambda: Scheme("pop", dst=b"")),
        (TypeError, "dst must be bytes, not str", lambda: Scheme("pop", dst="tag")),
        (TypeError, "must be an int, not bytes", lambda: s.sign(bytes(32), b"one")),
        (TypeError, "message must be bytes, not str", lambda: s.sign(7, "one")),
        (TypeError, "key must be bytes or a G1, not str", lambda: s.verify(key.hex(), b"", x)),
        (TypeError, "key must be bytes or a G1, not G2", lambda: s.verify(s.curve.g2, b"", x)),
        (ValueError, "key: .*alt_bn128", lambda: s.verify(other.g1, b"", x)),
        (TypeError, "keys must be a list", lambda: s.fast_aggregate_verify(key, b"", x)),
        (ValueError, "1 keys, but 2 messages", lambda: s.aggregate_verify([key], [b"", b""], x)),
        (InvalidInput, "no signatures", lambda: s.aggregate([])),
        (InvalidInput, r"claims\[0\]: expected a triple", lambda: s.verify_many([(key, x)])),
    ):
        with pytest.raises(error, match=message):
            call()


@pytest.mark.parametrize("name", sorted({*dodeca.curves()} - {*CURVES})[:1])
def test_another_curve_is_refused(name):
    with pytest.raises(ValueError, match="only on alt_bn128 and bls12_381"):
        Scheme("pop", curve=name, dst=b"tag")


# ---- Any caller ----


def test_a_scheme_can_be_pickled(s):
    loaded = pickle.loads(pickle.dumps(s))
    assert loaded == s == eval(repr(s)) != Scheme("pop", dst=b"other") and hash(loaded) == hash(s)
    assert loaded.sign(7, b"one") == s.sign(7, b"one")


def test_an_iterator_may_reuse_its_buffer():
    s, buffer = Scheme("pop"), bytearray()
    keys, signatures = signed(s)

    def messages():
        for buffer[:] in MESSAGES:
            yield buffer

    assert s.aggregate_verify(keys, messages(), s.aggregate(signatures))
    assert s.verify_many(zip(keys, messages(), signatures, strict=True)) == [True] * 3


def test_a_long_message_takes_another_thread_to_the_same_result():
    s, message = Scheme("pop", dst=b"tag"), bytes(3 << 19)
    assert s.sign(7, message) == bytes_of(s, s.curve.hash_to_g2(message, b"tag") * 7)
    assert s.verify(s.public_key(7), message, s.sign(7, message))
    with pytest.raises(InvalidInput, match="fewer than 32"):
        s.keygen(b"", message)


LONG_CALLS = """
import signal, time
from dodeca.bls import Scheme
s = Scheme("pop")
key, x, many = s.public_key(7), s.sign(7, b""), 30_000
signal.signal(signal.SIGPROF, signal.default_int_handler)
for call, *arguments in [
    (s.verify_many, [(key, b"", x)] * many),
    (s.aggregate_verify, [key] * many, [b""] * many, x),
]:
    start = time.process_time()
    try:
        signal.setitimer(signal.ITIMER_PROF, 0.2)
        call(*arguments)
    except KeyboardInterrupt:
        print(time.process_time() - start < 1.2)
"""


def test_ctrl_c_is_heard():
    assert run(sys.executable, "-c", LONG_CALLS).stdout == "True\nTrue\n"
