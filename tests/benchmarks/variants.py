"""The program behind `make bench-variants`."""

import tomllib

import pytest

import dodeca
from support import BUILD, ROOT, on_amd64, run, vectors
from support.reference import Tower

PROGRAM = BUILD / "bench" / "variants" / "dodeca-variants"
ANSWERS = PROGRAM.with_name("answers.txt")
COUNTS = (ROOT / "tests/benchmarks/counts.md").read_text("utf-8")

COORDINATES = ["homogeneous", "Jacobian", "affine", "seven squares"]
COORDINATES += ["counted", "counted affine", "counted seven squares"]
TECHNIQUES = ["basic", "cyclotomic formulas", "lazy reduction", "counted eager"]
VARIANTS = {
    "bn254n": COORDINATES + TECHNIQUES,
    "bn446": COORDINATES,
    "bn446_m": ["homogeneous"],
    "bn638": COORDINATES,
    "bn638_m": ["homogeneous"],
}
BUILT = [name for name in VARIANTS if name.removesuffix("_m") in dodeca.curves()]
SHIPPED = [name for name in BUILT if not name.endswith("_m")]
DOUBLINGS_AND_ADDITIONS = {"bn254n": (64, 6), "bn446": (112, 6), "bn638": (160, 8)}
"""|6u + 2| has 65, 113 and 161 digits."""

pytestmark = pytest.mark.skipif(not BUILT, reason="the build has none of the variants' curves")
on_bn254n = pytest.mark.skipif("bn254n" not in BUILT, reason="the build has no bn254n")


@pytest.fixture(scope="module")
def report():
    return run(PROGRAM, ANSWERS, 1).stdout


def table(report, title):
    """The rows of the table that holds this text, as lists of cells."""
    (text,) = (part for part in report.split("\n\n") if part[0] == "|" and title in part)
    return [line.strip("| ").split(" | ") for line in text.splitlines()[2:]]


def counts(report, title):
    """Multiplications and reductions, here and in the paper."""
    return {row[0]: [int(row[k]) for k in (1, 4, 2, 5)] for row in table(report, title)}


@pytest.mark.parametrize("name", BUILT)
def test_every_variant_gives_the_known_answers(report, name):
    cases = vectors(name.removesuffix("_m"))["pairings"]
    finite = sum(1 for case in cases if int(case["g1"], 16) and int(case["g2"], 16))
    assert finite > 1
    assert f"{name} gave {finite} known answers: {', '.join(VARIANTS[name])}\n" in report


