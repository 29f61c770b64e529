"""`dodeca verify --each`: a verdict on each of any number of proofs, a group at a time."""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import click

from dodeca import InvalidInput
from dodeca.groth16 import Key

from .bundles import Bundle, Origin, bundles_in
from .claims import Claim, MissingPartError, Verifier
from .streams import printable

_GROUP_SIZE = 128

Read = tuple[Origin, Claim | str]
"""A claim, or why there is none."""


def run(verifier: Verifier, key_file: str, names: Sequence[str], as_json: bool) -> int:
    """Prints the verdicts, and returns the exit status."""
    counts: Counter[str] = Counter()
    items = (_read(verifier, bundle) for bundle in bundles_in(names, key_file))
    try:
        _show_progress(_summary(counts))
        while group := list(islice(items, _GROUP_SIZE)):
            lines = []
            for origin, verdict, details in _judged(verifier.key, group):
                counts[verdict] += 1
                lines.append((_as_json if as_json else _as_text)(origin, verdict, details))
            _show_progress("")
            click.echo("\n".join(lines))
            _show_progress(_summary(counts))
    finally:
        _show_progress("")
    if not counts:
        raise InvalidInput("there is no proof in the files")
    if counts["malformed"]:
        raise InvalidInput(_summary(counts))
    if _is_watched():
        click.echo(_summary(counts), err=True)
    return 1 if counts["invalid"] else 0


def _read(verifier: Verifier, bundle: Bundle) -> Read:
    origin, file = bundle
    if isinstance(file, InvalidInput):
        return origin, str(file).removeprefix(f"{origin}: ")
    try:
        return origin, verifier.claim_in((str(origin), file), has_order=False)
    except MissingPartError as error:
        return origin, f"it lacks {error.part}"
    except InvalidInput as error:
        return origin, str(error).removeprefix(f"{origin}: ")


def _judged(key: Key, group: list[Read]) -> Iterator[tuple[Origin, str, list[int] | str]]:
    """Each comes with its inputs or its fault."""
    try:
        verdicts = iter(key.verify_many([claim for _, claim in group if isinstance(claim, tuple)]))
    except InvalidInput as error:  # Some faults show only beside the key.
        if len(group) == 1:
            yield group[0][0], "malformed", str(error).removeprefix("item 0: ")
        else:
            yield from _judged(key, group[: len(group) // 2])
            yield from _judged(key, group[len(group) // 2 :])
        return
    for origin, claim in group:
        if isinstance(claim, str):
            yield origin, "malformed", claim
        else:
            yield origin, "valid" if next(verdicts) else "invalid", claim[1]


def _as_text(origin: Origin, verdict: str, details: list[int] | str) -> str:
    """The verdict comes first, where no name can forge it."""
    line = f"{verdict:9} {origin}" + (f": {details}" if isinstance(details, str) else "")
    encoding = getattr(sys.stdout, "encoding", None) or "ascii"
    return printable(line).encode(encoding, "backslashreplace").decode(encoding)


def _as_json(origin: Origin, verdict: str, details: list[int] | str) -> str:
    more = {"error": details} if isinstance(details, str) else {"public": [*map(str, details)]}
    return json.dumps(origin._asdict() | {"verdict": verdict} | more)


def _summary(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[name]:,} {name}" for name in ("valid", "invalid", "malformed"))


def _is_watched() -> bool:
    return bool(sys.stderr) and sys.stderr.isatty()


def _show_progress(text: str) -> None:
    if _is_watched():
        click.echo(f"\r\x1b[K{text}", nl=False, err=True)
