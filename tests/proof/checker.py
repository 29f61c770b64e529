"""The bounds checker: that it passes, that it can fail, and what it reports."""

import json
import re
import sys
from xml.etree import ElementTree

import pytest

from scripts.candidate import UnfitError, examine
from support import BUILD, CHECKER, FLOAT_ENTRIES, ROOT, declared, is_on_doubles, listed_in, run
from support.oracle import is_right
from support.probes import probes
from support.rebuilding import plant, rebuilt
from support.reference import tower
from support.sample import FULL


def test_the_rules_against_exact_arithmetic():
    assert "steps accepted" in run(CHECKER / "dodeca-rules-test").stdout


def test_the_report_and_the_mutants(tmp_path):
    """Each backend on one curve, and every eighth carry. FULL=1 takes all of both."""
    built = listed_in(CHECKER / "entries.hpp")
    on_one_curve = [entry for entry in built if entry[0] == "alt_bn128"]
    chosen, stride = (built, 1) if FULL else (on_one_curve or built, 8)
    text, data = tmp_path / "headroom.txt", tmp_path / "headroom.json"
    reports = ["--text", text, "--json", data, "--junit", tmp_path / "proof.xml"]
    options = ["--backend", " ".join(map("/".join, chosen)), "--mutate", stride]
    output = run(CHECKER / "dodeca-check", *reports, *options).stdout
    report = json.loads(data.read_text())
    assert (report["format"], report["version"]) == ("dodeca-proof", 1)
    proofs = {(proof["curve"], proof["backend"]): proof for proof in report["proofs"]}
    assert list(proofs) == chosen
    assert {backend for _, backend in chosen} >= {backend for _, backend in FLOAT_ENTRIES}
    suites = ElementTree.parse(tmp_path / "proof.xml").getroot()
    assert [(s.get("name"), len(s), s.get("failures")) for s in suites] == [
        (".".join(entry), len(proof["steps"]), "0") for entry, proof in proofs.items()
    ]
    for (curve, backend), proof in proofs.items():
        assert re.search(rf"{curve} +{backend} +proved: .* headroom", output)
        refused = re.search(rf"{curve} +{backend} +refused (\d+) of \1 mutants, \d+ of", output)
        # A reduction of residues has a few dozen remainders, and digits have hundreds of carries.
        least = 100 if declared(backend)["representation"] == "digits" else 76
        assert int(refused[1]) >= least / stride
        headroom = [step["headroom_bits"] for step in proof["steps"]]
        assert headroom == sorted(headroom) and headroom[0] >= 0
        names = {step["name"] for step in proof["steps"]}
        assert {"Fp12 product", "Miller doubling step", "API GT membership"} <= names
        for step in proof["steps"]:
            assert step["level"] != "operation" or f"value of {step['name']}" in names
        assert all(name in text.read_text() for name in names)


def test_what_is_timed_is_proved():
    everything = list(map("/".join, listed_in(CHECKER / "entries.hpp")))
    proved = (CHECKER / "timed.txt").read_text().split() or everything
    timed = listed_in(BUILD / "generated/timed/entries.hpp")
    assert {"/".join(entry) for entry in timed if is_on_doubles(entry[1])} <= set(proved)


def test_help_names_the_exit_codes():
    assert "Exit status: 0 if all is proved, 1 if" in run(CHECKER / "dodeca-check", "--help").stdout


def test_filters():
    curve, backend = min(listed_in(CHECKER / "entries.hpp"), key=lambda e: e[1] != "float-sse2")
    for options in (["--curve", curve, "--backend", backend], [f"--backend={curve}/{backend},"]):
        lines = run(CHECKER / "dodeca-check", *options).stdout.splitlines()
        assert [line.split()[:3] for line in lines] == [[curve, backend, "proved:"]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--curve", "bn254"], "there is no curve 'bn254' to prove. The choices are: "),
        (["--backend", "mont-adx"], "there is no backend 'mont-adx' to prove"),
        (["--mutate", "x"], "--mutate takes a positive number, not 'x'"),
        (["--curve"], "requires an argument"),
        (["bn256"], "'bn256' is no option"),
    ],
)
def test_a_wrong_argument(options, cause):
    result = run(CHECKER / "dodeca-check", *options, ok=False)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_carry_left_out_is_refused_and_really_goes_wrong(tmp_path):
    """Digit 12 is never carried."""
    plant(tmp_path, "src/fp_poly/reduce.hpp", "k >= 12;", "k >= 13;")
    entries = ["bn256/float-portable"]
    checker = rebuilt(CHECKER.parent, "bounds-checker/dodeca-check", tmp_path, entries)
    report = tmp_path / "proof.xml"
    result = run(checker, "--backend", "bn256/float-portable", "--junit", report, ok=False)
    assert result.returncode == 1
    case = ElementTree.parse(report).find(".//testcase[failure]")
    assert f"\n    at {case.get('file')}:{case.get('line')}\n" in case[0].text
    assert case[0].text in result.stdout
    assert re.search(r"bn256 +float-portable +FAILED in .*possible overflow", result.stdout)
    assert re.search(r"at src/fp_poly/reduce.hpp:\d+\n +called from src/", result.stdout)
    assert re.search(r"after .* at src/fp_poly/(half_)?product.hpp:\d+", result.stdout)
    assert "also in Fp12 product" in result.stdout

    # An Fp12 product with every digit at its bound.
    entry = ("bn256", "float-portable")
    sound = probes(*entry)["Fp12 mul"]
    library = rebuilt(BUILD, "tests/libdodeca-probe.so", tmp_path, entries)
    broken = probes(*entry, library)["Fp12 mul"]
    digits = [[5606696, *[936613] * 5] * 2] * 24
    assert is_right(tower("bn256"), sound, digits)
    assert not is_right(tower("bn256"), broken, digits)


def test_a_candidate_finds_the_papers_curve_and_its_composite_order(capsys):
    _, curve = examine("1966080")
    assert (curve.b, curve.i_squared, curve.xi) == (17, -7, (6, 1))
    assert "n is composite, with the small factors 13, 1429." in capsys.readouterr().out


def test_a_candidate_finds_bn256(capsys):
    _, curve = examine("1868033")
    assert (curve.b, curve.i_squared, curve.xi) == (3, -1, (3, 1))
    assert "n is prime" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("v", "message"),
    [
        ("1.5", "must be an integer"),
        ("", "must be an integer"),
        ("1868034", "is not prime"),
        ("100000000", "too large"),
        ("9" * 5000, "too large"),
        ("1000", "too small"),
        ("0", "too small"),
        ("-1868033", "too small"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unfit_candidate(v, message):
    with pytest.raises(UnfitError, match=message):
        examine(v)


def test_a_short_soak():
    output = run(sys.executable, "-m", "scripts.soak", "--count", 41, "--seed", 7, cwd=ROOT).stdout
    assert "Seed 7" in output and "All 41 passed" in output
