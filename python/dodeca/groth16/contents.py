"""What a file holds, and where keys, proofs and lists of inputs stand in it."""

import re
from collections.abc import Iterator, Mapping

from dodeca._internal.files import decode_text, excerpt, parse_hex, parse_json
from dodeca.errors import InvalidInput

from . import gnark_json, lists, snarkjs, zokrates
from .fields import Document

JSON_FORMATS = {"snarkjs": snarkjs, "zokrates": zokrates, "gnark": gnark_json}

_BUNDLED = {"vk": "key", "proof": "proof", "publicSignals": "public", "pub_signals": "public"}
_LISTS_OF_INPUTS = ("inputs", "public", "publicInputs", "public_inputs", "public_signals")
"""These count only as lists, and beside a key or a proof: circuits use them for secrets too."""

_OF_KEYS = [name for reader in JSON_FORMATS.values() for name in reader.MEMBERS["key"]]
_BEYOND_A_PROOF = {*_BUNDLED, *_LISTS_OF_INPUTS, *_OF_KEYS}


class File:
    """A file's bytes, and as `content` what they say as text: parsed JSON, or bytes from hex.

    If they say nothing, `content` is the bytes themselves, and `fault` is why.
    """

    __slots__ = ("content", "data", "fault")

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.content: object = data
        self.fault: InvalidInput | None = None
        try:
            self.content = _as_text(data)
        except InvalidInput as error:
            self.fault = error.with_traceback(None)


def opened(value: object) -> object:
    """A caller's bytes are those of a file."""
    return File(value) if isinstance(value, bytes) else value


def _as_text(data: bytes) -> object:
    text = decode_text(data)
    if is_hex(text):
        return parse_hex(text)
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


def is_bare(content: object) -> bool:
    """A quick test, which nearly all proofs and inputs pass: it can hold nothing but itself."""
    if type(content) is dict:
        return _BEYOND_A_PROOF.isdisjoint(content)
    return type(content) is list and (not content or isinstance(content[0], (int, str)))


def parts_in(content: object, place: str = "", depth: int = 2) -> Iterator[tuple[str, str, object]]:
    """Each part that parsed JSON seems to hold, as its kind, its place and its value."""
    if isinstance(content, File):
        content = content.content
    if isinstance(content, list | tuple):
        yield from ((kind, place, value) for kind, value in lists.parts_of(content).items())
    elif content is None:
        yield "public", place, None
    elif isinstance(content, Mapping):
        kinds = [kind for kind in ("key", "proof") if _fits(content, kind)]
        yield from ((kind, place, content) for kind in kinds)
        prefix = place and f"{place}."
        for name, kind in _BUNDLED.items():
            if name in content:
                if not depth:
                    raise InvalidInput(f"{prefix}{name}: bundles are nested too deep")
                kinds.append(kind)
                yield from _in_member(content[name], kind, prefix + name, depth - 1)
        for name in _LISTS_OF_INPUTS:
            if kinds and isinstance(content.get(name), list | tuple):
                yield "public", prefix + name, content[name]


def _in_member(value: object, kind: str, place: str, depth: int) -> list[tuple[str, str, object]]:
    """It may be a bundle itself. If it does not hold what its name says, its reader refuses it."""
    inner = [*parts_in(value, place, depth)]
    return inner if any(found == kind for found, _, _ in inner) else [(kind, place, value)]


def _fits(document: Document, kind: str) -> bool:
    return any(count_of(document, reader.MEMBERS[kind]) > 1 for reader in JSON_FORMATS.values())


def count_of(document: Document, names: tuple[str, ...]) -> int:
    """How many of these members may be points. A circuit's inputs are often numbers a and b."""
    return sum(not isinstance(document.get(name), str | int | None) for name in names)
