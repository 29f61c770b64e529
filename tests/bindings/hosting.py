"""Copies of the project, as its host would serve them."""

import shutil
from pathlib import Path
from zipfile import ZipFile

from support import ROOT


def copy_the_project(folder: Path) -> None:
    ignored = shutil.ignore_patterns(
        ".*", "build", "build-*", "dist", "target", "node_modules", "__pycache__"
    )
    shutil.copytree(ROOT, folder, ignore=ignored)


def publish(folder: Path, module: str, proxy: Path, version: str = "v0.2.0") -> None:
    """Puts a Go module where GOPROXY=file://… finds it. Modules within it are no part of it."""
    versions = proxy / module / "@v"
    versions.mkdir(parents=True)
    (versions / "list").write_text(f"{version}\n")
    (versions / f"{version}.info").write_text(f'{{"Version": "{version}"}}')
    shutil.copy(folder / "go.mod", versions / f"{version}.mod")
    inner = {path.parent for path in folder.rglob("go.mod")} - {folder}
    with ZipFile(versions / f"{version}.zip", "w") as archive:
        for path in folder.rglob("*"):
            if path.is_file() and inner.isdisjoint(path.parents):
                archive.write(path, f"{module}@{version}/{path.relative_to(folder).as_posix()}")
