"""Keys under which a valid proof shows nothing. They verify only for a caller who trusts them."""

from itertools import combinations

from .parts import AnyKey, CommittedKey, KeyPoints

ADVICE = "To use it anyway, pass --trust-key, or trust=True"
BUNDLED = (
    "it came with a proof, whose maker may have chosen it: "
    "give your own copy of the key, in a file with no proof"
)


class Bundled:
    """Marks a key that was read from beside a proof."""

    __slots__ = ()


class _BundledPoints(KeyPoints, Bundled):
    __slots__ = ()


class _BundledCommitted(CommittedKey, Bundled):
    __slots__ = ()


def as_bundled(key: AnyKey) -> AnyKey:
    return _BundledCommitted(*key) if isinstance(key, CommittedKey) else _BundledPoints(*key)


def weakness_of(key: AnyKey) -> str | None:
    """Where two of these points are equal or opposite, their pairings can be made to cancel."""
    points = key.points if isinstance(key, CommittedKey) else key
    named = {"beta": points.beta, "gamma": points.gamma, "delta": points.delta}
    pairs = [(f"{a} and {b}", named[a], named[b]) for a, b in combinations(named, 2)]
    if isinstance(key, CommittedKey):
        pairs += [
            (f"G and GSigmaNeg of commitment {k}", key.g, q) for k, q in enumerate(key.minus_sigmas)
        ]
    for names, p, q in pairs:
        if p in (q, -q):
            relation = "equal" if p == q else "opposite"
            return f"{names} are {relation}, so anyone can forge proofs: the set-up is unfinished"
    return None
