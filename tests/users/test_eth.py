"""EIP-196 and EIP-197, against go-ethereum's vectors and the textbook."""

from itertools import pairwise

import pytest

import dodeca
from dodeca import InvalidInput, eth
from dodeca.eth import ecpairing
from support import BUILD, public_vectors, run, vectors
from support.reference import tower

t = tower("alt_bn128")
c = dodeca.Curve("alt_bn128")
P, Q = bytes(c.g1), bytes(c.g2)
TRUE, FALSE = (1).to_bytes(32), bytes(32)


def outcome(contract, data):
    try:
        return contract(data)
    except InvalidInput as error:
        return str(error)


def ecadd(data):
    """In every test, the variable-time twin must give the same result or error."""
    assert outcome(eth.ecadd_vartime, data) == outcome(eth.ecadd, data)
    return eth.ecadd(data)


def ecmul(data):
    assert outcome(eth.ecmul_vartime, data) == outcome(eth.ecmul, data)
    return eth.ecmul(data)


def invalid(group, size):
    cases = [(x["why"], bytes.fromhex(x["bytes"]), x["group"]) for x in vectors(c.name)["invalid"]]
    return [pytest.param(b, id=why) for why, b, g in cases if (g, len(b)) == (group, size)]


@pytest.mark.parametrize(
    ("name", "contract"), [("Add", ecadd), ("ScalarMul", ecmul), ("Pairing", ecpairing)]
)
def test_go_ethereum(name, contract):
    cases = public_vectors(f"go-ethereum/bn256{name}.json")
    assert len(cases) > 10
    for case in cases:
        assert contract(bytes.fromhex(case["Input"])).hex() == case["Expected"], case["Name"]


def test_sums():
    points = [bytes(point) for point in c.g1.multiples(k**40 for k in range(300))]
    for a, b in pairwise(points):
        assert t.point(ecadd(a + b)) == t.add(t.point(a), t.point(b))
    assert t.point(ecadd(P + P)) == t.add(t.point(P), t.point(P))
    assert ecadd(P + bytes(-c.g1)) == ecadd(b"") == bytes(64)
    assert ecadd(P) == ecadd(bytes(64) + P) == ecadd(memoryview(P + bytes(64) + b"\xff" * 9)) == P


@pytest.mark.parametrize("k", [0, 1, t.r - 1, t.r, t.r + 1, t.p, 2**255, 2**256 - 1])
def test_any_scalar(k):
    assert t.point(ecmul(P + k.to_bytes(32) + b"\xff")) == t.multiple(t.point(P), k)


def test_padding_is_on_the_right():
    assert t.point(ecmul(P + b"\x01")) == t.multiple(t.point(P), 2**248)
    assert ecmul(P) == ecmul(b"") == bytes(64)
    point = next(b for k in range(1, 9999) if (b := bytes(c.g1 * k))[-1] == 0)
    assert ecadd(point[:-1]) == point


def test_a_compressed_point_is_a_short_input():
    for contract in (ecadd, ecmul):
        with pytest.raises(InvalidInput, match="not on the curve"):
            contract(c.g1.to_bytes(compressed=True))


@pytest.mark.parametrize("count", [0, 1, 2, 30, 31, 32, 63, 64])
def test_products_on_both_sides_of_a_piece(count):
    pairs = b"".join(bytes(c.g1 * k) + bytes(c.g2 * 2) for k in range(1, count + 1))
    assert ecpairing(pairs + bytes(c.g1 * -(count * (count + 1))) + Q) == TRUE
    assert ecpairing(pairs) == (FALSE if count else TRUE)


def test_infinity_counts_as_one():
    assert ecpairing(bytes(64) + Q + P + bytes(128) + bytes(192)) == TRUE
    assert ecpairing(bytes(192) + P + Q) == FALSE


@pytest.mark.parametrize("length", [1, 64, 191, 193, 383])
def test_a_pairing_input_is_never_padded(length):
    with pytest.raises(InvalidInput, match=f"length, {length}, is no multiple of 192"):
        ecpairing(bytes(length))


@pytest.mark.parametrize("point", invalid("g1", 64))
def test_bad_points_of_g1(point):
    for contract, data in (
        (ecadd, point),
        (ecadd, P + point),
        (ecmul, point + bytes(32)),
        (ecpairing, point + bytes(128)),
    ):
        with pytest.raises(InvalidInput, match=f"{contract.__name__}: .*(curve|below p)"):
            contract(data)


@pytest.mark.parametrize("point", [*invalid("g2", 128), pytest.param(t.p.to_bytes(128), id="p")])
def test_bad_points_of_g2_even_beside_infinity(point):
    for data in (P + point, bytes(64) + point, (P + Q) * 40 + bytes(64) + point):
        with pytest.raises(InvalidInput, match=r"curve|subgroup|below p"):
            ecpairing(data)


@pytest.mark.parametrize("contract", [ecadd, ecmul, ecpairing])
@pytest.mark.parametrize("data", ["00", 192, None])
def test_only_bytes(contract, data):
    with pytest.raises(TypeError):
        contract(data)


def test_in_c():
    run(BUILD / "tests" / "dodeca-eth-test")
