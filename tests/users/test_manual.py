"""The manual's snippets run, its commands print what it shows, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import BUILD, ROOT, require_package, run

PAGES = [
    "getting-started",
    "curves",
    "python",
    "signatures",
    "ethereum",
    "adapters",
    "c",
    "formats",
    "groth16",
    "command-line",
    "representation",
]


def text_of(page):
    return (ROOT / "docs" / f"{page}.md").read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def pages_with(language):
    return pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, language)])


@pytest.fixture
def beside_a_proof(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(sys.executable, ROOT / "examples/toy_proofs.py", ".")


@pages_with("python")
def test_python(page, beside_a_proof):
    if page == "adapters":
        require_package("eth")
        require_package("ethereum")
    run(sys.executable, "-c", "\n".join(blocks(page, "python")))


@pages_with("console")
def test_console(page, beside_a_proof, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for block in blocks(page, "console"):
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            line, _, shown = step.partition("\n")
            assert subprocess.getoutput(line) == shown.rstrip("\n"), line


C_OUTPUTS = ["success\n", "valid\n", "success\n", "success, 128 bytes\n"]


@pytest.mark.parametrize(("number", "output"), list(enumerate(C_OUTPUTS)))
def test_c(tmp_path, number, output):
    sources, program = blocks("c", "c"), tmp_path / "program"
    assert len(sources) == len(C_OUTPUTS)
    source = sources[number]
    link = [BUILD / "libdodeca.a", "-pthread", "-lm", "-o", program]
    run("cc", "-Wall", "-Werror", "-I", ROOT / "include", "-xc", "-", "-xnone", *link, input=source)
    assert run(program, cwd=ROOT / "tests/vectors/provers/gnark-1-public").stdout == output


@pytest.mark.parametrize("page", [*PAGES, "architecture", "github", "proof", "qhasm"])
def test_links(page):
    targets = re.findall(r"\]\(([^)#]+)", text_of(page))
    assert [target for target in targets if not (ROOT / "docs" / target).exists()] == []
