"""Holds today's benchmark reports to the formats of tests/released."""

import json

from support import ROOT


def paths_in(value, path=()):
    """The way to each value in JSON, with its type."""
    if isinstance(value, dict):
        return {leaf for key in value for leaf in paths_in(value[key], (*path, key))}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return {leaf for item in value for leaf in paths_in(item, path)}
    return {(*path, type(value))}


def check_still_written(name, new):
    """A program that read the stored report finds all of its keys and rows. Returns that report."""
    old = json.loads((ROOT / "tests" / "released" / name).read_text())
    assert (new["format"], new["version"]) == (old["format"], old["version"])
    assert paths_in(old) <= paths_in(new)
    backends = {r["backend"] for r in new["results"]}
    names = {r["operation"] for r in old["results"] if r["backend"] in backends}
    assert names <= {r["operation"] for r in new["results"]}
    return old
