"""Spending episodes only where they decide something, for worlds whose episodes are slow.

Selection uses successive halving (Jamieson & Talwalkar 2016). A contender for champion plays unseen episodes
in batches that double, until it has clearly lost. A game with no luck in it is played once.
"""

from __future__ import annotations

import math
from abc import abstractmethod
from typing import Annotated, ClassVar

import msgspec
import numpy as np

from ..evolution.selection import ranking
from ..kernel import Doubles, Ints
from ..parts import section
from ..randomness import Random
from ..scores import mean
from ..settings import About, Section, when
from ..worlds.world import Episodes, Play, Player, Trial, World, fittest

KEPT_ONE_IN = 3
"""This share of a round goes on to the next, which doubles the episodes that they have played."""
CLEAR = 3.0
"""A mean is clearly past the target when it is this many standard errors above it."""
MOST_TIMES_UNSEEN = 16
"""Of `episodes.unseen`. After so many, even a mean that is too near the target to tell is taken as it is."""
FIRST_DOUBLING = 16
"""The unseen episodes double in this generation, and again each time that the run's age doubles."""


class Racing(Section, frozen=True):
    prefix = "episodes"
    race: Annotated[
        bool, About("Race", "Only the best of a generation play all its episodes, and only if there is luck.")
    ] = True


class Target(Section, frozen=True):
    prefix = "target"
    on: Annotated[bool, About("Target", "Whether a run is solved at a set fitness.")] = False
    fitness: Annotated[float, About(
        "Target fitness", "What the champion's mean on unseen episodes has to reach.", -1e300, 1e300,
        when=when("target.on"),
    )] = 0.0  # fmt: skip


class Luck(msgspec.Struct):
    found: bool = False
    """Whether an episode has been seen to depend on its seed."""


def _seeds(first: int, start: int, end: int) -> Ints:
    return np.arange(first + start, first + end, dtype=np.int32)


def standard_error(values: list[float], centre: float) -> float:
    return math.sqrt(mean([(x - centre) * (x - centre) for x in values]) / max(len(values) - 1, 1))


class RacingWorld(World[None]):
    sections: ClassVar[tuple[type[Section], ...]] = (Episodes, Racing, Target)
    memory_type = Luck
    memory: Luck
    racing = section(Racing)
    goal = section(Target)

    @property
    def target(self) -> float | None:
        return self.goal.fitness if self.goal.on else None

    def is_at_target(self, champion: Player[None], fitness: float, rng: Random, play: Play) -> bool:
        return self.target is not None and fitness >= self.target

    @abstractmethod
    def probe(self, player: Player[None], seed: int) -> tuple[Doubles, bool]:
        """One episode's row of scores, and whether it drew a random number."""

    def plan(self, players: list[Player[None]], rng: Random) -> list[Trial[None]]:
        trials = super().plan(players, rng)
        return [Trial(one, seeds[:1], place) for one, seeds, place in trials] if self.racing.race else trials

    def follow_up(self, trials: list[Trial[None]], rows: Doubles, play: Play) -> tuple[Doubles, int]:
        """One that is left out keeps its mean, or less if the later episodes were so hard that it would
        otherwise overtake those that played them.
        """
        count = self.episodes.count
        if not self.racing.race or not self._has_luck(trials, rows):
            return rows, 0
        means, played, spent = rows.copy(), 1, 0
        # Where rewards are rare, most share the lowest score, and none of those deserves another episode.
        valid = np.isfinite(rows[:, 0])
        hopeful = valid & (rows[:, 0] > rows[valid, 0].min(initial=math.inf))
        places = np.flatnonzero(hopeful if hopeful.any() else valid).tolist()
        field = len(rows)
        while played < count and (places := [n for n in places if math.isfinite(means[n, 0])]):
            field = max(2, field // KEPT_ONE_IN)
            places = [places[n] for n in ranking(means[places, 0])[:field]]
            total = min(2 * played, count)
            new = play([trials[n]._replace(seeds=_seeds(trials[n].seeds[0], played, total)) for n in places])
            later = means.copy()
            if (scored := new[np.isfinite(new[:, 0]), 0]).size:
                later[:, 0] = np.minimum(means[:, 0], scored.min())
            later[places] = new
            with np.errstate(invalid="ignore"):
                means = np.where(later == means, means, played / total * means + (1 - played / total) * later)
            spent, played = spent + len(places) * (total - played), total
        return means, spent

    def _has_luck(self, trials: list[Trial[None]], rows: Doubles) -> bool:
        """Until it is found, the best of each generation is tried on another seed, since it gets furthest."""
        if not self.memory.found:
            best = fittest(rows) or 0
            again, drew = self.probe(trials[best].players[0], int(trials[best].seeds[0]) + 1)
            self.memory.found = drew or not np.array_equal(again, rows[best], equal_nan=True)
        return self.memory.found

    def unseen_count(self, generation: int) -> int:
        """The more contenders there have been, the luckier the best of them, so their test grows longer."""
        if not (self.racing.race and self.memory.found):
            return self.episodes.unseen
        return self.episodes.unseen * min(1 << (generation // FIRST_DOUBLING).bit_length(), MOST_TIMES_UNSEEN)

    def contest(self, player: Player[None], seeds: Ints, to_beat: float, play: Play) -> Doubles:
        """Its mean scores on these episodes, or on the first few if those show that it has lost.

        The seeds are consecutive numbers in any order.
        """
        first, usual, most = int(seeds.min()), len(seeds), MOST_TIMES_UNSEEN * self.episodes.unseen
        seeds = np.concatenate([seeds, _seeds(first, usual, most)])
        if not self.memory.found:
            row, drew = self.probe(player, first)
            if not drew:
                return row
        rows: list[list[float]] = []
        while True:
            total = min(max(2, 2 * len(rows)), usual if len(rows) < usual else most)
            rows += play([Trial([player], seeds[n : n + 1], (0,)) for n in range(len(rows), total)]).tolist()
            means = [mean(column) for column in zip(*rows, strict=True)]
            fitness, error = means[0], standard_error([row[0] for row in rows], means[0])
            has_lost = math.isnan(fitness) or fitness + error <= to_beat
            in_doubt = self.target is not None and fitness - CLEAR * error < self.target <= fitness
            if has_lost or total >= (most if in_doubt else usual):
                return np.array(means, np.float64)
