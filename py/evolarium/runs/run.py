"""One evolution, a generation at a time. Nothing blocks, so pausing, saving and sharing out work are easy."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..evolution.breeder import Anyone, Breeder
from ..evolution.selection import ranking
from ..evolution.strategy import STRATEGIES, Cohort
from ..kernel import Doubles, Ints
from ..randomness import Random
from ..settings import Settings
from ..worlds.world import CHAMPIONSHIP, Player, Replay, Trial, episode_seeds
from .history import Ancestry, Champion, Generation, ancestry_of, digest_of
from .recipe import Recipe
from .stage import Play, Stage, scores_by_player


class Memories(NamedTuple):
    world: Any = None
    kind: Any = None
    strategy: Any = None


class Asked(NamedTuple):
    """A generation that is bred but not yet scored."""

    individuals: list[Anyone]
    players: list[Player[Any]]
    trials: list[Trial[Any]]


def ranked_last_if_invalid(fitness: Doubles) -> Doubles:
    valid = np.isfinite(fitness)
    least = float(fitness[valid].min()) if valid.any() else 0.0
    return np.where(valid, fitness, least - 1.0 - abs(least))


def column_means(scores: Doubles) -> Doubles:
    """Over the rows that are finite throughout; zeros if none is."""
    valid = scores[np.isfinite(scores).all(axis=1)]
    return np.array([math.fsum(column) / max(len(column), 1) for column in valid.T.tolist()], np.float64)


class Run:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.history: list[Generation] = []
        self.ancestry: list[Ancestry] = []
        self.champions: list[Champion[Any, Any]] = []
        self.cohort: Cohort | None = None
        self.scores: Doubles = np.empty((0, 0), np.float64)
        """The last generation's fitness and measures: shape (population, 1 + measures)."""
        self._players: dict[int, Player[Any]] = {}
        self._asked: Asked | None = None
        self.set_stage(recipe.settings_at(0), Memories())

    @classmethod
    def start(
        cls,
        world: str,
        seed: object = 1,
        preset: str = "default",
        overrides: Mapping[str, object] | None = None,
    ) -> Run:
        """A run before its first generation. Values may be typed text; a bad one raises InputError."""
        return cls(Recipe.of(world, seed, preset, overrides))

    def set_stage(self, settings: Settings, memories: Memories) -> None:
        self.stage = Stage(self.recipe.world, settings, memories.world, memories.kind)
        self.strategy = STRATEGIES[settings["strategy"]](settings, memories.strategy)
        self._players = {}

    @property
    def memories(self) -> Memories:
        if self._asked:
            raise RuntimeError("a generation is half done: call tell() first")
        return Memories(self.stage.world.memory, self.stage.kind.memory, self.strategy.memory)

    @property
    def generation(self) -> int:
        """How many have been scored."""
        return self.history[-1].generation if self.history else 0

    @property
    def settings(self) -> Settings:
        """Those for the next generation. The last one's are `stage.settings`."""
        return self.recipe.settings_at(self._next_unbred)

    @property
    def _next_unbred(self) -> int:
        return self.generation + (2 if self._asked else 1)

    @property
    def solved(self) -> bool:
        return bool(self.history) and self.history[-1].solved

    @property
    def champion(self) -> Champion[Any, Any]:
        if not self.champions:
            raise InputError("this run has no champion yet: it has not finished a generation")
        return self.champions[-1]

    @property
    def individuals(self) -> list[Anyone]:
        """The last generation."""
        return self.cohort.individuals if self.cohort else []

    def change(self, values: Mapping[str, object]) -> None:
        """Change settings from the next generation on. The recipe records it, so the run still repeats."""
        self.recipe = self.recipe.changed(self._next_unbred, values)

    def step(self, play: Play | None = None) -> Generation:
        """Breed and score one generation. `play` may share the trials out among workers."""
        trials = self.ask()
        return self.tell((play or self.stage.world.play)(trials))

    def _random(self, purpose: str, generation: int) -> Random:
        return Random(self.recipe.seed, purpose, generation)

    def _players_of(self, individuals: list[Anyone]) -> list[Player[Any]]:
        self._players = {one.id: self._players.get(one.id) or self.stage.player(one) for one in individuals}
        return [self._players[one.id] for one in individuals]

    def ask(self) -> list[Trial[Any]]:
        """Breed the next generation, and give its trials. Asking again gives the same ones."""
        if self._asked is None:
            generation = self.generation + 1
            if self._changes_at(generation):
                self.set_stage(self.recipe.settings_at(generation), self.memories)
            world = self.stage.world
            if self.cohort:
                world.remember(
                    self._players_of(self.individuals), self.scores, self._random("remember", generation)
                )
            breeder = Breeder(world, self.stage.kind, generation)
            individuals = self.strategy.ask(self.cohort, breeder, self._random("breed", generation))
            players = self._players_of(individuals)
            self._asked = Asked(individuals, players, world.plan(players, self._random("plan", generation)))
        return self._asked.trials

    def _changes_at(self, generation: int) -> bool:
        return any(change.generation == generation for change in self.recipe.changes)

    def tell(self, rows: Doubles) -> Generation:
        """Finish the generation with what `world.play` gave for the trials of `ask`."""
        if self._asked is None:
            raise RuntimeError("call ask() first")
        individuals, players, trials = self._asked
        generation, world = self.generation + 1, self.stage.world
        scores = scores_by_player(trials, rows, len(individuals))
        fitness = ranked_last_if_invalid(scores[:, 0])
        breeder = Breeder(world, self.stage.kind, generation)
        species = self.strategy.tell(
            individuals, fitness, self.cohort, breeder, self._random("tell", generation)
        )
        solver = world.solver(players, scores)
        self._crown(individuals, fitness, solver, generation)

        valid = scores[np.isfinite(scores[:, 0]), 0].tolist()
        means = world.named(column_means(scores))
        record = Generation(
            generation=generation,
            population=len(individuals),
            evaluations=len(individuals) + (self.history[-1].evaluations if self.history else 0),
            best=max(valid, default=0.0),
            mean=means.pop("fitness"),
            worst=min(valid, default=0.0),
            unseen=self.champion.scores["fitness"],
            species=len(set(species.tolist())),
            solved=self.solved or solver is not None,
            invalid=len(individuals) - len(valid),
            digest=digest_of(individuals, scores),
            measures=means,
        )
        self.cohort, self.scores, self._asked = Cohort(individuals, fitness, species), scores, None
        self.history.append(record)
        self.ancestry.append(ancestry_of(individuals))
        return record

    @property
    def unseen_seeds(self) -> Ints:
        """The episodes that decide the champion: the same in every generation, and never selected on."""
        return episode_seeds(CHAMPIONSHIP, self.stage.world.episodes.unseen, self._random("championship", 0))

    def _crown(
        self, individuals: list[Anyone], fitness: Doubles, solver: int | None, generation: int
    ) -> None:
        """The best score of a generation is partly luck, so a champion has to win on unseen episodes."""
        world = self.stage.world
        reigning = self.champions[-1] if self.champions else None
        if solver is None and self.solved:
            return
        places = ranking(fitness)[: world.episodes.contenders] if solver is None else [solver]
        contenders = [individuals[place] for place in places]
        # A solver beats any champion that was not one. A title won under other settings is defended anew.
        to_beat = reigning.scores["fitness"] if reigning and (solver is None or self.solved) else -math.inf
        if reigning and solver is None and self._changes_at(generation):
            contenders, to_beat = [reigning.individual, *contenders], -math.inf
        elif reigning and to_beat > -math.inf:
            contenders = [one for one in contenders if one.id != reigning.individual.id]
        if not contenders:
            return
        scores = self.stage.examine(contenders, self.unseen_seeds)
        best = ranking(ranked_last_if_invalid(scores[:, 0]))[0]
        if reigning is None or (math.isfinite(scores[best, 0]) and scores[best, 0] > to_beat):
            self.champions.append(
                Champion(generation, contenders[best], world.named(column_means(scores[[best]])))
            )

    def trials_of(self, place: int) -> list[Trial[Any]]:
        """The trials that scored the individual at this place in the last generation."""
        if self._asked:
            raise RuntimeError("a generation is half done: call tell() first")
        trials = self.stage.world.plan(
            self._players_of(self.individuals), self._random("plan", self.generation)
        )
        return [trial for trial in trials if place in trial.scored]

    def replay(self, individual: Anyone | None = None, episode: int = 0) -> Replay:
        """The champion, or another individual, in one of the unseen episodes."""
        seeds = self.unseen_seeds
        return self.stage.replay(individual or self.champion.individual, seeds, episode % len(seeds))
