"""Reads the files that users hand us, however they were saved, within fixed limits."""

import codecs
import json
import os
import re
import sys
from collections import Counter
from typing import Any

from .errors import InvalidInput

MAX_FILE_BYTES = 64 << 20
MAX_DEPTH = 32
MAX_NUMBER_LENGTH = 256

FileName = str | os.PathLike[str]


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


def read_text(file: FileName) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32. The name `-` stands for standard input."""
    try:
        if file != "-":
            with open(os.fspath(file), "rb") as stream:  # noqa: PTH123 (pathlib is slow to import)
                data = stream.read(MAX_FILE_BYTES + 1)
        elif sys.stdin is None:
            raise InvalidInput("cannot read standard input: it is closed")
        else:
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidInput(f"cannot read {label(file)}: {error.strerror}") from error
    if len(data) > MAX_FILE_BYTES:
        raise InvalidInput(f"{label(file)}: the file is larger than {MAX_FILE_BYTES >> 20} MiB")

    encoding = json.detect_encoding(data)  # It serves any text that begins with ASCII.
    try:
        text = codecs.decode(data, encoding)
    except UnicodeDecodeError as error:
        raise InvalidInput(
            f"{label(file)}: byte {error.start} is not {encoding.upper()} text; "
            "save the file as UTF-8"
        ) from None
    text = text.lstrip("\ufeff")
    if not text or text.isspace():
        raise InvalidInput(f"{label(file)}: the file is empty")
    return text


def read_json(file: FileName) -> Any:
    """The JSON value in a file. Anything unreadable, ambiguous or too large raises `InvalidInput`.

    The file may be in UTF-8, UTF-16 or UTF-32, and the name `-` stands for standard input.
    """
    text = read_text(file)
    try:
        value = json.loads(
            text,
            object_pairs_hook=_without_duplicates,
            parse_int=lambda digits: int(require_short(digits)),
            parse_float=lambda digits: float(require_short(digits)),
        )
        _require_shallow(value)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidInput(f"{label(file)}: not JSON at {place}: {_syntax_fault(error)}") from None
    except RecursionError:
        raise InvalidInput(f"{label(file)}: {_TOO_DEEP}") from None
    except InvalidInput as error:
        raise InvalidInput(f"{label(file)}: {error}") from None
    return value


def require_short(number: str) -> str:
    """Refuses the text of a number before its conversion, whose time grows as a square."""
    if len(number) > MAX_NUMBER_LENGTH:
        raise InvalidInput(
            f"a number is too long: {len(number)} characters, and the limit is {MAX_NUMBER_LENGTH}"
        )
    return number


def _syntax_fault(error: json.JSONDecodeError) -> str:
    """Names the usual slips of editing and pasting, which the parser's own words do not."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 3]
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


_TOO_DEEP = f"the JSON is nested more than {MAX_DEPTH} deep"


def _require_shallow(value: object) -> None:
    level = [value] if isinstance(value, list | dict) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, list | dict)
        ]
    if level:
        raise InvalidInput(_TOO_DEEP)


def parse_hex(text: str, source: str) -> bytes:
    """The bytes of hex in either case. White space is ignored, and any word may begin with 0x."""
    digits = "".join(re.sub(r"(?<!\S)0[xX]", "", text).split())
    if stray := re.search(r"[^0-9a-fA-F]", digits):
        raise InvalidInput(f"{source}: {excerpt(stray[0])} is not a hex digit")
    if len(digits) % 2:
        raise InvalidInput(f"{source}: the number of hex digits, {len(digits)}, is odd")
    return bytes.fromhex(digits)
