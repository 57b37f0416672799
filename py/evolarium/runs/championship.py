"""Choosing the champion. The best score of a generation is partly luck, so it is won on unseen episodes."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from ..evolution.breeder import AnyIndividual
from ..evolution.selection import ranking
from ..kernel import Doubles, Ints
from ..randomness import Random
from ..records import Mapped
from ..worlds.world import Play
from .evolver import Evolver
from .history import Champion
from .racing import RacingWorld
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
    ranked = ranking(evolver.scored.fitness)
    fittest = ranked[: evolver.stage.world.episodes.contenders]
    places = [place for place in (solver, evolver.strategy.nominee, *fittest) if place is not None]
    valid = [place for place in dict.fromkeys(places) if math.isfinite(evolver.scores[place, 0])]
    return [evolver.individuals[place] for place in valid or ranked[:1]]


def passes(stage: Stage, entry: Entry) -> bool:
    """Whether it passes the world's success test."""
    valid = math.isfinite(entry.scores[0])
    return (
        valid
        and stage.world.solver(Mapped(stage.player, [entry.individual]).as_list(), entry.scores[None])
        is not None
    )


def entry_of(champion: Champion[Any, Any]) -> Entry:
    return Entry(champion.individual, np.array(list(champion.scores.values()), np.float64))


def examined(
    stage: Stage,
    individuals: list[AnyIndividual],
    seeds: Ints,
    play: Play | None = None,
    to_beat: float = -math.inf,
) -> list[Entry]:
    """In a world that races, one that will not beat this fitness may play only some of the episodes."""
    world = stage.world
    if isinstance(world, RacingWorld) and world.racing.race:
        return [
            Entry(one, world.contest(stage.player(one), seeds, to_beat, play or world.play))
            for one in individuals
        ]
    return list(map(Entry, individuals, stage.examine(individuals, seeds))) if individuals else []


def entries(
    evolver: Evolver, held: list[Entry], rivals: list[AnyIndividual], seeds: Ints, play: Play | None
) -> list[Entry]:
    """The champion, if its scores still hold, and its rivals with theirs. The first takes a tie."""
    stage = evolver.stage
    if stage.world.breeds or not stage.world.has_rules:
        return _by_last_scores(evolver, held)
    if stage.world.repeats_scores:
        place_of = {one.id: place for place, one in enumerate(evolver.individuals)} if rivals else {}
        if all(one.id in place_of for one in rivals):
            return held + [Entry(one, evolver.scores[place_of[one.id]]) for one in rivals]
    if not held or not math.isfinite(to_beat := float(held[0].scores[0])) or stage.world.has_success_test():
        return held + examined(stage, rivals, seeds, play)
    if isinstance(stage.world, RacingWorld) and stage.world.racing.race:
        # If the first few were always the same, and hard, they would put out every rival.
        seeds = seeds[Random(evolver.recipe.seed, "contest", evolver.generation).permutation(len(seeds))]
    if rivals and _has_slipped(evolver, held[0], play):
        return examined(stage, rivals, seeds, play, math.nextafter(to_beat, -math.inf)) + held
    return held + examined(stage, rivals, seeds, play, to_beat)


def _by_last_scores(evolver: Evolver, held: list[Entry]) -> list[Entry]:
    """Where nothing can be played again, the last generation's fittest wins, or the eldest of equals."""
    fitness = np.where(np.isfinite(evolver.scores[:, 0]), evolver.scores[:, 0], -np.inf)
    places = np.flatnonzero(fitness == fitness.max()).tolist()
    eldest = min(places, key=lambda place: evolver.individuals[place].id)
    told = Entry(evolver.individuals[eldest], evolver.scores[eldest])
    is_same = held and held[0].individual.id == told.individual.id and (held[0].scores == told.scores).all()
    return held if is_same or (held and not math.isfinite(fitness.max())) else [told]


def _has_slipped(evolver: Evolver, champion: Entry, play: Play | None) -> bool:
    """Whether it falls short of a full score on this generation's episodes, where the fittest did not.

    In a game with a highest score, a champion that reached it in every unseen episode could never be beaten.
    """
    assert evolver.scored
    stage, best = evolver.stage, int(evolver.scored.fitness.argmax())
    world = stage.world
    if not (
        isinstance(world, RacingWorld)
        and world.memory.found
        and evolver.scores[best, 0] == champion.scores[0]
    ):
        return False
    seeds = evolver.trials_of(best)[0].seeds[0] + np.arange(world.episodes.count, dtype=np.int32)
    return not stage.examine([champion.individual], seeds, play)[0, 0] >= champion.scores[0]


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
