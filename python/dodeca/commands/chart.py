"""The times of `dodeca bench` as a bar chart."""

import io
from collections.abc import Sequence

from matplotlib import rc_context
from matplotlib.figure import Figure

from .timing import BATCH, PAIRING, Result

_COLOURS = {PAIRING: "#33658a", BATCH: "#f6ae2d"}


def draw(results: Sequence[Result], cpu: str, file_format: str) -> bytes:
    """One panel for each curve, and two bars for each backend."""
    curves: dict[str, dict[str, dict[str, float]]] = {}
    for row in results:
        times = curves.setdefault(row["curve"], {}).setdefault(row["backend"], {})
        times[row["operation"]] = row["nanoseconds"]["min"] / 1000

    heights = [len(backends) for backends in curves.values()]
    figure = Figure((7, 1 + 0.6 * len(curves) + 0.4 * sum(heights)), layout="constrained")
    panels = figure.subplots(len(curves), squeeze=False, height_ratios=heights)[:, 0]
    for panel, (curve, backends) in zip(panels, curves.items(), strict=True):
        for offset, (operation, colour) in zip((-0.2, 0.2), _COLOURS.items(), strict=True):
            places = [k + offset for k in range(len(backends))]
            lengths = [times[operation] for times in backends.values()]
            bars = panel.barh(places, lengths, height=0.4, color=colour, label=operation)
            panel.bar_label(bars, fmt="%.0f", padding=3, fontsize=8)
        panel.set_yticks(range(len(backends)), list(backends))
        panel.invert_yaxis()
        panel.margins(x=0.1)
        panel.set_title(curve, loc="left", fontsize=10)
        panel.spines[["top", "right"]].set_visible(False)
    panels[-1].set_xlabel(f"least microseconds on {cpu}")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)

    image = io.BytesIO()
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(image, format=file_format)
    return image.getvalue()
