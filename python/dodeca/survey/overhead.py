"""A stand-in for a curve that measures Python's share of a running time.

The stand-in keeps the curve's scalars and exponents, so the same code takes the same steps and
makes the same calls to python-flint. But its field elements are single machine words, whose
arithmetic is almost free. What remains is the interpreter and the bindings. The values that it
computes mean nothing.
"""

import copy

from flint import fmpz_mod_ctx, fq_default, fq_default_ctx

from dodeca.survey.field import Field
from dodeca.survey.groups import Curve, GroupElement
from dodeca.survey.weierstrass import Affine

_WORD_PRIME = 2**61 - 1


class _WordField(Field):
    def __init__(self, real: Field) -> None:
        self.p, self.k, self.is_binomial = real.p, real.k, real.is_binomial
        self.base = fmpz_mod_ctx(_WORD_PRIME)
        self.extension = fq_default_ctx(_WORD_PRIME, 1, fq_type="NMOD")
        self.one = self.extension.one()
        self._real = real

    def frobenius(self, a: fq_default, power: int = 1) -> fq_default:
        self._real.frobenius(self._real.one, power)  # the same list handling, on zeros and a one
        return a + power


def hollow(curve: Curve) -> Curve:
    """The stand-in. The group law never reads b, so any pair of words serves as a point."""
    stand_in = copy.copy(curve)
    stand_in.field = field = _WordField(curve.field)
    stand_in.g1 = GroupElement(stand_in, "G1", Affine(field.base(2), field.base(5)))
    stand_in.g2 = GroupElement(stand_in, "G2", Affine(field.extension(7), field.extension(3)))
    return stand_in
