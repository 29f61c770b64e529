"""Writes a report where the user says, by the rules of src/programs/save_report.hpp."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dodeca import InvalidInput, _core


def writable(file: str) -> Path:
    """Refuses at once a name that `save` is bound to fail on."""
    path = Path(file)
    with _naming(path):
        with suppress(FileNotFoundError, NotADirectoryError):
            path.stat()  # Links that go round in a circle fail here.
        place = path if path.exists() else (path.resolve() if path.is_symlink() else path).parent
    if path.is_dir():
        raise InvalidInput(f"cannot write {path}: it is a directory")
    if place != path and not place.is_dir():
        raise InvalidInput(f"cannot write {path}: there is no directory {place}")
    if not os.access(place, os.W_OK) and not _core.is_held(os.fsencode(path)):
        raise InvalidInput(f"cannot write {path}: permission denied")
    return path


def save(path: Path, content: bytes) -> None:
    with _naming(path):
        if code := _core.write_file(os.fsencode(path), content):
            raise OSError(code, os.strerror(code))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InvalidInput(f"cannot write {path}: {error.strerror}") from error
