"""Reads the JSON reports of `make bench` and of `dodeca bench`."""

from dataclasses import dataclass
from typing import Any, NamedTuple
from unicodedata import normalize

from dodeca import InvalidInput
from dodeca._internal.files import excerpt, label, read_json, within

from .noise import Time

FORMATS = {"dodeca-bench": "make bench", "dodeca-python-bench": "dodeca bench"}
"""Each with the command that writes it."""
MAX_NAME_LENGTH = 200

_SYNONYMS = {
    "pairing, prepared": "prepared pairing",
    "G1 multiple": "G1 multiplication",
    "G2 multiple": "G2 multiplication",
}


class Row(NamedTuple):
    curve: str
    backend: str
    operation: str


@dataclass(frozen=True)
class Report:
    file: str
    command: str
    cpu: str
    compiler: str
    rounds: int
    times: dict[Row, Time]


def common_name(operation: str) -> str:
    """The two formats have different names for some operations. This is that of `make bench`."""
    return _SYNONYMS.get(operation, operation)


def read_report(file: str) -> Report:
    """Anything but a whole report of a known format and version raises `InvalidInput`."""
    document = read_json(file)
    with within(label(file)):
        command = _command_of(document)
        times: dict[Row, Time] = {}
        for index, result in enumerate(_member(document, "results", list)):
            with within(f"results[{index}]"):
                row, time = _result(result)
                if row in times:
                    raise InvalidInput(f"a second time for {excerpt(' '.join(row))}")
                times[row] = time
        if not times:
            raise InvalidInput("it holds no times, as after a run under an emulator")
        cpu, compiler = _name(document, "cpu"), _name(document, "compiler")
        rounds = _member(document, "rounds", int)
        return Report(_printable(label(file)), command, cpu, compiler, rounds, times)


def _command_of(document: Any) -> str:
    name = document.get("format") if isinstance(document, dict) else None
    if not isinstance(name, str) or name not in FORMATS:
        found = "it names no format" if name is None else f"its format is {excerpt(name)}"
        raise InvalidInput(f"not a report of `make bench` or `dodeca bench --json`: {found}")
    version = _member(document, "version", int)
    if version != 1:
        raise InvalidInput(f"it is version {version} of {name}, and this dodeca reads version 1")
    return FORMATS[name]


def _result(result: Any) -> tuple[Row, Time]:
    curve, backend, operation = (_name(result, key) for key in Row._fields)
    nanoseconds = _member(result, "nanoseconds", dict)
    with within("nanoseconds"):
        time = Time(*(_member(nanoseconds, key, float) for key in ("min", "median")))
        if not 1e-3 <= time.least <= time.median <= 1e15:
            raise InvalidInput(
                f"min is {time.least:g} and median {time.median:g}, "
                "but 0.001 <= min <= median <= 1e15 must hold"
            )
    return Row(curve, backend, common_name(operation)), time


_KINDS = {dict: "an object", list: "a list", str: "a string", int: "an integer", float: "a number"}


def _member(parent: Any, key: str, kind: type) -> Any:
    if not isinstance(parent, dict):
        raise InvalidInput(f"expected an object, not {excerpt(parent)}")
    if key not in parent:
        raise InvalidInput(f'"{key}" is missing')
    value = parent[key]
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise InvalidInput(f'"{key}" must be {_KINDS[kind]}, not {excerpt(value)}')
    return value


def _name(parent: Any, key: str) -> str:
    name = _member(parent, key, str)
    if len(name) > MAX_NAME_LENGTH:
        raise InvalidInput(f'"{key}" is longer than {MAX_NAME_LENGTH} characters')
    return _printable(" ".join(normalize("NFKC", name).split()))


def _printable(text: str) -> str:
    """With escapes for what would break a line, or command a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
