"""Stands in for `py_ecc.bls.ciphersuites`."""

from py_ecc.bls.ciphersuites import *  # noqa: F403

from .._stand_in.ciphersuites import (  # noqa: F401
    BaseG2Ciphersuite,
    G2Basic,
    G2MessageAugmentation,
    G2ProofOfPossession,
)
