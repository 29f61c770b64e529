"""Six pairings on fourteen curves, after Enge and Milan.

This package repeats the study "Implementing cryptographic pairings at standard security levels".
Its code is generic and **variable-time**: it is for comparing algorithms, never for secrets.
It shares no arithmetic with dodeca's engine.

>>> from dodeca import survey
>>> c = survey.curve("E9")
>>> e = survey.Pairing(c, "optimal-ate")
>>> e(c.g1 * 5, c.g2 * 7) == e(c.g1, c.g2) ** 35
True
"""

# ruff: noqa: E402

from dodeca.survey.extra import require

require("flint")

from dodeca.survey.catalogue import curve, curves
from dodeca.survey.exponentiation import FINAL_EXPONENTIATIONS, final_exponentiation
from dodeca.survey.groups import Curve, GroupElement
from dodeca.survey.lattice import short_vectors
from dodeca.survey.miller import MillerVariant
from dodeca.survey.pairings import PAIRINGS, Pairing, pairings_on

__all__ = [
    "FINAL_EXPONENTIATIONS",
    "PAIRINGS",
    "Curve",
    "GroupElement",
    "MillerVariant",
    "Pairing",
    "curve",
    "curves",
    "final_exponentiation",
    "pairings_on",
    "short_vectors",
]
