"""What lies just outside G1, G2 or GT is refused on every way in."""

import pickle
from functools import cache
from itertools import count, product

import pytest

import dodeca
from support import ENTRIES, vectors
from support.encodings import by_the_manual, formats_of
from support.reference import tower
from support.strangers import small_orders, strangers

on_bls12_381 = pytest.mark.parametrize(
    "entry", [entry for entry in ENTRIES if entry[0] == "bls12_381"], ids="-".join
)


def outside(curve):
    """Each stranger of either group, with that group's name."""
    return [
        (group, data) for group in ("g1", "g2") for data in strangers(curve.name, group).values()
    ]


def check_refused(call, *arguments):
    with pytest.raises(dodeca.InvalidInput, match="not in the subgroup"):
        call(*arguments)


@pytest.mark.parametrize(
    ("name", "group", "orders"),
    [
        ("bls12_381", "g1", [3, 11, 10177, 859267, 52437899]),
        ("bls12_381", "g2", [13, 23, 2713, 11953, 262069]),
        ("bn257", "g1", [13, 1429]),
        ("alt_bn128", "g2", [10069, 5864401]),
    ],
)
def test_there_is_a_stranger_of_each_small_order(name, group, orders):
    t, found = tower(name), strangers(name, group)
    assert small_orders(name, group) == orders and len(set(found.values())) == 2 * (2 + len(orders))
    for order in orders:
        point = t.point(found[f"of order {order}"])
        assert point is not None and t.multiple(point, order) is None


def test_decoding(curve):
    t = tower(curve.name)
    for (group, data), compressed in product(outside(curve), (False, True)):
        decode = getattr(curve, f"decode_{group}")
        check_refused(decode, by_the_manual(t, data, "dodeca", compressed))


@pytest.mark.parametrize("name", dodeca.curves())
def test_decoding_in_other_formats(name):
    c, t = dodeca.Curve(name), tower(name)
    for (group, data), format, compressed in product(outside(c), formats_of(t), (False, True)):
        decode = getattr(c, f"decode_{group}")
        theirs = by_the_manual(t, data, format, compressed)
        if any(theirs):
            check_refused(decode, theirs, format)
        else:  # mcl's bytes for (0, 2), of order 3, are those for infinity.
            assert (name, format) == ("bls12_381", "mcl") and decode(theirs, format).is_identity


@on_bls12_381
def test_zcash_on_each_backend(entry):
    c, t = dodeca.Curve(*entry), tower(entry[0])
    for (group, data), compressed in product(outside(c), (False, True)):
        theirs = by_the_manual(t, data, "zcash", compressed)
        check_refused(getattr(c, f"decode_{group}"), theirs, "zcash")


@pytest.mark.parametrize("name", dodeca.curves())
def test_coordinates_and_pickles(name):
    c, t = dodeca.Curve(name), tower(name)
    for group, data in outside(c):
        x, y = (z.coefficients("Fp2") for z in t.point(data))
        if group == "g1":
            check_refused(c.g1_from, x[0], y[0])
        else:
            check_refused(c.g2_from, x, y)
        member = getattr(c, group)
        for holder in [member] if group == "g1" else [member, member.prepare()]:
            check_refused(pickle.loads, pickle.dumps(holder).replace(bytes(member), data))


def pairs_with(curve, group, data):
    """The stranger beside a generator, beside its opposite, and beside infinity."""
    if group == "g1":
        return [data + bytes(q) for q in (curve.g2, -curve.g2, curve.g2_identity)]
    return [bytes(p) + data for p in (curve.g1, -curve.g1, curve.g1_identity)]


def test_encoded_pairs(curve):
    for group, data in outside(curve):
        pair, opposite, with_infinity = pairs_with(curve, group, data)
        check_refused(curve.pair_product, [], [], pair)
        check_refused(curve.pairing_check, [], [], with_infinity)
        check_refused(curve.pairing_check, [], [], pair + opposite)  # These two would cancel.


@on_bls12_381
def test_encoded_pairs_beside_decoded_ones(entry):
    c = dodeca.Curve(*entry)
    ps, qs = [c.g1, -c.g1], [c.g2, c.g2.prepare()]
    for group, data in outside(c):
        pair, _, with_infinity = pairs_with(c, group, data)
        check_refused(c.pairing_check, ps, qs, pair)
        check_refused(c.pair_product, ps, qs, with_infinity)


def test_a_stranger_among_many_pairs(curve):
    good = bytes(curve.g1) + bytes(curve.g2)
    last_of_each_group = dict(outside(curve))
    for group, data in last_of_each_group.items():
        *_, with_infinity = pairs_with(curve, group, data)
        for before, after in ((3, 5), (33, 0)):
            check_refused(curve.pairing_check, [], [], good * before + with_infinity + good * after)


def test_gt_has_no_zero_and_no_small_roots_of_one(curve):
    """Alone, and times a member. On a BLS12 curve, x^p = x^u holds in Fp for the orders that
    divide u − 1, just as it does in GT."""
    t = tower(curve.name)
    orders = small_orders(curve.name, "g1") if t.is_bls12 else [3]
    roots = [
        next(root for k in count(2) if (root := pow(k, (t.p - 1) // order, t.p)) != 1)
        for order in orders
    ]
    for member in (t.numbers(bytes(curve.pair(curve.g1 * k, curve.g2))) for k in (0, 1)):
        for factor in (0, -1, *roots):
            data = b"".join((x * factor % t.p).to_bytes(t.size) for x in member)
            check_refused(curve.decode_gt, data)


@cache
def cyclotomic_strangers():
    """On bls12_381: an arbitrary one, one of the least order, and a member of GT times each."""
    t, data = tower("bls12_381"), vectors("bls12_381")
    [case] = [case for case in data["invalid"] if case["why"].startswith("cyclotomic")]
    arbitrary, member = (t.gt(bytes.fromhex(x)) for x in (case["bytes"], data["pairings"][0]["gt"]))
    small = arbitrary ** ((t.p**4 - t.p**2 + 1) // 4513)
    assert small != t.one and small**4513 == t.one
    return [t.bytes_of_gt(x * y) for x in (arbitrary, small) for y in (t.one, member)]


@on_bls12_381
def test_cyclotomic_values_outside_gt(entry):
    c = dodeca.Curve(*entry)
    e = c.pair(c.g1, c.g2)
    for data in (*cyclotomic_strangers(), bytes(len(bytes(e)))):
        check_refused(c.decode_gt, data)
        check_refused(pickle.loads, pickle.dumps(e).replace(bytes(e), data))
