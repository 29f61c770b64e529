"""The labels, lists and numbers of parsed JSON. Each error begins with the name of its field."""

import operator
import re
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

from dodeca._internal.files import excerpt, require_short
from dodeca.errors import InvalidInput

Document = Mapping[str, Any]

_CURVES = dict.fromkeys(("bn128", "bn254", "altbn128"), "alt_bn128") | {"bls12381": "bls12_381"}
_SYSTEMS = {"protocol": ("groth16", "groth"), "scheme": ("g16", "groth16")}
_OTHER_SYSTEMS = ("PLONK", "FFLONK", "GM17", "PGHR13", "Marlin", "UltraHonk", "UltraPlonk")


def curve_named(documents: Sequence[Document]) -> str | None:
    """The curve that these objects name, if any does. No label may say that it is not Groth16."""
    curves = set()
    for document in documents:
        for field, names in _SYSTEMS.items():
            if field in document and (system := plain(document[field])) not in names:
                other = [name for name in _OTHER_SYSTEMS if name.lower() == system]
                raise InvalidInput(
                    f'{field}: expected "{names[0]}", found {excerpt(document[field])}'
                    + (f": {other[0]} is another proof system" if other else "")
                )
        if "curve" in document:
            if (curve := plain(document["curve"])) not in _CURVES:
                raise InvalidInput(
                    f'curve: expected "bn128" or "bls12381", found {excerpt(document["curve"])}'
                    + (", which is another curve" if curve else "")
                )
            curves.add(_CURVES[curve])
    if len(curves) > 1:
        raise InvalidInput(f"curve: it names both {' and '.join(sorted(curves))}")
    return curves.pop() if curves else None


def plain(name: object) -> str:
    """Without what varies from one writer to the next."""
    is_name = isinstance(name, str) and len(name) < 100
    return str(name).strip().lower().replace("_", "").replace("-", "") if is_name else ""


def shown(name: object) -> str:
    """A member's name, fit for a message."""
    is_plain = isinstance(name, str) and len(name) <= 40 and re.fullmatch(r"[\w.-]+", name, re.A)
    return str(name) if is_plain else excerpt(name)


def items(value: object, field: str, shape: str, *lengths: int) -> Sequence[Any]:
    """A list of one of these lengths, or of any if none is given."""
    if not isinstance(value, (list, tuple)):
        raise InvalidInput(f"{field}: expected {shape}, found {excerpt(value)}")
    if lengths and len(value) not in lengths:
        raise InvalidInput(f"{field}: expected {shape}, found a list of length {len(value)}")
    return value


def number(value: object, field: str, bits: int = 256) -> int:
    """From anything with `__index__`, or a string of decimal or 0x digits."""
    if type(value) is str and len(value) < 78 and value.isascii() and value.isdigit():
        return int(value)  # Nearly every number is so, and 10⁷⁷ is below 2²⁵⁶.
    try:
        result = _integer(value)
        if result < 0:
            raise InvalidInput("the number is negative")
        if result >> bits:
            hint = ", as on another curve" if bits > 256 else ""
            raise InvalidInput(f"the number is too large: it has more than {bits} bits{hint}")
    except InvalidInput as error:
        raise InvalidInput(f"{field}: {error}") from None
    return result


def _integer(value: object) -> int:
    if isinstance(value, str):
        text = require_short(value).strip()
        if text.isascii() and text.isdigit():
            return int(text)
        if re.fullmatch(r"0[xX][0-9a-fA-F]+", text):
            return int(text, 16)
    elif not isinstance(value, bool) and hasattr(type(value), "__index__"):
        index: SupportsIndex = value  # type: ignore[assignment]  # The protocol's test is slow.
        return operator.index(index)
    raise InvalidInput(_why_no_integer(value))


def _why_no_integer(value: object) -> str:
    text = value.strip() if isinstance(value, str) else ""
    if re.fullmatch(r"-[0-9]+", text):
        return "the number is negative"
    if isinstance(value, float) or re.fullmatch(
        r"-?[0-9]+(\.[0-9]*([eE].*)?|[eE][-+][0-9]+)", text
    ):
        return f"{excerpt(value)} is a float, which may have lost digits; write an integer in full"
    if re.fullmatch(r"[0-9a-fA-F]+", text):
        return f"{excerpt(value)} is not a decimal integer; if it is hex, begin it with 0x"
    return f"expected an integer, in decimal or after 0x, found {excerpt(value)}"
