"""MAP-Elites (Mouret & Clune 2015): keep the best in each cell of a grid, and breed from them all.

The grid's axes are two of the world's measures, and a cell's best is its elite. In the paper an elite is
scored once, so a lucky score holds its cell for ever. Here some places in each generation go to elites that
play again, and an elite is judged and placed by its mean scores.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import numpy as np

from ...brains.kind import Kind
from ...brains.weights import within_limit
from ...errors import InputError
from ...kernel import Doubles, Ints
from ...parts import section
from ...randomness import Random
from ...settings import About, Range, Section, when
from ..breeder import Anatomy, AnyIndividual, Breeder
from ..breeding import Mating, pairings
from ..grid import MAX_SIDE, Axis, fitted, fittest_by_cell
from ..selection import HUGE, ranking
from ..strategy import ScoredGeneration, Strategy

MOST_TESTS = 10
"""A new score counts for at least one in this many, so that a mean follows opponents that change."""
MOST_RESCALING = 3
NO_CELL = -1
X_FIXED, Y_FIXED = when("map.x_range", "fixed"), when("map.y_range", "fixed")
WHICH = "Auto is one by which the world tells behaviours apart."
RANGE = "Auto spans all that has been found. In a fixed one, what lies beyond counts as at its end."


class Layout(Section, frozen=True):
    prefix = "map"
    x: Annotated[Literal["auto"], About("Across", f"The measure along the map. {WHICH}", or_measure=True)] = (
        "auto"
    )
    y: Annotated[Literal["auto"], About("Up", f"The measure up the map. {WHICH}", or_measure=True)] = "auto"
    columns: Annotated[int, About("Columns", "How many cells there are across.", 2, MAX_SIDE)] = 20
    rows: Annotated[int, About("Rows", "How many cells there are up.", 1, MAX_SIDE)] = 20
    retests: Annotated[float, About(
        "Play again", "The share of places for elites to play again, if there is luck.", 0, 0.9,
    )] = 0.2  # fmt: skip
    rescale: Annotated[float, About(
        "Rescale", "The chance that a child's weights all grow or shrink together, by up to 3 times.", 0, 1,
    )] = 0.5  # fmt: skip
    x_range: Annotated[Literal["auto", "fixed"], About("Range across", RANGE)] = "auto"
    x_low: Annotated[float, About("Left edge", "The least across.", -HUGE, HUGE, when=X_FIXED)] = 0.0
    x_high: Annotated[float, About("Right edge", "The most across.", -HUGE, HUGE, when=X_FIXED)] = 1.0
    y_range: Annotated[Literal["auto", "fixed"], About("Range up", RANGE)] = "auto"
    y_low: Annotated[float, About("Bottom edge", "The least up.", -HUGE, HUGE, when=Y_FIXED)] = 0.0
    y_high: Annotated[float, About("Top edge", "The most up.", -HUGE, HUGE, when=Y_FIXED)] = 1.0

    def measures(self, anatomy: Anatomy) -> list[str]:
        """Across, and up if the world has a second."""
        chosen: tuple[str, str] = self.x, self.y
        free = [name for name in dict.fromkeys((*anatomy.behaviour, *anatomy.measures)) if name not in chosen]
        return [free.pop(0) if name == "auto" else name for name in chosen if name != "auto" or free]

    def fixed(self, side: str) -> tuple[float, float] | None:
        """The range of "x" or "y", unless it is automatic."""
        is_fixed = getattr(self, f"{side}_range") == "fixed"
        return (getattr(self, f"{side}_low"), getattr(self, f"{side}_high")) if is_fixed else None


def _no_ints() -> Ints:
    return np.empty(0, np.int32)


class Archive(msgspec.Struct):
    """Its arrays have a row for each of the first of `Strategy.kept`. Any others wait to be scored afresh."""

    rules: str = ""
    """The world's measures and settings, as they were for these scores."""
    axes: list[Axis] = []
    scores: Doubles = msgspec.field(default_factory=lambda: np.empty((0, 1), np.float64))
    """Mean fitness and measures."""
    tests: Ints = msgspec.field(default_factory=_no_ints)
    """How many generations each has been scored in."""
    idle: Ints = msgspec.field(default_factory=_no_ints)
    """How many have passed since the last of them."""
    cells: Ints = msgspec.field(default_factory=_no_ints)
    """The column plus the row times the number of columns. A runner-up has NO_CELL."""
    has_luck: bool = False
    """Whether an elite has ever scored differently when it played again."""

    def keep(self, places: Ints) -> None:
        self.scores, self.tests = self.scores[places], self.tests[places]
        self.idle, self.cells = self.idle[places], self.cells[places]


