"""One evolution and its history. Nothing blocks, so pausing, saving and sharing out work are easy."""

from __future__ import annotations

import math
import os
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np

from ..brains.brain import Brain
from ..errors import InputError, keeping
from ..evolution.breeder import AnyIndividual, Individual
from ..evolution.strategies.map import Elite
from ..evolution.strategy import ScoredGeneration
from ..kernel import Doubles, Ints
from ..randomness import Random
from ..settings import Settings
from ..worlds.world import CHAMPIONSHIP, Play, Replay, Trial, episode_seeds, networks_of
from . import championship
from .config.catalogue import lacking_code
from .config.operators import require_effect, with_functions
from .elites import map_of
from .evolver import Evolver, State
from .export import summary
from .history import Champion, Generation, Lineage, Records, place_of
from .interventions import PROTECTED_GENERATIONS, STRENGTH, Burst, Cull, Put, WorldEvent
from .own import edits
from .recipe import Recipe
from .specimen import Specimen
from .statistics import column_means, diversity, mean_sizes, shares
from .storage.checkpoints import Checkpoints
from .storage.limits import MAX_EDITS, MAX_GENERATIONS, MAX_RUN_BYTES, megabytes
from .storage.parts import Log, PartStore, TemporaryStore
from .storage.untrusted import as_input_error, read_name

if TYPE_CHECKING:
    from concurrent.futures import Executor

GENERATIONS_TO_SCORE = 20
"""Founders may all be disqualified, so a run waits this long for its first valid score."""


class Parent(msgspec.Struct, frozen=True):
    """The run that this one is a fork of."""

    name: str
    generation: int


class Cutoff(msgspec.Struct, frozen=True):
    """Up to this generation the past cannot be recomputed, so only what is stored is shown."""

    generation: int
    reason: str


@lru_cache(maxsize=8)
def _unseen_seeds(seed: int, count: int) -> Ints:
    return episode_seeds(CHAMPIONSHIP, count, Random(seed, "championship"))


