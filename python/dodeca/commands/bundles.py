"""The bundles in files, in folders and in JSON Lines, one at a time."""

import codecs
import io
import json
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from dodeca import InvalidInput
from dodeca._internal.files import MAX_FILE_BYTES, joined, label, pieces_of
from dodeca.groth16.contents import File

_HEAD_BYTES = 1 << 16
_WHOLE_LINE = re.compile(r"^(\{.*\}|\[ *[{\[].*\])[ \t]*\n|\A\{.*\Z", re.MULTILINE)
"""An object or a list of lists on a line of its own, or an object that fills the head."""


class Origin(NamedTuple):
    file: str
    line: int | None = None

    def __str__(self) -> str:
        return label(self.file) + (f":{self.line}" if self.line else "")


Bundle = tuple[Origin, File | InvalidInput]


def bundles_in(names: Iterable[str], key: str) -> Iterator[Bundle]:
    """In a folder, the file of the `key` is passed over, and so are hidden ones."""
    for name in names:
        if name != "-" and os.path.isdir(name):  # noqa: PTH112 (It never raises.)
            yield from _in_folder(name, key)
        else:
            yield from _in_file(name)


def _in_folder(folder: str, key: str) -> Iterator[Bundle]:
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208 (A Path takes far more memory.)
    except OSError as error:
        yield Origin(folder), InvalidInput(f"cannot read {folder}: {error.strerror}")
        return
    real_key = os.path.realpath(key)
    for name in names:
        path = os.path.join(folder, name)  # noqa: PTH118 (A Path would make ./- standard input.)
        if name.startswith(".") or os.path.realpath(path) == real_key:
            continue
        if os.path.isfile(path):  # noqa: PTH113
            yield from _in_file(path)
        else:
            yield Origin(path), InvalidInput("it is no plain file, and subfolders are not searched")


def _in_file(name: str) -> Iterator[Bundle]:
    """It is JSON Lines if its name says so, or if it is not one value and a line seems to be."""
    try:
        head, rest = b"", pieces_of(name)
        while len(head) < _HEAD_BYTES and (piece := next(rest, b"")):
            head += piece
        start, encoding = File(head), json.detect_encoding(head)
        if Path(name).suffix.lower() in (".jsonl", ".ndjson") or (
            start.fault and _WHOLE_LINE.search("".join(_text_of([head], encoding)))
        ):
            yield from _in_lines(name, _text_of(chain([head], rest), encoding))
        elif len(head) < _HEAD_BYTES:
            yield Origin(name), start
        else:
            yield Origin(name), File(joined(chain([head], rest), label(name)))
    except InvalidInput as error:
        yield Origin(name), error


def _text_of(pieces: Iterable[bytes], encoding: str) -> Iterator[str]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("replace"), True)
    yield from map(decoder.decode, pieces)
    yield decoder.decode(b"", final=True)


def _in_lines(name: str, text: Iterable[str]) -> Iterator[Bundle]:
    line, number = io.BytesIO(), 1
    for piece in chain(text, "\n"):
        for part in piece.encode().splitlines(keepends=True):
            if line.tell() <= MAX_FILE_BYTES:
                line.write(part)
            if part.endswith(b"\n"):
                if line.tell() > MAX_FILE_BYTES:
                    fault = InvalidInput(f"the line is longer than {MAX_FILE_BYTES >> 20} MiB")
                    yield Origin(name, number), fault
                elif (data := line.getvalue()).strip(b" \t\n\0"):
                    yield Origin(name, number), File(data)
                line, number = io.BytesIO(), number + 1
