"""Historical markings: the same change of structure gets the same number, whenever and in whomever."""

from __future__ import annotations

from collections.abc import Container
from functools import cached_property

import msgspec

from .genome import hidden_node


class Innovations(msgspec.Struct, dict=True):
    """Only the two lists are saved with a run. The indexes are rebuilt from them."""

    links: list[tuple[int, int]] = []
    """The source and the target of innovation 1, 2, ..."""
    splits: list[int] = []
    """The link whose splitting made hidden neuron 1, 2, ..."""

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
        if ends not in self._number_of:
            self.links.append(ends)
            self._number_of[ends] = len(self.links)
        return self._number_of[ends]

    def neuron(self, link: int, taken: Container[int]) -> int:
        """The neuron that splitting a link makes. A genome that has it already gets a second one."""
        known = self._neurons_in.setdefault(link, [])
        while all(node in taken for node in known):
            self.splits.append(link)
            known.append(hidden_node(len(self.splits)))
        return next(node for node in known if node not in taken)
