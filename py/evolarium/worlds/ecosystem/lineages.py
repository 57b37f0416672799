"""Lineages in the wild. Each founder starts one, and so does a child whose diet has strayed from its own."""

from __future__ import annotations

import math
from collections.abc import Iterable

import msgspec

from ...evolution.breeder import AnyIndividual

STRAYED = 1 / 3
"""From the diet of the first of its lineage."""
MOST_EXTINCT = 60


class Lineage(msgspec.Struct, array_like=True):
    parent: int
    """The nearest that it descends from, of those that are kept; or 0."""
    founder: int
    """The id of its first member."""
    first_diet: float
    last: int = 0
    """The last generation that ended with a member alive."""
    counted: int = 0
    """Its members at the end of each generation, summed."""
    diets: float = 0.0
    """Their diets, summed."""


class Lineages(msgspec.Struct):
    kept: dict[int, Lineage] = {}
    """By number, from 1: the living ones, and the largest of the extinct."""
    started: int = 0

    def join(self, one: AnyIndividual, parents: int = 0) -> int:
        """The lineage of a newborn whose parent is in this one, or of a founder."""
        if parents and abs(one.body - self.kept[parents].first_diet) <= STRAYED:
            return parents
        self.started += 1
        self.kept[self.started] = Lineage(parents, one.id, one.body)
        return self.started

    def count(self, generation: int, members: Iterable[tuple[int, float]]) -> None:
        """Note the lineage and the diet of each of the living, and forget the smallest extinct lineages."""
        diets: dict[int, list[float]] = {}
        for number, diet in members:
            diets.setdefault(number, []).append(diet)
        for number, of_members in diets.items():
            lineage = self.kept[number]
            lineage.last, lineage.counted = generation, lineage.counted + len(of_members)
            lineage.diets += math.fsum(of_members)
        extinct = [number for number, one in self.kept.items() if number not in diets and one.counted]
        extinct.sort(key=lambda number: -self.kept[number].counted)
        kept = {number: self.kept[number] for number in sorted([*diets, *extinct[:MOST_EXTINCT]])}
        for lineage in kept.values():
            while lineage.parent and lineage.parent not in kept:
                if not 0 <= (older := self.kept[lineage.parent].parent) < lineage.parent:
                    raise ValueError("a lineage descends from a younger one")
                lineage.parent = older
        self.kept = kept
