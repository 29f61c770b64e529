"""Writes a report where the user says, and loses nothing that was there but the old report."""

import errno
import fcntl
import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from dodeca import InvalidInput

from .streams import write_all


def writable(file: str) -> Path:
    """Refuses at once a name that `save` is bound to fail on."""
    path = Path(file)
    with _naming(path):
        status = _status(path)
        if status is None:
            directory = path.resolve().parent if path.is_symlink() else path.parent
            if not directory.is_dir():
                raise InvalidInput(f"cannot write {path}: there is no directory {directory}")
            is_allowed = os.access(directory, os.W_OK)
        elif stat.S_ISDIR(status.st_mode):
            raise InvalidInput(f"cannot write {path}: it is a directory")
        elif (descriptor := _own_descriptor(path, status)) is not None:
            is_allowed = _is_for_writing(descriptor)
        else:
            is_allowed = os.access(path, os.W_OK)
    if not is_allowed:
        raise InvalidInput(f"cannot write {path}: permission denied")
    return path


def save(path: Path, content: bytes) -> None:
    """Replaces a plain file's content, whole or not at all. Anything else is written through."""
    with _naming(path):
        status = _status(path)
        if status is None:
            _replace(path.resolve(), content, None)
        elif (descriptor := _own_descriptor(path, status)) is not None:
            write_all(descriptor, content)
        elif not stat.S_ISREG(status.st_mode) or _descriptor_link(path):
            with path.open("ab") as stream:
                stream.write(content)
        elif status.st_nlink > 1 or not _try_to_replace(path.resolve(), content, status):
            _overwrite(path, content, status)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InvalidInput(f"cannot write {path}: {error.strerror}") from error


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _descriptor_link(path: Path) -> tuple[str, int] | None:
    """The process and its descriptor, if the name leads to one as /dev/stdout does."""
    while path.is_symlink():
        place = path.parent.resolve() / path.name
        if found := re.fullmatch(r"/proc/(\d+)(?:/task/\d+)?/fd/(\d+)", str(place)):
            return found[1], int(found[2])
        path = place.parent / place.readlink()
    return None


def _own_descriptor(path: Path, status: os.stat_result) -> int | None:
    """The descriptor that the name stands for, or standard output or error if it goes there."""
    link = _descriptor_link(path)
    if link and link[0] == Path("/proc/self").resolve().name:
        return link[1]
    for descriptor in (1, 2):
        if _is_for_writing(descriptor) and os.path.samestat(os.fstat(descriptor), status):
            return descriptor
    return None


def _is_for_writing(descriptor: int) -> bool:
    try:
        return fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE != os.O_RDONLY
    except OSError:
        return False


def _replace(target: Path, content: bytes, old: os.stat_result | None) -> None:
    with TemporaryDirectory(dir=target.parent) as directory:
        draft = Path(directory) / target.name
        draft.write_bytes(content)
        if old:
            os.chown(draft, old.st_uid, old.st_gid)
            shutil.copystat(target, draft)  # The mode and any access control list.
            os.utime(draft)
        draft.replace(target)


def _try_to_replace(target: Path, content: bytes, old: os.stat_result) -> bool:
    """False if no new file can stand in: the old is another user's, say, or a mount point."""
    try:
        _replace(target, content, old)
    except OSError as error:
        if error.errno not in (errno.EPERM, errno.EACCES, errno.EBUSY, errno.EROFS, errno.EINVAL):
            raise
        return False
    return True


def _overwrite(path: Path, content: bytes, old: os.stat_result) -> None:
    """The new tail goes first, so that a full disk shows while the old content is still whole."""
    descriptor = os.open(path, os.O_WRONLY)
    try:
        os.lseek(descriptor, 0, os.SEEK_END)
        try:
            write_all(descriptor, content[old.st_size :])
        except OSError:
            os.ftruncate(descriptor, old.st_size)
            raise
        os.lseek(descriptor, 0, os.SEEK_SET)
        write_all(descriptor, content[: old.st_size])
        os.ftruncate(descriptor, len(content))
    finally:
        os.close(descriptor)
