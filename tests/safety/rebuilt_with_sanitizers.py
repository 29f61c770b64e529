"""The C tests under AddressSanitizer, UndefinedBehaviorSanitizer and ThreadSanitizer."""

import platform
import re

import pytest

from safety.builds import chosen_entries, entries_in, memory_build, sanitized, with_portable
from safety.fuzz import fuzz_command
from support import run


def run_sanitized(*command, **options):
    """Older sanitizers crash at the start under the wide address randomisation of newer kernels.
    So turn that off for this process, where the system lets us."""
    fixed_addresses = ["setarch", platform.machine(), "-R"]
    allowed = run(*fixed_addresses, "true", ok=False).returncode == 0
    return run(*(fixed_addresses if allowed else []), *command, **options)


@pytest.fixture(scope="module")
def build():
    build = memory_build(chosen_entries())
    build.make("dodeca-api-test", "dodeca-vectors-test", "dodeca-fuzz")
    return build


def test_the_promises_of_the_header(build):
    assert entries_in(run_sanitized(build.program("dodeca-api-test"))) == set(build.entries)


def test_vectors(build):
    build.check_vectors()


def test_a_short_run_of_the_fuzzer(build, tmp_path):
    result = run_sanitized(*fuzz_command(build, tmp_path), "-runs=2000", "-seed=1")
    accepted, refused = map(
        int, re.search(r"(\d+) accepted, (\d+) refused", result.stdout).groups()
    )
    assert accepted > 100 and refused > 100


def test_threads():
    build = sanitized("threads", "thread", chosen_entries())
    build.make("dodeca-threads-test")
    assert entries_in(run_sanitized(build.program("dodeca-threads-test"))) == set(build.entries)
