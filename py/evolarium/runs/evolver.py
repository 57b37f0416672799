"""The loop of evolution: breed, play, score. It holds one generation and keeps no history."""

from __future__ import annotations

from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np

from ..errors import InputError
from ..evolution.breeder import AnyIndividual, Breeder, Individual
from ..evolution.novelty import Novelty, judge
from ..evolution.strategy import MAX_POPULATION, STRATEGIES, ScoredGeneration
from ..kernel import Doubles, Ints
from ..randomness import Random
from ..settings import Settings
from ..worlds.world import Player, Trial
from .history import digest_of, genes_of
from .interventions import intervene, with_culled_last
from .recipe import Recipe
from .stage import Stage, scores_by_player
from .statistics import ranked_last_if_invalid
from .storage.codec import encode, read

Parents = Annotated[tuple[int, ...], msgspec.Meta(max_length=2)]


class Memories(NamedTuple):
    world: Any = None
    kind: Any = None
    strategy: Any = None


class Asked(NamedTuple):
    """A generation that is bred but not yet scored."""

    individuals: list[AnyIndividual]
    players: list[Player[Any]]
    trials: list[Trial[Any]]


class State(NamedTuple):
    """An evolver between two generations. Individuals never change, so only the memories are copies."""

    generation: int
    scored: ScoredGeneration | None
    scores: Doubles
    players: list[Player[Any]] | None
    archive: Doubles | None
    memories: tuple[msgspec.Raw, msgspec.Raw, msgspec.Raw]


class Snapshot(msgspec.Struct):
    """A scored generation, with all that it takes to go on from there."""

    generation: int
    lineage: Annotated[list[tuple[int, Parents]], msgspec.Meta(min_length=2, max_length=MAX_POPULATION)]
    """Each one's id and its parents'."""
    genes: msgspec.Raw
    scores: Doubles
    species: Ints
    memories: tuple[msgspec.Raw, msgspec.Raw, msgspec.Raw]
    archive: Doubles | None = None