class Run(Evolver):
    def __init__(self, recipe: Recipe, store: PartStore | None = None) -> None:
        super().__init__(recipe)
        self.name = f"{self.stage.world.title}, seed {recipe.seed}"
        self.parent: Parent | None = None
        self.cutoff: Cutoff | None = None
        self.species_names: dict[int, str] = {}
        self.store = store or TemporaryStore()
        champion_type = Champion.__class_getitem__(self.stage.types)  # type: ignore[attr-defined]
        # The lengths of the pages are part of the file format.
        self.history: Log[Generation] = Log(self.store, "history", 100, Generation)
        self.ancestry: Log[Lineage] = Log(self.store, "ancestry", 25, Lineage)
        self.champions: Log[Champion[Any, Any]] = Log(self.store, "champions", 10, champion_type)
        self.checkpoints = Checkpoints(self.store)
        self.records = Records()
        self.read_at: int | None = None
        """The generation at which it was read from storage, if it was."""
        self.code = self.stage.world.code
        """That of the world which gave the last scores."""
        self._world_checked = False
        self._before: State | None = None
        """While a generation is under way, the state after the last one."""

    @classmethod
    def start(
        cls,
        world: str,
        seed: object = 1,
        preset: str = "default",
        overrides: Mapping[str, object] | None = None,
        operators: str = "",
    ) -> Run:
        """A run before its first generation. Values may be typed text; a bad one raises InputError.

        `operators` are from `evolarium.operators`.
        """
        return cls(Recipe.of(world, seed, preset, overrides, operators))

    @property
    def settings(self) -> Settings:
        """Those for the next generation. The last one's are `stage.settings`."""
        return self.recipe.settings_at(self._next_unbred)

    @property
    def formula(self) -> str:
        """The text of its fitness formula, if it has one."""
        return self.stage.world.formula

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

    def champions_until(self, generation: int) -> int:
        """How many champions there had been by the end of a generation."""
        if generation >= self.champion.generation:
            return len(self.champions)
        return bisect_right(self.champions, generation, key=lambda champion: champion.generation)

    def champion_at(self, generation: int) -> Champion[Any, Any]:
        """The champion at the end of a generation."""
        self.check_generation(generation)
        return self.champions[self.champions_until(generation) - 1]

    def check_generation(self, generation: int) -> None:
        if not 1 <= generation <= self.generation:
            held = f"generations 1 to {self.generation}" if self.generation else "no generation yet"
            raise InputError(f"this run has {held}, so there is no generation {generation}", "generation")

    def change(self, values: Mapping[str, object]) -> None:
        """Change settings from the next generation on. The recipe records it, so the run still repeats."""
        self.recipe = self.recipe.changed(self._next_unbred, values)

    def cull(self, id: int) -> None:
        """Keep one of the last generation, or of a map, from living on and from breeding."""
        place_of(id, self.individuals + self.strategy.kept, self.generation)
        if (act := Cull(self.generation + 1, id)) not in self.recipe.interventions:
            self._check_whole()
            self.recipe = self.recipe.intervened(act)

    def burst(self, strength: object = STRENGTH.default) -> None:
        """Mutate the next generation's newborns once more, this many times as strongly as usual."""
        self.recipe = self.recipe.intervened(Burst(self._next_unbred, float(str(STRENGTH.read(strength)))))

    def put(self, specimen: Specimen) -> None:
        """Insert an individual into the next generation. Its family is protected for a while."""
        generation, settings = self._next_unbred, self.settings
        if (
            sum(isinstance(act, Put) for act in self.recipe.interventions_at(generation))
            >= settings["population"]
        ):
            raise InputError("every place in the next generation has been given away")
        genes = specimen.genes_for(self.recipe.world, settings)
        protected = 0 if self.stage.world.breeds else PROTECTED_GENERATIONS
        self.recipe = self.recipe.intervened(Put(generation, genes, specimen.name, protected))

    def event(self, name: str, *values: Any, step: Any = 0) -> None:
        """Make something happen to a lasting world, after so many steps of the next generation."""
        self.recipe = self.recipe.intervened(WorldEvent(self._next_unbred, name, step, values))

    def name_species(self, species: int, name: str) -> None:
        """An empty name takes the one that it had away."""
        names = self.species_names | {species: read_name(name.strip())}
        if len(names) > MAX_EDITS or not 0 <= species < 1 << 31:
            raise InputError(f"a run can name at most {MAX_EDITS} species, each by its number", "name")
        self.species_names = {number: given for number, given in names.items() if given}

    def mark_cutoff(self, reason: str) -> None:
        """Give up recomputing the past. From here on the run is a fork of what was stored."""
        if self.generation:
            self.checkpoints.add(self)
            self.cutoff = Cutoff(self.generation, reason)

    def require_rules(self) -> None:
        if not self.stage.world.has_rules:
            raise lacking_code(self.recipe.world)
        if self.recipe.operators:
            with_functions(self.recipe.operators)

    def use_operators(self, operators: str) -> None:
        """Give a stored run its operators again. With any others, it goes on as a fork."""
        self._check_whole()
        require_effect(operators, self.settings)
        if operators != (before := self.recipe.operators):
            self.mark_cutoff("its operators were edited" if before else "it had the built-in operators")
        self.recipe = msgspec.structs.replace(self.recipe, operators=operators)

    def check_world(self) -> None:
        """Go on as a fork if a person's world plays differently from when this run was stored."""
        if self.read_at != self.generation or self._world_checked or not self.stage.world.has_rules:
            return
        edits.check_measures(self)
        if not self.at_cutoff and (reason := edits.difference(self, self.code)):
            self.mark_cutoff(reason)
        self.code, self._world_checked = self.stage.world.code, True

    @property
    def fork_notice(self) -> str:
        """What to tell a person whose run goes on from its cutoff. It is empty for any other."""
        if not (self.cutoff and self.at_cutoff):
            return ""
        return f"This goes on as a fork, marked at generation {self.generation}: {self.cutoff.reason}."

    @property
    def at_cutoff(self) -> bool:
        return self.cutoff is not None and self.cutoff.generation == self.generation

    def step(self, play: Play | None = None) -> Generation:
        """Breed and score one generation. `play` may share the trials out among workers.

        After an error or Ctrl-C the run is as it was after its last finished generation, and can go on.
        """
        trials = self.ask()
        with self._undone_on_failure(), self._first_step_from_storage():
            rows = (play or self.stage.world.play)(trials)
        return self.tell(rows, play)

    def _state(self) -> State:
        """After the last finished generation, even if the next is under way."""
        return self._before if self._asked and self._before else super()._state()

    @contextmanager
    def _undone_on_failure(self) -> Iterator[None]:
        state, records = self._state(), self.records
        logs: list[Log[Any]] = [self.history, self.ancestry, self.champions]
        lengths = list(map(len, logs))
        self._before = state
        try:
            yield
        except BaseException:
            self._set_state(state)
            self.records = records
            for log, length in zip(logs, lengths, strict=True):
                log.truncate(length)
            raise

    def _first_step_from_storage(self) -> AbstractContextManager[None]:
        """What a world or a strategy remembers can be checked only by going on from it."""
        if self.read_at != self.generation:
            return nullcontext()
        return as_input_error("this run cannot go on, since its stored state does not hold together")

    @property
    def limit_reached(self) -> str:
        """Why it can go no further, if it cannot."""
        if self.generation < MAX_GENERATIONS and self.store.total_bytes <= MAX_RUN_BYTES:
            return ""
        size = megabytes(MAX_RUN_BYTES)
        return f"this run has reached the limit of {MAX_GENERATIONS} generations or {size}"

    def ask(self) -> list[Trial[Any]]:
        if refusal := self.limit_reached:
            raise InputError(refusal)
        self.check_world()
        with self._undone_on_failure(), self._first_step_from_storage():
            return super().ask()

    def tell(self, rows: Doubles, play: Play | None = None) -> Generation:
        """Finish the generation with what `world.play` gave for the trials of `ask`."""
        with self._undone_on_failure():
            with self._first_step_from_storage():
                scored = self._settle(rows, play)
                record = self._summary(scored, self._choose_champion(play))
            self.history.append(record)
            self.ancestry.append(Lineage.of(scored.individuals, self.scores, scored.species, self.census))
            self.records = self.records.after(record)
            if self.generation >= GENERATIONS_TO_SCORE:
                self.require_valid_score()
        self._before = None
        self.checkpoints.note(self, pinned=self.cutoff.generation if self.cutoff else 0)
        return record

    def require_valid_score(self) -> None:
        """Whatever ends a run at a set generation calls this, since one with no score has no result."""
        if self.records.best is None:
            raise InputError(
                f"no score was a number up to generation {self.generation}: each was NaN or infinite, "
                "which leaves nothing to select by. Give a failure a low number instead"
            )

    def _summary(self, scored: ScoredGeneration, solved: bool) -> Generation:
        individuals, fitness = scored.individuals, self.scores[:, 0]
        valid = fitness[np.isfinite(fitness)].tolist()
        means = self.stage.world.named(column_means(self.scores))
        return Generation(
            generation=self.generation,
            population=len(individuals),
            evaluations=len(individuals) + (self.history[-1].evaluations if self.history else 0),
            best=max(valid, default=math.nan),
            mean=means.pop("fitness"),
            worst=min(valid, default=math.nan),
            unseen=self.champion.scores["fitness"],
            species=len(set(scored.species.tolist())),
            solved=solved,
            invalid=len(individuals) - len(valid),
            digest=self.digest,
            diversity=diversity(individuals, self.stage.kind, self._random("diversity", self.generation)),
            **mean_sizes(networks_of(self.players)),
            fittest=individuals[int(scored.fitness.argmax())].id,
            eldest=min([one.id for one in individuals]),
            shares=shares(scored.species),
            measures=means,
            counts=self.census.counts if self.census else self.strategy.counts,
            histogram=self.census.histogram if self.census else (),
        )

    @property
    def unseen_seeds(self) -> Ints:
        """The episodes that decide the champion: the same in every generation, and never selected on.

        A world that races adds to them as the run grows older.
        """
        return _unseen_seeds(self.recipe.seed, self.stage.world.unseen_count(self.generation))

    def _choose_champion(self, play: Play | None) -> bool:
        """Keep the best so far under the rules in force. Gives whether the run is now solved."""
        stage, solver = self.stage, self.stage.world.solver(self.players, self.scores)
        held = [championship.entry_of(self.champion)] if self.champions else []
        contenders = championship.contenders(self, solver)
        contenders = [one for one in contenders if all(one.id != entry.individual.id for entry in held)]
        past_cutoff = self.cutoff is not None and self.cutoff.generation == self.generation - 1
        new_rules = past_cutoff or self._changes_at(self.generation) or stage.world.has_new_standard
        if new_rules or stage.world.unseen_count(self.generation - 1) != len(self.unseen_seeds):
            # The champion's scores no longer hold, so it is scored again.
            held, contenders = [], [*(self._adapted(entry.individual) for entry in held), *contenders]
        entries = championship.entries(self, held, contenders, self.unseen_seeds, play)
        best = championship.winner(stage, entries, by_success=self.solved or solver is not None)
        if not held or best is not held[0]:
            self.champions.append(championship.as_champion(stage, best, self.generation))
            player, rng = stage.player(best.individual), self._random("target", self.generation)
            was_solved = self.solved and not new_rules
            if not was_solved and stage.world.is_at_target(
                player, best.scores[0], rng, play or stage.world.play
            ):
                return True
        return solver is not None or (self.solved and (not new_rules or championship.passes(stage, best)))

    def replay(self, individual: AnyIndividual | None = None, episode: int = 0) -> Replay:
        """The champion, or another individual, in one of the unseen episodes."""
        one, seeds = individual or self.champion.individual, self.unseen_seeds
        return self.stage.replay(one, seeds, episode % len(seeds), self.company(one))

    # The modules behind the next five need Run, or what a page never loads, so they are imported when called.

    def evolve(
        self,
        generations: int = 100,
        *,
        target: float | None = None,
        workers: int = 1,
        executor: Executor | None = None,
        out: str | os.PathLike[str] | None = None,
        progress: bool | None = None,
        on_generation: Callable[[Run], object] | None = None,
    ) -> Run:
        """Go on for this many more generations, or until solved. The options are as in `evolarium.evolve`."""
        from .evolving import evolve

        with keeping(self):
            evolve(self, generations, target, workers, executor, out, progress, on_generation)
        return self

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the run file, which `evolarium.load` reads."""
        from .file import save

        save(self, path)

    def score(self, episodes: int = 100, seed: int = 0) -> dict[str, float]:
        """The champion's mean scores on new episodes. Those that made it champion flatter it a little."""
        from .score import score_champion

        with keeping():
            return score_champion(self, episodes, seed)

    def table(self) -> dict[str, list[Any]]:
        """The history as a dict of columns with a row a generation, which `pandas.DataFrame` takes."""
        from .export.table import as_columns

        return as_columns(self)

    def plot(self) -> Any:
        """A matplotlib figure of fitness, species and size by generation."""
        from .export.plot import plot

        return plot(self.table(), self.name)

    def brain(self, individual: AnyIndividual | None = None) -> Brain:
        """A fresh brain of the champion, or of another individual."""
        if individual is not None and not isinstance(individual, Individual):
            raise InputError("run.brain() gives the brain, which then takes inputs: run.brain()(inputs)")
        one = individual or self.champion.individual
        return Brain(self.stage.player(one).network, self.stage.world.description(one.body, self.recipe.seed))

    def elites(self) -> list[Elite]:
        """With strategy `map`, the best in each filled cell, the fittest first."""
        return map_of(self).elites(tuple(self.history[-1].measures) if self.history else ())

    def __repr__(self) -> str:
        return f"<Run of {self.name}: {summary.as_line(self)}>"

    def _repr_html_(self) -> str:
        return summary.as_html(self)
