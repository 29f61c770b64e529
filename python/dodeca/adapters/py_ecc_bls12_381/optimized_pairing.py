"""Stands in for `py_ecc.optimized_bls12_381.optimized_pairing`."""

from py_ecc.optimized_bls12_381.optimized_pairing import *  # noqa: F403

from .._stand_in.functions import functions_on as _functions_on

multiply = _functions_on("bls12_381").multiply
pairing = _functions_on("bls12_381").pairing
final_exponentiate = _functions_on("bls12_381").final_exponentiate
