"""Evolves the individuals that the site ships, each set as its site/data/NAME.toml says.

Beside that file it writes NAME.showcase (the individuals) and NAME.json (a recording of the last of them).
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from rich.progress import track

from evolarium.runs.config.settings_file import flatten
from evolarium.runs.run import Run
from evolarium.runs.storage.showcase import Showcase
from evolarium.worlds.world import Replay

DATA = Path(__file__).parents[2] / "site/data"
SPECS = sorted(DATA.glob("*.toml"))


class Spec(msgspec.Struct, forbid_unknown_fields=True):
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


def read_spec(path: Path) -> Spec:
    return msgspec.toml.decode(path.read_bytes(), type=Spec)


def evolve(spec: Spec) -> Showcase:
    run = Run.start(spec.world, spec.seed, spec.preset, dict(flatten(spec.settings.items())))
    showcase = Showcase(run.stage, spec.episodes)
    for generation in track(range(1, max(spec.generations) + 1), spec.world):
        run.step()
        if generation in spec.generations:
            showcase.add(generation, run.individuals if spec.population else [run.champion.individual])
    return showcase


def as_json(replay: Replay, decimals: int, **more: Any) -> bytes:
    """Rounded, with each array as {dtype, shape, data}. site/runtime/showcase.js reads it."""

    def rounded(array: np.ndarray[Any, Any]) -> dict[str, Any]:
        floats = array.dtype.kind == "f"
        data = array.astype(np.float64).round(decimals) + 0.0 if floats else array.astype(np.int32)
        return {"dtype": "float" if floats else "int", "shape": array.shape, "data": data.ravel().tolist()}

    fields = replay._asdict() | {"network": replay.network._asdict()}
    return msgspec.json.encode(fields | more, enc_hook=rounded) + b"\n"


def recording(showcase: Showcase, spec: Spec) -> bytes:
    world = showcase.stage.world
    trial = world.examine([showcase.stage.player(one) for one in showcase.latest], showcase.seeds)[0]
    replay = world.replay(trial, spec.episode)
    frames = {name: array[: spec.frames] for name, array in replay.frames.items() if name not in spec.omit}
    facts = {
        "seed": spec.seed,
        "scores": showcase.scores,
        "episodes": spec.episodes,
        "episode": spec.episode,
    }
    return as_json(replay._replace(frames=frames), spec.decimals, showcase=facts)


def make(path: Path) -> None:
    spec = read_spec(path)
    showcase = evolve(spec)
    path.with_suffix(".showcase").write_bytes(showcase.to_bytes())
    path.with_suffix(".json").write_bytes(recording(showcase, spec))
    for generation, scores in showcase.scores.items():
        print(f"generation {generation}: {scores}")
