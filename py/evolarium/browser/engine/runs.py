"""Runs that a page drives. They stay in the worker, and the page holds a number for each."""

import time
from typing import Any, TypedDict

from msgspec.structs import asdict, replace

from evolarium.browser.handles import Handles
from evolarium.browser.rpc import exposed
from evolarium.evolution.selection import ranking
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.config.choices import choices_behind, choose, defaults_with
from evolarium.runs.recipe import Recipe
from evolarium.runs.run import Run
from evolarium.runs.statistics import ranked_last_if_invalid
from evolarium.settings import Settings, Value
from evolarium.worlds.world import Replay

_runs: Handles[Run] = Handles("This run has been closed.")


class Started(TypedDict):
    run: int
    settings: list[dict[str, Any]]
    measures: tuple[str, ...]
    unapplied: list[str]
    """Why each earlier value that gave way had to."""


def find(handle: int) -> Run:
    """The run behind a page's number."""
    return _runs[handle]


def described(world: str, settings: Settings) -> list[dict[str, Any]]:
    """Every setting of a world for a form: its description, its `value`, and whether it is `used`.

    Its limits and its default are those that the others leave it. One that is not used shows its default,
    so that a run started from a form is given nothing that would be refused.
    """
    known = catalogue(world)
    used, defaults = set(known.in_use(settings)), defaults_with(known, settings)
    fields = {key: replace(one, default=defaults[key]) for key, one in known.settings.items()}
    for allowed in known.ranges(settings):
        fields[allowed.key] = fields[allowed.key].within(allowed)
    return [
        asdict(one) | {"value": settings[key] if key in used else one.default, "used": key in used}
        for key, one in fields.items()
    ]


@exposed
def choices(
    world: str,
    preset: str = "default",
    earlier: dict[str, Any] | None = None,
    settings: dict[str, Any] | None = None,
) -> dict[str, Value]:
    """What is left to lay over a preset, once the earlier values have given way to these settings."""
    known = catalogue(world)
    return choices_behind(known, choose(known, settings or {}, preset, earlier), preset)


@exposed
def start(
    world: str,
    seed: Any = 1,
    preset: str = "default",
    settings: dict[str, Any] | None = None,
    earlier: dict[str, Any] | None = None,
    replacing: int | None = None,
) -> Started:
    """Open a run at generation 0. The run that it replaces is closed only if the new one is valid.

    `settings` take effect or are refused, and `earlier` values give way to them.
    """
    known = catalogue(world)
    run = Run(Recipe.starting(world, seed, choose(known, settings or {}, preset, earlier)))
    refusals = known.refusals(known.read({**(earlier or {}), **(settings or {})}), run.settings)
    return Started(
        run=_runs.add(run, replacing),
        settings=described(world, run.settings),
        measures=run.stage.world.measures,
        unapplied=[refusal.message for refusal in refusals],
    )


@exposed
def step(run: int, count: int = 1, until: int | None = None, seconds: float = 0.25) -> list[dict[str, Any]]:
    """Up to `count` generations. It stops early when solved, at generation `until`, or after `seconds`."""
    evolving, deadline = find(run), time.monotonic() + seconds
    records: list[dict[str, Any]] = []
    while len(records) < count and not evolving.solved and evolving.generation != until:
        records.append(evolving.step().flat())
        if time.monotonic() > deadline:
            break
    return records


@exposed
def change(run: int, changes: dict[str, Any]) -> list[dict[str, Any]]:
    """Change settings, to values or typed text, from the next generation on."""
    evolving = find(run)
    evolving.change(changes)
    return described(evolving.recipe.world, evolving.settings)


@exposed
def replay(run: int, generation: int) -> Replay:
    """The champion as of a generation. Each generation shows another of the unseen episodes."""
    evolving = find(run)
    return evolving.replay(evolving.champion_at(generation).individual, episode=generation - 1)


@exposed
def newborn(run: int) -> Replay:
    """The individual of middling fitness in generation 1. A twin takes that step, so the run need not."""
    twin = Run(find(run).recipe)
    twin.step()
    order = ranking(ranked_last_if_invalid(twin.scores[:, 0]))
    return twin.replay(twin.individuals[order[len(order) // 2]])
