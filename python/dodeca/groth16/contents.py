"""What a file or an argument holds."""

import re
from functools import cached_property

from dodeca._internal.files import decode_text, excerpt, parse_hex, parse_json
from dodeca.errors import InvalidInput

from . import foreign, shapes


class File:
    """A file's bytes, and as `content` what they say as text: parsed JSON, or bytes from hex.

    If they say nothing, `content` is the bytes themselves, and `fault` is why. A caller's parsed
    JSON or points are the `content` of a file with no bytes.
    """

    def __init__(self, given: object) -> None:
        self.data, self.content = b"", given
        self.fault: InvalidInput | None = None
        if isinstance(given, bytes):
            self.data = given
            try:
                self.content = _as_text(given)
            except InvalidInput as error:
                self.fault = error.with_traceback(None)

    @cached_property
    def places(self) -> list[shapes.Place]:
        return shapes.Search(self.content).places


def opened(value: object) -> File:
    return value if isinstance(value, File) else File(value)


def _as_text(data: bytes) -> object:
    text = decode_text(data)
    if is_hex(text):
        return parse_hex(text)
    foreign.refuse_text(text)
    # Call data is four lists, with no brackets around them.
    if re.match(r"\s*\[[^][]*+\]\s*+,?\s*\[", text):
        text = re.sub(r"\]\s*+\[", "],[", text)
        text = f"[{text}]"
    value = parse_json(text)
    if isinstance(value, int | float):
        raise InvalidInput(f"expected a list or an object, found {excerpt(value)}")
    return value


def is_hex(text: str) -> bool:
    return bool(re.match(r"\s*+(0[xX]|[0-9a-fA-F][0-9a-fA-F\s]{15})", text))
