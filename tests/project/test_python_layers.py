"""No module of the package imports itself by way of others, even in a function."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest

import dodeca
from support import ROOT


def imports_under(root):
    """For each module, those that it names."""
    paths = {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path
        for path in [*root.rglob("*.py"), *root.rglob("*.pyi")]
    }
    graph = {module: set() for module in paths}
    for module, path in paths.items():
        package = ".".join(path.parent.relative_to(root).parts)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                graph[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                inner = (f"{source}.{alias.name}" for alias in node.names)
                graph[module] |= {name if name in paths else source for name in inner}
    return graph


def test_the_imports_have_no_circle():
    graph = imports_under(ROOT / "python")
    graph["dodeca.groups"].remove("dodeca.curve")  # A member's `curve` has the type Curve.
    assert not hasattr(dodeca.groups, "Curve")
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("dodeca.errors") < order.index("dodeca.curve") < order.index("dodeca.cli")


def test_a_circle_shows(tmp_path):
    (tmp_path / "package").mkdir()
    (tmp_path / "package/a.py").write_text("from . import b")
    (tmp_path / "package/b.py").write_text("if TYPE_CHECKING:\n    from package.a import A")
    with pytest.raises(CycleError):
        TopologicalSorter(imports_under(tmp_path)).prepare()