@pytest.mark.parametrize("name", BUILT)
def test_a_wrong_answer_fails_every_variant(tmp_path, name):
    lines = [line.split() for line in ANSWERS.read_text().splitlines()]
    last = [line for line in lines if line[0] == name][-1]
    last[-1] = f"{int(last[-1], 16) ^ 1:x}"
    changed = tmp_path / "answers.txt"
    changed.write_text("".join(" ".join(line) + "\n" for line in lines))
    result = run(PROGRAM, changed, 1, ok=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert f"wrong pairing on {name}: {', '.join(VARIANTS[name])}\n" in result.stderr


@pytest.mark.parametrize("name", [name for name in BUILT if name.endswith("_m")])
def test_the_other_tower_has_an_m_type_twist(name):
    curve = tomllib.loads((BUILD / "generated" / "m_type_curves.toml").read_text())[name]
    assert (curve["i_squared"], curve["xi"], curve["twist"]) == (-2, [1, 1], "M")
    field = Tower(name.removesuffix("_m"))
    field.i_squared = -2
    x, y = (field.element("Fp2", [int(part, 16) for part in z]) for z in curve["g2"])
    assert y * y == x * x * x + (field.one + field.i) * field.b


def test_each_curve_has_its_times(report):
    for title in ("Jacobian", "2 products, 7 squares"):
        assert [row[0] for row in table(report, title)] == SHIPPED
        assert all(float(time) > 0 for row in table(report, title) for time in row[1:])
    twists = [
        [name[:-2], kind] for name in BUILT if name[-2:] == "_m" for kind in ("D", "M", "M/D")
    ]
    assert [row[:2] for row in table(report, "| twist |")] == twists

    # One for each move, and one for y_P.
    inversions = [sum(DOUBLINGS_AND_ADDITIONS[name]) + 1 for name in SHIPPED]
    assert [int(row[3]) for row in table(report, "I/M")] == inversions


@on_bn254n
def test_the_three_techniques_are_timed(report):
    rows = table(report, "saved in the paper")
    assert [row[0] for row in rows] == TECHNIQUES[:3]
    assert all(float(time) > 0 for row in rows for time in row[1:4])


@on_bn254n
def test_the_counts_stay_near_those_of_the_paper(report):
    full = counts(report, "its full count")
    for phase in ("**Miller loop**", "**final exponentiation**"):
        assert full[phase][:2] == pytest.approx(full[phase][2:], rel=0.1)
    multiplications, reductions, *in_paper = full["**pairing**"]
    assert multiplications < 1.003 * in_paper[0] and reductions <= in_paper[1]
    parts = [row for name, row in full.items() if not name.startswith("**")]
    assert [sum(column) for column in zip(*parts, strict=True)] == full["**pairing**"]


@on_bn254n
@pytest.mark.parametrize("title", ["against the paper's Table 2", "against its full count"])
def test_the_counts_have_not_changed(report, title):
    assert table(COUNTS, title) == table(report, title)


@on_bn254n
def test_the_manual_has_the_totals(report):
    manual = (ROOT / "docs" / "variants.md").read_text("utf-8")
    assert all(f"{n:,}" in manual for n in counts(report, "its full count")["**pairing**"])


def beside_grewal(report, curve):
    """Products, squares, multiplications, reductions and additions: here, and in the paper."""
    rows = table(report, f"{curve}, here")
    return [
        {row[0]: [int(x.split()[k].strip("()")) for x in row[1:]] for row in rows} for k in (0, 1)
    ]


@pytest.mark.parametrize("curve", SHIPPED)
def test_the_counts_beside_those_of_grewal(report, curve):
    here, paper = beside_grewal(report, curve)
    assert here["doubling step"][:4] == [3, 6, 25, 20]
    assert here["doubling step, seven squares"][:4] == [2, 7, 24, 20]
    for name, counted in here.items():
        assert counted[2:4] == pytest.approx(paper[name][2:4], rel=0.07), name

    # x + y, less x² and y², for one doubling: two more additions in Fp2.
    doublings, _ = DOUBLINGS_AND_ADDITIONS[curve]
    pairs = zip(here["Miller loop, seven squares"], here["Miller loop"], strict=True)
    assert [a - b for a, b in pairs] == [doublings * k for k in (-1, 1, -1, 0, 4)]

    assert table(COUNTS, f"{curve}, here") == table(report, f"{curve}, here")


@on_bn254n
def test_additions_are_counted_as_the_paper_counts_them(report):
    here, paper = beside_grewal(report, "bn254n")
    # Its Table 6 has these two sums in Fp.
    assert (paper["Miller loop"][4], paper["final exponentiation"][4]) == (18615, 15971)
    # In Fp2, where a wide one counts twice and so does one with ξ = 1 + i. A square in Fp4 has
    # one sum, and four wide ones. Karatsuba's method above it has three sums in Fp4, seven wide
    # ones and two with s, each of which is three wide ones in Fp2.
    in_fp4 = 1 + 2 * 4
    assert here["square in Fp12"][4] == 2 * (6 * in_fp4 + 3 * 2 + 7 * 4 + 2 * 3 * 2)


@on_bn254n
def test_eager_reduction_changes_only_the_reductions(report):
    totals = counts(report, "Table 2")
    lazy, eager = totals["pairing"], totals["pairing, eager above Fp2"]
    assert eager[0] == lazy[0]
    # A product in Fp2 has three multiplications and two reductions, and a square two of each.
    assert 2 / 3 * eager[0] < eager[1] < eager[0]
    assert lazy[1] < 0.6 * eager[1]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (None, "cannot read"),
        ("", "no known answer for"),
        ("bn254n 1 2\n", "line 1 of"),
        ("bn254n" + " 1" * 19 + "\n", "line 1 of"),
        ("bn254n" + " 1" * 17 + " xyz\n", "line 1 of"),
    ],
)
def test_bad_answers_are_named(tmp_path, text, complaint):
    path = tmp_path / "answers.txt"
    if text is not None:
        path.write_text(text)
    result = run(PROGRAM, path, ok=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert complaint in result.stderr


@pytest.mark.parametrize("arguments", [[], [ANSWERS, 0], [ANSWERS, "3x"], [ANSWERS, 1, 1]])
def test_bad_arguments_show_the_usage(arguments):
    result = run(PROGRAM, *arguments, ok=False)
    assert result.returncode == 2 and result.stderr.startswith("usage:")


@on_amd64
def test_moved_to_a_cpu_without_adx(report):
    if "backend: mont-adx\n" not in report:
        pytest.skip("built without mont-adx")
    result = run("qemu-x86_64", "-cpu", "qemu64", PROGRAM, ANSWERS, 1, ok=False)
    assert result.returncode == 1 and "cannot run mont-adx" in result.stderr
