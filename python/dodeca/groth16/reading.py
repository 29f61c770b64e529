"""Reads a key, a proof or public inputs from a file, in any format."""

from collections.abc import Iterator
from contextlib import contextmanager

from dodeca._internal.files import FileName, TooLargeError, label, read_bytes, within
from dodeca.curve import Curve
from dodeca.errors import InvalidInput

from . import documents
from .contents import File
from .parts import AnyKey, AnyProof


def read_key(path: FileName, format: str | None = None) -> AnyKey:
    """The checked points of the verification key in a file, which `Key` and `verify` take.

    `format` settles a case that is ambiguous. If the file holds a proof too, `Key` takes the
    result only with `trust=True`.
    """
    with _opened(path, format) as content:
        return documents.read_key(None, content, format)


def read_proof(path: FileName, format: str | None = None) -> AnyProof:
    """The checked points of the proof in a file. The arguments are those of `read_key`."""
    with _opened(path, format) as content:
        return documents.read_proof(None, content, format)


def read_public(path: FileName, format: str | None = None) -> list[int]:
    """The public inputs in a file. The arguments are those of `read_key`."""
    with _opened(path, format) as content:
        return documents.read_public(None, content, format)


def content_of(path: FileName) -> File:
    """What `documents` takes."""
    try:
        return File(read_bytes(path))
    except TooLargeError as error:
        from . import binary

        with within(label(path)):
            binary.refuse_foreign(Curve("alt_bn128"), error.beginning)
        raise InvalidInput(str(error)) from None


@contextmanager
def _opened(path: FileName, format: str | None) -> Iterator[File]:
    if format is not None and format not in documents.FORMATS:
        raise ValueError(f"format {format!r}: the formats are {', '.join(documents.FORMATS)}")
    content = content_of(path)
    with within(label(path)):
        yield content
