"""Finds where parsed JSON holds keys, proofs and inputs, in one pass.

Keys and proofs are known by their shape. Inputs have none of their own: a list is surely the inputs
if its name says so, and any other beside a proof is only "numbers", which may be.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from dodeca._internal.files import MAX_DEPTH
from dodeca.errors import InvalidInput

from . import core, foreign, lists, points
from .fields import Document, plain, shown
from .members import Members
from .parts import require_at_most

_MAX_GUESSES = 256
_PROMISES: dict[object, str] = {"vk": "key", "proof": "proof"}
"""Such a member is never passed over: if it is not what it says, its reader names the fault."""

_PUBLIC = re.compile("pub(lic)?(signals?|inputs?|witness)?")
_NUMBER = re.compile(r"\s*+(0[xX][0-9a-fA-F]|[0-9]++\s*+$)")
_LONG_HEX = re.compile("(?:0[xX])?((?:[0-9a-fA-F]{2}){128,16384})")
_OF_SNARKJS = {"pi_a", "pi_b", "pi_c", "protocol", "curve"}


class Place(NamedTuple):
    """`owners` are the objects around the value, and the value if it is one, for their labels."""

    kind: str
    path: str
    value: Any
    owners: tuple[Document, ...]


def search(content: object) -> list[Place]:
    if type(content) is dict and "pi_b" in content and content.keys() <= _OF_SNARKJS:
        return [Place("proof", "", content, (content,))]  # Nearly all proofs are so.
    if content is None or (isinstance(content, list | tuple) and _is_flat(content)):
        return [Place("public", "", content, ())]
    finder = _Finder()
    finder.visit(content, "", (), 0, is_promised=True)
    if isinstance(content, list | tuple) and not finder.places:
        foreign.refuse_json(content)
        return [Place("public", "", content, ())]
    return finder.places


def _is_flat(value: Any) -> bool:
    first = value[0] if value else 0
    is_number = isinstance(first, int) or (isinstance(first, str) and len(first) < 256)
    return is_number and not lists.parts_of(value)


class _Finder:
    def __init__(self) -> None:
        self.places: list[Place] = []
        self._counts = dict.fromkeys(("key", "proof", "public", "numbers", "guesses"), 0)
        self._seen: set[int] = set()  # A caller's object may contain itself.

    def visit(
        self, value: Any, path: str, owners: tuple[Document, ...], depth: int, is_promised: bool
    ) -> None:
        if isinstance(value, list | tuple) and (found := lists.parts_of(value)):
            for kind, part in found.items():
                self._add(kind, path, part, owners)
        elif isinstance(value, Mapping) or (
            isinstance(value, list | tuple) and not _is_flat(value)
        ):
            if depth >= MAX_DEPTH:
                raise InvalidInput(f"it is nested more than {MAX_DEPTH} deep")
            if id(value) not in self._seen:
                self._seen.add(id(value))
                self._visit_members(value, path, owners, depth + 1, is_promised)
        elif not is_promised and (guess := self._guess(value)):
            self._add(guess, path, value, owners)

    def _visit_members(
        self, whole: Any, path: str, owners: tuple[Document, ...], depth: int, is_promised: bool
    ) -> None:
        before, taken, lists_of_numbers = dict(self._counts), set(), []
        if is_object := isinstance(whole, Mapping):
            owners, members = (*owners, whole), Members(whole)
            for kind, anchor in (("key", "beta"), ("proof", "b")):
                if len(roles := members.shaped(kind)) > 1 and (anchor in roles or is_promised):
                    self._add(kind, path, whole, owners)
                    taken |= {"G1", "G2"}
                    for named in members.roles.values():
                        taken |= {name for name, x in named.items() if not isinstance(x, Mapping)}
        for name, value in whole.items() if is_object else enumerate(whole):
            if name in taken or (not is_object and isinstance(value, int | float)):
                continue
            inner = (f"{path}.{shown(name)}" if is_object else f"{path}[{name}]").lstrip(".")[-70:]
            word, is_list = plain(name), isinstance(value, list | tuple)
            promise, counts = _PROMISES.get(name) if is_promised else None, dict(self._counts)
            if name in ("publicSignals", "pub_signals") or (is_list and _PUBLIC.fullmatch(word)):
                promise = "public"
            if promise != "public" or not is_list:
                self.visit(value, inner, owners, depth, promise is not None)
            if promise and self._counts[promise] == counts[promise]:
                self._add(
                    promise,
                    inner,
                    value,
                    (*owners, value) if isinstance(value, Mapping) else owners,
                )
            elif self._counts["proof"] == counts["proof"]:
                if is_list and word == "inputs":
                    lists_of_numbers.append(("public", inner, value))
                elif _are_numbers(value) or (
                    _PUBLIC.fullmatch(word) and isinstance(value, str | Mapping)
                ):
                    lists_of_numbers.append(("numbers", inner, value))
        has_key, has_proof = (self._counts[kind] > before[kind] for kind in ("key", "proof"))
        for kind, inner, value in lists_of_numbers:  # Circuits call their secrets inputs too.
            if has_proof or (has_key and kind == "public"):
                self._add(kind, inner, value, owners)

    def _add(self, kind: str, path: str, value: object, owners: tuple[Document, ...]) -> None:
        self._counts[kind] += 1
        if self._counts[kind] <= MAX_DEPTH:
            self.places.append(Place(kind, path, value, owners))
        elif kind != "numbers":
            first = next(place.path for place in self.places if place.kind == kind)
            raise InvalidInput(f"it is ambiguous: {first}, {path} and many more are alike")
        elif self._counts[kind] == MAX_DEPTH + 1:
            self.places.append(Place(kind, "many more", ..., owners))

    def _guess(self, value: Any) -> str | None:
        """Eight numbers and long hex may be anything, so they count only if they have points."""
        match = _LONG_HEX.fullmatch(value) if isinstance(value, str) else None
        if not match and not (lists.may_be_a_proof(value) and _is_long(value[0])):
            return None
        self._counts["guesses"] += 1
        require_at_most(self._counts["guesses"], _MAX_GUESSES, "or more values that may be proofs")
        with suppress(InvalidInput):
            if match:
                return core.kind_of(None, bytes.fromhex(match[1]), besides="public")
            a = points.parse(value[:2], "", 1)
            points.decoder(points.open_curve(points.curve_of([a])), a, [False])(a)
            return "proof"
        return None


def _is_long(value: object) -> bool:
    return len(value) > 30 if isinstance(value, str) else isinstance(value, int) and value > 1 << 99


def _are_numbers(value: Any) -> bool:
    first = value[0] if isinstance(value, list | tuple) and value else None
    return type(first) is int or (isinstance(first, str) and bool(_NUMBER.match(first)))
