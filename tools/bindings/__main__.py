"""Writes generated/, or with --check says whether it is what would be written."""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.bindings.files import CONDITIONS, files_of
from tools.bindings.plan import CURVES, ROOT, make_plan


def differences(folder: Path, files: dict[str, str]) -> list[str]:
    """The files that are missing, out of date or left over."""
    found = {
        path.relative_to(folder).as_posix(): path.read_text("utf-8")
        for path in folder.rglob("*.*")
        if not path.name.startswith(".")
    }
    return sorted(name for name in files | found if files.get(name) != found.get(name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--curves", nargs="+", default=CURVES)
    parser.add_argument("--folder", type=Path, default=ROOT / "generated")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as builds, ThreadPoolExecutor() as pool:
        plans = pool.map(lambda name: make_plan(name, Path(builds, name), args.curves), CONDITIONS)
        files = files_of(dict(zip(CONDITIONS, plans, strict=True)))
    folder = args.folder
    stale = differences(folder, files)
    if args.check and stale:
        sys.exit(f"generated/ is out of date, so run `make bindings`: {', '.join(stale)}")
    for name in stale:
        if name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(files[name], "utf-8")
        else:
            (folder / name).unlink()


if __name__ == "__main__":
    main()
