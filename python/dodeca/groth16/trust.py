"""Keys that came with a proof. Like forgeable ones, they verify only if they are trusted."""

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
