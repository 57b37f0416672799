"""What makes a drawing a body, and which of its nodes are which after it has been edited."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations, count, pairwise

from ...errors import InputError
from ...settings import Points
from .settings import MAX_LINKS, Drawing

SHORTEST_BODY, LONGEST_BODY = 0.2, 20.0  # m
ONE_SPOT = 0.01  # Nodes are on one spot if they are nearer than this share of the body's length.


def apart(a: Sequence[float], b: Sequence[float]) -> float:
    return math.sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]))


def length_of(nodes: Points) -> float:
    """A body's length is the distance between the two nodes that were drawn furthest apart."""
    return max(apart(a, b) for a, b in combinations(nodes, 2))


@lru_cache(maxsize=32)
def check(drawing: Drawing) -> None:
    """Raise InputError, with what to mend, unless it can be played."""
    _check_links(drawing)
    _check_nodes(drawing.nodes)
    _check_whole(drawing)
    if len(set(drawing.ids)) < len(drawing.ids):
        raise InputError("world.ids has a number twice; give each node its own", "world.ids")
    for place, (a, b) in enumerate(pairwise(drawing.ground), 1):
        if b[0] < a[0]:
            raise InputError(
                f"the ground goes backward at point {place}, from x = {a[0]:g} to {b[0]:g}; "
                "give its points from left to right",
                "world.ground",
            )


def _check_links(drawing: Drawing) -> None:
    if not drawing.muscles:
        raise InputError(
            "the body has no muscle, so it cannot move; join two nodes with one", "world.muscles"
        )
    if (links := len(drawing.bones) + len(drawing.muscles)) > MAX_LINKS:
        raise InputError(
            f"the body has {links} bones and muscles, and can have {MAX_LINKS}; remove some",
            "world.muscles",
        )
    joined: dict[frozenset[int], str] = {}
    for kind, listed in (("bone", drawing.bones), ("muscle", drawing.muscles)):
        for a, b in listed:
            fault = ""
            if max(a, b) >= len(drawing.nodes):
                fault = (
                    f"a {kind} ends at node {max(a, b)}, but there are {len(drawing.nodes)} nodes, "
                    f"counted from 0; add the node or remove the {kind}"
                )
            elif a == b:
                fault = f"a {kind} joins node {a} to itself; give it another end"
            elif other := joined.get(frozenset((a, b))):
                both = f"two {kind}s" if other == kind else "a bone and a muscle"
                fault = f"nodes {a} and {b} are joined by {both}; remove one"
            if fault:
                raise InputError(fault, f"world.{kind}s")
            joined[frozenset((a, b))] = kind


def _check_nodes(nodes: Points) -> None:
    length = length_of(nodes)
    for a, b in combinations(range(len(nodes)), 2):
        if apart(nodes[a], nodes[b]) <= ONE_SPOT * length:
            raise InputError(f"nodes {a} and {b} are on one spot; move one, or remove it", "world.nodes")
    if not SHORTEST_BODY <= length <= LONGEST_BODY:
        raise InputError(
            f"the body is {length:.3g} m long, and must be from {SHORTEST_BODY:g} to {LONGEST_BODY:g} m; "
            f"draw it {'larger' if length < SHORTEST_BODY else 'smaller'}",
            "world.nodes",
        )


def _check_whole(drawing: Drawing) -> None:
    piece_of = [{node} for node in range(len(drawing.nodes))]
    for a, b in (*drawing.bones, *drawing.muscles):
        for node in (merged := piece_of[a] | piece_of[b]):
            piece_of[node] = merged
    largest = max(piece_of, key=len)
    if loose := [node for node in range(len(piece_of)) if node not in largest]:
        pieces = len({min(piece) for piece in piece_of})
        raise InputError(
            f"the body is in {'two' if pieces == 2 else pieces} pieces; "
            f"join node {loose[0]} to the piece that has node {min(largest)}, with a bone or a muscle",
            "world.bones",
        )


def _unused(taken: Collection[int]) -> Iterator[int]:
    return (id for id in count() if id not in taken)


def ids_of(drawing: Drawing) -> tuple[int, ...]:
    """One for each node. Those that `world.ids` does not reach take the lowest numbers that it leaves."""
    spare = _unused(drawing.ids)
    return (*drawing.ids, *(next(spare) for _ in drawing.nodes))[: len(drawing.nodes)]


def ids_after(before: Drawing, nodes: Points) -> tuple[int, ...]:
    """The ids of an edited list of nodes.

    A node on the spot of an old one is that node. Any other that stands in the list where old ones stood is
    the nearest of them, moved. The rest are new.
    """
    old = before.nodes
    was = {place: old.index(node) for place, node in enumerate(nodes) if node in old}
    for _, first, last, new_first, new_last in SequenceMatcher(None, old, nodes).get_opcodes():
        pairs = [(a, b) for a in range(first, last) for b in range(new_first, new_last)]
        if last - first == new_last - new_first:  # All were moved, perhaps far, as when the body is scaled.
            pairs = [(a, b) for a, b in pairs if a - first == b - new_first]
        for a, b in sorted(pairs, key=lambda pair: apart(old[pair[0]], nodes[pair[1]])):
            if b not in was and a not in was.values():
                was[b] = a
    ids = ids_of(before)
    spare = _unused(ids)
    return tuple(ids[was[place]] if place in was else next(spare) for place in range(len(nodes)))
