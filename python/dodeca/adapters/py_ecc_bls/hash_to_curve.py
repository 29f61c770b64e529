"""`py_ecc.bls.hash_to_curve`, unchanged."""

from py_ecc.bls.hash_to_curve import *  # noqa: F403
