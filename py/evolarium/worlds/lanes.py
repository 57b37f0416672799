"""For kernels that play one individual's episodes four at a time."""

from __future__ import annotations

from typing import NamedTuple

from ..brains.network import Network
from ..kernel import LANES, Doubles, Ints, LaneArray, Lanes, minimum
from ..randomness import draw


class Entry(NamedTuple):
    network: Network
    seeds: Ints


def deal(episodes: Ints, first: int, seeds: Ints) -> None:
    """Give each lane the seed of an episode, from `first` on. Spare lanes repeat the last."""
    for lane in range(LANES):
        seeds[lane] = episodes[minimum(first + lane, len(episodes) - 1)]


def luck(seeds: Ints, count: int) -> Lanes:
    """Each episode's `count`-th random number, from -1 to 1."""
    a, b, c, d = draw(seeds[0], count), draw(seeds[1], count), draw(seeds[2], count), draw(seeds[3], count)
    return 2.0 * Lanes(a, b, c, d) - 1.0


def collect(episodes: Ints, first: int, scores: LaneArray, means: Doubles) -> None:
    """Add the scores of the lanes that were not spare. After the last episodes, turn the sums into means."""
    for column in range(len(scores)):
        for lane in range(minimum(LANES, len(episodes) - first)):
            means[column] += scores[column, lane]
        if first + LANES >= len(episodes):
            means[column] /= len(episodes)
