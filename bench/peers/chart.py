"""Draws the pairings in a report of compare.py."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

CURVES = ["bn256", "alt_bn128", "bn254n"]
COLOURS = {"dodeca float": "#0b6fb8", "dodeca mont": "#8fbfe0"}
PEER_COLOUR = "#9a9a9a"


def bars(results: list[dict[str, Any]], curve: str) -> dict[str, float]:
    """Every peer, and our fastest of each kind."""
    found: dict[tuple[str, str], tuple[str, float]] = {}
    for result in sorted(results, key=lambda result: result["over_g"]):
        library, operation = result["library"], result["operation"]
        if result["curve"] == curve and operation in ("pairing", "batch of 16, each"):
            label = library if operation == "pairing" else f"{library}, batch of 16"
            found.setdefault((library.split("-")[0], operation), (label, result["over_g"]))
    return dict(found.values())


def draw(report: dict[str, Any], path: Path) -> None:
    panels = {curve: bars(report["results"], curve) for curve in CURVES}
    figure = Figure(figsize=(7.5, 5), layout="constrained")
    heights = [len(panel) for panel in panels.values()]
    all_axes = figure.subplots(len(panels), sharex=True, height_ratios=heights)
    for axes, (curve, panel) in zip(all_axes, panels.items(), strict=True):
        colours = [COLOURS.get(label.split("-")[0], PEER_COLOUR) for label in panel]
        drawn = axes.barh(list(panel), list(panel.values()), color=colours)
        axes.bar_label(drawn, fmt="%.2f", padding=3)
        axes.set_title(curve, loc="left", fontweight="bold")
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
    all_axes[-1].set_xlabel(f"time of a pairing, where gnark-crypto takes 1\n{report['cpu']}")
    figure.savefig(path, dpi=110)
