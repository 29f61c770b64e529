"""Stands in for `py_ecc.optimized_bn128.optimized_curve`."""

from py_ecc.optimized_bn128.optimized_curve import *  # noqa: F403

from .._stand_in.functions import functions_on as _functions_on

multiply = _functions_on("alt_bn128").multiply
