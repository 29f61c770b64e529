"""Curves and backends, by their names."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from dodeca import _core


def curves() -> list[str]:
    """The names of the curves."""
    return _names(_core.curve_at)


def backends(curve: str | None = None) -> list[str]:
    """The backends that run here for this curve. The default for single pairings comes first.

    All give the same results.
    """
    return _names(partial(_core.backend_at, _core.name(open_curve(curve, None))))


def _names(name_at: Callable[[int], str | None]) -> list[str]:
    names: list[str] = []
    while name := name_at(len(names)):
        names.append(name)
    return names


def open_curve(name: str | None, backend: str | None) -> _core.Handle:
    if name is None:
        raise TypeError(f"name a curve: there is no default. The curves are {', '.join(curves())}")
    if not isinstance(name, str) or not isinstance(backend, str | None):
        raise TypeError("curves and backends are named by strings")

    def for_c(text: str) -> str:
        """Escapes what would cut a C string short, or has no UTF-8."""
        return text.encode("unicode_escape").decode()

    try:
        return _core.open(for_c(name), backend and for_c(backend))
    except ValueError as error:
        if _core.backend_at(for_c(name), 0) is None:
            message = f"curve {name!r}: {error}; the curves are {', '.join(curves())}"
        else:
            choices = ", ".join(_names(partial(_core.backend_at, name))) or "none"
            message = f"backend {backend!r}: {error}; {name} runs here on {choices}"
        raise ValueError(message) from None
