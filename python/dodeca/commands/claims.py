"""Takes a key, and a proof with its inputs, from the files of one verification."""

from collections.abc import Iterator
from contextlib import contextmanager

from dodeca import Curve, InvalidInput
from dodeca._internal.files import within
from dodeca.groth16 import Key, core, documents, lists
from dodeca.groth16.contents import File
from dodeca.groth16.parts import KINDS, AnyProof, WrongKindError
from dodeca.groth16.verifier import key_for_one_proof

Named = tuple[str, File]
Claim = tuple[AnyProof, list[int]]


class MissingPartError(InvalidInput):
    """No file holds the proof, or none the inputs. `argument` is the one that would."""

    def __init__(self, argument: str, part: str) -> None:
        super().__init__(f"no file holds {part}")
        self.argument, self.part = argument, part


class Verifier:
    """A key, and the file that it came from, which may pin the inputs."""

    def __init__(
        self, source: Named, format: str | None, trust: bool, is_for_many: bool = False
    ) -> None:
        with _as_part(source, "key", has_order=True) as file:
            prepare = Key if is_for_many else key_for_one_proof
            self.key = prepare(documents.read_key(None, file, format), trust)
        self._source, self._format = source, format

    def claim_in(self, *sources: Named, has_order: bool = True) -> Claim:
        """Two files are the inputs and the proof. With fewer, the key's may hold either."""
        curve, format, count = self.key.curve, self._format, self.key.input_count
        public, proof = sources if len(sources) == 2 else self._share_out(*sources)
        # Faults are named in the order of the files. In one file, the proof's come first.
        points = self._proof_in(proof, has_order) if public == proof else None
        inputs = []
        if public:
            with _as_part(public, "public", has_order) as file:
                inputs = documents.read_public(curve, file, format, count, beside=proof[1])
        points = points or self._proof_in(proof, has_order)
        if not public and count:
            raise MissingPartError("PUBLIC", "the public inputs")
        for kind, source, part in (("public", public, inputs), ("proof", proof, points)):
            if source:
                others = [other for other in (self._source, *sources) if other != source]
                documents.require_same(curve, kind, (source[0], part), others, format)
        return points, inputs

    def _proof_in(self, source: Named, has_order: bool) -> AnyProof:
        with _as_part(source, "proof", has_order) as file:
            return documents.read_proof(self.key.curve, file, self._format)

    def _share_out(self, other: Named | None = None) -> tuple[Named | None, Named]:
        """Which file gives the inputs, and which the proof. The key's comes last."""
        count = self.key.input_count
        holders = dict.fromkeys(documents.kinds_in(self._source[1]), self._source)
        if other:
            with within(other[0]):
                kinds = _kinds_in(self.key.curve, other[1]) - {"key"}
            lacking = "public" if "proof" in holders and "public" not in holders else "proof"
            if kinds == {"public"} and lists.may_be_a_proof(other[1].content):
                is_inputs = count == 8 and ("proof" in holders or "public" not in holders)
                kinds = {"public" if is_inputs else "proof"}
            # It is never passed over. The reader of the part that is lacking will name any fault.
            holders |= dict.fromkeys(kinds or {lacking}, other)
        if "proof" not in holders:
            raise MissingPartError("PROOF", "a proof")
        return holders.get("public", holders.get("numbers") if count else None), holders["proof"]


@contextmanager
def _as_part(source: Named, kind: str, has_order: bool) -> Iterator[File]:
    name, file = source
    try:
        with within(name):
            yield file
    except WrongKindError as error:
        if not has_order:
            raise
        raise InvalidInput(
            f"{name} looks like {KINDS[error.found]}, not {KINDS[kind]}: "
            "the order is KEY PUBLIC PROOF"
        ) from None


def _kinds_in(curve: Curve, file: File) -> set[str]:
    if not isinstance(file.content, bytes):
        return documents.kinds_in(file)
    kind = core.kind_of(curve, file.content, besides="key")
    return {kind} if kind else set()
