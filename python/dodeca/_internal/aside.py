"""Lets Ctrl-C be heard during a long call of the C library that cannot be cut into pieces."""

import threading
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_LISTENING_SECONDS = 0.1
"""A signal may go to the thread that computes, and then it does not end the wait."""


def call(is_long: bool, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """A long call runs in a thread of its own, while the main thread, which alone hears signals,
    waits. After Ctrl-C it runs to its end unless the program exits, and its result is dropped."""
    if not is_long or threading.current_thread() is not threading.main_thread():
        return function(*arguments)
    from concurrent.futures import Future, wait  # It is slow to import, and seldom needed.

    outcome: Future[T] = Future()

    def compute() -> None:
        try:
            outcome.set_result(function(*arguments))
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=compute, name="dodeca", daemon=True).start()
    while not outcome.done():
        wait([outcome], _LISTENING_SECONDS)
    return outcome.result()
