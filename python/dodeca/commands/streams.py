"""Standard output and error, made so that a failure to write cannot be taken for a verdict.

On a broken pipe click and rich exit with 1, and Python does the same if it cannot report an error.
"""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class OutputError(Exception):
    """Standard output cannot be written. It is no OSError, so that no library handles it."""


def printable(text: str) -> str:
    """Escapes what could end a line or steer a terminal, as a file's name may."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _write_all(descriptor: int, data: bytes) -> None:
    """Waits for room if need be, even where the descriptor does not block."""
    rest = memoryview(data)
    while rest:
        try:
            rest = rest[os.write(descriptor, rest) :]
        except BlockingIOError:
            import select

            poll = select.poll()
            poll.register(descriptor, select.POLLOUT)
            poll.poll()


class _Unbuffered(io.FileIO):
    def __init__(self, descriptor: int, *, is_needed: bool) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._is_needed = is_needed

    def write(self, data: "ReadableBuffer", /) -> int:
        content = bytes(memoryview(data))
        try:
            _write_all(self.fileno(), content)
        except OSError as error:
            if self._is_needed:
                raise OutputError(f"cannot write standard output: {error.strerror}") from error
        return len(content)


def _in_place_of(stream: TextIO, *, is_needed: bool) -> TextIO:
    stream.flush()
    raw = _Unbuffered(stream.fileno(), is_needed=is_needed)
    return io.TextIOWrapper(raw, stream.encoding, stream.errors, write_through=True)


@contextmanager
def guarded() -> Iterator[None]:
    """Within it, lost output raises `OutputError`, and a lost message is passed over.

    Nothing is left in a buffer, to fail when Python exits. A caller's own streams stay as they are.
    """
    with ExitStack() as stack:
        if sys.stdout is sys.__stdout__ and sys.stdout:
            stack.enter_context(redirect_stdout(_in_place_of(sys.stdout, is_needed=True)))
        if sys.stderr is sys.__stderr__ and sys.stderr:
            stack.enter_context(redirect_stderr(_in_place_of(sys.stderr, is_needed=False)))
        yield
