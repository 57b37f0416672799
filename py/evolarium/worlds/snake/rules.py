"""The rules of snake, a move at a time. A person's game calls them as they are, and the kernels inline them.

Cells are numbered in reading order. A game is a `Game`, which each move replaces, and a `trail`, which each
move writes to: for each cell, when the head last entered it. The body is the cells entered most recently.
"""

from __future__ import annotations

from typing import NamedTuple

from ...kernel import Ints
from ...randomness import draw

EAST, SOUTH, WEST, NORTH = range(4)
LEFT, STRAIGHT, RIGHT = -1, 0, 1
PLAYING, BITTEN, STARVED, IDLE, TIMED_OUT, FULL = range(6)
ENDINGS = ("", "ran into itself", "starved", "never turned", "ran out of time", "filled the board")
MOVES_TO_STARVE = 100
LAPS_TO_IDLE = 10
MOST_MOVES = 10_000


class Game(NamedTuple):
    side: int
    seed: int
    x: int
    y: int
    """The head's column, and its row from the top."""
    heading: int
    apple: int
    length: int
    moves: int
    hungry: int
    """Moves since the last apple."""
    straight: int
    """Moves since the last turn."""
    ending: int


def begin(side: int, seed: int, trail: Ints) -> Game:
    """A new game, on a trail of side * side zeros."""
    head = int(draw(seed, 0) * side * side)
    trail[head] = 1
    apple = place_apple(side, seed, 1, 0, trail)
    return Game(side, seed, head % side, head // side, EAST, apple, 1, 0, 0, 0, PLAYING)


def is_body(cell: int, length: int, moves: int, trail: Ints) -> bool:
    return int(trail[cell]) > moves + 1 - length


def place_apple(side: int, seed: int, length: int, moves: int, trail: Ints) -> int:
    """A random cell or, if that is taken, the next free one."""
    cell = int(draw(seed, length) * side * side)
    while is_body(cell, length, moves, trail):
        cell = (cell + 1) % (side * side)
    return cell


def _wrap(place: int, side: int) -> int:
    """The same as `place % side` within a side of the board, and many times faster."""
    return place + side * (int(place < 0) - int(place >= side))


def east_and_south(heading: int, ahead: int, right: int) -> tuple[int, int]:
    """A step so far ahead and so far to the right, in the board's directions."""
    east, south = int(heading == EAST) - int(heading == WEST), int(heading == SOUTH) - int(heading == NORTH)
    return ahead * east - right * south, ahead * south + right * east


def cell_at(x: int, y: int, side: int) -> int:
    """The edges wrap round."""
    return _wrap(y, side) * side + _wrap(x, side)


def cell_from(game: Game, heading: int, ahead: int, right: int) -> int:
    """The cell that lies so far ahead of the head, and so far to its right."""
    east, south = east_and_south(heading, ahead, right)
    return cell_at(game.x + east, game.y + south, game.side)


def see(game: Game, trail: Ints, cell: int) -> float:
    """One input: 1 for the apple, -1 for the body (the head too), 0 for an empty cell."""
    return float(int(cell == game.apple) - int(is_body(cell, game.length, game.moves, trail)))


def offset_of(place: int, side: int) -> tuple[int, int]:
    """How far ahead and to the right the input at this place looks."""
    return place // side - side // 2, place % side - side // 2


def steer(left: float, right: float) -> int:
    """The turn that a brain's two outputs ask for."""
    if left > 0.5 and left > right:
        return LEFT
    return RIGHT if right > 0.5 else STRAIGHT


def move(game: Game, trail: Ints, turn: int) -> Game:
    """Turn, and go one cell ahead. A game that is over stays as it is."""
    if game.ending != PLAYING:
        return game
    side, seed, x, y, heading, apple, length, moves, hungry, straight, _ = game
    heading = (heading + turn) & 3
    east, south = east_and_south(heading, 1, 0)
    cell = cell_at(x + east, y + south, side)
    if is_body(cell, length, moves, trail):
        return Game(side, seed, x, y, heading, apple, length, moves, hungry, straight, BITTEN)

    moves, hungry, straight = moves + 1, hungry + 1, straight + 1 if turn == STRAIGHT else 0
    trail[cell] = moves + 1
    if cell == apple:
        length, hungry = length + 1, 0
        apple = place_apple(side, seed, length, moves, trail)
    ending = _ending(side, length, moves, hungry, straight)
    x, y = _wrap(x + east, side), _wrap(y + south, side)
    return Game(side, seed, x, y, heading, apple, length, moves, hungry, straight, ending)


def _ending(side: int, length: int, moves: int, hungry: int, straight: int) -> int:
    if length >= side * side - 1:
        return FULL
    if hungry >= MOVES_TO_STARVE:
        return STARVED
    if straight >= LAPS_TO_IDLE * side:
        return IDLE
    return TIMED_OUT if moves >= MOST_MOVES else PLAYING
