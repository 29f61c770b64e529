"""The proof holds for what other compilers make of the source, too."""

import pytest

from binary.running import PROVER
from safety.builds import CLANG, Build, chosen_entries
from support import on_amd64, run
from support.sample import FULL

DEFAULTS = [
    (curve, backend)
    for curve in ("alt_bn128", "bls12_381")
    for backend in ("rns-avx512", "rns-avx2", "mont-adx")
]
"""The proof needs no CPU that runs them."""


def check(build):
    build.make("dodeca")
    output = run(PROVER, build.directory / "libdodeca.a").stdout
    assert output.count(" proved: ") == len(build.entries)


def test_each_backend():
    check(Build("plain", CLANG, chosen_entries()))


@on_amd64
@pytest.mark.skipif(not FULL, reason="needs FULL=1")
@pytest.mark.parametrize("compiler", ["clang-19", "gcc-14"])
def test_the_default_backends_under_a_newer_compiler(compiler):
    portable = {(curve, "mont-portable") for curve, _ in DEFAULTS}
    check(Build("defaults", compiler, [*DEFAULTS, *sorted(portable)]))
