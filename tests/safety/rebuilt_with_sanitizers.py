"""The C tests under AddressSanitizer and UndefinedBehaviorSanitizer."""

import re

import pytest

from safety import fuzz_groth16
from safety.builds import chosen_entries, entries_in, memory_build
from safety.fuzz import fuzz_arguments
from support import ENTRIES, run


@pytest.fixture(scope="module")
def build():
    """It has bls12_381 too, so that the fuzzer reaches Zcash's format."""
    wanted = {*chosen_entries(), ("bls12_381", "mont-portable")}
    build = memory_build([entry for entry in ENTRIES if entry in wanted])
    build.make("dodeca-api-test", "dodeca-vectors-test", "dodeca-eth-test", "dodeca-fuzz")
    build.make("dodeca-fuzz-groth16", "dodeca-bls-test", "dodeca-precompiles-test")
    return build


def test_the_promises_of_the_header(build):
    assert entries_in(build.run("dodeca-api-test")) == set(build.entries)


def test_vectors(build):
    build.check_vectors()


def test_ethereum(build):
    if "alt_bn128" not in build.curves:
        pytest.skip("this build lacks alt_bn128")
    build.run("dodeca-eth-test")
    if "bls12_381" in build.curves:
        build.run("dodeca-precompiles-test")


def test_signatures(build):
    ran = build.run("dodeca-bls-test").stdout.split()
    assert set(ran) == {"alt_bn128", "bls12_381"} & set(build.curves)


def test_a_short_run_of_the_fuzzer(build, tmp_path):
    result = build.run("dodeca-fuzz", *fuzz_arguments(build, tmp_path), "-runs=2000", "-seed=1")
    accepted, refused = map(
        int, re.search(r"(\d+) accepted, (\d+) refused", result.stdout).groups()
    )
    assert accepted > 100 and refused > 100


def test_groth16_on_a_few_files(build, tmp_path):
    """Here the backends are sanitized too, which leaves no time for more."""
    command = fuzz_groth16.command(build, tmp_path)
    seeds = [tmp_path / "corpus" / name for name in ("3-0.file", "3-1.file", "17-1.file")]
    assert re.fullmatch(r"[3-9] valid, 0 wrong, 0 malformed\n", run(*command, *seeds).stdout)
