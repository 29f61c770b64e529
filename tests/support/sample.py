"""What the slowest tests take, unless they are told to take everything: see sample.cmake."""

import os
import re

from support import BUILD, ENTRIES

FULL = bool(os.environ.get("FULL"))
THREADS_ARGUMENTS = ["all"] if FULL else []
"""Those of tests/c/threads_test.c."""

_listed = re.findall(r'"(\S+)", "(\S+)"', (BUILD / "generated/sample/entries.hpp").read_text())
SAMPLE = [entry for entry in ENTRIES if entry in _listed]
