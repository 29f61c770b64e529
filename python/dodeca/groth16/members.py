"""A key or a proof from the members of an object.

Shape cannot tell β from γ, or A from C. So a point's role is the letter that its name has as a
word: `pi_a`, `proofA` and `A` are alike, and so are `vk_beta_2`, `beta_g2` and `G2.Beta`.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from dodeca.curve import Curve
from dodeca.errors import InvalidInput

from . import parts, points
from .fields import Document, items, number, plain, shown
from .parts import MAX_COMMITMENTS, MAX_INPUTS, MAX_POINTS, AnyKey, AnyProof, KeyPoints, Proof

_KEY, _PROOF = {"alpha": 1, "beta": 2, "gamma": 2, "delta": 2}, {"a": 1, "b": 2, "c": 1}
_ROLES = {role: role for role in (*_KEY, *_PROOF, "ic")}
_ROLES |= {"ar": "a", "bs": "b", "krs": "c", "alfa": "alpha", "k": "ic", "abc": "ic"}
_PLACES = "publicandcommitmentcommitted"
_WHOLE_NAMES = ("npublic", "commitments", "commitmentpok", "commitmentkeys", _PLACES)
_NAMES_IN = {"snarkjs": "(pi|vk)_.*|IC", "gnark": r"Ar|Bs|Krs|G\d\..*", "zokrates": "[a-z]+(_abc)?"}


@lru_cache(1024)
def _role_of(name: str) -> str | None:
    if (whole := plain(name)) in _WHOLE_NAMES:
        return whole
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    roles = [_ROLES[word] for word in words if word in _ROLES]
    return roles[-1] if roles and "neg" not in whole and "minus" not in whole else None


class Members:
    """`roles` has the members that may play each role, by name. `format` chooses among them."""

    def __init__(self, document: Document, format: str | None = None) -> None:
        self._pattern, named = _NAMES_IN.get(format or "", ""), {**document}
        for group in ("G1", "G2"):
            if isinstance(inner := document.get(group), Mapping):
                named |= {f"{group}.{name}": value for name, value in inner.items()}
        self.roles: dict[str, dict[str, Any]] = {}
        for name in [*named]:
            if isinstance(name, str) and len(name) < 50 and (role := _role_of(name)):
                self.roles.setdefault(role, {})[name] = named.pop(name)
        if "beta" in self.roles and "ic" not in self.roles:
            self.roles["ic"] = {name: x for name, x in named.items() if points.fits(x, 0)}

    def kinds(self, is_promised: bool = True) -> Iterator[str]:
        """Those of which two points are here. Unless promised, one must be the first in G2."""
        for kind, degrees, anchor in (("key", _KEY, "beta"), ("proof", _PROOF, "b")):
            here = [x for x in degrees.keys() & self.roles.keys() if self._fitting(x, degrees[x])]
            if len(here) > 1 and (is_promised or anchor in here):
                yield kind

    def names(self) -> set[str]:
        """The members that need no further search."""
        members = (member for named in self.roles.values() for member in named.items())
        return {"G1", "G2", *(name for name, x in members if not isinstance(x, Mapping))}

    def key(self, curve: Curve | None) -> AnyKey:
        four = [points.parse(*self._one(role, degree), degree) for role, degree in _KEY.items()]
        (listed, ic), read = self._one("ic", 0), points.Reader(curve, four)
        each = _each(listed, ic, MAX_POINTS, "points")
        count = len(each) - 1
        if each and "npublic" in self.roles and (said := number(*self._one("npublic"))) != count:
            raise InvalidInput(f"nPublic is {said}, but {ic} has points for {count} inputs")
        for role, name in (("beta", "G1.Beta"), ("delta", "G1.Delta")):
            if name in self.roles[role]:  # No verifier uses these two.
                read(self.roles[role][name], name, 1)
        key = KeyPoints._make([*read.first, [read(*item, 1) for item in each]])
        pairs = [
            (read(*_member(*pair, "G"), 2), read(*_member(*pair, "GSigmaNeg"), 2))
            for pair in self._per_commitment("commitmentkeys")
        ]
        rows = (_each(*row, MAX_INPUTS, "places") for row in self._per_commitment(_PLACES))
        key = parts.checked_key(key, [*(point.field for point in four), ic])
        return parts.committed_key(key, pairs, [[number(*place) for place in row] for row in rows])

    def proof(self, curve: Curve | None, is_call_data: bool = False) -> AnyProof:
        three = [points.parse(*self._one(role, degree), degree) for role, degree in _PROOF.items()]
        read = points.Reader(curve, three, is_call_data)
        commitments = [read(*item, 1) for item in self._per_commitment("commitments")]
        if not commitments and "commitmentpok" not in self.roles:
            return Proof(*read.first)
        knowledge = read(*self._one("commitmentpok"), 1)
        return parts.committed_proof(Proof(*read.first), commitments, knowledge)

    def _fitting(self, role: str, degree: int) -> list[str]:
        return [name for name, value in self.roles[role].items() if points.fits(value, degree)]

    def _one(self, role: str, degree: int = 1) -> tuple[Any, str]:
        if not (named := self.roles.get(role)):
            others = ", ".join([shown(name) for named in self.roles.values() for name in named][:5])
            raise InvalidInput(f"it has {others}, but no member for {role}")
        names = (len(named) > 1 and self._fitting(role, degree)) or [next(iter(named))]
        chosen = [name for name in names if re.fullmatch(self._pattern, str(name))]
        first, *rest = chosen or names
        for name in rest:
            if named[name] != named[first]:
                both = f"both {shown(first)} and {shown(name)}"
                raise InvalidInput(f"it is ambiguous, with {both}: remove one, or give --format")
        return named[first], shown(first)

    def _per_commitment(self, role: str) -> list[tuple[Any, str]]:
        value, field = self._one(role, 0) if role in self.roles else (None, "")
        return _each(value, field, MAX_COMMITMENTS, "commitments")


def _each(value: object, field: str, most: int, things: str) -> list[tuple[Any, str]]:
    """The items and their names. Go writes null for an empty list."""
    listed = items(() if value is None else value, field, "a list")
    parts.require_at_most(len(listed), most, things)
    return [(item, f"{field}[{k}]") for k, item in enumerate(listed)]


def _member(pair: object, field: str, name: str) -> tuple[object, str]:
    return pair.get(name) if isinstance(pair, Mapping) else None, f"{field}.{name}"
