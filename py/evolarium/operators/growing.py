"""The view of a NEAT genome, whose links and neurons can be added and removed."""

from __future__ import annotations

from collections import defaultdict
from typing import Self

from ..brains.kinds.neat import genome as neat
from ..brains.kinds.neat.genome import BIAS, Neuron
from ..brains.kinds.neat.innovations import Innovations, activation_of
from ..brains.kinds.neat.settings import Structure
from ..brains.weights import WEIGHT_LIMIT
from ..errors import InputError
from .genome import Genome, fault_at
from .links import Link, Links, Node, checked_weight, node_of, shown

LOOP = "would close a loop, and neat.recurrent is false"


class GrowingViews:
    """Makes views that share one table of innovations."""

    def __init__(self, structure: Structure, table: Innovations) -> None:
        self.structure, self.table = structure, table
        self.activations: dict[int, int] = {}
        """Of each neuron seen so far, for a child that takes links of another genome's neuron."""

    def view(self, genome: neat.Genome, frozen: str = "") -> GrowingGenome:
        self.activations.update(genome.neurons)
        numbers, weights, enabled = (a.tolist() for a in (genome.innovations, genome.weights, genome.enabled))
        links = map(Link, numbers, genome.sources, genome.targets, weights, enabled)
        return GrowingGenome(genome, self, Links(links, frozen))


class GrowingGenome(Genome):
    __slots__ = ("_added", "_order")
    _maker: GrowingViews

    def __init__(self, original: neat.Genome, maker: GrowingViews, links: Links) -> None:
        super().__init__(original, maker, links)
        self._order: list[Neuron] = list(original.neurons)
        """Of evaluation. It may still list hidden neurons whose links have all been removed."""
        self._added: frozenset[Node] = frozenset()

    def copy(self, _memo: object = None) -> Self:
        twin = super().copy()
        twin._order, twin._added = self._order.copy(), self._added
        return twin

    @property
    def hidden(self) -> list[Node]:
        return sorted(self._added.union(super().hidden))

    def _sources(self) -> list[Node]:
        structure = self._maker.structure
        bias = [self.bias] * (structure.bias != "none")
        return [*self.inputs, *bias, *self.hidden, *self.outputs * structure.recurrent]

    def _fed(self) -> dict[int, list[int]]:
        fed = defaultdict(list)
        for link in self._links:
            fed[link._source].append(link._target)
        return fed  # type: ignore[return-value]

    def open_pairs(self) -> list[tuple[Node, Node]]:
        structure, fed, sources = self._maker.structure, self._fed(), self._sources()
        if len(self._links) >= structure.max_links:
            return []
        pairs = []
        for target in (*self.hidden, *self.outputs):
            later = () if structure.recurrent else _reached(fed, target)
            pairs += [(one, target) for one in sources if one not in later and target not in fed[one]]
        return pairs

    def add_link(self, source: int, target: int, weight: float) -> Link:
        self._links.require_open()
        weight, structure, fed = checked_weight(weight), self._maker.structure, self._fed()
        neurons = [*self.hidden, *self.outputs]
        for end in (source, target):
            if not isinstance(end, int) or end not in (*self.inputs, BIAS, *neurons):
                raise InputError(
                    f"{shown(end)} is not a node of this genome; open_pairs() lists what can link"
                )
        name = f"a link from {node_of(source)} to {node_of(target)}"
        if target not in neurons:
            raise InputError(f"{name} runs the wrong way: it must lead to a hidden neuron or an output")
        if target in fed[source]:
            raise InputError(f"there is already {name}; open_pairs() lists those that are still free")
        if not structure.recurrent and source in _reached(fed, target):
            raise InputError(f"{name} {LOOP}; open_pairs() lists those that would not")
        if source not in self._sources():
            setting = "neat.bias is none" if source == BIAS else "neat.recurrent is false"
            raise InputError(f"there cannot be {name} while {setting}")
        if len(self._links) >= structure.max_links:
            raise InputError(
                f"the genome has {structure.max_links} links, and neat.max_links allows no more; "
                "open_pairs() is empty when that is so"
            )
        link = Link(self._maker.table.link(int(source), int(target)), source, target, weight, True)
        self._links.append(link)
        return link

    def _no_room(self) -> str:
        structure = self._maker.structure
        if len(self.hidden) >= structure.max_hidden:
            return f"the genome has {structure.max_hidden} hidden neurons, and neat.max_hidden allows no more"
        if len(self._links) + 2 + (structure.bias == "neuron") > structure.max_links:
            return f"the genome has {len(self._links)} links, and neat.max_links is {structure.max_links}"
        return ""

    def can_split(self) -> bool:
        return not self._no_room()

    def add_neuron(self, link: Link) -> Node:
        self._links.require_open()
        if link not in self._links:
            raise InputError(f"a new neuron goes into one of the genome's links, not into {shown(link)}")
        if reason := self._no_room():
            raise InputError(f"{reason}; ask genome.can_split() first")
        structure = self._maker.structure
        node = node_of(self._maker.table.neuron(link.innovation, taken=self.hidden))
        neuron = Neuron(int(node), activation_of(structure))
        self._order = _before([one for one in self._order if one.node != node], neuron, {link.target})
        self._maker.activations.setdefault(*neuron)
        self._added |= {node}
        if structure.bias == "neuron" and link.source != BIAS:
            self.add_link(BIAS, node, 0.0)
        return node

    def _finished(self) -> neat.Genome:
        self._require_each_once()
        original, structure = self._original, self._maker.structure
        ports = {*self.inputs, *self.outputs}
        # A mate with another body has links to senses and muscles that this one lacks.
        links = [
            link
            for link in self._links
            if (link._source >= BIAS or link._source in ports)
            and (link._target > BIAS or link._target in ports)
        ]
        order = self._neurons(links)
        for count, what, key, most in (
            (len(links), "links", "max_links", structure.max_links),
            (len(order) - len(original.outputs), "hidden neurons", "max_hidden", structure.max_hidden),
        ):
            if count > most and count > (original.size if what == "links" else original.hidden_count):
                raise InputError(f"the genome has {count} {what}, and neat.{key} is {most}")
        return neat.pack(
            original.inputs,
            original.outputs,
            tuple(order if structure.recurrent else _sources_first(order, links)),
            list(map(Link.row, map(_within_limit, links))),
        )

    def _neurons(self, links: list[Link]) -> list[Neuron]:
        """The outputs, and the hidden neurons that have a link."""
        named = {end for link in links for end in (link._source, link._target) if end > BIAS}
        order = [one for one in self._order if one.node < 0 or one.node in named]
        for node in sorted(named - {one.node for one in order}):
            readers = {link._target for link in links if link._source == node}
            if node not in self._maker.activations:
                raise InputError(f"a link of {node} was kept from an earlier generation; use those given")
            order = _before(order, Neuron(int(node), self._maker.activations[node]), readers)
        return order


