"""The loop of evolution: breed, play, score. It holds one generation and keeps no history."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np

from ..errors import InputError
from ..evolution.breeder import AnyIndividual, Breeder, Individual
from ..evolution.strategy import MAX_POPULATION, STRATEGIES, ScoredGeneration
from ..kernel import Doubles, Ints
from ..randomness import Random
from ..worlds.living import Census, Creature, Outcome
from ..worlds.world import Play, Player, Replay, Trial
from .config.operators import with_functions
from .history import digest_of, genes_of
from .interventions import culled_by, intervene, set_founders, with_culled_last
from .living import live
from .recipe import Recipe
from .stage import Stage, scores_by_player
from .statistics import ranked_last_if_invalid
from .storage.codec import encode, read
from .storage.untrusted import as_input_error

Parents = Annotated[tuple[int, ...], msgspec.Meta(max_length=2)]
NOBODY = msgspec.Raw(encode([]))


class Memories(NamedTuple):
    world: Any = None
    kind: Any = None
    strategy: Any = None


class Asked(NamedTuple):
    """A generation that is bred but not yet scored."""

    individuals: list[AnyIndividual]
    players: list[Player[Any]]
    trials: list[Trial[Any]]
    lived: Outcome | None = None
    """In a world that decides who breeds, the generation is over already, and has no trials."""


class State(NamedTuple):
    """An evolver between two generations. Individuals never change, so only the memories are copies."""

    generation: int
    scored: ScoredGeneration | None
    players: list[Player[Any]] | None
    archive: Doubles | None
    memories: tuple[Any, Any, Any]
    kept: list[AnyIndividual]


def _copy(memory: Any) -> Any:
    """Something that encodes as the memory does now. One that grows large has a quicker way of its own."""
    return memory.as_it_is() if hasattr(memory, "as_it_is") else msgspec.Raw(encode(memory))


class Snapshot(msgspec.Struct):
    """A scored generation, with all that it takes to go on from there."""

    generation: int
    lineage: Annotated[list[tuple[int, Parents]], msgspec.Meta(min_length=1, max_length=MAX_POPULATION)]
    """Each one's id and its parents'."""
    genes: msgspec.Raw
    scores: Doubles
    species: Ints
    memories: tuple[msgspec.Raw, msgspec.Raw, msgspec.Raw]
    archive: Doubles | None = None
    kept: msgspec.Raw = NOBODY
    """The individuals that the strategy holds on to."""


class Evolver:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.generation = 0
        """How many have been scored."""
        self.scored: ScoredGeneration | None = None
        self.follow_up_episodes = 0
        """How many the last generation played beyond those that `ask` gave."""
        self.census: Census | None = None
        """Of the generation that it has just finished, in a world that decides who breeds."""
        self._asked: Asked | None = None
        self._set_stage(0, Memories(), None, [])

    def _set_stage(
        self, generation: int, memories: Memories, archive: Doubles | None, kept: list[AnyIndividual]
    ) -> None:
        settings = self.recipe.settings_at(generation)
        self.stage = Stage(self.recipe.world, settings, memories.world, memories.kind)
        self.strategy = STRATEGIES[settings["strategy"]](settings, memories.strategy)
        self.strategy.archive, self.strategy.kept = archive, kept
        self._players: list[Player[Any]] | None = None
        self._whole_players: list[Player[Any]] | None = None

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
    def scores(self) -> Doubles:
        """The last generation's fitness and measures: shape (population, 1 + measures)."""
        return self.scored.scores if self.scored else np.empty((0, 0), np.float64)

    @property
    def players(self) -> list[Player[Any]]:
        """The last generation's, expressed when they are first needed."""
        if self._players is None:
            self._players = self.stage.players(self.individuals)
        return self._players

    @property
    def whole_players(self) -> list[Player[Any]]:
        """The same for showing: with the neurons that reach no output."""
        if self._whole_players is None:
            self._whole_players = self.stage.players(self.individuals, whole=True)
        return self._whole_players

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

    def _begin(self) -> int:
        """Take up the next generation's settings, and give its number."""
        generation = self.generation + 1
        if self._changes_at(generation):
            self._set_stage(generation, self.memories, self.strategy.archive, self.strategy.kept)
        return generation

    def _live(self, focus: int | None = None) -> Outcome:
        generation = self._begin()
        living = list(map(Creature, self.individuals, self.players))
        acts, rng = self.recipe.interventions_at(generation), self._random("live", generation)
        with self._breeder("own breed", generation) as breeder:
            return live(self.stage, breeder, living, generation, acts, rng, focus)

    def film(self, recipe: Recipe, focus: int = 0, skip: int = 0) -> Replay:
        """In a world that decides who breeds: the next generation under this recipe, with one's neurons.

        With `skip`, it is that many generations later. The evolver is left as it is. If the run would end
        there, the replay stops short, with a `note`.
        """
        if not self.stage.world.breeds:
            raise InputError("only a lasting world can be filmed, as the ecosystem's preset wild is")
        twin = Evolver(recipe)
        twin.take_over(self)
        with as_input_error("the stored world does not hold together"):
            for _ in range(skip):
                twin._settle(twin.stage.world.play(twin.ask()))
            outcome = twin._live(focus)
        if outcome.replay is None:
            raise outcome.ending or RuntimeError("the world recorded nothing")
        return outcome.replay

    def company(self, individual: AnyIndividual) -> list[AnyIndividual]:
        """Those among whom one is tried. In a lasting world, it is made for a life among the others."""
        return [one for one in self.individuals if one.id != individual.id] if self.stage.world.breeds else []

    def _bred(self) -> Asked:
        if self._asked is None and self.stage.world.breeds:
            lived = self._live()
            if lived.ending:
                raise lived.ending
            individuals, players = map(list, zip(*lived.living, strict=True))
            self._asked = Asked(individuals, players, [], lived)
        if self._asked is None:
            generation, world = self._begin(), self.stage.world
            last = self.scored
            if last and self._changes_at(generation):
                last = last._replace(individuals=list(map(self._adapted, last.individuals)))
                self.strategy.kept = list(map(self._adapted, self.strategy.kept))
                self._players = self.stage.players(last.individuals)
            if last:
                world.remember(self.players, self.scores, self._random("remember", generation))
            individuals = self._breed(generation, last)
            players = self.stage.players(individuals)
            self._asked = Asked(individuals, players, world.plan(players, self._random("plan", generation)))
        return self._asked

    def _breed(self, generation: int, scored: ScoredGeneration | None) -> list[AnyIndividual]:
        world, acts = self.stage.world, self.recipe.interventions_at(generation)
        last = with_culled_last(self.strategy.rate(scored, world), acts) if scored else None
        if gone := culled_by(acts):
            self.strategy.forget(gone)
        with self._breeder("own breed", generation) as breeder:
            set_founders(acts, self.stage, breeder)
            bred = self.strategy.ask(last, breeder, self._random("breed", generation))
            if not self.recipe.interventions:
                return bred
            rng = self._random("intervene", generation)
            return intervene(bred, last, generation, self.recipe.interventions, self.stage, breeder, rng)

    def _adapted(self, individual: AnyIndividual) -> AnyIndividual:
        """For settings that may have given it other ports. Its own stream makes that the same every time."""
        return self.stage.adapted(individual, Random(self.recipe.seed, f"adapt {individual.id}"))

    def _breeder(self, purpose: str, generation: int) -> AbstractContextManager[Breeder]:
        if not self.recipe.operators:
            return nullcontext(Breeder(self.stage.world, self.stage.kind, generation))
        rng = self._random(purpose, generation)
        return with_functions(self.recipe.operators).breeder(self.stage, generation, rng)

    def _settle(self, rows: Doubles, play: Play | None = None) -> ScoredGeneration:
        """Finish the generation with what `world.play` gave for the trials of `ask`."""
        if self._asked is None:
            raise RuntimeError("call ask() first")
        generation, lived = self.generation + 1, self._asked.lived
        if lived:
            fitness, self.census = lived.scores[:, 0].copy(), lived.census
            self.scored = ScoredGeneration(self._asked.individuals, fitness, lived.species, lived.scores)
        else:
            self.scored = self._scored(self._asked, rows, play)
        self._whole_players = None
        self.generation, self._players, self._asked = generation, self._asked.players, None
        return self.scored

    def _scored(self, asked: Asked, rows: Doubles, play: Play | None) -> ScoredGeneration:
        individuals, generation, world = asked.individuals, self.generation + 1, self.stage.world
        rows, self.follow_up_episodes = world.follow_up(asked.trials, rows, play or world.play)
        scores = scores_by_player(asked.trials, rows, len(individuals))
        one_species = np.zeros(len(individuals), np.int32)
        new = ScoredGeneration(individuals, ranked_last_if_invalid(scores[:, 0]), one_species, scores)
        with self._breeder("own tell", generation) as breeder:
            species = self.strategy.tell(new, self.scored, breeder, self._random("tell", generation))
        return new._replace(species=species)

    def offspring(self) -> tuple[list[AnyIndividual], Stage]:
        """The next generation as it will be bred, and its stage. This one is left as it is."""
        twin = Evolver(self.recipe)
        twin.take_over(self)
        return twin._bred().individuals, twin.stage

    def last_trials(self) -> list[Trial[Any]]:
        self._check_whole()
        return self.stage.world.plan(self.whole_players, self._random("plan", self.generation))

    def trials_of(self, place: int) -> list[Trial[Any]]:
        """The trials that scored the individual at this place in the last generation."""
        return [trial for trial in self.last_trials() if place in trial.scored]

    def _state(self) -> State:
        self._check_whole()
        world, kind, strategy = map(_copy, self.memories)
        memories = world, kind, strategy
        return State(
            self.generation, self.scored, self._players, self.strategy.archive, memories, self.strategy.kept
        )

    def _set_state(self, state: State) -> None:
        stored = zip(map(encode, state.memories), map(type, self.memories), strict=True)
        memories = Memories(*(read(raw, kind, "a stored population") for raw, kind in stored))
        self._set_stage(state.generation, memories, state.archive, state.kept)
        self.generation, self.scored, self._players = state.generation, state.scored, state.players
        self._asked = None

    def take_over(self, other: Evolver) -> None:
        """Copy another's last finished generation."""
        self._set_state(other._state())

    def snapshot(self) -> Snapshot:
        generation, scored, _, archive, memories, kept = self._state()
        if scored is None:
            raise RuntimeError("there is no generation yet")
        lineage, genes = [(one.id, one.parents) for one in self.individuals], genes_of(self.individuals)
        world, kind, strategy = (msgspec.Raw(encode(memory)) for memory in memories)
        remembered = (world, kind, strategy), archive, msgspec.Raw(encode(kept))
        return Snapshot(generation, lineage, genes, scored.scores, scored.species, *remembered)

    def restore(self, snapshot: Snapshot) -> None:
        size, genes_type = len(snapshot.lineage), self.stage.genes_type
        all_genes: Any = Annotated[list[genes_type], msgspec.Meta(max_length=MAX_POPULATION)]  # type: ignore[valid-type]
        genes = read(snapshot.genes, all_genes, "a stored population")
        if len(genes) != size:
            raise InputError("a stored population is damaged: it has the wrong size")
        individuals = [Individual(*line, *pair) for line, pair in zip(snapshot.lineage, genes, strict=True)]
        fitness = ranked_last_if_invalid(snapshot.scores[:, 0])
        scored = ScoredGeneration(individuals, fitness, snapshot.species, snapshot.scores)
        kept_type: Any = list[Individual.__class_getitem__(self.stage.types)]  # type: ignore[misc]
        kept = read(snapshot.kept, kept_type, "a stored population")
        self._set_state(State(snapshot.generation, scored, None, snapshot.archive, snapshot.memories, kept))