class Elite(NamedTuple):
    individual: AnyIndividual
    column: int
    row: int
    scores: dict[str, float]
    """Its mean fitness and measures."""
    tests: int
    """How many generations those are of."""


class MapElites(Strategy):
    name = "map"
    sections = (Layout, Mating)
    ignores = ("novelty.",)
    memory_type = Archive
    memory: Archive
    layout = section(Layout)
    mating = section(Mating)

    def check(self, anatomy: Anatomy, kind: Kind[Any]) -> None:
        layout = self.layout
        if not anatomy.measures:
            raise InputError(
                "strategy map sorts individuals by their measures, and this world has only fitness. "
                'Have an episode return a dict such as {"fitness": 3, "height": 1, "jumps": 5}, '
                "give a Population its measures=, or choose another strategy",
                "strategy",
            )
        if "cells" in anatomy.measures:
            raise InputError("with strategy map a measure cannot be called cells; rename it", "strategy")
        if layout.x == layout.y != "auto":
            raise InputError(
                f"map.x and map.y are both {layout.x}; set one of them to another measure", "map.y"
            )
        for side in "xy":
            if (ends := layout.fixed(side)) and ends[0] >= ends[1]:
                key = f"map.{side}_high"
                raise InputError(
                    f"{key} must be above map.{side}_low, which is {ends[0]:.10g}; raise it", key
                )

    def ranges(self, world: Any) -> Iterator[Range]:
        if len(world.measures) == 1:
            yield Range("map.rows", "this world has only one measure", high=1)

    @property
    def most_kept(self) -> int:
        return 2 * self.layout.columns * self.layout.rows

    @property
    def counts(self) -> dict[str, int]:
        return {"cells": len(self._elite_places)}

    @property
    def _elite_places(self) -> Ints:
        return np.flatnonzero(self.memory.cells != NO_CELL).astype(np.int32)

    @property
    def waiting(self) -> list[AnyIndividual]:
        """Those that have not been scored since the world's settings changed, the fittest first."""
        return self.kept[len(self.memory.cells) :]

    def elites(self, measures: tuple[str, ...]) -> list[Elite]:
        """The fittest first."""
        archive, places, elites = self.memory, self._elite_places, []
        for place in places[ranking(archive.scores[places, 0])].tolist():
            row, column = divmod(archive.cells.item(place), archive.axes[0].cells)
            scores = dict(zip(("fitness", *measures), archive.scores[place].tolist(), strict=True))
            elites.append(Elite(self.kept[place], column, row, scores, archive.tests.item(place)))
        return elites

    def rate(self, last: ScoredGeneration, anatomy: Anatomy) -> ScoredGeneration:
        return last

    def forget(self, ids: Collection[int]) -> None:
        scored = self.kept[: len(self.memory.cells)]
        self.memory.keep(np.array([n for n, one in enumerate(scored) if one.id not in ids], np.int32))
        self.kept = [one for one in self.kept if one.id not in ids]

    def ask(self, last: ScoredGeneration | None, breeder: Breeder, rng: Random) -> list[AnyIndividual]:
        self._note_rules(breeder.anatomy)
        archive, places = self.memory, self._elite_places
        returning = self.waiting[: self.size]
        self.kept = self.kept[: len(archive.cells)] + self.waiting[self.size :]
        again = (returning + self._due(places))[: self.size]
        count = self.size - len(again)
        if len(places):
            parents, fitness = [self.kept[place] for place in places.tolist()], archive.scores[places, 0]
        elif again:
            parents, fitness = again, np.zeros(len(again), np.float64)
        else:
            return [breeder.founder(rng) for _ in range(count)]
        couples = (
            (rng.below(len(parents)), rng.below(len(parents)) if rng.chance(self.mating.rate) else None)
            for _ in range(count)
        )
        children = breeder.children(pairings(parents, fitness, couples), 1.0, rng)
        rate = self.layout.rescale
        return again + [
            _rescaled(one, breeder.kind, rng) if rate and rng.chance(rate) else one for one in children
        ]

    def _note_rules(self, anatomy: Anatomy) -> None:
        """Scores from other settings cannot be compared with new ones, so all wait to be scored afresh."""
        values = sorted((key, value) for key, value in self.settings.items() if key.startswith("world."))
        rules = msgspec.json.encode([anatomy.measures, values]).decode()
        if rules != self.memory.rules:
            self.kept = [self.kept[place] for place in ranking(self.memory.scores[:, 0])] + self.waiting
            self.memory = Archive(rules, scores=np.empty((0, 1 + len(anatomy.measures)), np.float64))

    def _due(self, places: Ints) -> list[AnyIndividual]:
        """The elites to play again. Until luck has been seen, one is enough to look for it.

        The fittest and the least tested come first, but any other's turn comes if it waits long enough.
        """
        archive, share = self.memory, self.layout.retests
        if not share:
            return []
        count = max(1, min(round(share * self.size), self.size - 1)) if archive.has_luck else 1
        places = places[ranking(archive.scores[places, 0])]
        ranks, tests = np.arange(1.0, len(places) + 1), np.minimum(archive.tests[places], MOST_TESTS)
        urgency = (archive.idle[places] + 1) / (tests * np.sqrt(ranks))
        return [self.kept[place] for place in places[ranking(urgency)[:count]].tolist()]

    def tell(
        self, new: ScoredGeneration, last: ScoredGeneration | None, breeder: Breeder, rng: Random
    ) -> Ints:
        archive, waiting = self.memory, self.waiting
        scored = self._take_in(new)
        names = self.layout.measures(breeder.anatomy)
        columns = [1 + breeder.anatomy.measures.index(name) for name in names]
        valid = np.flatnonzero(np.isfinite(archive.scores[:, [0, *columns]]).all(axis=1)).astype(np.int32)
        archive.keep(valid)
        if len(valid):
            valid = valid[self._compete(names, archive.scores[:, columns])]
        self.kept = [scored[place] for place in valid.tolist()] + waiting
        return new.species

    def _take_in(self, new: ScoredGeneration) -> list[AnyIndividual]:
        """Update the means of those that played again, and add the others. Gives whose each row is."""
        archive = self.memory
        scored = self.kept[: len(archive.cells)]
        place_of = {one.id: place for place, one in enumerate(scored)}
        places = np.array([place_of.get(one.id, -1) for one in new.individuals], np.int32)
        is_new = places < 0
        again, latest = places[~is_new], new.scores[~is_new]
        archive.idle += 1
        archive.idle[again] = 0
        archive.tests[again] += 1
        means, share = archive.scores[again], 1 / np.minimum(archive.tests[again], MOST_TESTS)[:, None]
        archive.has_luck |= not np.array_equal(means, latest, equal_nan=True)
        with np.errstate(invalid="ignore", over="ignore"):
            archive.scores[again] = np.where(latest == means, means, (1 - share) * means + share * latest)

        newcomers = [one for one in new.individuals if one.id not in place_of]
        zeros = np.zeros(len(newcomers), np.int32)
        archive.scores = np.concatenate([archive.scores, new.scores[is_new]])
        archive.tests = np.concatenate([archive.tests, zeros + 1])
        archive.idle = np.concatenate([archive.idle, zeros])
        archive.cells = np.concatenate([archive.cells, zeros])
        return scored + newcomers

    def _compete(self, names: list[str], values: Doubles) -> Ints:
        """Give each cell to its fittest, and drop the others. Gives the places of those that stay.

        Where a newcomer has won on one score, the best that has played more often stays as runner-up, and
        gets the cell back if that score was luck.
        """
        archive, layout = self.memory, self.layout
        before, archive.axes = [*archive.axes, None, None], []
        cells, stride = np.zeros(len(values), np.int32), 1
        for side, name, count, column, old in zip(
            "xy", names, (layout.columns, layout.rows), values.T, before, strict=False
        ):
            ends = layout.fixed(side)
            archive.axes.append(Axis(name, *ends, count) if ends else fitted(name, count, column, old))
            cells += stride * archive.axes[-1].places(column)
            stride *= count
        fitness = archive.scores[:, 0]
        elites = fittest_by_cell(cells, fitness, archive.tests > 0)
        proven = fittest_by_cell(cells, fitness, (archive.tests > 1) & archive.has_luck)
        archive.cells = np.full(len(cells), NO_CELL, np.int32)
        archive.cells[elites] = cells[elites]
        staying: Ints = np.union1d(elites, proven)
        archive.keep(staying)
        return staying


def _rescaled(child: AnyIndividual, kind: Kind[Any], rng: Random) -> AnyIndividual:
    """Nudges to single weights mostly cancel out, so they seldom give a much gentler or wilder brain."""
    factor = rng.uniform(1, MOST_RESCALING)
    weights = kind.weights(child.genome)[1] * np.float32(factor if rng.chance(0.5) else 1 / factor)
    return child._replace(genome=kind.with_weights(child.genome, within_limit(weights)))
