"""A body of the world `course` as site/kit/skeleton-editor.js holds it, and as settings."""

from __future__ import annotations

from typing import Any

import msgspec

from evolarium.errors import InputError
from evolarium.settings import Points
from evolarium.worlds.course.drawing import ids_of
from evolarium.worlds.course.settings import MAX_NODES, Drawing


class Node(msgspec.Struct):
    id: int
    x: float
    y: float


class Link(msgspec.Struct):
    a: int
    b: int
    """With `a`, the ids of its nodes."""
    is_muscle: bool


class Skeleton(msgspec.Struct):
    nodes: list[Node]
    links: list[Link]

    @classmethod
    def of(cls, drawing: Drawing) -> Skeleton:
        ids, shift = ids_of(drawing), centring(drawing)
        nodes = [Node(id, round(x + shift, 9), y) for id, (x, y) in zip(ids, drawing.nodes, strict=True)]
        kinds = ((False, drawing.bones), (True, drawing.muscles))
        return cls(nodes, [Link(ids[a], ids[b], is_muscle) for is_muscle, ends in kinds for a, b in ends])

    def values(self) -> dict[str, Any]:
        """By setting. The world checks them."""
        if (count := len(self.nodes)) > MAX_NODES:
            raise InputError(
                f"the body has {count} nodes, and the limit is {MAX_NODES}; erase {count - MAX_NODES}"
            )
        place = {node.id: n for n, node in enumerate(self.nodes)}
        if any(link.a not in place or link.b not in place for link in self.links):
            raise InputError("a link of the body ends at no node; erase it")

        def ends(is_muscle: bool) -> Points:
            return tuple((place[link.a], place[link.b]) for link in self.links if link.is_muscle == is_muscle)

        return {
            "world.nodes": tuple((node.x, node.y) for node in self.nodes),
            "world.bones": ends(False),
            "world.muscles": ends(True),
            "world.ids": tuple(place),
        }


def centring(drawing: Drawing) -> float:
    """The move to the right that centres a body in the editor. One that was drawn there has ids."""
    xs = [x for x, _ in drawing.nodes]
    return 0.0 if drawing.ids else -round((min(xs) + max(xs)) / 2, 2)
