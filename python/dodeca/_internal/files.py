"""Reads the files that users hand us, however they were saved, within fixed limits."""

import io
import json
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, cast

from dodeca.errors import InvalidInput

MAX_FILE_BYTES = 64 << 20
MAX_DEPTH = 32
MAX_VALUES = 500_000
MAX_NUMBER_LENGTH = 256

FileName = str | os.PathLike[str]


class TooLargeError(InvalidInput):
    """A file past the limit. Its `beginning` may still tell what it is."""

    beginning = b""


class within:  # noqa: N801 (It reads as a word, like contextlib's classes.)
    """Puts the name of a file or a field before the message of any `InvalidInput`."""

    def __init__(self, place: str) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if isinstance(error, InvalidInput):
            error.args = (f"{self._place}: {error}",)


def label(file: FileName) -> str:
    """What messages call a file."""
    return "standard input" if file == "-" else os.fspath(file)


def excerpt(value: object) -> str:
    """A string or number from a file, short and printable enough for a message."""
    if not isinstance(value, str | float | bool | None):
        return {dict: "an object", list: "a list", int: "a number"}.get(
            type(value), f"a {type(value).__name__}"
        )
    text = json.dumps(value[:41] if isinstance(value, str) else value)
    return text if len(text) <= 42 else f"{text[:38]}..."


def read_bytes(file: FileName) -> bytes:
    """All that a file holds. The name `-` stands for standard input."""
    return joined(pieces_of(file), label(file))


def joined(pieces: Iterable[bytes], name: str) -> bytes:
    """Stops early only past the limit."""
    data = io.BytesIO()
    for piece in pieces:
        data.write(piece)
        if data.tell() > MAX_FILE_BYTES:
            refusal = TooLargeError(f"{name}: the file is larger than {MAX_FILE_BYTES >> 20} MiB")
            refusal.beginning = data.getvalue()
            raise refusal
    return data.getvalue()


def pieces_of(file: FileName) -> Iterator[bytes]:
    """The bytes of a file of any size, as they come."""
    try:
        if file != "-":
            with open(os.fspath(file), "rb") as stream:  # noqa: PTH123 (pathlib is slow to import)
                yield from _to_the_end(stream)
        elif sys.stdin is None:
            raise InvalidInput("cannot read standard input: it is closed")
        else:
            yield from _to_the_end(cast(io.BufferedIOBase, sys.stdin.buffer))
    except OSError as error:
        raise InvalidInput(f"cannot read {label(file)}: {error.strerror}") from error


def _to_the_end(stream: io.BufferedIOBase) -> Iterator[bytes]:
    """`read` would take a pause in a pipe for the end."""
    piece = memoryview(bytearray(1 << 16))
    count: int | None
    while (count := stream.readinto1(piece)) != 0:
        if count is None:  # The stream does not block, and has nothing yet.
            import select

            select.select([stream], [], [])
        else:
            yield bytes(piece[:count])


def read_text(file: FileName) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32. The name `-` stands for standard input."""
    data = read_bytes(file)
    with within(label(file)):
        return decode_text(data)


class NotTextError(InvalidInput):
    """Bytes that do not decode."""


def decode_text(data: bytes) -> str:
    """Without byte-order marks, and without the NULs that some programs pad a text with."""
    try:
        text = data.decode(json.detect_encoding(data)).lstrip("\ufeff").rstrip("\0 \t\n\r")
    except UnicodeDecodeError as error:
        raise NotTextError(
            f"byte {error.start} is not {error.encoding.upper()}: "
            "the file is binary, or text in another encoding"
        ) from None
    if not text:
        raise InvalidInput("the file is empty")
    return text


def read_json(file: FileName) -> Any:
    """The JSON value in a file. Anything unreadable, ambiguous or too large raises `InvalidInput`.

    The file may be in UTF-8, UTF-16 or UTF-32, and the name `-` stands for standard input.
    """
    text = read_text(file)
    with within(label(file)):
        return parse_json(text)


def parse_json(text: str) -> Any:
    _require_small(text)
    try:
        return json.loads(
            text,
            object_pairs_hook=_without_duplicates,
            parse_int=lambda digits: int(require_short(digits)),
            parse_float=lambda digits: float(require_short(digits)),
        )
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InvalidInput(f"not JSON at {where}: {_syntax_fault(error)}") from None


_NOT_PUNCTUATION = bytes(range(256)).translate(None, b'"[]{},:')
_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


def _require_small(text: str) -> None:
    """Bounds what the parser would build, from the punctuation that stands outside strings."""
    marks = text.encode("ascii", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = marks.translate(None, _NOT_PUNCTUATION).replace(b'""', b"")
    pieces = marks.decode().split('"', 2 * MAX_VALUES)
    outside = "".join(pieces[::2])[: 2 * MAX_VALUES + 1].encode()
    depths = accumulate(map(_STEPS.__getitem__, outside.translate(None, b'",:')))
    if max(depths, default=0) > MAX_DEPTH:
        raise InvalidInput(f"the JSON is nested more than {MAX_DEPTH} deep")
    if max(len(outside.translate(None, b"]}")), len(pieces) // 2) >= MAX_VALUES:
        raise InvalidInput(f"the JSON has more than {MAX_VALUES:,} values and keys")


def require_short(number: str) -> str:
    """Refuses the text of a number before its conversion, whose time grows as a square."""
    if len(number) > MAX_NUMBER_LENGTH:
        raise InvalidInput(
            f"a number is too long: {len(number)} characters, and the limit is {MAX_NUMBER_LENGTH}"
        )
    return number


def _syntax_fault(error: json.JSONDecodeError) -> str:
    """Names the usual slips of editing and pasting, which the parser's own words do not."""
    before = error.doc[max(0, error.pos - 1000) : error.pos].rstrip()
    rest = error.doc[error.pos : error.pos + 3]
    if not rest:
        return "the file ends too soon"
    if rest == "```":
        return "remove the Markdown fence"
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if before.endswith(",") and rest[0] in "]}":
        return "remove the trailing comma"
    if before.endswith("0") and rest[0] in "xX":
        return "a 0x number needs quotes"
    return error.msg


def _without_duplicates(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InvalidInput(f"duplicate key {excerpt(key)}")
    return members


def parse_hex(text: str) -> bytes:
    """The bytes of hex in either case. White space is ignored, and any word may begin with 0x."""
    if stray := re.search(r"[^0-9a-fA-FxX\s]", text):
        raise InvalidInput(f"{excerpt(stray[0])} is not a hex digit")
    # Whole copies are cheap, where an object for each word is not. What is not ASCII is space.
    spaces = b"?\t\n\v\f\r\x1c\x1d\x1e\x1f"
    words = b" " + text.encode("ascii", "replace")
    words = words.translate(bytes.maketrans(spaces, b" " * len(spaces)))
    digits = words.replace(b" 0x", b" __").replace(b" 0X", b" __").translate(None, b" _").decode()
    for letter in "xX":
        if letter in digits:
            raise InvalidInput(f"{excerpt(letter)} is not a hex digit")
    if len(digits) % 2:
        raise InvalidInput(f"the number of hex digits, {len(digits)}, is odd")
    return bytes.fromhex(digits)
