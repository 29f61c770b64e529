"""`py_ecc.bls.typing`, unchanged."""

from py_ecc.bls.typing import *  # noqa: F403
