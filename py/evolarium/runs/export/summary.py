"""What a run says of itself when it is printed, or shown in a notebook."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from ...scores import to_text
from ..config.catalogue import POPULATION

if TYPE_CHECKING:
    from ..run import Run


def as_line(run: Run) -> str:
    if not run.generation:
        return "no generation yet"
    scores = ", ".join(f"{name} {to_text(value)}" for name, value in run.champion.scores.items())
    has_no_episodes = run.recipe.world == POPULATION or run.stage.world.breeds
    where = "" if has_no_episodes else " on the episodes that chose it"
    return f"generation {run.generation}{', solved' * run.solved}; the champion has {scores}{where}"


def as_html(run: Run) -> str:
    drawing = run.brain().svg() if run.generation else ""
    return f"<p><strong>{escape(run.name)}</strong>: {escape(as_line(run))}.</p>{drawing}"
