"""Eight threads under ThreadSanitizer. A file of its own runs beside the other sanitizers."""

from safety.builds import chosen_entries, entries_in, sanitized, with_portable
from support import declared
from support.sample import FULL, THREADS_ARGUMENTS


def test_threads():
    """Backends start no thread and share nothing. So the sample has one of each representation."""
    entries = chosen_entries()
    if not FULL:
        first = {declared(entry[1])["representation"]: entry for entry in reversed(entries)}
        entries = with_portable([first[kind] for kind in first if kind != "integers"] or entries)
    build = sanitized("threads", "thread", entries)
    build.make("dodeca-threads-test")
    result = build.run("dodeca-threads-test", *THREADS_ARGUMENTS)
    assert entries_in(result) == set(build.entries)
