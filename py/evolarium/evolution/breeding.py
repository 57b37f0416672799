"""What every strategy that breeds has in common: how often parents mate, and how strongly children mutate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated

import msgspec

from ..kernel import Doubles
from ..settings import About, Section, when
from .breeder import AnyIndividual, Pairing

LEAST_SCALE = 0.1


class Mating(Section, frozen=True):
    prefix = "crossover"
    rate: Annotated[float, About("Crossover rate", "The chance that a child has two parents.", 0, 1)] = 0.0


class Schedule(Section, frozen=True):
    prefix = "mutation"
    decay: Annotated[
        float, About("Decay", "Mutations shrink by this share each generation, down to a tenth.", 0, 1)
    ] = 0.0
    patience: Annotated[int, About(
        "Patience", "Boost mutation after this long with no new best; 0 is never.", 0, 1000, "generations",
    )] = 0  # fmt: skip
    boost: Annotated[
        float,
        About("Boost", "How many times larger boosted mutations are.", 1, 10, when=when("mutation.patience")),
    ] = 2.0


class MutationScale(msgspec.Struct):
    """The factor on the size of mutations."""

    decayed: float = 1.0
    record: float | None = None
    stale: int = 0

    def update(self, best: float, schedule: Schedule) -> None:
        self.decayed = max(LEAST_SCALE, self.decayed * (1.0 - schedule.decay))
        # A boost lasts one generation: kept up, it would undo what has been learned.
        self.stale = 1 if self._boosted(schedule) else self.stale + 1
        if self.record is None or best > self.record:
            self.record, self.stale = best, 0

    def _boosted(self, schedule: Schedule) -> bool:
        return 0 < schedule.patience <= self.stale

    def now(self, schedule: Schedule) -> float:
        return self.decayed * (schedule.boost if self._boosted(schedule) else 1.0)


def pairings(
    individuals: list[AnyIndividual], scores: Doubles, couples: Iterable[tuple[int, int | None]]
) -> Iterator[Pairing]:
    """The individuals at these places, the one with the higher score first."""
    fitness = scores.tolist()
    for a, b in couples:
        if b is None or b == a:
            yield individuals[a], None, False
        elif fitness[a] >= fitness[b]:
            yield individuals[a], individuals[b], fitness[a] == fitness[b]
        else:
            yield individuals[b], individuals[a], False
