"""`py_ecc.bls.constants`, unchanged."""

from py_ecc.bls.constants import *  # noqa: F403
