"""The times of `dodeca bench` as a bar chart."""

import io
from collections.abc import Mapping, Sequence

from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from .timing import BATCH, PAIRING, Result

_Backends = Mapping[str, Mapping[str, float]]
"""Nanoseconds, by backend and series."""


def draw(results: Sequence[Result], cpu: str, file_format: str) -> bytes:
    """Two bars for each backend: a pairing alone, and in a batch."""
    curves: dict[str, dict[str, dict[str, float]]] = {}
    for row in results:
        times = curves.setdefault(row["curve"], {}).setdefault(row["backend"], {})
        times[row["operation"]] = row["nanoseconds"]["min"]
    return bars(curves, [PAIRING, BATCH], cpu, file_format)


def bars(
    curves: Mapping[str, _Backends], series: Sequence[str], subject: str, file_format: str
) -> bytes:
    """One panel for each curve, and for each backend one bar of each series that it has."""
    heights = [len(backends) * len(series) for backends in curves.values()]
    palette = [
        "#33658a",
        "#f6ae2d",
        *map(to_hex, colormaps["tab20"]([*range(4, 20, 2), *range(1, 20, 2)])),
    ]
    colours = {name: palette[k % len(palette)] for k, name in enumerate(series)}
    is_short = max(time for b in curves.values() for t in b.values() for time in t.values()) < 1e4
    unit, nanoseconds = ("nanoseconds", 1) if is_short else ("microseconds", 1000)

    image = io.BytesIO()
    with rc_context({"svg.fonttype": "none", "text.parse_math": False}):
        height = 0.6 + 0.25 * len(series) + 0.6 * len(curves) + 0.2 * sum(heights)
        figure = Figure((7, height), layout="constrained")
        panels = figure.subplots(len(curves), squeeze=False, height_ratios=heights)[:, 0]
        for panel, (curve, backends) in zip(panels, curves.items(), strict=True):
            panel.set_title(curve, loc="left", fontsize=10)
            _fill(panel, backends, colours, nanoseconds)
        panels[-1].set_xlabel(f"least {unit}: {subject}")
        keys = [Patch(color=colour) for colour in colours.values()]
        figure.legend(keys, series, loc="outside upper center", fontsize=9)
        figure.savefig(image, format=file_format, bbox_inches="tight")
    return image.getvalue()


def _fill(panel: Axes, backends: _Backends, colours: Mapping[str, str], unit: int) -> None:
    thickness = 0.8 / len(colours)
    for index, (name, colour) in enumerate(colours.items()):
        offset = thickness * (index + 0.5) - 0.4
        lengths = {k + offset: t[name] / unit for k, t in enumerate(backends.values()) if name in t}
        drawn = panel.barh([*lengths], [*lengths.values()], height=thickness, color=colour)
        panel.bar_label(drawn, fmt="%.0f", padding=3, fontsize=8)
    panel.set_yticks(range(len(backends)), list(backends))
    panel.set_ylim(len(backends) - 0.5, -0.5)
    panel.margins(x=0.1)
    panel.spines[["top", "right"]].set_visible(False)
