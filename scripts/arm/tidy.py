"""Runs clang-tidy on some compilations of a build. Many files are compiled more than once."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.tidy import analyzer_for


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("objects", nargs="+", help="a part of the path of each object file")
    args = parser.parse_args()
    commands = json.loads((args.build / "compile_commands.json").read_text("utf-8"))
    chosen = []
    for part in args.objects:
        found = [entry for entry in commands if part in entry["command"].partition(" -o ")[2]]
        chosen += found or sys.exit(f"{args.build} compiles nothing like {part}")
    for entry in chosen:
        entry["command"] += analyzer_for(Path(entry["file"]))
    with tempfile.TemporaryDirectory() as database:
        Path(database, "compile_commands.json").write_text(json.dumps(chosen), "utf-8")
        runner = f"run-{os.environ['CLANG_TIDY']}"
        sys.exit(subprocess.call([runner, "-quiet", "-p", database]))


if __name__ == "__main__":
    main()
