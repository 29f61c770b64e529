"""What the slowest tests take, unless they are told to take everything: see
cmake/selections.cmake."""

import os

from support import BUILD, ENTRIES, listed_in

FULL = os.environ.get("FULL", "") not in ("", "0")
THREADS_ARGUMENTS = ["all"] if FULL else []
"""Those of tests/c/threads_test.c."""

_listed = listed_in(BUILD / "generated/sample/entries.hpp")
SAMPLE = [entry for entry in ENTRIES if entry in _listed]
