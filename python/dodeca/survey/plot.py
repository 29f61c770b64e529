"""Table 7 as a bar chart."""

import io

from matplotlib import rc_context
from matplotlib.figure import Figure

from dodeca.survey.catalogue import PARAMETERS
from dodeca.survey.measure import Results


def draw(results: Results, file_format: str) -> bytes:
    """One panel for each security level, with the quickest curve on top."""
    levels: dict[int, list[str]] = {}
    for curve in results.choices:
        levels.setdefault(PARAMETERS[curve].security, []).append(curve)

    figure = Figure((7, 1 + 0.6 * len(levels) + 0.25 * len(results.choices)), layout="constrained")
    heights = [len(curves) for curves in levels.values()]
    panels = figure.subplots(len(levels), squeeze=False, height_ratios=heights)[:, 0]
    for panel, (level, curves) in zip(panels, levels.items(), strict=True):
        parts = {
            curve: {part: t.ms if t else 0.0 for part, t in results.summary(curve).items()}
            for curve in curves
        }
        curves.sort(key=lambda curve: -parts[curve]["unreduced"] - parts[curve]["final"])
        loops, finals = ([parts[c][part] for c in curves] for part in ("unreduced", "final"))
        panel.barh(curves, loops, color="#33658a", label="function evaluation")
        bars = panel.barh(curves, finals, left=loops, color="#f6ae2d", label="final exponentiation")
        panel.bar_label(bars, [results.choices[c].pairing for c in curves], padding=4, fontsize=8)
        panel.set_xlim(0, 1.3 * (loops[0] + finals[0]))
        panel.set_title(f"The paper's {level}-bit level", loc="left", fontsize=10)
        panel.spines[["top", "right"]].set_visible(False)
    panels[-1].set_xlabel(f"milliseconds on {results.machine['cpu']}")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)

    image = io.BytesIO()
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(image, format=file_format)
    return image.getvalue()
