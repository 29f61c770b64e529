"""Reads the key, the proof or the inputs out of whatever holds them.

Where something holds a part twice, both are read, and they must agree. A `curve` is that of the
key. Without one, a label or the points themselves tell it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, TypeVar, cast

from dodeca._internal.files import MAX_DEPTH, parse_hex, within
from dodeca._internal.names import curves
from dodeca.curve import Curve
from dodeca.errors import InvalidInput

from . import fields, foreign, lists, parts, points, trust, words
from .contents import File, is_hex, opened
from .members import Members, MissingError
from .parts import KINDS, WORD_BYTES, AnyKey, AnyProof, WrongKindError, require_count
from .shapes import Place

FORMATS = ("snarkjs", "zokrates", "gnark", "arkworks", "ethereum")

T = TypeVar("T")

_PLURALS = {"key": "keys", "proof": "proofs", "public": "public inputs"}


def kinds_in(content: object) -> set[str]:
    """The kinds of part that parsed JSON seems to hold."""
    return {place.kind for place in opened(content).places}


def read_key(curve: Curve | None, content: object, format: str | None = None) -> AnyKey:
    file = opened(content)
    with within("key"):
        key = cast(AnyKey, _read_points(curve, file, "key", format))
        return trust.as_bundled(key) if "proof" in kinds_in(file) else key


def read_proof(curve: Curve | None, content: object, format: str | None = None) -> AnyProof:
    with within("proof"):
        return cast(AnyProof, _read_points(curve, opened(content), "proof", format))


def read_public(
    curve: Curve | None,
    content: object,
    format: str | None = None,
    count: int | None = None,
    beside: object = None,
) -> list[int]:
    """`beside` holds the proof, whose writer has chosen the byte order of inputs in hex."""
    file = opened(content)
    read = partial(_read_inputs, curve, file, format, opened(beside))
    if file.data and not file.fault and len(file.data) % WORD_BYTES == 0:
        inputs = words.rather_than_text(_or_widest(curve), file, format, count, partial(read, None))
        if inputs is not None:
            return require_count(inputs, count)
    return require_count(read(count), count)


def require_same(
    curve: Curve | None,
    kind: str,
    first: tuple[str, object],
    sources: Iterable[tuple[str, object]],
    format: str | None = None,
) -> None:
    """`first` names a part that was read. Each bundle that has one of its kind must agree."""
    for name, content in sources:
        if {kind} < kinds_in(content):
            with within(name):
                other = (read_proof if kind == "proof" else read_public)(curve, content, format)
            _agreed(kind, [first, (name, other)])


def _agreed(kind: str, readings: Iterable[tuple[str, T]]) -> T:
    """The one part that all these places hold."""
    first, part = next(readings := iter(readings))
    for place, other in readings:
        if other != part:
            first, place = (name or "the top level" for name in (first, place))
            raise InvalidInput(f"{first} and {place} hold different {_PLURALS[kind]}")
    return part


def _select(file: File, kind: str) -> list[Place]:
    """The places of this kind. What is no part at all is left to its reader."""
    content, found = file.content, file.places if file.content is not None else []
    if places := [place for place in found if place.kind == kind]:
        return places
    if kind == "public" and (places := [place for place in found if place.kind == "numbers"]):
        if len(places) > 1:
            names = ", ".join(place.path for place in places[:3])
            raise InvalidInput(f"it is ambiguous which is the inputs: {names}; name it public")
        return places
    if isinstance(file.fault, parts.ForeignError):
        raise file.fault
    foreign.refuse_json(content)
    if found and not (kind == "proof" and lists.may_be_a_proof(content)):
        raise parts.wrong_kind(kind, found[0].kind)
    return [Place("", "", content, (content,) if isinstance(content, Mapping) else ())]


def _curve_at(place: Place, curve: Curve | None) -> Curve | None:
    name = fields.curve_named(place.owners)
    if name and curve and name != curve.name:
        with within("curve"):
            points.refuse_curve(name, curve.name)
    return curve or (points.open_curve(name) if name else None)


def _or_widest(curve: Curve | None) -> Curve:
    """Inputs on their own must be below the greater r."""
    return curve or points.open_curve(max({*curves()} & {*points.FIELD_BYTES}))


def _read_binary(curve: Curve | None, file: File, value: Any, kind: str, format: str | None) -> Any:
    """None, if it is neither bytes nor hex."""
    data = parse_hex(value) if isinstance(value, str) and is_hex(value) else value
    if not isinstance(data, bytes):
        return None
    from . import binary  # A command that is given JSON starts sooner without it.

    return binary.read(curve, data, kind, format, file.fault)


def _read_points(key_curve: Curve | None, file: File, kind: str, format: str | None) -> object:
    def read(place: Place) -> object:
        value, curve = place.value, _curve_at(place, key_curve)
        try:
            if is_list := isinstance(value, list | tuple):
                value = lists.named(value, kind)
            elif not isinstance(value, Mapping):
                if part := _read_binary(curve, file, value, kind, format):
                    return part
                raise MissingError
            members = Members(value, format)
            if not (members.shaped(kind) or is_list):
                raise MissingError
            part = members.key(curve) if kind == "key" else members.proof(curve, is_list)
            if place.kind or is_list:  # What the search did not see, no check of trust has seen.
                return part
            raise MissingError
        except WrongKindError as error:
            raise (InvalidInput(str(error)) if place.path else error) from None
        except InvalidInput as error:
            foreign.refuse_json(place.value)
            if not isinstance(error, MissingError):
                raise
            found = f"expected {KINDS[kind]}, found {foreign.described(place.value)}"
            raise InvalidInput(f"{found}: {error}" if error.args else found) from None

    return _agreed(kind, ((place.path, read(place)) for place in _select(file, kind)))


def _read_inputs(
    key_curve: Curve | None, file: File, format: str | None, beside: File, count: int | None
) -> list[int]:
    def read(place: Place) -> list[int]:
        with within("public"):
            value, curve = place.value, _or_widest(_curve_at(place, key_curve))
            if (inputs := _read_binary(curve, file, value, "public", format)) is not None:
                return cast(list[int], inputs)
            if isinstance(value, Mapping):
                value = [*_in_witness(value, format == "gnark")]
        listed = fields.items(() if value is None else value, "public", KINDS["public"])
        require_count(listed, count if len(places) == 1 else None)
        inputs = [fields.number(x, f"public[{k}]") for k, x in enumerate(listed)]
        is_bytes = all(isinstance(x, str) and len(x) == 66 and x[1] in "xX" for x in listed)
        if is_bytes and any(map(_has_points_in_hex, file.places + beside.places)):
            return words.in_either_order(curve, b"".join(x.to_bytes(32) for x in inputs), format)
        return parts.checked_inputs(curve, inputs)

    with within("public"):
        places = _select(file, "public")
    return _agreed("public", ((place.path, read(place)) for place in places))


def _has_points_in_hex(place: Place) -> bool:
    roles = Members(place.value).roles if isinstance(place.value, Mapping) else {}
    anchors = [*roles.get("b", {}).values(), *roles.get("beta", {}).values()]
    return any(isinstance(x, str) and points.may_be(x, 2) for x in anchors)


def _in_witness(value: Any, is_gnark: bool, depth: int = 0) -> Iterator[object]:
    """gnark writes a circuit's fields in their order, and Go's begin with a capital."""
    if depth == MAX_DEPTH:
        raise InvalidInput(f"it is nested more than {MAX_DEPTH} deep")
    if isinstance(value, Mapping):
        if not value or not (is_gnark or all(re.match("[A-Z]", str(name)) for name in value)):
            raise InvalidInput(
                f"expected {KINDS['public']}, found {foreign.described(value)}. Named values may "
                "hold the secret part of a witness; for gnark's public one, use --format gnark"
            )
        value = [*value.values()]
    if not isinstance(value, list | tuple):
        yield value
        return
    for item in value:
        yield from _in_witness(item, is_gnark, depth + 1)
