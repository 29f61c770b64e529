"""`dodeca survey`, as a user runs it."""

import json
import os
import subprocess
import sys

import pytest

from dodeca import cli, survey
from dodeca.survey.measure import Cell, Choice, Timing, fastest

QUICK = ["survey", "--curve", "E12,1", "--rounds", "1"]


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            cli.main(arguments)
        return (stop.value.code or 0, *capsys.readouterr())

    return run


def python(*arguments, env=None):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | (env or {}))


def without(module, code):
    """Run `code` in a Python that cannot import `module`."""
    return python("-c", f"import sys; sys.modules[{module!r}] = None; {code}")


def test_json_has_every_cell_and_the_winner(run):
    status, out, err = run(*QUICK, "--curve", "E11", "--json")
    assert (status, err) == (0, "")
    result = json.loads(out)
    assert [len(result[f"table{n}"]) for n in range(3, 8)] == [0, 2 * 5, 4 * 4 + 2 * 6, 2 * 5, 2]
    for cells in (result["table5"], result["table6"]):
        assert 0 < sum(cell["python_ms"] for cell in cells) < sum(cell["ms"] for cell in cells)
    for row in result["table7"]:
        loops, finals = (
            [cell["ms"] for cell in result[table] if cell["curve"] == row["curve"]]
            for table in ("table5", "table6")
        )
        assert row["unreduced_time"]["ms"] == min(loops)
        assert row["final_time"]["ms"] == min(finals)
        assert row["reduced_time"]["ms"] == min(loops) + min(finals)


def test_tables_and_files(run, tmp_path):
    status, out, _ = run(*QUICK, "--pairing", "weil", "--json", "out.json", "--plot")
    assert status == 0
    assert [f"Table {n}." in out for n in range(3, 8)] == [False, True, True, True, True]
    assert json.loads((tmp_path / "out.json").read_text())["table7"][0]["pairing"] == "weil"
    assert (tmp_path / "survey.png").read_bytes().startswith(b"\x89PNG")


def test_a_failed_write_still_prints_the_tables(run):
    status, out, err = run(*QUICK, "--pairing", "tate", "--json", "/dev/full")
    assert (status, err) == (2, "dodeca: cannot write /dev/full: No space left on device\n")
    assert "Table 7." in out


def test_a_level_leaves_out_curves_without_the_pairing(run, tmp_path):
    arguments = ["--security", "128", "--pairing", "optimal-twisted-ate", "--plot", "a.SVG"]
    status, out, _ = run("survey", "--rounds", "1", "--json", *arguments)
    assert status == 0
    assert [row["curve"] for row in json.loads(out)["table7"]] == ["E9", "E12,1"]
    assert "E12,1" in (tmp_path / "a.SVG").read_text()


def test_table_3_times_both_fields_of_e18(run):
    _, out, _ = run("survey", "--curve", "E18", "--pairing", "optimal-ate", "--rounds=1", "--json")
    assert [cell["modulus"] for cell in json.loads(out)["table3"]] == ["x^18 + x + 6", "x^18 + 19"]


def test_a_terminal_gets_a_progress_bar_on_standard_error():
    arguments = [*QUICK, "--pairing", "tate", "--json"]
    done = python("-m", "dodeca", *arguments, env={"FORCE_COLOR": "1", "TERM": "xterm"})
    assert "Timing" in done.stderr
    assert json.loads(done.stdout)["rounds"] == 1


@pytest.mark.parametrize(
    ("weil_ms", "winner"), [(6, Choice("ate", "loop", "scott")), (4, Choice("weil", "loop", None))]
)
def test_the_weil_pairing_competes_without_an_exponentiation(weil_ms, winner):
    timings = {
        Cell(5, "E9", "loop", "ate"): Timing(2),
        Cell(5, "E9", "loop", "weil"): Timing(weil_ms),
        Cell(5, "E11", "loop", "tate"): Timing(1),
        Cell(6, "E9", "", "naive"): Timing(9),
        Cell(6, "E9", "", "scott"): Timing(3),
    }
    assert fastest(timings, "E9") == winner


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--curve E13", "unknown curve 'E13'"),
        ("--pairing eta", "unknown pairing 'eta'"),
        ("--curve E26 --pairing twisted-ate", "E26 has no twisted pairing"),
        ("--curve E9 --security 256", "E9 has security level 128, not 256"),
        ("--security 100", "--security"),
        ("--rounds 0", "--rounds"),
        ("--json missing/out.json", "there is no directory missing"),
        ("--json .", "it is a directory"),
        ("--plot out.txt", "end its name in .png"),
        ("--json a.png --plot a.png", "both name a.png"),
        ("--fast", "--fast"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, tmp_path, arguments, message):
    status, out, err = run("survey", *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert not list(tmp_path.iterdir())


def test_help(run):
    assert "survey" in run()[1]
    status, out, _ = run("survey", "--help")
    assert status == 0
    assert all(name in out for name in survey.curves())
    assert run("surveys")[0] == 2


@pytest.mark.parametrize(("module", "options"), [("flint", []), ("matplotlib", ["--plot"])])
def test_without_the_extra_the_command_says_how_to_install_it(module, options):
    done = without(module, f"from dodeca.cli import main; main({['survey', *options]})")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "pip install '.[survey]'" in done.stderr


def test_without_the_extra_only_the_survey_is_missing():
    assert "pip install '.[survey]'" in without("flint", "import dodeca.survey").stderr
    assert without("flint", "from dodeca.cli import main; main(['--help'])").returncode == 0
