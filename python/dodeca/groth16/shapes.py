"""Finds where parsed JSON holds keys, proofs and inputs, in one pass.

Inputs have no shape of their own. So a list is surely the inputs only if its name says so, and any
other beside a proof is of the kind "numbers", which may be.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from dodeca._internal.files import MAX_DEPTH
from dodeca.errors import InvalidInput

from . import core, foreign, lists, parts
from .fields import LIST, Document, plain, shown
from .members import Members

_MAX_GUESSES = 256
_PROMISES = {"vk": "key", "proof": "proof", "publicSignals": "public", "pub_signals": "public"}
"""At the top, these are never passed over: a reader names the fault if one is something else."""

_PUBLIC = re.compile("pub(lic)?(signals?|inputs?|witness)?")
_LONG_HEX = re.compile("(?:0[xX])?((?:[0-9a-fA-F]{2}){128,16384})")


class Place(NamedTuple):
    kind: str
    path: str
    value: Any
    owners: tuple[Document, ...] = ()  # The objects around it, whose labels hold for it.


class Search:
    def __init__(self, content: object) -> None:
        self._guesses, self._seen = 0, set[int]()  # A caller's object may contain itself.
        self.places = self._visit(content, "", (), is_promised=True)
        if not self.places and isinstance(content, LIST):
            foreign.refuse_json(content)
            self.places = [Place("public", "", content)]

    def _visit(self, value: Any, path: str, owners: Any, is_promised: bool) -> list[Place]:
        if isinstance(value, LIST) and (found := lists.parts_of(value)):
            return [Place(kind, path, part, owners) for kind, part in found.items()]
        if isinstance(whole := value, LIST):
            whole = {k: x for k, x in enumerate(value) if not _is_small(x)}
        if not isinstance(whole, Mapping) or not whole:
            kind = None if is_promised else self._guess(value)
            return [Place(kind, path, value, owners)] if kind else []
        if len(owners) == MAX_DEPTH:
            raise InvalidInput(f"it is nested more than {MAX_DEPTH} deep")
        if id(value) in self._seen:
            return []
        self._seen.add(id(value))
        members, around = Members(whole), (*owners, whole)
        places = [Place(kind, path, whole, owners) for kind in members.kinds(is_promised)]
        taken, maybe = members.names() if places else (), []
        for name, item in whole.items():
            if name in taken or (_is_small(item) and not str(name).lower().startswith(("p", "v"))):
                continue
            where = (f"{path}.{shown(name)}" if whole is value else f"{path}[{name}]").lstrip(".")
            promise = _PROMISES.get(name) if is_promised else None
            is_public, is_list = _PUBLIC.fullmatch(plain(name)), isinstance(item, LIST)
            if is_public and is_list:
                promise, inner = "public", []
            else:
                inner = self._visit(item, where[-70:], around, promise is not None)
            if promise and all(place.kind != promise for place in inner):
                inner = [Place(promise, where, item, around)]
            elif not inner and is_list and name == "inputs":
                maybe.append(Place("public", where, item, around))
            elif not inner and ((is_public and item) or _are_numbers(item)):
                maybe.append(Place("numbers", where, item, around))
            places += inner
        kinds = {place.kind for place in places}  # Circuits call their secrets inputs too.
        wanted = {"public", "numbers"} if "proof" in kinds else {"public"} if "key" in kinds else ()
        return places + [place for place in maybe if place.kind in wanted]

    def _guess(self, value: Any) -> str | None:
        """Eight long numbers, or long hex, may be anything. They count only if they can be read."""
        match = _LONG_HEX.fullmatch(value) if isinstance(value, str) else None
        if match or (lists.may_be_a_proof(value) and _are_numbers(value, 30)):
            self._guesses += 1
            parts.require_at_most(self._guesses, _MAX_GUESSES, "or more values that may be proofs")
            with suppress(InvalidInput):
                if match:
                    return core.kind_of(None, bytes.fromhex(match[1]), besides="public")
                return Members(lists.named(value, "proof")).proof(None, True) and "proof"
        return None


def _is_small(value: object) -> bool:
    return len(value) < 256 if isinstance(value, str) else not isinstance(value, (LIST, Mapping))


def _are_numbers(value: object, digits: int = 0) -> bool:
    """Whether it is a list that begins with a number of more digits than that."""
    first = value[0] if isinstance(value, LIST) and value else None
    if isinstance(first, str):
        return first[:1].isdigit() and len(first) > digits
    return isinstance(first, int) and first >= 10**digits - 1
