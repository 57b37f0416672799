"""Whole populations at even steps. As a run grows the step doubles, so their number stays bounded."""

from __future__ import annotations

from ..evolver import Evolver
from .codec import pack
from .limits import MEGABYTE
from .parts import PartStore

FIRST_STEP = 10
MOST, FEWEST = 64, 2
BUDGET_BYTES = 24 * MEGABYTE


class Checkpoints:
    def __init__(self, store: PartStore) -> None:
        self._store = store
        parts = (name.partition("/") for name in store.sizes)
        self.generations = sorted(int(number) for folder, _, number in parts if folder == "checkpoints")

    @staticmethod
    def name(generation: int) -> str:
        return f"checkpoints/{generation}"

    def latest(self, generation: int) -> int:
        """The last one at or before a generation; 0, the start, needs none."""
        return max((kept for kept in self.generations if kept <= generation), default=0)

    def put(self, generation: int, content: bytes) -> None:
        self._store.put(self.name(generation), content)
        self.generations = sorted({*self.generations, generation})

    def add(self, evolver: Evolver) -> None:
        self.put(evolver.generation, pack(evolver.snapshot(), "the population"))

    def _step(self, generation: int) -> int:
        size = self._store.sizes[self.name(self.generations[-1])] if self.generations else 1
        room, step = max(FEWEST, min(MOST, BUDGET_BYTES // size)), FIRST_STEP
        while generation // step > room:
            step *= 2
        return step

    def note(self, evolver: Evolver, pinned: int) -> None:
        """Keep this generation if it is due, and thin out the others, but for the pinned one."""
        step = self._step(evolver.generation)
        if evolver.generation % step == 0:
            self.add(evolver)
            for generation in [kept for kept in self.generations if kept % step and kept != pinned]:
                self._store.put(self.name(generation), None)
                self.generations.remove(generation)
