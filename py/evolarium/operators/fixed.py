"""The view of a genome with fixed wiring, in which only weights change."""

from __future__ import annotations

from typing import Any, NoReturn

import numpy as np

from ..brains.fixed import INNER, FixedKind, Weights
from ..brains.kinds.masked import SWITCHES, WEIGHTS, Masked
from ..brains.kinds.neat.genome import output_node
from ..brains.weights import WEIGHT_LIMIT
from ..errors import InputError
from .genome import Genome
from .links import Link, Links, Node


def _ends(label: int) -> tuple[int, int]:
    """A label's two ids as nodes. The bias and hidden neurons have the same ids as in NEAT."""
    target, source = divmod(label, 1 << 32)
    return (
        output_node(source - 2 * INNER) if source >= 2 * INNER else source,
        target if target > INNER else output_node(target),
    )


class FixedViews:
    def __init__(self, kind: FixedKind) -> None:
        self.kind, self.has_switches = kind, isinstance(kind, Masked)
        self._numbers: dict[int, int] = {}
        """Small innovation numbers, by label."""
        self._wirings: dict[object, list[tuple[int, int, int]]] = {}

    def wiring(self, genome: Weights) -> list[tuple[int, int, int]]:
        """The innovation number, the source and the target of each link."""
        if (ports := genome[:2]) not in self._wirings:
            labels = self.kind.labels(*ports)[WEIGHTS if self.has_switches else ...].tolist()
            numbers = [self._numbers.setdefault(label, len(self._numbers) + 1) for label in labels]
            self._wirings[ports] = [(n, *_ends(label)) for n, label in zip(numbers, labels, strict=True)]
        return self._wirings[ports]

    def view(self, genome: Weights, frozen: str = "") -> FixedGenome:
        weights = genome.values[WEIGHTS] if self.has_switches else genome.values
        enabled = (genome.values[SWITCHES] > 0).tolist() if self.has_switches else [True] * len(weights)
        rows = sorted(zip(self.wiring(genome), weights.tolist(), enabled, strict=True))
        links = (Link(*wire, weight, on) for wire, weight, on in rows)
        return FixedGenome(genome, self, Links(links, frozen, self.has_switches))


class FixedGenome(Genome):
    __slots__ = ()
    _maker: FixedViews

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        name = self._maker.kind.name
        raise InputError(f"a {name} brain can neither gain nor lose links; for that, set brain.kind to neat")

    add_link = add_neuron = _refuse

    def open_pairs(self) -> list[tuple[Node, Node]]:
        return []

    def can_split(self) -> bool:
        return False

    def _finished(self) -> Weights:
        self._require_each_once()
        links, wiring = {link._innovation: link for link in self._links}, self._maker.wiring(self._original)
        if any(number not in links for number, _, _ in wiring):
            self._refuse()
        # Any others came from a mate with another body.
        own = [links[number] for number, _, _ in wiring]
        values = np.clip([link._weight for link in own], -WEIGHT_LIMIT, WEIGHT_LIMIT)
        if self._maker.has_switches:
            values = np.column_stack([values, [1 if link._enabled else -1 for link in own]]).ravel()
        return Weights(self._original.inputs, self._original.outputs, values.astype(np.float32))
