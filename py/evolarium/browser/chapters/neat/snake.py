"""Snake for the NEAT chapter: the reader's own games, and those of the hand design and the champions."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from msgspec import Meta

from evolarium.brains.kinds.neat.expression import express
from evolarium.brains.kinds.neat.genome import Genome
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.brains.network import trace
from evolarium.browser.genomes import Graph, describe
from evolarium.browser.rpc import exposed
from evolarium.errors import InputError
from evolarium.kernel import Floats, Ints
from evolarium.randomness import Random
from evolarium.runs.storage.showcase import Showcase
from evolarium.settings import Settings
from evolarium.worlds.snake import Snake
from evolarium.worlds.snake.board import arrange, body_of, inputs_of, new_game, turn_toward
from evolarium.worlds.snake.design import hand_design
from evolarium.worlds.snake.rules import ENDINGS, Game, move, steer
from evolarium.worlds.world import SCORING, Player, Replay, Trial, episode_seeds

Side = Annotated[int, Meta(ge=3, le=20)]
Seed = Annotated[int, Meta(ge=0, lt=2**31)]
MOST_GAMES = 5000


def world_of(side: int) -> Snake:
    return Snake(Settings({"world.board": side}))


def graph_of(genome: Genome, side: int) -> Graph:
    return describe(genome, world_of(side).port_names(None), side)


def game_seeds(count: int, seed: int) -> Ints:
    """More games begin with the same ones."""
    return episode_seeds(SCORING, count, Random(seed, "games"))


def lengths(genome: Genome, side: int, seeds: Ints) -> list[int]:
    found: list[int] = world_of(side).games(express(genome), seeds)[:, 0].tolist()
    return found


def record(genome: Genome, side: int, seeds: Ints, game: int = 0) -> Replay:
    return world_of(side).replay(Trial([Player(express(genome), None)], seeds, (0,)), game)


class Position(NamedTuple):
    """A game as the page draws it. The page hands `game` and `trail` back for the next move."""

    game: list[int]
    trail: Ints
    side: int
    body: list[int]
    heading: int
    apple: int
    moves: int
    ending: str
    inputs: Floats


def _position(game: Game, trail: Ints) -> Position:
    body, ending, inputs = body_of(game, trail), ENDINGS[game.ending], inputs_of(game, trail)
    return Position(list(game), trail, game.side, body, game.heading, game.apple, game.moves, ending, inputs)


@exposed
def start(side: Side, seed: Seed) -> Position:
    return _position(*new_game(side, seed))


@exposed
def advance(game: list[int], trail: list[int], turn: int = 0, heading: int | None = None) -> Position:
    """One move: by a turn of the snake's own, or toward a heading on the board."""
    before, cells = Game(*game), np.array(trail, np.int32)
    return _position(move(before, cells, turn if heading is None else turn_toward(before, heading)), cells)


@exposed
def design(side: Side) -> Graph:
    return graph_of(hand_design(side, Innovations()), side)


@exposed
def decide(side: Side, body: list[int], heading: int, apple: int) -> dict[str, Any]:
    """What the hand design makes of a board."""
    if not 0 <= apple < side * side:
        raise InputError("The apple must lie on the board.")
    position = _position(*arrange(side, body, heading, apple))
    network = express(hand_design(side, Innovations()))
    values = trace(network, [position.inputs])[0]
    left, right = values[network.outputs].tolist()
    return {"position": position, "values": values, "left": left, "right": right, "turn": steer(left, right)}


@exposed
def watch(side: Side, seed: Seed) -> Replay:
    return record(hand_design(side, Innovations()), side, game_seeds(1, seed))


@exposed
def tally(side: Side, games: Annotated[int, Meta(ge=1, le=MOST_GAMES)], seed: Seed) -> dict[str, Any]:
    """The hand design's final lengths, and their mean after each game."""
    found = np.array(lengths(hand_design(side, Innovations()), side, game_seeds(games, seed)), np.float64)
    return {
        "lengths": found,
        "means": found.cumsum() / np.arange(1, games + 1),
        "error": float(found.std(ddof=1)) / math.sqrt(games) if games > 1 else None,
    }


@exposed
def champion(showcase: bytes, generation: int, seed: Seed) -> dict[str, Any]:
    """A new game by one of the champions that ship with the site."""
    shipped = Showcase.from_bytes(showcase)
    (individual,) = shipped.individuals[shipped.choose(generation)]
    replay = shipped.stage.replay(individual, game_seeds(1, seed))
    return replay._asdict() | {"ids": individual.genome.nodes}