class Evolver:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.generation = 0
        """How many have been scored."""
        self.scored: ScoredGeneration | None = None
        self.scores: Doubles = np.empty((0, 0), np.float64)
        """The last generation's fitness and measures: shape (population, 1 + measures)."""
        self.archive: Doubles | None = None
        """The behaviours that novelty search remembers from before the last generation, if it has run."""
        self._asked: Asked | None = None
        self._before: State | None = None
        """While a generation is under way, the state after the last one."""
        self._set_stage(recipe.settings_at(0), Memories())

    def _set_stage(self, settings: Settings, memories: Memories) -> None:
        self.stage = Stage(self.recipe.world, settings, memories.world, memories.kind)
        self.strategy = STRATEGIES[settings["strategy"]](settings, memories.strategy)
        self._players: list[Player[Any]] | None = None

    @property
    def memories(self) -> Memories:
        return Memories(self.stage.world.memory, self.stage.kind.memory, self.strategy.memory)

    def _check_whole(self) -> None:
        if self._asked:
            raise RuntimeError("a generation is half done: call tell() first")

    @property
    def individuals(self) -> list[AnyIndividual]:
        """The last generation."""
        return self.scored.individuals if self.scored else []

    @property
    def players(self) -> list[Player[Any]]:
        """The last generation's, expressed when they are first needed."""
        if self._players is None:
            self._players = [self.stage.player(one) for one in self.individuals]
        return self._players

    @property
    def digest(self) -> str:
        return digest_of(genes_of(self.individuals), self.scores)

    def _random(self, purpose: str, generation: int) -> Random:
        return Random(self.recipe.seed, purpose, generation)

    def _changes_at(self, generation: int) -> bool:
        return any(change.generation == generation for change in self.recipe.changes)

    def ask(self) -> list[Trial[Any]]:
        """Breed the next generation, and give its trials. Asking again gives the same ones."""
        return self._bred().trials

    def _bred(self) -> Asked:
        if self._asked is None:
            generation, self._before = self.generation + 1, self._state()
            if self._changes_at(generation):
                self._set_stage(self.recipe.settings_at(generation), self.memories)
            world = self.stage.world
            if self.scored:
                world.remember(self.players, self.scores, self._random("remember", generation))
            individuals = self._breed(generation)
            elders = {one.id: player for one, player in zip(self.individuals, self.players, strict=True)}
            players = [elders.get(one.id) or self.stage.player(one) for one in individuals]
            self._asked = Asked(individuals, players, world.plan(players, self._random("plan", generation)))
        return self._asked

    def _breed(self, generation: int) -> list[AnyIndividual]:
        breeder, acts = (
            Breeder(self.stage.world, self.stage.kind, generation),
            self.recipe.acts_at(generation),
        )
        last = with_culled_last(self._judged(self.scored), acts) if self.scored else None
        bred = self.strategy.ask(last, breeder, self._random("breed", generation))
        if not acts:
            return bred
        return intervene(bred, last, acts, self.stage, breeder, self._random("intervene", generation))

    def _judged(self, last: ScoredGeneration) -> ScoredGeneration:
        """The generation as selection sees it. Novelty counts nowhere else: records are of fitness."""
        if not self.stage.settings.get("novelty.weight"):
            return last
        behaviours, novelty = self.stage.world.behaviours(self.scores), self.stage.settings.section(Novelty)
        merit, self.archive = judge(self.scores[:, 0], behaviours, self.archive, novelty)
        return last._replace(fitness=merit)

    def _settle(self, rows: Doubles) -> ScoredGeneration:
        """Finish the generation with what `world.play` gave for the trials of `ask`."""
        if self._asked is None:
            raise RuntimeError("call ask() first")
        individuals, generation = self._asked.individuals, self.generation + 1
        scores = scores_by_player(self._asked.trials, rows, len(individuals))
        fitness = ranked_last_if_invalid(scores[:, 0])
        breeder = Breeder(self.stage.world, self.stage.kind, generation)
        species = self.strategy.tell(
            individuals, fitness, self.scored, breeder, self._random("tell", generation)
        )
        self.scored, self.scores = ScoredGeneration(individuals, fitness, species), scores
        self.generation, self._players = generation, self._asked.players
        self._asked = self._before = None
        return self.scored

    def offspring(self) -> tuple[list[AnyIndividual], Stage]:
        """The next generation as it will be bred, and its stage. This one is left as it is."""
        twin = Evolver(self.recipe)
        twin.take_over(self)
        return twin._bred().individuals, twin.stage

    def last_trials(self) -> list[Trial[Any]]:
        self._check_whole()
        return self.stage.world.plan(self.players, self._random("plan", self.generation))

    def trials_of(self, place: int) -> list[Trial[Any]]:
        """The trials that scored the individual at this place in the last generation."""
        return [trial for trial in self.last_trials() if place in trial.scored]

    def _state(self) -> State:
        """After the last finished generation, even if the next is under way."""
        if self._before:
            return self._before
        world, kind, strategy = (msgspec.Raw(encode(memory)) for memory in self.memories)
        memories = world, kind, strategy
        return State(self.generation, self.scored, self.scores, self._players, self.archive, memories)

    def _recollect(self, generation: int, encoded: tuple[msgspec.Raw, ...]) -> None:
        types = (type(memory) for memory in self.memories)
        memories = (read(raw, kind, "a stored population") for raw, kind in zip(encoded, types, strict=True))
        self._set_stage(self.recipe.settings_at(generation), Memories(*memories))
        self.generation, self._asked, self._before = generation, None, None

    def _set_state(self, state: State) -> None:
        self._recollect(state.generation, state.memories)
        self.scored, self.scores, self._players = state.scored, state.scores, state.players
        self.archive = state.archive

    def take_over(self, other: Evolver) -> None:
        """Stand where another stands."""
        self._set_state(other._state())

    def snapshot(self) -> Snapshot:
        state = self._state()
        if state.scored is None:
            raise RuntimeError("there is no generation yet")
        lineage, genes = [(one.id, one.parents) for one in self.individuals], genes_of(self.individuals)
        return Snapshot(
            state.generation,
            lineage,
            genes,
            state.scores,
            state.scored.species,
            state.memories,
            state.archive,
        )

    def restore(self, snapshot: Snapshot) -> None:
        size, genes_type = len(snapshot.lineage), self.stage.genes_type
        all_genes: Any = Annotated[list[genes_type], msgspec.Meta(max_length=MAX_POPULATION)]  # type: ignore[valid-type]
        genes = read(snapshot.genes, all_genes, "a stored population")
        if len(genes) != size:
            raise InputError("a stored population is damaged: it has the wrong size")
        individuals = [Individual(*line, *pair) for line, pair in zip(snapshot.lineage, genes, strict=True)]
        self._recollect(snapshot.generation, snapshot.memories)
        self.scored = ScoredGeneration(
            individuals, ranked_last_if_invalid(snapshot.scores[:, 0]), snapshot.species
        )
        self.scores, self.archive = snapshot.scores, snapshot.archive
