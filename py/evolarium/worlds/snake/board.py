"""Games outside a kernel: starting one, laying one out by hand, and reading it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...errors import InputError
from ...kernel import Floats, Ints
from .rules import LEFT, PLAYING, RIGHT, STRAIGHT, Game, begin, cell_from, is_body, offset_of, see


def new_game(side: int, seed: int) -> tuple[Game, Ints]:
    """A game and its trail."""
    trail = np.zeros(side * side, np.int32)
    return begin(side, seed, trail), trail


def arrange(side: int, body: Sequence[int], heading: int, apple: int, seed: int = 0) -> tuple[Game, Ints]:
    """A game with the body on these cells, the head first. They need not touch. An apple of -1 is none."""
    if not 0 < len(body) < side * side - 1 or not all(0 <= cell < side * side for cell in body):
        raise InputError(f"The snake must lie on 1 to {side * side - 2} cells of the board.")
    if not -1 <= apple < side * side:
        raise InputError("The apple must lie on the board.")
    if len({*body, apple}) <= len(body):
        raise InputError("A cell can hold only one thing. Pick another.")
    trail = np.zeros(side * side, np.int32)
    trail[list(body)] = range(len(body), 0, -1)
    y, x = divmod(body[0], side)
    return Game(side, seed, x, y, heading % 4, apple, len(body), len(body) - 1, 0, 0, PLAYING), trail


def body_of(game: Game, trail: Ints) -> list[int]:
    """Its cells, the head first."""
    cells = [cell for cell in range(len(trail)) if is_body(cell, game.length, game.moves, trail)]
    return sorted(cells, key=lambda cell: -trail[cell])


def inputs_of(game: Game, trail: Ints) -> Floats:
    """What a brain is told: shape (side * side,), by ahead and then by right."""
    seen = [
        see(game, trail, cell_from(game, game.heading, *offset_of(place, game.side)))
        for place in range(len(trail))
    ]
    return np.array(seen, np.float32)


def turn_toward(game: Game, heading: int) -> int:
    """The turn for a player who steers by the compass. A snake cannot reverse, so it then goes straight."""
    return (STRAIGHT, RIGHT, STRAIGHT, LEFT)[(heading - game.heading) % 4]
