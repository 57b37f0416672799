"""Evolves what the site ships: `python -m evolarium.publish.showcase site/data/NAME.toml`.

Beside that file it writes NAME.showcase (the individuals) and NAME.json (a recording of the last of them).
"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from rich.progress import track

from ..runs.config.settings_file import flatten
from ..runs.run import Run
from ..runs.storage.showcase import Showcase


class Order(msgspec.Struct, forbid_unknown_fields=True):
    world: str
    seed: int
    generations: list[int]
    """Keep the champion at each of these."""
    preset: str = "default"
    settings: dict[str, Any] = {}
    population: bool = False
    """Keep whole populations in place of champions."""
    episodes: int = 32
    """How many the scores are taken on."""
    episode: int = 0
    """Which of them is recorded."""
    frames: int = 600
    omit: list[str] = []
    """Arrays that the painter can do without."""
    decimals: int = 2


def read_order(path: Path) -> Order:
    return msgspec.toml.decode(path.read_bytes(), type=Order)


def evolve(order: Order) -> Showcase:
    run = Run.start(order.world, order.seed, order.preset, dict(flatten(order.settings.items())))
    showcase = Showcase(run.stage, order.episodes)
    for generation in track(range(1, max(order.generations) + 1), order.world):
        run.step()
        if generation in order.generations:
            showcase.add(generation, run.individuals if order.population else [run.champion.individual])
    return showcase


def recording(showcase: Showcase, order: Order) -> bytes:
    """A Replay as rounded JSON, each array as {dtype, shape, data}. site/runtime/showcase.js reads it."""

    def rounded(array: np.ndarray[Any, Any]) -> dict[str, Any]:
        floats = array.dtype.kind == "f"
        data = array.astype(np.float64).round(order.decimals) + 0.0 if floats else array.astype(np.int32)
        return {"dtype": "float" if floats else "int", "shape": array.shape, "data": data.ravel().tolist()}

    world = showcase.stage.world
    trial = world.examine([showcase.stage.player(one) for one in showcase.latest], showcase.seeds)[0]
    replay = world.replay(trial, order.episode)
    frames = {name: array[: order.frames] for name, array in replay.frames.items() if name not in order.omit}
    fields = replay._asdict() | {"frames": frames, "network": replay.network._asdict()}
    facts = {
        "seed": order.seed,
        "scores": showcase.scores,
        "episodes": order.episodes,
        "episode": order.episode,
    }
    return msgspec.json.encode(fields | {"showcase": facts}, enc_hook=rounded) + b"\n"


def make(path: Path) -> None:
    order = read_order(path)
    showcase = evolve(order)
    path.with_suffix(".showcase").write_bytes(showcase.to_bytes())
    path.with_suffix(".json").write_bytes(recording(showcase, order))
    for generation, scores in showcase.scores.items():
        print(f"generation {generation}: {scores}")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        make(Path(argument))
