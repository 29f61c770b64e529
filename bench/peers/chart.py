"""Draws the pairings in a report of compare.py."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

CURVES = ["bls12_381", "alt_bn128", "bn256", "bn254n", "bn462"]
COLOURS = {"residues": "#0b4f8a", "digits": "#3f8fcc", "integers": "#a3cae6"}
PEER_COLOUR = "#9a9a9a"


def bars(
    results: list[dict[str, Any]], backends: dict[str, Any], curve: str
) -> list[tuple[str, float, str]]:
    """The label, length and colour for every peer, and for our fastest of each representation."""
    found: dict[str, tuple[str, float, str]] = {}
    for result in sorted(results, key=lambda result: result["over_g"]):
        library = result["library"]
        if (result["curve"], result["operation"]) != (curve, "pairing") or library == "dodeca":
            continue
        backend = backends.get(library.removeprefix("dodeca "))
        kind = backend["representation"] if backend else library
        found.setdefault(kind, (library, result["over_g"], COLOURS.get(kind, PEER_COLOUR)))
    return list(found.values())


def draw(report: dict[str, Any], backends: dict[str, Any], path: Path) -> None:
    """`backends` is what cmake/entries.cmake declares."""
    panels = {curve: bars(report["results"], backends, curve) for curve in CURVES}
    panels = {curve: panel for curve, panel in panels.items() if panel}
    figure = Figure(figsize=(7.5, 7.5), layout="constrained")
    heights = [len(panel) for panel in panels.values()]
    all_axes = figure.subplots(len(panels), height_ratios=heights)
    for axes, (curve, panel) in zip(all_axes, panels.items(), strict=True):
        labels, lengths, colours = zip(*panel, strict=True)
        axes.bar_label(axes.barh(labels, lengths, color=colours), fmt="%.2f", padding=3)
        axes.set_title(curve, loc="left", fontweight="bold")
        axes.invert_yaxis()
        axes.set_xticks([])
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    all_axes[-1].set_xlabel(
        f"time of a pairing, where gnark-crypto takes 1 on alt_bn128\n{report['cpu']}"
    )
    figure.savefig(path, dpi=110)
