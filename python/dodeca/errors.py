"""The exceptions that stand for the status codes of the C API."""

from typing import NoReturn

FIRST_DATA_STATUS = 32
"""DODECA_ERROR_LENGTH. The codes from here on are faults of encoded data."""


class InvalidInput(ValueError):  # noqa: N818
    """Data that encodes no valid object. The message names the cause."""


def raise_status(status: int, message: str) -> NoReturn:
    raise (InvalidInput if status >= FIRST_DATA_STATUS else ValueError)(message)
