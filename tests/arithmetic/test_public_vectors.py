"""Other projects' known answers. They stay outside the project: see `public_vectors`."""

import pytest

import dodeca
from support import public_vectors
from support.reference import tower
from support.rfc9380 import expand_message


def on_each_backend(name):
    return [dodeca.Curve(name, backend) for backend in dodeca.backends(name)]


def encode(name, numbers):
    t = tower(name)
    return b"".join((int(str(x), 0) % t.p).to_bytes(t.size) for x in numbers)


def pairing(curve, p, q):
    """q is x0, x1, y0, y1."""
    p = curve.decode_g1(encode(curve.name, p))
    return curve.pair(p, curve.decode_g2(encode(curve.name, [q[1], q[0], q[3], q[2]])))


def test_cfrg():
    data = public_vectors("cfrg-bn462/bn462.json")
    given = data["params"]
    q = [given[key] for key in ("x'_0", "x'_1", "y'_0", "y'_1")]
    for curve in on_each_backend("bn462"):
        assert bytes(pairing(curve, [given["x"], given["y"]], q)) == encode(
            "bn462", data["e"][::-1]
        )


@pytest.mark.parametrize(("name", "theirs"), [("bn254n", "BN254"), ("alt_bn128", "BN_SNARK1")])
def test_mcl(name, theirs):
    (case,) = [case for case in public_vectors("mcl/pairing_kat.json") if case["name"] == theirs]
    for curve in on_each_backend(name):
        value = pairing(curve, case["P"], case["Q_x0_x1_y0_y1"]).to_mcl()
        assert bytes(value) == encode(name, case["e"][::-1])


@pytest.mark.parametrize("tag_length", [38, 256])
def test_rfc9380_expansion(tag_length):
    """This checks the tests' own expander, to which test_hashing.py holds the library."""
    data = public_vectors(f"rfc9380/expand_message_xmd_SHA256_{tag_length}.json")
    assert data["tests"]
    for case in data["tests"]:
        length = int(case["len_in_bytes"], 0)
        output = expand_message(case["msg"].encode(), data["DST"].encode(), length)
        assert output.hex() == case["uniform_bytes"]


@pytest.mark.parametrize("group", ["G1", "G2"])
def test_gnark_hashes(group):
    suites = public_vectors("gnark-crypto/bn254_svdw.json")["suites"]
    (suite,) = [s for s in suites if f"BN254{group}_" in s["dst"] and "_RO_" in s["dst"]]
    for curve in on_each_backend("alt_bn128"):
        function = getattr(curve, f"hash_to_{group.lower()}")
        for case in suite["vectors"]:
            numbers = [part for axis in "xy" for part in case["P"][axis].split(",")[::-1]]
            point = function(case["msg"].encode(), suite["dst"].encode())
            assert bytes(point) == encode("alt_bn128", numbers)


@pytest.mark.parametrize("group", ["G1", "G2"])
def test_gnark_maps(group):
    """The non-uniform suites map one element, which their vectors give."""
    suites = public_vectors("gnark-crypto/bn254_svdw.json")["suites"]
    (suite,) = [s for s in suites if f"BN254{group}_" in s["dst"] and "_NU_" in s["dst"]]
    for curve in on_each_backend("alt_bn128"):
        for case in suite["vectors"]:
            numbers = [part for axis in "xy" for part in case["P"][axis].split(",")[::-1]]
            u = [int(part, 0) for part in case["u"][0].split(",")]
            point = curve.map_to_g1(*u) if group == "G1" else curve.map_to_g2(u)
            assert bytes(point) == encode("alt_bn128", numbers)


def bls12_381_suite(group, kind):
    suite = public_vectors(f"rfc9380/BLS12381{group}_XMD_SHA-256_SSWU_{kind}_.json")
    assert len(suite["vectors"]) == 5
    return suite


def bytes_of(point):
    return encode("bls12_381", [part for axis in "xy" for part in point[axis].split(",")[::-1]])


@pytest.mark.parametrize("group", ["G1", "G2"])
def test_rfc9380_hashes(group):
    suite = bls12_381_suite(group, "RO")
    for curve in on_each_backend("bls12_381"):
        function = getattr(curve, f"hash_to_{group.lower()}")
        for case in suite["vectors"]:
            point = function(case["msg"].encode(), suite["dst"].encode())
            assert bytes(point) == bytes_of(case["P"])


@pytest.mark.parametrize("kind", ["NU", "RO"])
@pytest.mark.parametrize("group", ["G1", "G2"])
def test_rfc9380_maps(group, kind):
    """Clearing the cofactor is linear, so a hash is the sum of the images of its elements."""
    for curve in on_each_backend("bls12_381"):
        for case in bls12_381_suite(group, kind)["vectors"]:
            us = [[int(part, 0) for part in u.split(",")] for u in case["u"]]
            images = [curve.map_to_g1(*u) if group == "G1" else curve.map_to_g2(u) for u in us]
            assert bytes(curve.sum(images)) == bytes_of(case["P"])
