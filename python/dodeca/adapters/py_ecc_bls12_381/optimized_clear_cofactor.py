"""`py_ecc.optimized_bls12_381.optimized_clear_cofactor`, unchanged."""

from py_ecc.optimized_bls12_381.optimized_clear_cofactor import *  # noqa: F403
