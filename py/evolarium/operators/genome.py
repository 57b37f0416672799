"""A genome as a person's operators see it: a list of links that they may edit."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Self

from ..brains.kinds.neat.genome import BIAS, output_node
from ..errors import InputError
from ..runs.own.script import ScriptError
from .links import Link, Links, Node, node_of


def fault_at(link: Link, cause: str) -> InputError:
    """At the line that put this link into its genome, if one did."""
    return ScriptError(*link._place, cause) if link._place else InputError(cause)


class Genome(ABC):
    __slots__ = ("_links", "_maker", "_original")

    def __init__(self, original: Any, maker: Any, links: Links) -> None:
        self._original, self._maker, self._links = original, maker, links

    @property
    def links(self) -> Links:
        """In order of innovation number. New ones are added at the end."""
        return self._links

    @links.setter
    def links(self, links: Iterable[Link]) -> None:
        self._links[:] = links

    @property
    def inputs(self) -> list[Node]:
        return list(map(node_of, self._original.inputs))

    @property
    def outputs(self) -> list[Node]:
        return [node_of(output_node(port)) for port in self._original.outputs]

    @property
    def bias(self) -> Node:
        """The node whose value is always 1."""
        return node_of(BIAS)

    @property
    def hidden(self) -> list[Node]:
        return sorted({end for link in self._links for end in (link.source, link.target) if end > BIAS})

    def copy(self, _memo: object = None) -> Self:
        """One that may be changed."""
        links = Links(map(Link.copy, self._links), can_disable=self._links.can_disable)
        return type(self)(self._original, self._maker, links)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, _memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        return "\n  ".join([f"genome of {len(self._links)} links", *map(repr, self._links)])

    def _require_each_once(self) -> None:
        seen: dict[int, Link] = {}
        for link in self._links:
            if first := seen.get(link.innovation):
                cause = f"the genome has link {link.innovation} twice; take each gene from only one parent"
                raise fault_at(link if link._place else first, cause)
            seen[link.innovation] = link

    @abstractmethod
    def open_pairs(self) -> list[tuple[Node, Node]]:
        """Each source and target that `add_link` can join."""

    @abstractmethod
    def add_link(self, source: int, target: int, weight: float) -> Link: ...

    @abstractmethod
    def can_split(self) -> bool:
        """Whether there is room for another neuron and its links."""

    @abstractmethod
    def add_neuron(self, link: Link) -> Node:
        """A hidden neuron to put into this link. It is not yet joined to either end."""

    def split(self, link: Link) -> Node:
        """Put a neuron into a link, which goes off. The weight in is 1, and the weight out is the link's."""
        neuron = self.add_neuron(link)
        own = self._links[self._links.index(link)]
        own.enabled = False
        self.add_link(own.source, neuron, 1.0)
        self.add_link(neuron, own.target, own.weight)
        return neuron

    @abstractmethod
    def _finished(self) -> Any:
        """As its kind keeps it. Raises InputError if it does not hold together."""
