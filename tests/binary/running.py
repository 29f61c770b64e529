"""The programs and libraries that the tests of the proof of machine code share."""

import json

from support import BUILD, CHECKER, ROOT, run

PROVER = CHECKER / "dodeca-check-binary"
INTERPRETER_TEST = CHECKER / "dodeca-interpreter-test"
BUILDS = {"x86_64": BUILD, "aarch64": ROOT / "build-aarch64"}
TOOLS = {"x86_64": "", "aarch64": "aarch64-linux-gnu-"}
"""The prefix of each architecture's GNU tools."""


def proofs_of(library, *options):
    """The exit status, and the proofs of the JSON report by their backends."""
    report = library.with_suffix(".json")
    result = run(PROVER, "--json", report, *options, library, ok=False)
    assert result.returncode in (0, 1), result.stderr
    proofs = json.loads(report.read_text())["proofs"]
    return result.returncode, {proof["backend"]: proof for proof in proofs}


def failure_in(proof, name):
    return next(step for step in proof["steps"] if step["name"] == name).get("failure")
