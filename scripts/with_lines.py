"""Shows a failure of `make prove-binary` again, with its source lines.

A line table makes a library six times as large, and a tenth slower to build. So only the first
entry that failed is built with one, which changes none of its instructions.
"""

import json
import platform
import subprocess
import sys
from pathlib import Path


def main() -> None:
    report, checker = sys.argv[1:]
    failed = next(p for p in json.loads(Path(report).read_bytes())["proofs"] if not p["proved"])
    entry = f"{failed['curve']}/{failed['backend']}"
    directory = f"build-lines-{failed['architecture']}"
    print(f"Building {entry} in {directory}/, to find the source lines", flush=True)
    settings = [
        f"Python_EXECUTABLE={sys.executable}",
        "CMAKE_CXX_FLAGS=-g1",
        "DODECA_DEVELOPER=ON",
        f"DODECA_CURVES={failed['curve']}",
        f"DODECA_ONLY={entry}",
    ]
    if failed["architecture"] == "aarch64" != platform.machine():
        settings.append(f"CMAKE_TOOLCHAIN_FILE={Path('cmake/toolchains/aarch64.cmake').resolve()}")
    configure = ["-S", ".", "-B", directory, "-G", "Ninja", *(f"-D{s}" for s in settings)]
    for arguments in (configure, ["--build", directory, "--target", "dodeca"]):
        subprocess.run(["cmake", *arguments], check=True, stdout=subprocess.DEVNULL)
    subprocess.run([checker, "--backend", entry, f"{directory}/libdodeca.a"], check=False)
    sys.exit(1)


if __name__ == "__main__":
    main()
