"""Stands in for `py_ecc.bls`: the same names, arguments, verdicts and exceptions.

The three ciphersuites compute with dodeca. The other names are py_ecc's own.
"""

# ruff: noqa: E402 (The first import explains itself if py_ecc is missing.)
from ..needs import module_of

module_of("py_ecc>=8", "py_ecc.bls.hash_to_curve", "hash_to_G1")

from .._stand_in.ciphersuites import G2Basic, G2MessageAugmentation, G2ProofOfPossession
from . import ciphersuites as ciphersuites
from . import constants as constants
from . import g2_primitives as g2_primitives
from . import hash as hash
from . import hash_to_curve as hash_to_curve
from . import point_compression as point_compression
from . import typing as typing

__all__ = ["G2Basic", "G2MessageAugmentation", "G2ProofOfPossession"]
