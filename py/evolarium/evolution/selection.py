"""Who gets to be a parent. Each method picks a rank among the survivors, where rank 0 is the fittest."""

import math

import numpy as np

from ..kernel import Doubles
from ..randomness import Random
from ..scores import HEADROOM
from ..settings import Range

TOURNAMENT_SIZE = 3
HUGE = 1e300


def ranking(fitness: Doubles) -> list[int]:
    """Places from the fittest to the least fit. Equals keep their order."""
    places: list[int] = np.argsort(-fitness, kind="stable").tolist()
    return places


def above_least(fitness: Doubles) -> Doubles:
    """How far each lies above the least. Huge values are scaled down, so that these can be summed."""
    scaled = fitness * HEADROOM if np.abs(fitness).max() > HUGE else fitness
    gaps: Doubles = scaled - scaled.min()
    return gaps


def survivor_count(size: int, share: float) -> int:
    return max(1, round(size * share))


def elites_range(key: str, size: int, share: float, too_few: str) -> Range:
    """Elites are survivors, and leave a place for a child. `too_few` has `{survivors}` for their count."""
    survivors = survivor_count(size, share)
    if survivors < size:
        return Range(key, too_few.format(survivors=survivors), high=survivors)
    return Range(key, f"one of the {size} places is for a child; raise population", high=size - 1)


def truncation(survivors: int, rng: Random) -> int:
    """Every survivor is as likely as any other."""
    return rng.below(survivors)


def rank(survivors: int, rng: Random) -> int:
    """The least fit survivor holds one ticket, the next two, and so on up."""
    ticket = rng.below(survivors * (survivors + 1) // 2)
    return survivors - 1 - (math.isqrt(8 * ticket + 1) - 1) // 2


def tournament(survivors: int, rng: Random) -> int:
    """The fittest of three drawn at random."""
    return min(rng.below(survivors) for _ in range(TOURNAMENT_SIZE))


METHODS = {"truncation": truncation, "rank": rank, "tournament": tournament}
