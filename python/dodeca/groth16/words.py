"""Inputs as bare 32-byte words, as contracts take them and arkworks writes an array.

Nothing in such a file says that it is one, and its bytes may even spell JSON.
"""

from collections.abc import Callable
from functools import partial
from typing import Literal

from dodeca.curve import Curve
from dodeca.errors import InvalidInput

from .contents import File
from .parts import MAX_INPUTS, WORD_BYTES, checked_inputs, require_at_most

ORDERS: dict[str | None, Literal["big", "little"]] = {"ethereum": "big", "arkworks": "little"}
ADVICE = "--format ethereum reads them as big-endian, and --format arkworks as little-endian"


def read(curve: Curve, data: bytes, format: str | None) -> list[int]:
    require_at_most(len(data) // WORD_BYTES, MAX_INPUTS, "inputs")
    starts, order = range(0, len(data), WORD_BYTES), ORDERS.get(format, "big")
    return checked_inputs(curve, [int.from_bytes(data[k : k + WORD_BYTES], order) for k in starts])


def are_inputs(curve: Curve, data: bytes, format: str | None = None) -> bool:
    """Whether this format, or without one either, reads them without a fault."""
    return any(_attempt(partial(read, curve, data, f)) for f in ([format] if format else ORDERS))


def in_either_order(curve: Curve, numbers: list[int], format: str | None) -> list[int]:
    """Beside points in hex, these may be numbers, or arkworks' bytes as zkVerify has them."""
    data = b"".join(x.to_bytes(WORD_BYTES) for x in numbers)
    big, little = (_attempt(partial(read, curve, data, format or name)) for name in ORDERS)
    if big and little and big != little:
        raise InvalidInput(f"public: beside points in hex, their byte order is ambiguous: {ADVICE}")
    return little or read(curve, data, format)


def rather_than_text(
    curve: Curve,
    file: File,
    format: str | None,
    count: int | None,
    read_text: Callable[[], list[int]],
) -> list[int] | None:
    """For text that is as long as whole words: the words, or None if the text is to be read.

    One reading can pass for the other only if both give the same number of inputs.
    """
    size, as_text = len(file.data) // WORD_BYTES, _attempt(read_text)
    are_alike = as_text is not None and len(as_text) == size
    if format is None and are_alike and are_inputs(curve, file.data):
        raise InvalidInput(
            "public: the file is ambiguous, since it is both JSON and bare 32-byte words: "
            f"--format snarkjs reads the JSON, {ADVICE.replace('them', 'the words')}"
        )
    if format not in ORDERS:
        return None
    is_hex = isinstance(file.content, bytes) and as_text is not None
    if are_alike or size == count or (not is_hex and are_inputs(curve, file.data, format)):
        return read(curve, file.data, format)
    return None


def _attempt(reader: Callable[[], list[int]]) -> list[int] | None:
    try:
        return reader()
    except InvalidInput:
        return None
