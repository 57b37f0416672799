"""Going back: a past population is recomputed from a checkpoint, and checked against its digest."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..errors import InputError
from ..kernel import Doubles
from ..worlds.world import Play, Trial
from .evolver import Evolver
from .run import Cutoff, Parent, Run
from .storage.parts import PartStore
from .storage.stored import restore
from .storage.untrusted import as_input_error, read_name


class Recomputation(Evolver):
    """A run on its way to one of its past generations. Like a run, it goes a step at a time."""

    def __init__(self, run: Run, target: int, known: Iterable[Evolver] = ()) -> None:
        """`known` may hold finished generations of this run, to start from if they are nearer."""
        super().__init__(run.recipe)
        run.check_generation(target)
        self.run, self.target = run, target
        stored = run.checkpoints.latest(target)
        usable = [one for one in (run, *known) if stored <= one.generation <= target]
        nearest = max(usable, key=lambda one: one.generation, default=None)
        self.first = nearest.generation if nearest else stored
        if run.cutoff and self.first < target <= run.cutoff.generation:
            raise self._refusal(run.cutoff)
        self._digests = [record.digest for record in run.history[self.first : target]]
        if nearest:
            self.take_over(nearest)
        elif stored:
            restore(self, run, run.checkpoints.name(stored), stored)
            for one in self.individuals + self.strategy.kept:
                self.stage.checked(one.genome, one.body)

    @property
    def done(self) -> bool:
        return self.generation == self.target

    def _refusal(self, cutoff: Cutoff) -> InputError:
        stored = [str(kept) for kept in self.run.checkpoints.generations if kept <= cutoff.generation]
        return InputError(
            f"generation {self.target} of this run cannot be recomputed: {cutoff.reason}. "
            "Its statistics, ancestry and champions are stored, "
            f"and so are the populations of generations {', '.join(stored)}"
        )

    def ask(self) -> list[Trial[Any]]:
        with as_input_error("a checkpoint of this run does not hold together"):
            return super().ask()

    def tell(self, rows: Doubles, play: Play | None = None) -> None:
        with as_input_error("a checkpoint of this run does not hold together"):
            self._settle(rows, play)
        if self.digest != self._digests[self.generation - self.first - 1]:
            reason = f"generation {self.generation} came out unlike the stored one"
            self.run.mark_cutoff(reason)
            raise self._refusal(Cutoff(self.run.generation, reason))

    def step(self, play: Play | None = None) -> None:
        trials = self.ask()
        self.tell((play or self.stage.world.play)(trials), play)

    def finish(self) -> Recomputation:
        while not self.done:
            self.step()
        return self

    def fork(self, name: str | None = None, store: PartStore | None = None) -> Run:
        """A new run that shares the past up to the target. Later changes and interventions are left out."""
        run, generation = self.finish().run, self.target
        fork = Run(run.recipe.until(generation), store)
        fork.name = read_name(f"{run.name[:150]} (from {generation})" if name is None else name)
        fork.parent = Parent(run.name, generation)
        fork.species_names = run.species_names
        fork.take_over(self)
        fork.history.copy(run.history, generation)
        fork.ancestry.copy(run.ancestry, generation)
        fork.champions.copy(run.champions, run.champions_until(generation))
        for record in fork.history:
            fork.records = fork.records.after(record)
        for kept in run.checkpoints.generations:
            if kept <= generation:
                fork.checkpoints.put(kept, run.store.get(run.checkpoints.name(kept)))
        if run.cutoff and generation <= run.cutoff.generation:
            fork.mark_cutoff(run.cutoff.reason)
        else:
            fork.cutoff = run.cutoff
        return fork
