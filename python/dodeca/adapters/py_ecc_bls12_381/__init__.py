"""Stands in for `py_ecc.optimized_bls12_381`: the same names, arguments, classes and values.

`multiply`, `pairing` and `final_exponentiate` are dodeca's. The other names are py_ecc's own.
docs/adapters.md lists the differences.
"""

# ruff: noqa: E402 (The first import explains itself if py_ecc is missing.)
from ..needs import module_of

module_of("py_ecc>=8", "py_ecc.optimized_bls12_381", "iso_map_G1")

from py_ecc.optimized_bls12_381 import (
    FQ,
    FQ2,
    FQ12,
    FQP,
    G1,
    G2,
    G12,
    Z1,
    Z2,
    add,
    b,
    b2,
    b12,
    curve_order,
    double,
    eq,
    field_modulus,
    is_inf,
    is_on_curve,
    neg,
    normalize,
    twist,
)

from . import constants as constants
from .optimized_clear_cofactor import multiply_clear_cofactor_G1, multiply_clear_cofactor_G2
from .optimized_curve import multiply
from .optimized_pairing import final_exponentiate, pairing
from .optimized_swu import iso_map_G1, iso_map_G2, optimized_swu_G1, optimized_swu_G2

__all__ = [
    "FQ",
    "FQ2",
    "FQ12",
    "FQP",
    "G1",
    "G2",
    "G12",
    "Z1",
    "Z2",
    "add",
    "b",
    "b2",
    "b12",
    "curve_order",
    "double",
    "eq",
    "field_modulus",
    "final_exponentiate",
    "is_inf",
    "is_on_curve",
    "iso_map_G1",
    "iso_map_G2",
    "multiply",
    "multiply_clear_cofactor_G1",
    "multiply_clear_cofactor_G2",
    "neg",
    "normalize",
    "optimized_swu_G1",
    "optimized_swu_G2",
    "pairing",
    "twist",
]
