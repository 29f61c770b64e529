"""Naming a backend of another architecture. `make test-arm` runs the other files here."""

import platform
import re
import sys

import pytest

import dodeca
from support import ROOT, run

FOREIGN = ["float-neon", "mont-arm64", "mont-neon32", "mont-arm32"]
if platform.machine() != "x86_64":
    FOREIGN = ["float-avx2", "float-sse2", "mont-adx"]


@pytest.mark.parametrize("backend", FOREIGN)
def test_python_lists_the_backends_that_run_here(backend):
    curve = dodeca.curves()[0]
    with pytest.raises(ValueError, match="cannot run") as error:
        dodeca.Curve(curve, backend)
    assert ", ".join(dodeca.backends(curve)) in str(error.value)


def test_the_build_lists_them_too(tmp_path):
    options = [f"-DDODECA_BACKENDS={FOREIGN[0]}", f"-DPython_EXECUTABLE={sys.executable}"]
    result = run("cmake", "-S", ROOT, "-B", tmp_path, "-G", "Ninja", *options, ok=False)
    message = " ".join(result.stderr.split())
    assert result.returncode != 0
    assert f"{FOREIGN[0]} needs" in message
    choices = set(re.findall(r"[\w-]+", message.partition("The backends for")[2]))
    assert {"mont-portable", "float-portable", "rns-portable"} <= choices
    assert choices.isdisjoint(FOREIGN)
