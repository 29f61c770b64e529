"""Stands in for `py_ecc.optimized_bn128.optimized_pairing`."""

from py_ecc.optimized_bn128.optimized_pairing import *  # noqa: F403

from .._stand_in.functions import functions_on as _functions_on

multiply = _functions_on("alt_bn128").multiply
pairing = _functions_on("alt_bn128").pairing
final_exponentiate = _functions_on("alt_bn128").final_exponentiate
