"""A key or a proof from the members of an object.

Shape cannot tell β from γ, or A from C. So a point's role is the letter that its name has as a
word: `pi_a`, `proofA` and `A` are alike, and so are `vk_beta_2`, `beta_g2` and `G2.Beta`.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from dodeca.curve import Curve
from dodeca.errors import InvalidInput

from . import parts, points
from .fields import Document, items, number, plain, shown
from .parts import MAX_COMMITMENTS, MAX_POINTS, AnyKey, AnyProof, KeyPoints, Proof

DEGREES = {
    "key": {"alpha": 1, "beta": 2, "gamma": 2, "delta": 2},
    "proof": {"a": 1, "b": 2, "c": 1},
}
_ROLES = {role: role for roles in DEGREES.values() for role in roles}
_ROLES |= {"ar": "a", "bs": "b", "krs": "c", "alfa": "alpha", "ic": "ic", "k": "ic", "abc": "ic"}
_PLACES = "publicandcommitmentcommitted"
_WHOLE_NAMES = ("npublic", "commitments", "commitmentpok", "commitmentkeys", _PLACES)
_NAMES_IN = {"snarkjs": "(pi|vk)_.*|IC", "gnark": r"Ar|Bs|Krs|G\d\..*", "zokrates": "[a-z]+(_abc)?"}


class MissingError(InvalidInput):
    """Nothing here plays a role that the part needs."""


@lru_cache(1024)
def _role_of(name: str) -> str | None:
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    if plain(name) in _WHOLE_NAMES:
        return plain(name)
    roles = [_ROLES[word] for word in words if word in _ROLES]
    return roles[-1] if roles and not re.search("neg|minus", plain(name)) else None


class Members:
    """`roles` has the members that may play each role, by name. `format` chooses among them."""

    def __init__(self, document: Document, format: str | None = None) -> None:
        self.format, named = format, dict(document)
        for group in ("G1", "G2"):
            if isinstance(inner := document.get(group), Mapping):
                named |= {f"{group}.{name}": value for name, value in inner.items()}
        self.roles: dict[str, dict[str, Any]] = {}
        for name, value in named.items():
            if isinstance(name, str) and len(name) < 50 and (role := _role_of(name)):
                self.roles.setdefault(role, {})[name] = value
        if "beta" in self.roles and "ic" not in self.roles:
            self.roles["ic"] = {
                name: value
                for name, value in named.items()
                if _fits(value, 0) and not any(name in taken for taken in self.roles.values())
            }

    def shaped(self, kind: str) -> set[str]:
        """The points of a key or a proof that seem to be here."""
        return {
            role
            for role, degree in DEGREES[kind].items()
            if role in self.roles and any(_fits(x, degree) for x in self.roles[role].values())
        }

    def key(self, curve: Curve | None) -> AnyKey:
        four = [self._point(role, degree) for role, degree in DEGREES["key"].items()]
        ic, listed = self._one("ic", 0)
        if listed and "npublic" in self.roles:
            name, stated = self._one("npublic")
            if (count := number(stated, name)) != len(items(listed, ic, "a list")) - 1:
                raise InvalidInput(
                    f"{name} is {count}, but {ic} has points for {len(listed) - 1} inputs"
                )
        decode = _decoder(curve, four)
        for unused in {"G1.Beta", "G1.Delta"} & {*self.roles["beta"], *self.roles["delta"]}:
            decode(points.parse(self.roles[unused[3:].lower()][unused], unused, 1))
        alpha, beta, gamma, delta = map(decode, four)
        inputs = [
            decode(points.parse(*item, 1)) for item in _each(listed, ic, MAX_POINTS, "points")
        ]
        names = [*(point.field for point in four), ic]
        key = parts.checked_key(KeyPoints(alpha, beta, gamma, delta, inputs), names)
        pairs = [
            (decode(_member(*item, "G")), decode(_member(*item, "GSigmaNeg")))
            for item in self._for_each_commitment("commitmentkeys")
        ]
        places = [
            [number(*place) for place in _each(*row, parts.MAX_INPUTS, "committed inputs")]
            for row in self._for_each_commitment(_PLACES)
        ]
        return parts.committed_key(key, pairs, places)

    def proof(self, curve: Curve | None, is_call_data: bool = False) -> AnyProof:
        three = [self._point(role, degree) for role, degree in DEGREES["proof"].items()]
        decode = _decoder(curve, three, is_call_data)
        proof, listed = Proof(*map(decode, three)), self._for_each_commitment("commitments")
        if not listed and "commitmentpok" not in self.roles:
            return proof
        commitments = [decode(points.parse(*item, 1)) for item in listed]
        return parts.committed_proof(proof, commitments, decode(self._point("commitmentpok", 1)))

    def _one(self, role: str, degree: int = 1) -> tuple[str, Any]:
        found = [*self.roles.get(role, {}).items()]
        if not found:
            what = {"ic": "the inputs", "commitmentpok": "the proof of knowledge"}.get(role, role)
            raise MissingError(f"no member has the point{'s' * (not degree)} for {what}")
        if len(found) > 1:
            found = [item for item in found if _fits(item[1], degree)] or found[:1]
            pattern = _NAMES_IN.get(self.format or "", "")
            found = [item for item in found if re.fullmatch(pattern, str(item[0]))] or found
        for name, value in found[1:]:
            if value != found[0][1]:
                raise InvalidInput(
                    f"it is ambiguous, with both {shown(found[0][0])} and {shown(name)}: "
                    "remove one, or name its format with --format"
                )
        return shown(found[0][0]), found[0][1]

    def _point(self, role: str, degree: int) -> points.Parsed:
        name, value = self._one(role, degree)
        return points.parse(value, name, degree)

    def _for_each_commitment(self, role: str) -> list[tuple[Any, str]]:
        name, value = self._one(role, 0) if role in self.roles else ("", None)
        return _each(value, name, MAX_COMMITMENTS, "commitments")


def _fits(value: Any, degree: int) -> bool:
    """Degree 0 is a list of points in G1."""
    if degree:
        return points.may_be(value, degree)
    return isinstance(value, list | tuple) and len(value) > 0 and points.may_be(value[0], 1)


def _each(value: object, field: str, most: int, things: str) -> list[tuple[Any, str]]:
    """The items and their names. Go writes null for an empty list."""
    listed = items(() if value is None else value, field, "a list")
    parts.require_at_most(len(listed), most, things)
    return [(item, f"{field}[{k}]") for k, item in enumerate(listed)]


def _member(pair: object, field: str, name: str) -> points.Parsed:
    if not isinstance(pair, Mapping) or name not in pair:
        raise InvalidInput(f"{field}: expected an object with the point {name}")
    return points.parse(pair[name], f"{field}.{name}", 2)


def _decoder(
    curve: Curve | None, first: Sequence[points.Parsed], is_call_data: bool = False
) -> Any:
    """Contracts put imaginary parts first, and snarkjs real parts. Others do either."""
    found = points.curve_of(first)
    if curve and found != curve.name:
        points.refuse_curve(found, curve.name)
    is_snarkjs = first[1].field.startswith(("pi_", "vk_"))
    swaps = [True] if is_call_data else [False] if is_snarkjs else [False, True]
    return points.decoder(curve or points.open_curve(found), first[1], swaps)
