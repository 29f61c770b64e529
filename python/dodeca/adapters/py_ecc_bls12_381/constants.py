"""`py_ecc.optimized_bls12_381.constants`, unchanged."""

from py_ecc.optimized_bls12_381.constants import *  # noqa: F403
