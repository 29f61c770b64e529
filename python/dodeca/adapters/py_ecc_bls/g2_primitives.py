"""`py_ecc.bls.g2_primitives`, unchanged."""

from py_ecc.bls.g2_primitives import *  # noqa: F403
