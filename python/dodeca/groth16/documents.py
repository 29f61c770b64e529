"""Reads the key, the proof or the inputs out of whatever holds them, with the right reader.

Where something holds a part twice, both are read, and they must agree.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar, cast

from dodeca._internal.files import excerpt, parse_hex, within
from dodeca.curve import Curve
from dodeca.errors import InvalidInput

from . import lists, snarkjs, trust, zokrates
from .contents import JSON_FORMATS, File, count_of, is_bare, is_hex, parts_in
from .fields import Document
from .parts import (
    KINDS,
    WORD_BYTES,
    AnyKey,
    AnyProof,
    Part,
    WrongKindError,
    require_count,
    wrong_kind,
)

FORMATS = ("snarkjs", "zokrates", "gnark", "arkworks", "ethereum")

T = TypeVar("T")

_PLURALS = {"key": "keys", "proof": "proofs", "public": "public inputs"}


def kinds_in(content: object) -> set[str]:
    """The kinds of part that parsed JSON seems to hold."""
    return {kind for kind, _, _ in parts_in(content)}


def _agreed(kind: str, readings: Iterable[tuple[str, T]]) -> T:
    """The one part that all these places hold."""
    (first, part), *others = readings
    for place, other in others:
        if other != part:
            raise InvalidInput(f"{first} and {place} hold different {_PLURALS[kind]}")
    return part


def read_key(curve: Curve, content: object, format: str | None = None) -> AnyKey:
    with within("key"):
        key = cast(AnyKey, _read_points(curve, content, "key", format))
        return trust.as_bundled(key) if "proof" in kinds_in(content) else key


def read_proof(curve: Curve, content: object, format: str | None = None) -> AnyProof:
    with within("proof"):
        return cast(AnyProof, _read_points(curve, content, "proof", format))


def read_public(
    curve: Curve, content: object, format: str | None = None, count: int | None = None
) -> list[int]:
    if type(content) is list and is_bare(content):
        return snarkjs.read_inputs(curve, content, count)
    if isinstance(content, File) and not content.fault and len(content.data) % WORD_BYTES == 0:
        from . import words

        read_text = partial(_read_inputs, curve, content, format, None)
        if (inputs := words.rather_than_text(curve, content, format, count, read_text)) is not None:
            return require_count(inputs, count)
    return _read_inputs(curve, content, format, count)


def require_same(
    curve: Curve,
    kind: str,
    first: tuple[str, object],
    sources: Iterable[tuple[str, object]],
    format: str | None = None,
) -> None:
    """`first` names a part that was read. Each bundle that has one of its kind must agree."""
    for name, content in sources:
        if not is_bare(content) and {kind} < kinds_in(content):
            with within(name):
                other = (read_proof if kind == "proof" else read_public)(curve, content, format)
            _agreed(kind, [first, (name, other)])


def _read_inputs(curve: Curve, whole: object, format: str | None, count: int | None) -> list[int]:
    def read(content: object) -> list[int]:
        if not isinstance(content, bytes | Mapping):
            return snarkjs.read_inputs(curve, content, count if len(places) == 1 else None)
        with within("public"):
            if isinstance(content, Mapping):
                raise InvalidInput(
                    f"expected {KINDS['public']}, found an object: named values, as in a circuit's "
                    "input.json, have no order and may hold the secret part of a witness"
                )
            return cast(list[int], _read_bytes(curve, content, "public", format, whole))

    with within("public"):
        places = _select(whole, "public")
    return require_count(_read_each("public", places, read), count)


def _read_each(kind: str, places: list[tuple[str, object]], read: Callable[[object], T]) -> T:
    return _agreed(kind, [(place or "the top level", read(value)) for place, value in places])


def _select(whole: object, kind: str) -> list[tuple[str, object]]:
    """The places and values of this kind. What is no part at all is left to its reader."""
    content = whole.content if isinstance(whole, File) else whole
    found = [*parts_in(content)] if content is not None else []
    places = [(place, value) for other, place, value in found if other == kind]
    if found and not places and not (kind == "proof" and lists.may_be_a_proof(content)):
        raise wrong_kind(kind, found[0][0])
    if isinstance(content, Mapping) and any(place for place, _ in places):
        _require_groth16(content)
    return [
        (place, parse_hex(value) if isinstance(value, str) and is_hex(value) else value)
        for place, value in places or [("", content)]
    ]


def _read_bytes(curve: Curve, data: bytes, kind: str, format: str | None, whole: object) -> Part:
    from . import binary  # A command that is given JSON starts sooner without it.

    return binary.read(curve, data, kind, format, whole.fault if isinstance(whole, File) else None)


def _read_points(curve: Curve, whole: object, kind: str, format: str | None) -> object:
    outer = whole.content if isinstance(whole, File) else whole

    def read(content: Any) -> object:
        try:
            if isinstance(content, bytes):
                return _read_bytes(curve, content, kind, format, whole)
            if isinstance(content, list | tuple):  # Its name in a bundle does not make it a part.
                [(_, content)], reader = _select(content, kind), lists
            elif isinstance(content, Mapping):
                reader = _reader_of(content, kind, format)
            else:
                raise InvalidInput(f"expected {KINDS[kind]}, found {excerpt(content)}")
            return (reader.read_key if kind == "key" else reader.read_proof)(curve, content)
        except WrongKindError as error:
            if content is outer:
                raise
            raise InvalidInput(str(error)) from None  # The file is in its right place.
        except InvalidInput:
            _refuse_foreign(content)
            raise

    if type(outer) is dict and kind == "proof" and is_bare(outer):
        return read(outer)
    try:
        places = _select(outer, kind)
    except InvalidInput:
        _refuse_foreign(outer)
        raise
    return _read_each(kind, places, read)


def _refuse_foreign(content: object) -> None:
    if isinstance(content, Mapping):
        from . import foreign

        foreign.refuse_json(content)


def _reader_of(document: Document, kind: str, format: str | None) -> Any:
    """That of the format whose members are all there, or the nearest, to say what is missing."""
    names = [n for n, reader in JSON_FORMATS.items() if document.keys() >= {*reader.MEMBERS[kind]}]
    if format in names:
        return JSON_FORMATS[format]
    if len(names) > 1:
        raise InvalidInput(
            f"it is ambiguous, with the fields of both {names[0]} and {names[1]}: "
            "--format settles which to read"
        )
    if names:
        return JSON_FORMATS[names[0]]
    _require_groth16(document)
    return max(JSON_FORMATS.values(), key=lambda reader: count_of(document, reader.MEMBERS[kind]))


def _require_groth16(document: Document) -> None:
    snarkjs.require_groth16(document)
    zokrates.require_groth16(document)
