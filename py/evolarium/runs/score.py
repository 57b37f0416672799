"""Honest figures: scores on episodes that neither selection nor the choice of champion ever saw."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..evolution.breeder import AnyIndividual
from ..kernel import Doubles, Ints
from ..randomness import Random
from ..settings import Setting
from ..worlds.world import MAX_EPISODES, SCORING, Trial, episode_seeds
from .config.catalogue import SEED, catalogue
from .run import Run
from .stage import Stage, scores_by_player
from .statistics import column_means

EPISODES = Setting(
    "Episodes", "How many to score on.", 1, MAX_EPISODES, key="episodes", type="int", default=100
)
EPISODES_A_BATCH = 4000


def score(
    run: Run,
    episodes: int = 100,
    seed: int = 0,
    overrides: Mapping[str, object] | None = None,
    progress: Callable[[float], None] | None = None,
    share: Callable[[Stage, list[Trial[Any]]], Doubles] | None = None,
) -> dict[str, dict[str, float]]:
    """The mean fitness and measures of the champion and of the last population.

    The means leave out those whose fitness was not finite, and are NaN if that leaves none. If there are
    such, `invalid` counts them, and for the champion `invalid episodes` counts its failures.

    `overrides` may change what could change mid-run, such as `world.substeps`.
    `progress` is told the share that is done. `share` may share trials out among workers.
    """
    seeds, champion = _seeds(episodes, seed), run.champion.individual
    settings = catalogue(run.recipe.world).amended(run.stage.settings, overrides or {})
    stage = Stage(run.recipe.world, settings, *run.memories[:2])
    trials = stage.world.examine([stage.player(one) for one in run.individuals], seeds)
    batch, rows = max(1, EPISODES_A_BATCH // episodes), []
    for first in range(0, len(trials), batch):
        some = trials[first : first + batch]
        rows.append(share(stage, some) if share else stage.world.play(some))
        if progress:
            progress(min(1.0, (first + batch) / len(trials)))
    population = scores_by_player(trials, np.concatenate(rows), len(run.individuals))
    return {
        "champion": _of_one(stage, champion, seeds, run.company(champion)),
        "population": _means(stage, population),
    }


def score_champion(run: Run, episodes: int, seed: int) -> dict[str, float]:
    champion = run.champion.individual
    return _of_one(run.stage, champion, _seeds(episodes, seed), run.company(champion))


def _seeds(episodes: int, seed: int) -> Ints:
    return episode_seeds(
        SCORING, int(str(EPISODES.read(episodes))), Random(int(str(SEED.read(seed))), "score")
    )


def _of_one(
    stage: Stage, individual: AnyIndividual, seeds: Ints, company: list[AnyIndividual]
) -> dict[str, float]:
    if company:
        return _means(stage, stage.world.play([stage.trial(individual, seeds, company)])[:1])
    means = _means(stage, stage.examine([individual], seeds))
    if "invalid" in means:
        each = (stage.examine([individual], seeds[n : n + 1])[0, 0] for n in range(len(seeds)))
        means["invalid episodes"] = sum(not np.isfinite(fitness) for fitness in each)
    return means


def _means(stage: Stage, scores: Doubles) -> dict[str, float]:
    invalid = int((~np.isfinite(scores[:, 0])).sum())
    return stage.world.named(column_means(scores)) | ({"invalid": invalid} if invalid else {})
