"""Reading the map of a run whose strategy is `map`."""

from __future__ import annotations

from ..errors import InputError
from ..evolution.strategies.map import NO_CELL, MapElites
from .evolver import Evolver
from .history import Generation


def map_of(evolver: Evolver) -> MapElites:
    if not isinstance(strategy := evolver.strategy, MapElites):
        raise InputError(f"only a run with strategy map has elites, and this has {strategy.name}", "strategy")
    return strategy


def is_whole(evolver: Evolver, record: Generation) -> bool:
    """Whether a map that was read from storage agrees with itself, and with its generation's record."""
    if not isinstance(strategy := evolver.strategy, MapElites):
        return not strategy.kept
    archive = strategy.memory
    rows = len(archive.scores) if archive.scores.ndim else -1
    columns, height = [*(axis.cells for axis in archive.axes), 1, 1][:2]
    return bool(
        archive.scores.shape == (rows, 1 + len(record.measures))
        and archive.cells.shape == archive.tests.shape == archive.idle.shape == (rows,)
        and rows <= len(strategy.kept)
        and (archive.axes or not rows)
        and all(axis.low < axis.high and axis.measure in record.measures for axis in archive.axes)
        and ((archive.cells >= NO_CELL) & (archive.cells < columns * height) & (archive.tests > 0)).all()
        and strategy.counts.items() <= record.counts.items()
    )
