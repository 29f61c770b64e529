"""Finds the key, the proof or the inputs in whatever holds them, and the right reader."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, cast

from dodeca._internal.files import decode_text, excerpt, is_binary, parse_hex, parse_json, within
from dodeca.curve import Curve
from dodeca.errors import InvalidInput

from . import gnark_json, lists, snarkjs, zokrates
from .fields import Document
from .parts import KINDS, AnyKey, AnyProof, Part, WrongKindError, require_count, wrong_kind

FORMATS = ("snarkjs", "zokrates", "gnark", "arkworks", "ethereum")

_JSON_FORMATS = {"snarkjs": snarkjs, "zokrates": zokrates, "gnark": gnark_json}
_BUNDLED = {"key": ("vk",), "proof": ("proof",), "public": ("publicSignals", "pub_signals")}


def parse(data: bytes) -> object:
    """What a file holds: parsed JSON, or bytes, which may have been written in hex."""
    binary = data if is_binary(data) else None
    try:
        text = decode_text(data)
        del data  # Text can take four times its room, and so can the strings in it.
        if _is_hex(text):
            return parse_hex(text)
        values = parse_json(text, most=4)  # Call data is four lists, with no brackets around them.
    except InvalidInput:
        if binary is None:
            raise
        return binary
    if binary is not None and isinstance(values[0], int):  # A count, and then zeros.
        return binary
    return values if len(values) > 1 else values[0]


def _is_hex(text: str) -> bool:
    first = re.match(r"\s*(.?)", text)
    if not first or first[1] in "[{":  # JSON need not wait for the longer pattern to compile.
        return False
    return bool(
        re.match(r"0[xX]|[0-9a-fA-F][0-9a-fA-F\s]{15}", text[first.start(1) : first.start(1) + 16])
    )


def parts_of(curve: Curve, content: object) -> Mapping[str, object]:
    """The parts that `content` seems to hold, by kind. A binary key is too costly to look for."""
    if isinstance(content, bytes):
        from . import binary

        kind = binary.kind_of(curve, content, besides="key")
        return {kind: content} if kind else {}
    if isinstance(content, list | tuple):
        return lists.parts_of(content)
    if not isinstance(content, Mapping):
        return {"public": None} if content is None else {}

    found: dict[str, object] = {kind: content for kind in ("key", "proof") if _fits(content, kind)}
    for kind, names in _BUNDLED.items():
        values = [content[name] for name in names if name in content]
        if values[1:] and values[0] != values[1]:
            raise InvalidInput(f"{' and '.join(names)} differ")
        if values:
            found[kind] = values[0]
    if "inputs" in content and "proof" in found:  # ZoKrates's name, which others use for secrets
        found.setdefault("public", content["inputs"])
    return found


def read_key(curve: Curve, content: object, format: str | None = None) -> AnyKey:
    with within("key"):
        return cast(AnyKey, _read_points(curve, content, "key", format))


def read_proof(curve: Curve, content: object, format: str | None = None) -> AnyProof:
    with within("proof"):
        return cast(AnyProof, _read_points(curve, content, "proof", format))


def read_public(
    curve: Curve, content: object, format: str | None = None, count: int | None = None
) -> list[int]:
    with within("public"):
        content = _select(curve, content, "public")
        if isinstance(content, Mapping):
            raise InvalidInput(
                f"expected {KINDS['public']}, found an object: named values, as in a circuit's "
                "input.json, have no order and may hold the secret part of a witness"
            )
        if isinstance(content, bytes):
            inputs = cast(list[int], _read_bytes(curve, content, "public", format))
    if not isinstance(content, bytes):
        return snarkjs.read_inputs(curve, content, count)
    if count is not None:
        require_count(inputs, count)
    return inputs


def _select(curve: Curve, content: object, kind: str) -> object:
    """The part of this kind, out of any bundle. What is no part at all is left to its reader."""
    if isinstance(content, Mapping | list | tuple):
        found = parts_of(curve, content)
        if kind == "proof" and found.get("public") is content and len(content) == 8:
            return content
        if found and kind not in found:
            raise wrong_kind(kind, next(iter(found)))
        if isinstance(content, Mapping) and found.get(kind, content) is not content:
            _require_groth16(content)
        content = found.get(kind, content)
    return parse_hex(content) if isinstance(content, str) and _is_hex(content) else content


def _read_bytes(curve: Curve, data: bytes, kind: str, format: str | None) -> Part:
    from . import binary  # A command that is given JSON starts sooner without it.

    return binary.read(curve, data, kind, format)


def _read_points(curve: Curve, whole: object, kind: str, format: str | None) -> object:
    content = whole
    try:
        if not (reader := _exact_reader(content, kind, format)):
            content = _select(curve, whole, kind)
            if isinstance(content, bytes):
                return _read_bytes(curve, content, kind, format)
            if isinstance(content, list | tuple):  # Its name in a bundle does not make it a part.
                content, reader = _select(curve, content, kind), lists
            elif isinstance(content, Mapping):
                reader = _exact_reader(content, kind, format) or _nearest_reader(content, kind)
            else:
                raise InvalidInput(f"expected {KINDS[kind]}, found {excerpt(content)}")
        return (reader.read_key if kind == "key" else reader.read_proof)(curve, content)
    except InvalidInput as error:
        if isinstance(content, Mapping):
            from . import foreign

            foreign.refuse_json(content)
        if isinstance(error, WrongKindError) and content is not whole:
            raise InvalidInput(str(error)) from None  # The file is in its right place.
        raise


def _exact_reader(content: object, kind: str, format: str | None) -> Any:
    """That of the JSON format whose members are all there, or None."""
    if not isinstance(content, dict):
        return None
    keys = content.keys()
    names = [name for name, reader in _JSON_FORMATS.items() if keys >= set(reader.MEMBERS[kind])]
    if format in names:
        return _JSON_FORMATS[format]
    if len(names) > 1:
        raise InvalidInput(
            f"it is ambiguous, with the fields of both {names[0]} and {names[1]}: "
            "--format settles which to read"
        )
    return _JSON_FORMATS[names[0]] if names else None


def _nearest_reader(document: Document, kind: str) -> Any:
    """It will say what is missing."""
    _require_groth16(document)
    return max(_JSON_FORMATS.values(), key=lambda r: _count_of(document, r.MEMBERS[kind]))


def _fits(document: Document, kind: str) -> bool:
    return any(_count_of(document, reader.MEMBERS[kind]) > 1 for reader in _JSON_FORMATS.values())


def _count_of(document: Document, names: Iterable[str]) -> int:
    """How many of these members may be points. A circuit's inputs are often numbers a and b."""
    return sum(not isinstance(document.get(name), str | int | None) for name in names)


def _require_groth16(document: Document) -> None:
    snarkjs.require_groth16(document)
    zokrates.require_groth16(document)
