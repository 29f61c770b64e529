"""Runs clang-tidy on the project's sources, as the named build directories compile them.

Some files are compiled for each (curve, backend). The library's own is checked once for each
backend, with a dense ring for float-portable. The probes are checked once, since the checker's
entry has the same kernels. The others are checked once for each representation.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
GCC_ONLY = r" -include \S+cmake_pch\.hxx"
"""Clang cannot read GCC's precompiled headers."""
LIBRARY_ENTRY = ROOT / "src/dispatch/entry.cpp"
USED_TEMPLATES_ONLY = " -fdelayed-template-parsing -Wno-delayed-template-parsing-in-cxx20"
"""Most of the time would go to the standard library's templates, whose findings are dropped."""
HUGE_PAGES = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
"""Each check walks the whole syntax tree, which is a sixth quicker in large pages."""


def kind_of(path: Path, command: str, backends: dict[str, Any]) -> str:
    """One compilation of each kind is checked."""
    backend = next((b for b in backends if f"_{b.replace('-', '_')}.dir/" in command), "")
    if path == LIBRARY_ENTRY:
        return backend
    if not backend or path.is_relative_to(ROOT / "tests/probe"):
        return ""
    return str(backends[backend]["representation"])


def analyzer_for(path: Path) -> str:
    """To follow calls deeply in C++, it takes thrice as long as all other checks together."""
    is_deep = os.environ.get("FULL") or path.suffix == ".c"
    return "" if is_deep else " -Xclang -analyzer-config -Xclang mode=shallow"


def for_clang(path: Path, command: str) -> str:
    """The library's entries have every template of the arithmetic checked, used or not."""
    command = re.sub(GCC_ONLY, "", command) + analyzer_for(path)
    is_whole = path == LIBRARY_ENTRY or path.suffix == ".c"
    return command if is_whole else command + USED_TEMPLATES_ONLY


def check(entry: dict[str, str]) -> subprocess.CompletedProcess[str]:
    """With a database of its own, or one process would check all compilations of the file."""
    with tempfile.TemporaryDirectory() as database:
        Path(database, "compile_commands.json").write_text(json.dumps([entry]), "utf-8")
        command = [os.environ["CLANG_TIDY"], "-quiet", "-p", database, entry["file"]]
        environment = os.environ | HUGE_PAGES
        return subprocess.run(command, capture_output=True, text=True, check=False, env=environment)


def main() -> None:
    chosen: dict[tuple[Path, str], dict[str, str]] = {}
    for directory in sys.argv[1:]:
        backends = json.loads(Path(directory, "generated/backends.json").read_text("utf-8"))
        for entry in json.loads(Path(directory, "compile_commands.json").read_text("utf-8")):
            path = Path(entry["file"])
            if path.is_relative_to(ROOT) and not re.match(
                r"build|\.", path.relative_to(ROOT).parts[0]
            ):
                entry["command"] = for_clang(path, entry["command"])
                key = path, kind_of(path, entry["command"], backends)
                if key not in chosen or "/dodeca_bn254n_float_portable.dir/" in entry["command"]:
                    chosen[key] = entry
    # The entries take longest, so they start first.
    entries = sorted(chosen.values(), key=lambda entry: not entry["file"].endswith("entry.cpp"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = [result for result in pool.map(check, entries) if result.returncode]
    if failures:
        sys.exit("".join(result.stdout + result.stderr for result in failures))
    print(f"clang-tidy: {len(chosen)} translation units are clean")


if __name__ == "__main__":
    main()
