"""Leaves the tests of a proof's point B to its Miller loop, which makes them for nothing."""

from collections.abc import Sequence
from typing import cast

from dodeca._internal.snapshots import BytesLike
from dodeca.curve import Curve
from dodeca.groups import G1, G2, GT, PreparedG2

from .parts import WORD_BYTES


class _Untested(bytes):
    """The encoding of what may be a point of G2. The readers only pass it on."""

    is_identity = False


class DeferringCurve(Curve):
    """A curve to read proofs with. Only its `product` may see their points B.

    If neither the reading nor `product` raises, a plain curve would have read the same proof. If
    one does, read it again with a plain curve, which names the first fault.
    """

    __slots__ = ()

    def decode_g2(self, data: BytesLike, format: str = "dodeca") -> G2:
        if format == "dodeca" and len(data) == 4 * WORD_BYTES:
            return cast(G2, _Untested(data))
        return super().decode_g2(data, format)

    def product(self, ps: Sequence[G1], qs: Sequence[G2 | PreparedG2]) -> GT:
        encoded, tested_ps, tested_qs = [], [], []
        for p, q in zip(ps, cast("Sequence[G2 | PreparedG2 | _Untested]", qs), strict=True):
            if isinstance(q, _Untested):
                encoded += [p.to_bytes(), q]
            else:
                tested_ps.append(p)
                tested_qs.append(q)
        return self.pair_product(tested_ps, tested_qs, b"".join(encoded))
