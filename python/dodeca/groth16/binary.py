"""Binary files, which the core reads. This adds what a file may be that it does not know."""

from dodeca._internal.files import NotTextError
from dodeca.curve import Curve
from dodeca.errors import InvalidInput

from . import core, foreign, plain, points, words
from .fields import require_curve
from .parts import WORD_BYTES, Part, Proof, ProofWithInputs, wrong_kind


def read(
    curve: Curve | None, data: bytes, kind: str, format: str | None, as_text: InvalidInput | None
) -> Part:
    """`as_text` is why the same bytes are no JSON or hex, if they are a file's own."""
    are_words = kind == "public" and data and len(data) % WORD_BYTES == 0
    if curve and are_words and (format in words.ORDERS or not data.strip(b"\0")):
        return words.read(curve, data, format)
    form, report = core.read(curve, data, kind, format)
    if report.status == core.OK:
        reader = plain.Reader(curve or points.open_curve(report.curve), form)
        if kind != "proof":
            return reader.key() if kind == "key" else reader.inputs()
        proof = reader.proof()
        has_inputs = report.format == "ethereum" and len(data) % WORD_BYTES > 0
        if has_inputs and isinstance(proof, Proof) and len(data) > len(form) + WORD_BYTES:
            return ProofWithInputs.of(proof, data)
        return proof

    if curve and report.status == core.OTHER_CURVE and report.curve:
        require_curve(report.curve, curve.name)
    foreign.refuse_bytes(points.open_curve("alt_bn128"), data)
    if report.status == core.OTHER_PART:
        raise wrong_kind(kind, core.PARTS[report.found])
    fault, decodes = report.message, as_text and not isinstance(as_text, NotTextError)
    if curve and are_words and (not as_text or words.are_inputs(curve, data)):
        fault = f"the byte order of bare 32-byte words is ambiguous: {words.ADVICE}"
    elif report.status == core.UNRECOGNIZED and as_text:
        raise InvalidInput(str(as_text) if decodes else f"{fault}; {as_text}")
    raise InvalidInput(f"{fault}; as text, {as_text}" if decodes else fault)


def refuse_foreign(curve: Curve, beginning: bytes) -> None:
    """Names a file past the limit, which is nearly always a proving key, if its beginning tells."""
    foreign.refuse_bytes(curve, beginning)
    core.kind_of(curve, beginning)
