"""The check by which `make estimate` holds the declared costs to its figures."""

import pytest

from scripts.arm.estimate import Entry, costs_on, disagreements


def faults(curve, operation, costs, cycles):
    """Against a rival that declares 25 and takes 100 cycles."""
    rival = Entry(curve, "rival", "residues", {operation: 25})
    return disagreements(
        operation, [(Entry(curve, "ours", "integers", costs), cycles), (rival, 100)]
    )


@pytest.mark.parametrize(("cost", "cycles"), [(20, 80), (30, 120), (20, 104), (30, 96), (25, 100)])
def test_the_same_order_and_a_draw_pass(cost, cycles):
    assert faults("bn256", "pairing", {"pairing": cost}, cycles) == []


@pytest.mark.parametrize(
    ("cost", "cycles", "slower"),
    [(20, 120, "ours"), (30, 80, "rival"), (25, 120, "ours"), (25, 80, "rival")],
)
def test_another_order_fails_and_so_does_a_tie_that_the_list_would_break(cost, cycles, slower):
    (fault,) = faults("bn256", "pairing", {"pairing": cost}, cycles)
    assert fault.startswith(f"On bn256, {slower} declares pairing")


def test_a_long_field_has_its_own_cost():
    declared = {"serves": {"g2": 20}, "on_long_fields": {"g2": 30}}
    assert faults("bn257", "g2", costs_on("bn257", declared), 120) == []
    assert len(faults("bn256", "g2", costs_on("bn256", declared), 120)) == 1


def test_a_faster_backend_must_serve_the_operation():
    assert faults("bn256", "g1", {}, 120) == []
    (fault,) = faults("bn256", "g1", {}, 80)
    assert fault.startswith("On bn256, rival declares g1")


def test_curves_are_not_compared():
    small, large = (
        Entry(curve, "ours", "integers", {"pairing": 9}) for curve in ("bn256", "bn638")
    )
    assert disagreements("pairing", [(small, 1), (large, 9)]) == []
