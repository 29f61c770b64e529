"""Keys, signatures and messages on their way to the core, and its verdicts on the way back."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import Any, NamedTuple, NoReturn, SupportsIndex, TypeVar

from dodeca import _core
from dodeca.curve import Curve
from dodeca.errors import InvalidInput
from dodeca.groups import Point

from . import snapshots
from .members import Owned
from .snapshots import BytesLike

T = TypeVar("T")

Taken = bytes | tuple[bytes]
"""An encoding, or the struct of a point."""

OK, WRONG_SIGNATURE, REPEATED_MESSAGE, EMPTY_LIST = 0, 76, 77, 78
VERDICTS = {OK: True, WRONG_SIGNATURE: False, REPEATED_MESSAGE: False, EMPTY_LIST: False}
"""Any other status of dodeca.h says that a key or a signature is malformed."""


class Side(NamedTuple):
    """Where the keys of a scheme lie, or its signatures."""

    curve: Curve
    group: type[Point]
    format: str

    def take(self, name: str, given: BytesLike | Point) -> Taken:
        if type(given) is bytes:
            return given
        if not isinstance(given, Owned):
            return take_bytes(name, given, f" or a {self.group.__name__}")
        if not isinstance(given, self.group):
            found = type(given).__name__
            raise TypeError(f"{name} must be bytes or a {self.group.__name__}, not {found}")
        try:
            self.curve._require_own(given)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        return (given._value,)

    def refuse(self, name: str, taken: Taken, cause: str) -> NoReturn:
        """Where decoding refuses it too, that says more: what it may have been meant as."""
        try:
            if isinstance(taken, bytes):
                self.curve._decode(self.group, taken, self.format)
        except InvalidInput as error:
            cause = str(error)
        raise InvalidInput(f"{name}: {cause}") from None


def take_bytes(name: str, given: BytesLike, alternative: str = "") -> bytes:
    try:
        return snapshots.of_buffer(given)
    except TypeError:
        raise TypeError(f"{name} must be bytes{alternative}, not {type(given).__name__}") from None


def take_secret(curve: Curve, secret: SupportsIndex) -> bytes:
    """The struct of a scalar. No message shows the secret."""
    if not hasattr(secret, "__index__"):
        raise TypeError(f"the secret key must be an int, not {type(secret).__name__}")
    number, order = operator.index(secret), curve.order
    if not 0 < number < order:
        cause = "0" if number == 0 else "negative" if number < 0 else "not below the curve's order"
        raise InvalidInput(f"the secret key is {cause}")
    return _core.bls.decode_secret(curve._handle, number.to_bytes((order.bit_length() + 7) // 8))


def take_each(name: str, items: Iterable[Any], take: Callable[[str, Any], T]) -> Iterator[T]:
    """A container is copied at once. An item of an iterator is taken before the next is asked for,
    since the two may share a buffer."""
    if isinstance(items, str | BytesLike) or not isinstance(items, Iterable):
        raise TypeError(f"{name} must be a list or an iterator, not {type(items).__name__}")
    numbered = enumerate(tuple(items) if isinstance(items, Sized) else items)
    taken = (take(f"{name}[{index}]", item) for index, item in numbered)
    return iter([*taken]) if isinstance(items, Sized) else taken
