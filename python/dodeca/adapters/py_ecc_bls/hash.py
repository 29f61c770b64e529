"""`py_ecc.bls.hash`, unchanged."""

from py_ecc.bls.hash import *  # noqa: F403
