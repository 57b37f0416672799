"""Historical markings: the same change of structure gets the same number, whenever and in whomever."""

from __future__ import annotations

from collections.abc import Container
from functools import cached_property
from typing import Any

import msgspec

from ....records import Mapped
from ...network import Activation
from .draft import HIDDEN, NEW_HIDDEN, UNNUMBERED, Draft, sort_gene
from .genome import hidden_node
from .settings import Structure


class Innovations(msgspec.Struct, dict=True):
    """Only the two lists are saved with a run. The indexes are rebuilt from them."""

    links: list[tuple[int, int]] = []
    """The source and the target of innovation 1, 2, ..."""
    splits: list[int] = []
    """The link whose splitting made hidden neuron 1, 2, ..."""

    def copy(self) -> Innovations:
        return Innovations(self.links.copy(), self.splits.copy())

    def as_it_is(self) -> dict[str, Mapped[Any]]:
        """It encodes as the table does now. The lists only grow, so nothing has to be copied."""
        return {"links": Mapped(tuple, self.links), "splits": Mapped(int, self.splits)}

    @cached_property
    def _number_of(self) -> dict[tuple[int, int], int]:
        return {ends: number for number, ends in enumerate(self.links, 1)}

    @cached_property
    def _neurons_in(self) -> dict[int, list[int]]:
        index: dict[int, list[int]] = {}
        for number, link in enumerate(self.splits, 1):
            index.setdefault(link, []).append(hidden_node(number))
        return index

    def link(self, source: int, target: int) -> int:
        """The innovation number of the link between two nodes: the next free one, if it is new."""
        ends = (source, target)
        if (number := self._number_of.get(ends)) is None:
            self.links.append(ends)
            number = self._number_of[ends] = len(self.links)
        return number

    def neuron(self, link: int, taken: Container[int]) -> int:
        """The neuron that splitting a link makes. A genome that has it already gets a second one."""
        known = self._neurons_in.setdefault(link, [])
        while all(node in taken for node in known):
            self.splits.append(link)
            known.append(hidden_node(len(self.splits)))
        return next(node for node in known if node not in taken)


def activation_of(structure: Structure) -> int:
    return int(Activation[structure.activation.upper()])


def number(draft: Draft, structure: Structure, table: Innovations) -> None:
    """Give the neurons and the links that mutation has added their numbers."""
    nodes = draft.nodes
    for place in range(draft.inputs, draft.bias):
        if draft.roles[place] == NEW_HIDDEN:
            nodes[place] = table.neuron(nodes[place], taken=nodes[: draft.bias])
    for gene in range(draft.size):
        if draft.innovations[gene] == UNNUMBERED:
            draft.innovations[gene] = table.link(nodes[draft.sources[gene]], nodes[draft.targets[gene]])
    settle(draft, activation_of(structure))


def settle(draft: Draft, activation: int) -> None:
    """Once they have numbers, new neurons become like any other, and new genes go to their places."""
    for place in range(draft.inputs, draft.bias):
        if draft.roles[place] == NEW_HIDDEN:
            draft.roles[place], draft.activations[place] = HIDDEN, activation
    for gene in range(1, draft.size):
        if draft.innovations[gene] < draft.innovations[gene - 1]:
            sort_gene(draft, gene)
