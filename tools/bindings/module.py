"""Sets the path of the Go module, wherever the project names it."""

import argparse
import re
import subprocess
from pathlib import Path

from tools.bindings.plan import ROOT

FILES = [
    "go.mod",
    "*.go",
    "generated/*.go",
    "go/**/*.go",
    "tests/go/*.go",
    "tests/go/go.mod",
    "bench/peers/geth/*.go",
    "bench/peers/geth/go.mod",
    "docs/go.md",
]

PLACES = [
    r"(?<![\w./~-]){}(?=/go/|/generated\b)",
    r'(?<=import _ "){}(?=")',
    r"(?<=^module ){}$",
    r"(?<=replace ){}(?= ?=)",
    r"(?<=\t){}(?= v0\.0\.0$)",
    r"(?<=The module `){}(?=`)",
]
"""Where the path stands: in that of a package, in go.mod's directives, and in the manual."""

FETCHABLE = re.compile(r"[a-z0-9][a-z0-9-]*(\.[a-z0-9-]+)+(/[\w~]([\w.~-]*[\w~-])?)*", re.ASCII)


def module_path() -> str:
    return (ROOT / "go.mod").read_text("utf-8").split()[1]


def set_module_path(new: str) -> None:
    places = re.compile("|".join(PLACES).replace("{}", re.escape(module_path())), re.MULTILINE)
    sources: list[Path] = []
    for path in [path for pattern in FILES for path in ROOT.glob(pattern)]:
        text, count = places.subn(new, path.read_text("utf-8"))
        if count:
            path.write_text(text, "utf-8")
            sources += [path] if path.suffix == ".go" else []
    # Imports are sorted by their paths.
    subprocess.run(["gofmt", "-w", *sources], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="make go-module", usage="%(prog)s MODULE=PATH")
    parser.add_argument("path")
    path = parser.parse_args().path
    if not FETCHABLE.fullmatch(path):
        parser.error(f"{path!r} is no path that `go get` takes, such as example.org/you/dodeca")
    if re.search(r"/v\d+$", path):
        parser.error("a path that ends in a major version does not fit the versions below 2")
    set_module_path(path)


if __name__ == "__main__":
    main()
