"""Runs clang-tidy on the project's sources, as the named build directories compile them.

Some files are compiled for each (curve, backend). The library's own is checked once for each
backend, and once more with a dense float ring. The others are checked once for each representation.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
GCC_ONLY = r" -include \S+cmake_pch\.hxx"
"""Clang cannot read GCC's precompiled headers."""


def kind_of(path: Path, command: str, backends: dict[str, Any]) -> str:
    """One compilation of each kind is checked."""
    backend = next((b for b in backends if f"_{b.replace('-', '_')}.dir/" in command), "")
    if path != ROOT / "src/dispatch/entry.cpp":
        return backend and str(backends[backend]["representation"])
    return "dense" if "_bn254n_float_portable.dir/" in command else backend


def main() -> None:
    chosen: dict[tuple[Path, str], dict[str, str]] = {}
    for directory in sys.argv[1:]:
        backends = json.loads(Path(directory, "generated/backends.json").read_text("utf-8"))
        for entry in json.loads(Path(directory, "compile_commands.json").read_text("utf-8")):
            path = Path(entry["file"])
            if path.is_relative_to(ROOT) and not re.match(
                r"build|\.", path.relative_to(ROOT).parts[0]
            ):
                entry["command"] = re.sub(GCC_ONLY, "", entry["command"])
                chosen.setdefault((path, kind_of(path, entry["command"], backends)), entry)
    with tempfile.TemporaryDirectory() as database:
        Path(database, "compile_commands.json").write_text(json.dumps([*chosen.values()]), "utf-8")
        command = ["run-clang-tidy-19", "-quiet", "-p", database]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(result.stdout + result.stderr)
    print(f"clang-tidy: {len(chosen)} translation units are clean")


if __name__ == "__main__":
    main()
