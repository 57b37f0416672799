"""Choosing the champion. The best score of a generation is partly luck, so it is won on unseen episodes."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from ..evolution.breeder import AnyIndividual
from ..evolution.selection import ranking
from ..kernel import Doubles, Ints
from .evolver import Evolver
from .history import Champion
from .stage import Stage
from .statistics import column_means


class Entry(NamedTuple):
    individual: AnyIndividual
    scores: Doubles
    """On the unseen episodes: fitness, and then the measures."""


def contenders(evolver: Evolver, solver: int | None) -> list[AnyIndividual]:
    """The one that passed the success test, the strategy's nominee, and the fittest.

    One whose score is invalid takes part only if all are.
    """
    assert evolver.scored
    fittest = ranking(evolver.scored.fitness)[: evolver.stage.world.episodes.contenders]
    places = [place for place in (solver, evolver.strategy.nominee, *fittest) if place is not None]
    valid = [place for place in dict.fromkeys(places) if math.isfinite(evolver.scores[place, 0])]
    return [evolver.individuals[place] for place in valid or fittest[:1]]


def passes(stage: Stage, entry: Entry) -> bool:
    """Whether it passes the world's success test."""
    valid = math.isfinite(entry.scores[0])
    return valid and stage.world.solver([stage.player(entry.individual)], entry.scores[None]) is not None


def entry_of(champion: Champion[Any, Any]) -> Entry:
    return Entry(champion.individual, np.array(list(champion.scores.values()), np.float64))


def examined(stage: Stage, individuals: list[AnyIndividual], seeds: Ints) -> list[Entry]:
    return list(map(Entry, individuals, stage.examine(individuals, seeds))) if individuals else []


def winner(stage: Stage, entries: list[Entry], by_success: bool) -> Entry:
    """The fittest with a valid score, or the first of equals. If none is valid, the last, who is the newest.

    With `by_success`, one that passes the success test beats any that does not.
    """
    valid = [entry for entry in entries if math.isfinite(entry.scores[0])]
    valid.sort(key=lambda entry: -entry.scores[0])
    passing = (entry for entry in valid if by_success and passes(stage, entry))
    return next(passing, valid[0] if valid else entries[-1])


def as_champion(stage: Stage, entry: Entry, generation: int) -> Champion[Any, Any]:
    return Champion(generation, entry.individual, stage.world.named(column_means(entry.scores[None])))
