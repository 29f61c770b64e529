"""The proof of the formulas: that it has every curve, and that it refuses planted faults."""

import json
import re
from xml.etree import ElementTree

from support import CHECKER, listed_in, run
from support.rebuilding import plant, rebuilt

WRONG = "a result differs from its definition"

# Each has the file, its text, the wrong text, and the steps that must fail, with their words.
FAULTS = [
    (
        "src/tower/line.hpp",
        "settle(cross_terms(of_sums, v0, v2) + turn(f.c2))",
        "settle(cross_terms(of_sums, v0, v2) - turn(f.c2))",
        {("bls12_381/formulas", "Fp12 prepared line product"): WRONG},
    ),
    (
        "src/tower/compressed.hpp",  # Only where g2 is 0, which no random input meets.
        "at_most<4>(times<2>(g3))",
        "at_most<4>(times<-2>(g3))",
        {("bn254n/formulas", "Fp12 decompression fraction"): WRONG},
    ),
    (
        "src/tower/schoolbook.hpp",
        "a * a) - f[K] * two",
        "a * a) + f[K] * two",
        {("alt_bn128/rns-avx2", "value of Fp12 cyclotomic square"): WRONG},
    ),
    (
        "src/pairing/lines.hpp",
        "rise * -p.x",
        "rise * p.x",
        {("alt_bn128/rns-avx2", "value of Miller addition step"): "the line differs"},
    ),
    (
        "src/family/bls12.hpp",
        "return g * cyclotomic_square(f) * f;",
        "return g * cyclotomic_square(f);",
        {
            ("bls12_381/formulas", "final exponentiation"): "the exponent is no multiple",
            ("bls12_381/formulas", "final exponentiation for a test"): "is no multiple",
        },
    ),
    (
        "src/family/bls12.hpp",  # This lets points of order 3 pass.
        "return Group::endomorphism(a) + Group::to_u(Group::to_u(a));",
        "const auto b = Group::endomorphism(a) + Group::to_u(Group::to_u(a)); return b + b + b;",
        {("bls12_381/formulas", "G1 membership"): "a point outside the subgroup may pass"},
    ),
    (
        "src/family/bls12.hpp",
        "Group::invert(Group::to_u(x))",
        "Group::to_u(x)",
        {
            ("bls12_381/formulas", "G2 membership"): "subgroup",
            ("bls12_381/formulas", "GT membership"): "does not tell GT from the rest",
        },
    ),
    (
        "src/pairing/miller.hpp",
        "return ~is_zero(t.z) & is_zero",
        "return is_zero",
        {("bn254n/formulas", "G2 membership by the Miller loop"): "should be compared with 0"},
    ),
]


def plant_in_constant(copy, curve, member, pattern, new):
    """Replaces the last match in the line that defines the member."""
    name = f"curves/{curve}.hpp"
    line = re.search(rf" {member} = .*", (copy / name).read_text())[0]
    match = list(re.finditer(pattern, line))[-1]
    plant(copy, name, line, line[: match.start()] + new + line[match.end() :])


def test_each_curve_has_its_formulas_in_the_reports(tmp_path):
    rows = listed_in(CHECKER / "formulas.hpp")
    assert {curve for curve, _ in rows} >= {c for c, _ in listed_in(CHECKER / "entries.hpp")}
    text, data, xml = (tmp_path / name for name in ("text", "json", "xml"))
    options = ["--backend", "/".join(rows[0]), "--text", text, "--json", data, "--junit", xml]
    assert " proved: " in run(CHECKER / "dodeca-check", *options).stdout
    (proof,) = json.loads(data.read_text())["proofs"]
    names = [step["name"] for step in proof["steps"]]
    assert {"Fp12 product", "G2 sum", "Miller loop", "final exponentiation"} <= set(names)
    assert [case.get("name") for case in ElementTree.parse(xml).iter("testcase")] == names
    assert all(name in text.read_text() for name in names)


def test_each_planted_fault_fails_its_own_steps_and_no_bound(tmp_path):
    expected = {}
    for name, old, new, steps in FAULTS:
        plant(tmp_path, name, old, new)
        expected |= steps

    plant_in_constant(tmp_path, "bn254n", "frobenius", r"0x\w{15,16}", "0x1")
    expected["bn254n/formulas", "Fp12 Frobenius p^3"] = WRONG
    for step in ("", " for a test", " without compression"):
        expected["bn254n/formulas", f"final exponentiation{step}"] = "no power of the argument"

    plant_in_constant(tmp_path, "bls12_381", "moves", "plus_q", "minus_q")
    for step in ("", "s, prepared and plain", ", prepared but not divided"):
        expected["bls12_381/formulas", f"Miller loop{step}"] = (
            "the divisor is not that of the pairing"
        )
    expected["bls12_381/formulas", "G2 membership by the Miller loop"] = "outside the subgroup"

    plant_in_constant(tmp_path, "bn256", "fold", r"(?<=[{ ])1(?=[,}])", "-1")
    digits = "bn256/float-portable"

    entries = sorted({entry for entry, _ in expected} | {digits})
    checker = rebuilt(CHECKER.parent, "bounds-checker/dodeca-check", tmp_path, entries)
    report = tmp_path / "proof.xml"
    assert run(checker, "--backend", ",".join(entries), "--junit", report, ok=False).returncode == 1
    cases = {
        (case.get("classname").replace(".", "/"), case.get("name")): case
        for case in ElementTree.parse(report).findall(".//testcase[failure]")
    }
    on_digits = {step for entry, step in cases if entry == digits}
    assert {"value of Fp mul", "value of Fp12 product"} & on_digits == {"value of Fp12 product"}
    assert all(step.startswith("value of ") for step in on_digits)
    assert {key for key in cases if key[0] != digits} == set(expected)
    for key, words in expected.items():
        assert words in cases[key][0].get("message"), key
    step = cases["alt_bn128/rns-avx2", "value of Miller addition step"]
    assert step.get("file") == "src/pairing/lines.hpp"
    assert cases["bls12_381/formulas", "Fp12 prepared line product"].get("file") == FAULTS[0][0]
