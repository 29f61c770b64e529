"""`py_ecc.bls.point_compression`, unchanged."""

from py_ecc.bls.point_compression import *  # noqa: F403
