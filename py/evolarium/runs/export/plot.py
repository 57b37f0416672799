"""A run's history as a matplotlib figure."""

from __future__ import annotations

from typing import Any

from ...errors import optional_module

PANELS = {
    "fitness": {"best": "best", "mean": "mean", "unseen": "champion"},
    "species": {"species": "species"},
    "mean size": {"links": "links", "neurons": "neurons"},
}
"""For each, the label of each column that it shows."""


def plot(table: dict[str, list[Any]], title: str) -> Any:
    pyplot = optional_module("matplotlib.pyplot", "plot")
    figure, panels = pyplot.subplots(
        len(PANELS), sharex=True, figsize=(7, 6.5), height_ratios=[2.5, 1, 1], layout="constrained"
    )
    figure.suptitle(title, parse_math=False)
    marker = "o" if len(table["generation"]) <= 10 else ""
    for panel, (name, labels) in zip(panels, PANELS.items(), strict=True):
        for column in filter(table.__contains__, labels):
            panel.plot(table["generation"], table[column], marker=marker, markersize=4, label=labels[column])
        panel.set_ylabel(name)
        panel.grid(alpha=0.3)
        if len(labels) > 1:
            panel.legend(
                frameon=False, ncols=len(labels), loc="lower left", bbox_to_anchor=(0, 1), borderpad=0
            )
    for panel in panels[1:]:
        panel.set_ylim(0, 1.1 * panel.get_ylim()[1])
        panel.locator_params(integer=True, min_n_ticks=1)
    panels[-1].set_xlabel("generation")
    if "inline" in pyplot.get_backend():  # A notebook would show it twice: as open, and as the result.
        pyplot.close(figure)
    return figure
