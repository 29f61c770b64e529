"""Under flags that break IEEE 754, a build stops with a message or gives right answers."""

import pytest

from safety.builds import CLANG, Build, chosen_entries, with_portable
from support import FLOAT_ENTRIES
from support.sample import FULL

FLAGS = {
    "fast-math": "-ffast-math",
    # Alone, -fassociative-math is ignored. With these it takes effect.
    "reassociating": "-fassociative-math -fno-signed-zeros -fno-trapping-math",
    # This does not define __FAST_MATH__.
    "nearly-fast-math": "-ffast-math -fno-finite-math-only",
}
HARMLESS = {"ofast": "-Ofast", "associative": "-fassociative-math"}
"""Neither has any effect, so one build can show that for both."""
if FULL:
    FLAGS |= HARMLESS
MESSAGES = ["dodeca needs exact IEEE 754 arithmetic", "eval_method"]

pytestmark = pytest.mark.skipif(not FLOAT_ENTRIES, reason="this build has no float backend")
each_compiler = pytest.mark.parametrize("compiler", ["gcc", CLANG])


def build_with(name, compiler, flags):
    floats = [entry for entry in chosen_entries() if entry in FLOAT_ENTRIES]
    if name != "nearly-fast-math":  # That one allows the most, and so gets every backend.
        floats = [entry for entry in floats if entry[1] == "float-portable"] or floats
    return Build(name, compiler, with_portable(floats), flags)


@each_compiler
def test_harmless_flags_are_right(compiler):
    build = build_with("harmless", compiler, " ".join(HARMLESS.values()))
    build.make("dodeca-vectors-test")
    build.check_vectors()


@pytest.mark.parametrize("name", FLAGS)
@each_compiler
def test_stops_or_is_right(compiler, name):
    build = build_with(name, compiler, FLAGS[name])
    result = build.make("dodeca-vectors-test", ok=False)
    if result.returncode == 0:
        build.check_vectors()
    else:
        assert any(message in result.stdout for message in MESSAGES), result.stdout
