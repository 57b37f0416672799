"""A network plays snake, four games at a time: the rules are scalar, and each game has one of its lanes."""

from __future__ import annotations

from typing import NamedTuple

from ...brains.network import Network, forward, initial_state
from ...kernel import LANES, Floats, Ints, LaneArray, kernel, minimum, zeros
from ..lanes import Entry
from .rules import PLAYING, Game, begin, cell_at, east_and_south, move, offset_of, see, steer

RESULT_COLUMNS = 3
FRAME_COLUMNS = 6


class Probes(NamedTuple):
    """The inputs to fill, and where each looks. Tables spare the wrapping at each look."""

    places: Ints
    steps: Ints
    """(4 headings * places,) From the head, in `cells`."""
    cells: Ints
    """The board repeated three times each way."""


def _repeated_board(side: int) -> Ints:
    cells = zeros(Ints, 9 * side * side)
    for place in range(len(cells)):
        cells[place] = cell_at(place % (3 * side) - side, place // (3 * side) - side, side)
    return cells


def _probes(network: Network, side: int, cells: Ints, everywhere: bool) -> Probes:
    """Most evolved networks read few of the cells, and looking at the rest would take most of the time."""
    read = zeros(Ints, network.inputs + 1 + len(network.activations))
    for source in network.sources:
        read[source] = 1
    places, count = zeros(Ints, side * side), 0
    for place in range(side * side):
        if everywhere or read[place] == 1:
            places[count] = place
            count += 1
    steps = zeros(Ints, 4 * count)
    for probe in range(count):
        ahead, right = offset_of(places[probe], side)
        for heading in range(4):
            east, south = east_and_south(heading, ahead, right)
            steps[heading * count + probe] = (south + side) * 3 * side + east + side
    return Probes(places[:count], steps, cells)


def _look(game: Game, trail: Ints, probes: Probes, state: LaneArray, lane: int) -> None:
    steps, cells = (
        probes.steps[game.heading * len(probes.places) :],
        probes.cells[game.y * 3 * game.side + game.x :],
    )
    for probe in range(len(probes.places)):
        state[probes.places[probe], lane] = see(game, trail, cells[steps[probe]])


def _turn(network: Network, state: LaneArray, lane: int) -> int:
    return steer(state[network.outputs[0], lane], state[network.outputs[1], lane])


def _store(game: Game, row: Ints) -> None:
    row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8], row[9], row[10] = game


def _load(row: Ints) -> Game:
    return Game(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8], row[9], row[10])


GAME_COLUMNS = len(Game._fields)


def _play_four(network: Network, probes: Probes, side: int, seeds: Ints, results: Ints) -> None:
    """Up to four games, side by side."""
    cells, playing = side * side, len(seeds)
    games, trails = zeros(Ints, LANES * GAME_COLUMNS), zeros(Ints, LANES * cells)
    state = initial_state(network)
    for lane in range(len(seeds)):
        _store(begin(side, seeds[lane], trails[lane * cells :]), games[lane * GAME_COLUMNS :])
        _look(_load(games[lane * GAME_COLUMNS :]), trails[lane * cells :], probes, state, lane)
    while playing > 0:
        forward(network, state)
        for lane in range(len(seeds)):
            game, trail = _load(games[lane * GAME_COLUMNS :]), trails[lane * cells :]
            if game.ending == PLAYING:
                game = move(game, trail, _turn(network, state, lane))
                _store(game, games[lane * GAME_COLUMNS :])
                _look(game, trail, probes, state, lane)
                if game.ending != PLAYING:
                    row = results[lane * RESULT_COLUMNS :]
                    row[0], row[1], row[2] = game.length, game.moves, game.ending
                    playing -= 1


@kernel
def play(entries: list[Entry], side: int) -> Ints:
    """The final length, the moves and the ending of every game, one entry after another."""
    total = 0
    for entry in entries:
        total += len(entry.seeds)
    results, done, cells = zeros(Ints, total * RESULT_COLUMNS), 0, _repeated_board(side)
    for network, seeds in entries:
        probes = _probes(network, side, cells, False)
        for first in range(0, len(seeds), LANES):
            four = seeds[first : minimum(first + LANES, len(seeds))]
            _play_four(network, probes, side, four, results[done * RESULT_COLUMNS :])
            done += len(four)
    return results


@kernel
def record(network: Network, side: int, seed: int, frames: int) -> tuple[Ints, Floats]:
    """For each frame: x, y, heading, apple, length and the turn that is decided there; and the state."""
    state, trail = initial_state(network), zeros(Ints, side * side)
    probes = _probes(network, side, _repeated_board(side), True)
    rows, neurons = zeros(Ints, frames * FRAME_COLUMNS), zeros(Floats, frames * len(state))
    game = begin(side, seed, trail)
    for frame in range(frames):
        _look(game, trail, probes, state, 0)
        forward(network, state)
        turn, row = _turn(network, state, 0), rows[frame * FRAME_COLUMNS :]
        row[0], row[1], row[2] = game.x, game.y, game.heading
        row[3], row[4], row[5] = game.apple, game.length, turn
        for slot in range(len(state)):
            neurons[frame * len(state) + slot] = state[slot, 0]
        game = move(game, trail, turn)
    return rows, neurons
