"""The volleyball chapter: the shipped champions, and matches against the reader and each other."""

import itertools
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from evolarium.brains.network import Network
from evolarium.browser.handles import Handles
from evolarium.browser.rpc import exposed
from evolarium.randomness import Random
from evolarium.runs.storage.showcase import Showcase
from evolarium.settings import Settings
from evolarium.worlds.volleyball import Volleyball
from evolarium.worlds.volleyball.court import Court, Pairing, finished, start
from evolarium.worlds.volleyball.opponents import holding
from evolarium.worlds.volleyball.rules import STEP_LIMIT
from evolarium.worlds.volleyball.senses import BUTTONS
from evolarium.worlds.world import SCORING, Player, Trial, episode_seeds


@dataclass
class Game:
    pairing: Pairing
    court: Court


_world = Volleyball(Settings({"world.fence_points": True}))  # The verdict has to agree with the scoreboard.
_games: Handles[Game] = Handles("This match has been closed.")
shipped = lru_cache(maxsize=1)(Showcase.from_bytes)


@lru_cache(maxsize=1)
def champions(showcase: bytes) -> dict[int, Network]:
    """By generation, oldest first."""
    kept = shipped(showcase)
    return {generation: kept.stage.player(one).network for generation, [one] in kept.individuals.items()}


def _trial(showcase: bytes, right: int, left: int, matches: int) -> Trial[None]:
    players = [Player(champions(showcase)[generation], None) for generation in (right, left)]
    return Trial(players, episode_seeds(SCORING, matches, Random(0, "league")), (0,))


@exposed
def ancestors(showcase: bytes, generation: int = 0) -> dict[str, Any]:
    return {"generations": list(champions(showcase)), "chosen": shipped(showcase).choose(generation)}


@exposed
def serve(
    showcase: bytes,
    generation: int,
    seed: Annotated[int, msgspec.Meta(ge=0, lt=2**31)],
    replacing: int | None = None,
) -> dict[str, Any]:
    """Open a match between a champion and the reader, who is on the left."""
    champion = champions(showcase)[shipped(showcase).choose(generation)]
    pairing = Pairing(champion, holding(False, False, False), np.array([seed], np.int32))
    court, replay = _world.resume(pairing, start(pairing), 0)
    return {"game": _games.add(Game(pairing, court), replacing), "replay": replay}


@exposed
def advance(
    game: int,
    pressed: list[Literal["forward", "backward", "jump"]],
    steps: Annotated[int, msgspec.Meta(ge=1, le=STEP_LIMIT)] = 1,
) -> dict[str, Any]:
    """Some steps with these of the reader's buttons held down. The verdict is empty until the end."""
    playing, reader = _games[game], holding(*(name in pressed for name in BUTTONS))
    playing.court, replay = _world.resume(playing.pairing._replace(left=reader), playing.court, steps)
    champion, own = int(replay.scores["won"]), int(replay.scores["lost"])
    outcome = "A draw" if own == champion else "You won" if own > champion else "You lost"
    return {"replay": replay, "verdict": f"{outcome}, {own} to {champion}" if finished(playing.court) else ""}


@exposed
def league(showcase: bytes, matches: Annotated[int, msgspec.Meta(ge=1, le=200)]) -> dict[str, Any]:
    """The mean score of each champion against each other: shape (generations, generations)."""
    return {"generations": list(champions(showcase)), "points": _league(showcase, matches)}


@lru_cache(maxsize=1)
def _league(showcase: bytes, matches: int) -> list[list[float]]:
    generations = list(champions(showcase))
    points = [[0.0] * len(generations) for _ in generations]
    for (row, right), (column, left) in itertools.combinations(enumerate(generations), 2):
        [scores] = _world.play([_trial(showcase, right, left, matches)])
        points[row][column] = _world.named(scores)["points"]
        points[column][row] = -points[row][column]
    return points


@exposed
def duel(showcase: bytes, right: int = 0, left: int = 0) -> dict[str, Any]:
    """One match between two champions."""
    right, left = shipped(showcase).choose(right), shipped(showcase).choose(left)
    return {"right": right, "left": left, "replay": _world.replay(_trial(showcase, right, left, 1))}
