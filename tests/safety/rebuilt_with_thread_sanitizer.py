"""Eight threads under ThreadSanitizer. A file of its own runs beside the other sanitizers."""

from safety.builds import chosen_entries, entries_in, sanitized
from support.sample import THREADS_ARGUMENTS


def test_threads():
    build = sanitized("threads", "thread", chosen_entries())
    build.make("dodeca-threads-test")
    result = build.run("dodeca-threads-test", *THREADS_ARGUMENTS)
    assert entries_in(result) == set(build.entries)
