"""The core's verifier and its readers of binary files, with the numbers of include/dodeca.h."""

from typing import NamedTuple

from dodeca import _core
from dodeca.curve import Curve
from dodeca.errors import FIRST_DATA_STATUS

from .parts import ForeignError

OK, WRONG_PROOF, UNRECOGNIZED, OTHER_CURVE, OTHER_PART, FOREIGN = 0, 64, 65, 66, 67, 68
FORGEABLE_KEY = 72

TRUST, NO_TABLES = 1, 2
SEED_BYTES = 32
PARTS = ("key", "proof", "public")
_FORMATS: dict[str | None, int] = {"gnark": 1, "arkworks": 2}


class Report(NamedTuple):
    """Of a dodeca_groth16_fault. A string that does not apply is empty."""

    status: int
    part: int
    found: int
    format: str
    curve: str
    message: str


def read(
    curve: Curve | None, data: bytes, kind: str, format: str | None = None
) -> tuple[bytes, Report]:
    """The plain form, if there is no fault. A file that is no part at all raises `ForeignError`."""
    handle = curve._handle if curve else b""
    plain, fields = _core.groth16.read(handle, PARTS.index(kind), data, _FORMATS.get(format, 0))
    report = _of_data(fields)
    if report.status == FOREIGN:
        raise ForeignError(report.message)
    return plain, report


def kind_of(curve: Curve | None, data: bytes, besides: str = "") -> str | None:
    """The part that these bytes are, if they are any without a fault, on either curve."""
    _, report = read(curve, data, "proof")
    kind = PARTS[report.found] if report.status == OTHER_PART else "proof"
    is_sound = report.status in (OK, OTHER_PART) or (report.status == OTHER_CURVE and report.curve)
    return kind if is_sound and kind != besides else None


def new_key(curve: Curve, plain: bytes, options: int) -> tuple[bytes, Report]:
    key, fields = _core.groth16.new_key(curve._handle, plain, options)
    return key, _of_data(fields)


def verify(key: bytes, proof: bytes, inputs: bytes) -> Report:
    return _of_data(_core.groth16.verify(key, proof, inputs))


def verify_many(key: bytes, claims: list[tuple[bytes, bytes]], seed: bytes) -> list[int]:
    """The status of each."""
    proofs, inputs = zip(*claims, strict=True)
    return memoryview(_core.groth16.verify_many(key, proofs, inputs, seed)).cast("i").tolist()


def _of_data(fields: tuple[int, int, int, str, str, str]) -> Report:
    report = Report._make(fields)
    if OK < report.status < FIRST_DATA_STATUS:
        raise ValueError(report.message)
    return report