def _within_limit(link: Link) -> Link:
    link._weight = max(-WEIGHT_LIMIT, min(link._weight, WEIGHT_LIMIT))
    return link


def _before(order: list[Neuron], neuron: Neuron, readers: set[Node]) -> list[Neuron]:
    place = next((n for n, one in enumerate(order) if one.node in readers), len(order))
    return [*order[:place], neuron, *order[place:]]


def _reached(fed: dict[int, list[int]], node: int) -> set[int]:
    """The node and all that its signal can reach, were every link on."""
    reached, waiting = {node}, [node]
    while waiting:
        new = set(fed[waiting.pop()]) - reached
        reached |= new
        waiting += new
    return reached


def _sources_first(order: list[Neuron], links: list[Link]) -> list[Neuron]:
    """Each neuron after those that it reads, and otherwise as they were."""
    waiting = {one.node: one for one in order}
    inner = [link for link in links if link._source in waiting]
    reads: dict[int, list[int]] = defaultdict(list)
    for link in inner:
        reads[link._target].append(link._source)
    placed = []
    while waiting:
        ready = next((node for node in waiting if waiting.keys().isdisjoint(reads[node])), None)
        if ready is None:
            looped = [link for link in inner if link._target in _reached(reads, link._source)]
            link = next((link for link in reversed(looped) if link._place), looped[-1])
            raise fault_at(link, f"the link from {link.source} to {link.target} {LOOP}")
        placed.append(waiting.pop(ready))
    return placed
