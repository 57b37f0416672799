"""Going back: a past population is recomputed from a checkpoint, and checked against its digest."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..errors import InputError
from ..kernel import Doubles
from ..worlds.world import Trial
from .evolver import Evolver
from .outside import blaming, read_name
from .run import Parent, Run, Seam
from .shelf import Shelf
from .stage import Play
from .stored import restore


class Recall(Evolver):
    """A run on its way to one of its past generations. Like a run, it goes a step at a time."""

    def __init__(self, run: Run, target: int, known: Iterable[Evolver] = ()) -> None:
        """`known` may hold generations of this run that are at hand, to start from if they are nearer."""
        super().__init__(run.recipe)
        run.check_generation(target)
        self.run, self.target = run, target
        stored = run.checkpoints.latest(target)
        usable = [one for one in (run, *known) if stored <= one.generation <= target]
        nearest = max(usable, key=lambda one: one.generation, default=None)
        self.first = nearest.generation if nearest else stored
        if run.seam and self.first < target <= run.seam.generation:
            raise self._refusal(run.seam)
        self._digests = [record.digest for record in run.history[self.first : target]]
        if nearest:
            self.take_over(nearest)
        elif stored:
            restore(self, run, run.checkpoints.name(stored), stored)
            for one in self.individuals:
                self.stage.checked(one.genome, one.body)

    @property
    def done(self) -> bool:
        return self.generation == self.target

    def _refusal(self, seam: Seam) -> InputError:
        stored = [str(kept) for kept in self.run.checkpoints.generations if kept <= seam.generation]
        return InputError(
            f"generation {self.target} of this run cannot be recomputed: {seam.reason}. "
            "Its statistics, ancestry and champions are stored, "
            f"and so are the populations of generations {', '.join(stored)}"
        )

    def ask(self) -> list[Trial[Any]]:
        with blaming("a checkpoint of this run does not hold together"):
            return super().ask()

    def tell(self, rows: Doubles) -> None:
        with blaming("a checkpoint of this run does not hold together"):
            self._settle(rows)
        if self.digest != self._digests[self.generation - self.first - 1]:
            seam = Seam(self.run.generation, f"generation {self.generation} came out unlike the stored one")
            self.run.mark_seam(seam.reason)
            raise self._refusal(seam)

    def step(self, play: Play | None = None) -> None:
        trials = self.ask()
        self.tell((play or self.stage.world.play)(trials))

    def finish(self) -> Recall:
        while not self.done:
            self.step()
        return self

    def fork(self, name: str | None = None, shelf: Shelf | None = None) -> Run:
        """A new run that shares the past up to the target. Later changes and interventions are left out."""
        run, generation = self.finish().run, self.target
        fork = Run(run.recipe.until(generation), shelf)
        fork.name = read_name(f"{run.name[:150]} (from {generation})" if name is None else name)
        fork.parent = Parent(run.name, generation)
        fork.take_over(self)
        fork.history.copy(run.history, generation)
        fork.ancestry.copy(run.ancestry, generation)
        fork.champions.copy(run.champions, run.champions_until(generation))
        for record in fork.history:
            fork.records = fork.records.after(record)
        for kept in run.checkpoints.generations:
            if kept <= generation:
                fork.checkpoints.put(kept, run.shelf.get(run.checkpoints.name(kept)))
        if run.seam and generation <= run.seam.generation:
            fork.mark_seam(run.seam.reason)
        else:
            fork.seam = run.seam
        return fork
