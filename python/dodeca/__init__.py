"""Optimal ate pairings on BLS12-381 and on Barreto-Naehrig curves.

>>> import dodeca
>>> c = dodeca.Curve("bls12_381")
>>> c.pair(c.g1 * 6, c.g2 * 7) == c.pair(c.g1, c.g2) ** 42
True
"""

from . import _core, bls, eth, groth16
from ._internal.names import backends, curves
from .curve import Curve
from .errors import InvalidInput
from .groups import G1, G2, GT, PreparedG2

__version__: str = _core.version

__all__ = [
    "G1",
    "G2",
    "GT",
    "Curve",
    "InvalidInput",
    "PreparedG2",
    "backends",
    "bls",
    "curves",
    "eth",
    "groth16",
]
