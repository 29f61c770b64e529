"""Stands in for `py_ecc.optimized_bls12_381.optimized_curve`."""

from py_ecc.optimized_bls12_381.optimized_curve import *  # noqa: F403

from .._stand_in.functions import functions_on as _functions_on

multiply = _functions_on("bls12_381").multiply
