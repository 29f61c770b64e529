"""`py_ecc.optimized_bls12_381.optimized_swu`, unchanged."""

from py_ecc.optimized_bls12_381.optimized_swu import *  # noqa: F403
