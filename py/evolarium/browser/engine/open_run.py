"""A run that the Lab has open. The page stores its parts, and lends one back when it is needed."""

from __future__ import annotations

from collections import deque
from typing import Any

from evolarium.browser.handles import Handles
from evolarium.errors import InputError
from evolarium.evolution.breeder import AnyIndividual
from evolarium.runs.evolver import Evolver
from evolarium.runs.past import Recomputation
from evolarium.runs.recipe import Recipe
from evolarium.runs.run import Run
from evolarium.runs.stage import Stage
from evolarium.runs.storage.parts import PartStore
from evolarium.worlds.world import Trial

ABSENT = "absent parts"
"""The key of the refusal whose message names the parts to lend. open-run.js knows it too."""
FEWEST_TO_BORROW = 4
GENERATIONS_AT_HAND = 3


class BrowserStore(PartStore):
    """Python cannot wait for IndexedDB. A call that lacks a part fails; the page lends it and calls again."""

    def __init__(self, sizes: dict[str, int] | None = None) -> None:
        super().__init__(sizes)
        self.changed: dict[str, bytes | None] = {}
        """What the page has not taken yet."""
        self.lent: dict[str, bytes] = {}

    def _read(self, name: str) -> bytes:
        content = self.changed.get(name, self.lent.get(name))
        if content is None:
            raise InputError(" ".join(self._to_borrow(name)), ABSENT)
        return content

    def _to_borrow(self, name: str) -> list[str]:
        """The part and its neighbours: twice as many each time, so that a long walk seldom starts over."""
        folder, _, number = name.partition("/")
        if not number:
            return [name]
        peers = [peer for peer in self.sizes if peer.startswith(f"{folder}/")]
        absent = [peer for peer in peers if peer not in self.lent and peer not in self.changed]
        absent.sort(key=lambda peer: abs(int(peer[len(folder) + 1 :]) - int(number)))
        return absent[: max(FEWEST_TO_BORROW, sum(peer in self.lent for peer in peers))]

    def _write(self, name: str, content: bytes | None) -> None:
        self.changed[name] = content


class Desk:
    run: Run

    def __init__(self, sizes: dict[str, int] | None = None) -> None:
        self.store = BrowserStore(sizes)
        self.at_hand: deque[Evolver] = deque(maxlen=GENERATIONS_AT_HAND)
        """The generations last looked at, so that a click on one answers at once while the run goes on."""
        self.recall: Recomputation | None = None
        """The way to the past generation that was last asked for, until it is reached."""
        self._offspring: tuple[int, Recipe, list[AnyIndividual], Stage] | None = None
        self.dealt: list[list[Trial[Any]]] = []

    def register(self, run: Run | None = None) -> int:
        if run:
            self.run = run
        return DESKS.add(self)

    def has(self, generation: int) -> bool:
        """Whether a generation is at hand. The latest and the next always are."""
        for known in self.at_hand:
            if known.generation == generation:
                self.at_hand.remove(known)
                self.at_hand.append(known)
                return True
        if generation == self.run.generation:
            self.at_hand.append(Recomputation(self.run, generation))
        return generation - self.run.generation in (0, 1)

    def seek(self, generation: int) -> float:
        """The share of the way to a generation that has been recomputed. At 1, it is at hand."""
        if self.has(generation):
            return 1.0
        recall = self.recall
        if recall is None or recall.target != generation:
            recall = self.recall = Recomputation(self.run, generation, self.at_hand)
        if recall.done:
            self.at_hand.append(recall)
            self.recall = None
            return 1.0
        return (recall.generation - recall.first) / (generation - recall.first)

    def evolving(self, past: bool) -> Run | Recomputation:
        return self.recall if past and self.recall else self.run

    def at(self, generation: int) -> Evolver:
        self.run.check_generation(generation)
        return next(known for known in self.at_hand if known.generation == generation)

    def members(self, generation: int) -> tuple[list[AnyIndividual], Stage]:
        """Those of a generation at hand or, unscored, of the next."""
        if generation != self.run.generation + 1:
            return self.at(generation).individuals, self.at(generation).stage
        if self._offspring is None or self._offspring[:2] != (generation, self.run.recipe):
            self._offspring = generation, self.run.recipe, *self.run.offspring()
        return self._offspring[2:]


DESKS: Handles[Desk] = Handles("This run has been closed.")
