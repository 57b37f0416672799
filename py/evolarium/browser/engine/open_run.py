"""A run that a page has open. The page stores its parts, and sends one back when it is needed."""

from __future__ import annotations

from collections import deque
from typing import Any

from evolarium.browser.handles import Handles
from evolarium.browser.rpc import MissingParts
from evolarium.evolution.breeder import AnyIndividual
from evolarium.runs.evolver import Evolver
from evolarium.runs.past import Recomputation
from evolarium.runs.recipe import Recipe
from evolarium.runs.run import Run
from evolarium.runs.stage import Stage
from evolarium.runs.storage.parts import PartStore
from evolarium.worlds.world import Play, Trial

FEWEST_TO_ASK_FOR = 4
CACHED_GENERATIONS = 3


class BrowserStore(PartStore):
    """Python cannot wait for IndexedDB. A call that lacks a part fails; the page sends it and calls again."""

    def __init__(self, sizes: dict[str, int] | None = None) -> None:
        super().__init__(sizes)
        self.changed: dict[str, bytes | None] = {}
        """What the page has not taken yet."""
        self.loaded: dict[str, bytes] = {}

    def _read(self, name: str) -> bytes:
        content = self.changed.get(name, self.loaded.get(name))
        if content is None:
            raise MissingParts(self._to_ask_for(name))
        return content

    def _to_ask_for(self, name: str) -> list[str]:
        """The part and its neighbours: twice as many each time, so that a long walk seldom starts over."""
        folder, _, number = name.partition("/")
        if not number:
            return [name]
        peers = [peer for peer in self.sizes if peer.startswith(f"{folder}/")]
        absent = [peer for peer in peers if peer not in self.loaded and peer not in self.changed]
        absent.sort(key=lambda peer: abs(int(peer[len(folder) + 1 :]) - int(number)))
        return absent[: max(FEWEST_TO_ASK_FOR, sum(peer in self.loaded for peer in peers))]

    def _write(self, name: str, content: bytes | None) -> None:
        self.changed[name] = content


class OpenRun:
    run: Run

    def __init__(self, sizes: dict[str, int] | None = None) -> None:
        self.store = BrowserStore(sizes)
        self.cached: deque[Evolver] = deque(maxlen=CACHED_GENERATIONS)
        """The generations last looked at, so that a click on one answers at once while the run goes on."""
        self.recomputation: Recomputation | None = None
        """The way to the past generation that was last asked for, until it is reached."""
        self._offspring: tuple[int, Recipe, list[AnyIndividual], Stage] | None = None
        self.batches: list[list[Trial[Any]]] = []
        self.play: Play | None = None
        """Scores the trials in place of the run's world, for a figure that changes the rules."""

    def register(self, run: Run) -> int:
        self.run = run
        return OPEN_RUNS.add(self)

    def has(self, generation: int) -> bool:
        """Whether a generation is cached. The latest and the next always are."""
        for known in self.cached:
            if known.generation == generation:
                self.cached.remove(known)
                self.cached.append(known)
                return True
        if generation == self.run.generation:
            self.cached.append(Recomputation(self.run, generation))
        return generation - self.run.generation in (0, 1)

    def seek(self, generation: int) -> float:
        """The share of the way to a generation that has been recomputed. At 1, it is cached."""
        if self.has(generation):
            return 1.0
        recomputation = self.recomputation
        if recomputation is None or recomputation.target != generation:
            recomputation = self.recomputation = Recomputation(self.run, generation, self.cached)
        if recomputation.done:
            self.cached.append(recomputation)
            self.recomputation = None
            return 1.0
        return (recomputation.generation - recomputation.first) / (generation - recomputation.first)

    def evolving(self, past: bool) -> Run | Recomputation:
        return self.recomputation if past and self.recomputation else self.run

    def at(self, generation: int) -> Evolver:
        self.run.check_generation(generation)
        return next(known for known in self.cached if known.generation == generation)

    def members(self, generation: int) -> tuple[list[AnyIndividual], Stage]:
        """Those of a generation cached, with its map's elites; or, unscored, those of the next."""
        if generation != self.run.generation + 1:
            then = self.at(generation)
            return then.individuals + then.strategy.kept, then.stage
        if self._offspring is None or self._offspring[:2] != (generation, self.run.recipe):
            self._offspring = generation, self.run.recipe, *self.run.offspring()
        return self._offspring[2:]


class OwnCode:
    """What a person's code has given this worker. Only the sandbox has the module that sets it."""

    world: str = ""
    operators: str = ""


OWN_CODE = OwnCode()
OPEN_RUNS: Handles[OpenRun] = Handles("This run has been closed.")


def find(handle: int) -> Run:
    """The run behind a page's number."""
    return OPEN_RUNS[handle].run
