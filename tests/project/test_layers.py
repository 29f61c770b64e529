"""Every include keeps to the layers of docs/architecture.md."""

import re

import pytest

from support import ROOT

SOURCES = ROOT / "src"


def layers():
    """The folders in the order of the manual's table: each may include only those before it."""
    page = (ROOT / "docs" / "architecture.md").read_text()
    first_cells = re.findall(r"^\| (`src/.*?) \|", page, re.M)
    return re.findall(r"`src/(\w+)/`", " ".join(first_cells))


def upward_includes(folder, text):
    allowed = layers()[: layers().index(folder) + 1]
    allowed.append("curves")  # Generated from base/curves.toml.
    return [name for name in re.findall(r'#include "([\w.]+)/', text) if name not in allowed]


def test_every_folder_is_a_layer():
    assert sorted(layers()) == sorted(path.name for path in SOURCES.iterdir())


@pytest.mark.parametrize("folder", layers())
def test_includes_point_downwards(folder):
    files = [path for path in (SOURCES / folder).rglob("*.*") if path.suffix != ".pyc"]
    found = {path.name: upward_includes(folder, path.read_text()) for path in files}
    assert {name: includes for name, includes in found.items() if includes} == {}


def test_an_upward_include_is_noticed():
    text = '#include "base/mask.hpp"\n#include "tower/fp12.hpp"\n#include "../api/call.hpp"\n'
    assert upward_includes("field", text) == ["tower", ".."]
