"""Runs clang-tidy on the project's sources, as the named build directories compile them.

A file that is compiled for each (curve, backend) is checked once for each backend, and once more
with a dense float ring.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
GCC_ONLY = r" -include \S+cmake_pch\.hxx"
"""Clang cannot read GCC's precompiled headers."""


def main() -> None:
    chosen: dict[tuple[Path, str], dict[str, str]] = {}
    for directory in sys.argv[1:]:
        backends = json.loads(Path(directory, "generated/backends.json").read_text("utf-8"))
        for entry in json.loads(Path(directory, "compile_commands.json").read_text("utf-8")):
            path = Path(entry["file"])
            if path.is_relative_to(ROOT) and not re.match(
                r"build|\.", path.relative_to(ROOT).parts[0]
            ):
                command = entry["command"]
                kind = next((b for b in backends if f"_{b.replace('-', '_')}.dir/" in command), "")
                if "_bn254n_float_portable.dir/" in command:
                    kind = "dense"
                entry["command"] = re.sub(GCC_ONLY, "", command)
                chosen.setdefault((path, kind), entry)
    with tempfile.TemporaryDirectory() as database:
        Path(database, "compile_commands.json").write_text(json.dumps([*chosen.values()]), "utf-8")
        command = ["run-clang-tidy-19", "-quiet", "-p", database]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(result.stdout + result.stderr)
    print(f"clang-tidy: {len(chosen)} translation units are clean")


if __name__ == "__main__":
    main()
