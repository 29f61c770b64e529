"""The labels, lists and numbers of parsed JSON. Each error begins with the name of its field."""

import operator
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from dodeca._internal.files import excerpt, require_short, within
from dodeca.errors import InvalidInput

Document = Mapping[str, Any]

LIST = list, tuple
NARROW, WIDE = "alt_bn128", "bls12_381"

_CURVES = {"bn128": NARROW, "bn254": NARROW, "altbn128": NARROW, "bls12381": WIDE}
_LABELS = {"protocol": ["groth16", "groth"], "scheme": ["g16", "groth16"], "curve": [*_CURVES]}
_SYSTEMS = {x.lower(): x for x in ("PLONK", "FFLONK", "GM17", "PGHR13", "Marlin", "UltraHonk")}


def labelled_curve(documents: Sequence[Document], curve: str | None) -> str | None:
    """The labels of these objects must agree with each other, with `curve`, and with Groth16."""
    for field, names in _LABELS.items():
        for label in [document[field] for document in documents if field in document]:
            if (name := plain(label)) not in names:
                hint = ", which is another curve" if field == "curve" and name else ""
                hint = f": {_SYSTEMS[name]} is another proof system" if name in _SYSTEMS else hint
                raise InvalidInput(f'{field}: expected "{names[0]}", found {excerpt(label)}{hint}')
            if field == "curve":
                require_curve(_CURVES[name], curve := curve or _CURVES[name], "curve: ")
    return curve


def require_curve(found: str, expected: str, field: str = "") -> None:
    if found != expected:
        name = f"{found} (BLS12-381)" if found == WIDE else found
        raise InvalidInput(f"{field}it is on another curve, {name}, where {expected} is expected")


def plain(name: object) -> str:
    """Without what varies from one writer to the next."""
    is_name = isinstance(name, str) and len(name) < 100
    return str(name).strip().lower().replace("_", "").replace("-", "") if is_name else ""


def shown(name: object) -> str:
    """A member's name, fit for a message."""
    is_plain = isinstance(name, str) and len(name) <= 40 and re.fullmatch(r"[\w.-]+", name, re.A)
    return str(name) if is_plain else excerpt(name)


def described(value: object, depth: int = 2) -> str:
    """What some JSON holds, in a few words."""
    if not isinstance(value, Mapping) or not depth:
        return f"a list of length {len(value):,}" if isinstance(value, LIST) else excerpt(value)
    names = ", ".join(f"{shown(k)} ({described(value[k], depth - 1)})" for k in islice(value, 20))
    names = names if len(names) < 140 else f"{names[:140]}..."
    return f"an object with {names}" if value else "an empty object"


def items(value: object, field: str, shape: str, *lengths: int) -> Sequence[Any]:
    """A list of one of these lengths, or of any if none is given."""
    if not isinstance(value, LIST) or (lengths and len(value) not in lengths):
        raise InvalidInput(f"{field}: expected {shape}, found {described(value, 0)}")
    return value


def number(value: object, field: str, bits: int = 256) -> int:
    """From anything with `__index__`, or a string of decimal or 0x digits."""
    if type(value) is str and len(value) < 78 and value.isascii() and value.isdigit():
        return int(value)  # Nearly every number is so, and 10⁷⁷ is below 2²⁵⁶.
    with within(field):
        if (result := _integer(value)) < 0:
            raise InvalidInput("the number is negative")
        if result >> bits:
            hint = ", as on another curve" if bits > 256 else ""
            raise InvalidInput(f"the number is too large: it has more than {bits} bits{hint}")
    return result


def _integer(value: Any) -> int:
    text = require_short(value).strip() if isinstance(value, str) else ""
    if re.fullmatch(r"-?[0-9]+|0[xX][0-9a-fA-F]+", text):
        return int(text, 16 if "x" in text.lower() else 10)
    if not isinstance(value, bool) and hasattr(type(value), "__index__"):
        return operator.index(value)
    if isinstance(value, float) or re.fullmatch(r"-?\d+(\.\d*([eE].*)?|[eE][-+]\d+)", text):
        fault = "is a float, which may have lost digits; write an integer in full"
    elif re.fullmatch(r"[0-9a-fA-F]+", text):
        fault = "is not a decimal integer; if it is hex, begin it with 0x"
    else:
        raise InvalidInput(f"expected an integer, in decimal or after 0x, found {excerpt(value)}")
    raise InvalidInput(f"{excerpt(value)} {fault}")
