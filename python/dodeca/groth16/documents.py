"""Reads the key, the proof or the inputs out of whatever holds them.

Where something holds a part twice, both are read, and they must agree. A `curve` is that of the
key. Without one, a label or the points themselves tell it.
"""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, cast

from dodeca._internal.files import MAX_DEPTH, parse_hex, within
from dodeca._internal.names import curves
from dodeca.curve import Curve
from dodeca.errors import InvalidInput

from . import fields, foreign, lists, parts, points, trust, words
from .contents import File, is_hex, opened
from .members import Members
from .parts import KINDS, WORD_BYTES, AnyKey, AnyProof, WrongKindError, require_count
from .shapes import Place

FORMATS = ("snarkjs", "zokrates", "gnark", "arkworks", "ethereum")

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


def _agreed(kind: str, readings: Iterable[tuple[str, Any]]) -> Any:
    """The one part that all these places hold."""
    first, part = next(readings := iter(readings))
    for place, other in readings:
        if other != part:
            first, place = (name or "the top level" for name in (first, place))
            raise InvalidInput(f"{first} and {place} hold different {_PLURALS[kind]}")
    return part


def _select(file: File, kind: str) -> list[Place]:
    """The places of this kind. What is no part at all is left to its reader."""
    for wanted, most in {kind: MAX_DEPTH, "numbers" if kind == "public" else "": 1}.items():
        if len(places := [place for place in file.places if place.kind == wanted]) > most:
            names = ", ".join(place.path[-70:] for place in places[:3])
            raise InvalidInput(f"it is ambiguous: {len(places):,} places fit, such as {names}")
        if places:
            return places
    if isinstance(file.fault, parts.ForeignError):
        raise file.fault
    foreign.refuse_json(file.content)
    if file.places and not (kind == "proof" and lists.may_be_a_proof(file.content)):
        raise parts.wrong_kind(kind, file.places[0].kind)
    return [Place(kind, "", file.content)]


def _curve_at(place: Place, curve: Curve | None) -> Curve | None:
    owners = [*place.owners, place.value] if isinstance(place.value, Mapping) else place.owners
    name = fields.labelled_curve(owners, curve.name if curve else None)
    return curve or (points.open_curve(name) if name else None)


def _or_widest(curve: Curve | None) -> Curve:
    """Inputs on their own must be below the greater r."""
    return curve or points.open_curve(fields.WIDE if fields.WIDE in curves() else fields.NARROW)


def _read_binary(curve: Curve | None, file: File, value: Any, kind: str, format: str | None) -> Any:
    """None, if it is neither bytes nor hex."""
    data = parse_hex(value) if isinstance(value, str) and is_hex(value) else value
    if not isinstance(data, bytes):
        return None
    from . import binary  # A command that is given JSON starts sooner without it.

    try:
        return binary.read(curve, data, kind, format, file.fault)
    except WrongKindError as error:  # In a bundle, it says nothing of the order of the files.
        raise (error if value is file.content else InvalidInput(str(error))) from None


def _read_points(key_curve: Curve | None, file: File, kind: str, format: str | None) -> Any:
    def read(place: Place) -> object:
        value, curve = place.value, _curve_at(place, key_curve)
        if part := _read_binary(curve, file, value, kind, format):
            return part
        foreign.refuse_json(value)
        is_list = isinstance(value, fields.LIST)
        document = lists.named(value, kind) if is_list else value
        members = Members(document if isinstance(document, Mapping) else {}, format)
        if kind not in members.kinds():  # So nothing is read that a check of trust would miss.
            raise InvalidInput(f"expected {KINDS[kind]}, found {fields.described(value)}")
        return members.key(curve) if kind == "key" else members.proof(curve, is_list)

    return _agreed(kind, ((place.path, read(place)) for place in _select(file, kind)))


def _read_inputs(
    key_curve: Curve | None, file: File, format: str | None, beside: File, count: int | None
) -> list[int]:
    def read(place: Place) -> list[int]:
        with within("public"):
            value, curve = place.value, _or_widest(_curve_at(place, key_curve))
            if (inputs := _read_binary(curve, file, value, "public", format)) is not None:
                return cast(list[int], inputs)
            value = _in_witness(value, format == "gnark") if isinstance(value, Mapping) else value
        listed = fields.items(() if value is None else value, "public", KINDS["public"])
        require_count(listed, count if len(places) == 1 else None)
        inputs = [fields.number(x, f"public[{k}]") for k, x in enumerate(listed)]
        is_bytes = all(isinstance(x, str) and len(x) == 66 and x[1] in "xX" for x in listed)
        if is_bytes and any(map(_has_points_in_hex, file.places + beside.places)):
            return words.in_either_order(curve, inputs, format)
        return parts.checked_inputs(curve, inputs)

    with within("public"):
        places = _select(file, "public")
    return list(_agreed("public", ((place.path, read(place)) for place in places)))


def _has_points_in_hex(place: Place) -> bool:
    roles = Members(place.value).roles if isinstance(place.value, Mapping) else {}
    anchors = [*roles.get("b", {}).values(), *roles.get("beta", {}).values()]
    return any(isinstance(x, str) and points.fits(x, 2) for x in anchors)


def _in_witness(value: Any, is_gnark: bool, depth: int = 0) -> list[object]:
    """gnark writes a circuit's fields in their order, and Go's begin with a capital."""
    if isinstance(value, Mapping):
        if not value or not (is_gnark or all(str(name)[:1].isupper() for name in value)):
            raise InvalidInput(
                f"expected {KINDS['public']}, found {fields.described(value)}. Named values may "
                "hold the secret part of a witness; for gnark's public one, use --format gnark"
            )
        value = [*value.values()]
    if not isinstance(value, fields.LIST) or depth == MAX_DEPTH:
        return [value]
    return [x for item in value for x in _in_witness(item, is_gnark, depth + 1)]
