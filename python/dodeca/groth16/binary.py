"""Finds the format of a binary file, which none of them states, by trying each.

The first reading without a fault stands. Lists of inputs differ in their length modulo 32, and
bytes that are a point of G2 in one format are not so in another.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from dodeca._internal.files import NotTextError
from dodeca.curve import Curve
from dodeca.errors import InvalidInput

from . import arkworks, ethereum, foreign, gnark, words
from .cursor import Cursor, Layout
from .parts import KINDS, WORD_BYTES, ForeignError, Part, wrong_kind

_READERS: dict[str, list[tuple[str, Sequence[Layout], Callable[[Cursor], Part]]]] = {
    "key": [
        ("gnark", gnark.LAYOUTS, gnark.read_key),
        ("arkworks", arkworks.LAYOUTS, arkworks.read_key),
    ],
    "proof": [
        ("ethereum", ethereum.LAYOUTS, ethereum.read_proof),
        ("gnark", gnark.LAYOUTS, gnark.read_proof),
        ("arkworks", arkworks.LAYOUTS, arkworks.read_proof),
    ],
    "public": [
        ("gnark", gnark.LAYOUTS[:1], gnark.read_public),
        ("arkworks", arkworks.LAYOUTS[:1], arkworks.read_public),
    ],
}
_BLS12_FIELD_BYTES = 48


class _Reading(NamedTuple):
    format: str
    file: Cursor
    part: Part | None


def read(
    curve: Curve | None, data: bytes, kind: str, format: str | None, as_text: InvalidInput | None
) -> Part:
    """`as_text` is why the same bytes are no JSON or hex, if they are a file's own."""
    curve = curve or Curve("alt_bn128")
    are_words = kind == "public" and data and len(data) % WORD_BYTES == 0
    if are_words and (format in words.ORDERS or not data.strip(b"\0")):
        return words.read(curve, data, format)
    failures = []
    for reading in _readings(curve, data, kind):
        if reading.part is not None:
            return reading.part
        failures.append(reading)

    foreign.refuse_bytes(curve, data)
    if found := kind_of(curve, data, besides=kind):
        raise wrong_kind(kind, found)
    best = max(failures, key=lambda r: (r.file.evidence, r.file.fits, r.format == format))
    decodes = as_text and not isinstance(as_text, NotTextError)
    if are_words and (not as_text or words.are_inputs(curve, data)):
        fault = f"the byte order of bare 32-byte words is ambiguous: {words.ADVICE}"
    elif not best.file.evidence and _fits_another_curve(curve, data, kind):
        fault = f"this has the size of {KINDS[kind]} on another curve, BLS12-381 or BLS12-377"
    elif best.file.evidence or best.file.fits:
        fault = f"in the {best.format} format: {best.file.fault}"
    elif decodes:
        raise InvalidInput(str(as_text))
    else:
        fault = f"these {len(data):,} bytes are not {KINDS[kind]} in any format that we read"
        raise InvalidInput(f"{fault}; {as_text}" if as_text else fault)
    raise InvalidInput(f"{fault}; as text, {as_text}" if decodes else fault)


def kind_of(curve: Curve | None, data: bytes, besides: str = "") -> str | None:
    """The part that these bytes are, if they are any without a fault."""
    curve = curve or Curve("alt_bn128")
    for kind in KINDS:
        if kind != besides and any(r.part is not None for r in _readings(curve, data, kind)):
            return kind
    return None


def refuse_foreign(curve: Curve, beginning: bytes) -> None:
    """Names a file past the limit, which is nearly always a proving key, if its beginning tells."""
    foreign.refuse_bytes(curve, beginning)
    kind_of(curve, beginning)


def _readings(
    curve: Curve, data: bytes, kind: str, field_bytes: int = WORD_BYTES
) -> Iterator[_Reading]:
    for format, layouts, reader in _READERS[kind]:
        for layout in layouts:
            file, part = Cursor(curve, data, layout._replace(field_bytes=field_bytes)), None
            try:
                part = reader(file)
            except ForeignError:
                raise
            except InvalidInput as error:
                file.fault = file.fault or str(error)
            yield _Reading(format, file, None if file.fault else part)


def _fits_another_curve(curve: Curve, data: bytes, kind: str) -> bool:
    readings = _readings(curve, data, kind, _BLS12_FIELD_BYTES)
    return kind != "public" and any(r.file.fits and not r.file.left for r in readings)
