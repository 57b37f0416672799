"""Every setting has an effect, and does no harm at either end of its range."""

from functools import cache

import numpy as np
import pytest

from evolarium.brains.kind import KINDS
from evolarium.brains.kinds.neat.settings import Inheritance
from evolarium.errors import InputError
from evolarium.evolution.novelty import Novelty
from evolarium.evolution.strategy import STRATEGIES, Population
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.recipe import Recipe
from evolarium.runs.run import Run
from evolarium.settings import settings_of
from evolarium.worlds.world import WORLDS
from support import hosts_of, small

# Under these, what is rare by default happens within a few short generations.
LIVELY = {
    "cloud.settle": 2,
    "crossover.rate": 0.8,
    "map.x_high": 7,
    "mutation.patience": 1,
    "mutation.remove_muscle": 0.4,
    "mutation.remove_node": 0.3,
    "neat.split": 0.5,
    "neat.disable": 0.4,
    "neat.new_link": 0.5,
    "selection.survival": 0.5,
    "species.survival": 0.7,
    "species.patience": 1,
    "species.threshold": 1.0,
    "species.small": 1,
    "species.target": 3,
    "world.bite_rate": 2.0,
    "world.diet_redraw": 0.3,
    "world.lifespan": 60.0,
    "world.split_energy": 20.0,
    "world.upkeep": 0.3,
}
COSTLY = ("world.creatures", "world.seconds", "world.substeps", "world.steps")
"""At their greatest they are slow to play, and breeding does not depend on them."""
ONLY_END_A_RUN = ("world.most_creatures",)
TOO_RARE = ("world.fence_points",)
"""Only trained players meet them, so the world's own tests set up the case."""


def cases():
    """Each section once: a world's in that world, and a kind's or a strategy's with pellets."""
    # Snake is first, so that the episodes that all worlds have are tried where they are quick.
    hosts = [(world, {}, WORLDS[world].sections) for world in ("snake", *WORLDS)]
    hosts += [("snake", {}, [Inheritance])]  # Parents tie there, and in pellets never.
    hosts += [("pellets", {"brain.kind": name}, kind.sections) for name, kind in KINDS.items()]
    hosts += [(*hosts_of(name)[0], part.sections) for name, part in STRATEGIES.items()]
    seen = set()
    for world, base, sections in [*hosts, ("xor", {}, [Population]), ("pellets", {}, [Novelty])]:
        for section in sections:
            if section not in seen:
                seen.add(section)
                for setting in settings_of(section).values():
                    in_world = catalogue(world).settings[setting.key]
                    yield pytest.param(world, base, in_world, id=f"{world}-{setting.key}")


def lively(world):
    return {key: value for key, value in LIVELY.items() if key in catalogue(world).settings}


def enabling(world, setting):
    """Values under which a setting is in use."""
    values = {}
    for key, wanted, _ in setting.when:
        other = catalogue(world).settings[key]
        on = LIVELY.get(key) or other.default or (True if other.type == "bool" else 1)
        values |= enabling(world, other) | {key: wanted[0] if wanted else on}
    return values


def ends(setting):
    if setting.type in ("bool", "choice"):
        return list(setting.choices or (False, True))
    if setting.type == "links":
        return [(), setting.default[1:]]
    if setting.type == "points":
        wider = tuple((2 * x, y) for x, y in setting.default)
        return [(), wider, ((setting.low, setting.low), (setting.high, setting.high))]
    return [(), (1,), (setting.high,)] if setting.type == "ints" else [setting.low, setting.high]


def fitted_run(world, values):
    """As a stored run is read: a value is moved into its range, and is kept though it is not in use."""
    return Run(Recipe(world, 1, small(world) | values).checked())


@cache
def outcome(world, settings, generations):
    """None for values that are refused together, with a message that names a setting."""
    try:
        run = fitted_run(world, dict(settings))
        for _ in range(generations):
            run.step()
    except InputError as refusal:
        assert refusal.key in catalogue(world).settings
        return None
    assert np.isfinite(run.scores).all()
    return tuple((one.digest, one.unseen, one.species, one.solved) for one in run.history)


@pytest.mark.parametrize(
    ("world", "base", "setting"),
    [case for case in cases() if case.values[2].key not in ONLY_END_A_RUN + TOO_RARE],
)
def test_a_setting_has_an_effect(world, base, setting):
    base = lively(world) | base | enabling(world, setting)
    usual = fitted_run(world, base).settings
    assert setting.key in catalogue(world).in_use(usual)
    value = usual[setting.key]
    near = [value + 1, value - 1] if setting.type == "int" and setting.low < value < setting.high else []
    if setting.type == "float":
        near = [min(1.0, setting.high)]
    others = [other for other in near + ends(setting) if other != value]
    assert any(
        outcome(world, tuple((base | {setting.key: other}).items()), generations)
        not in (None, outcome(world, tuple(base.items()), generations))
        for generations in (3, 12)
        for other in others
    )


@pytest.mark.parametrize(("world", "base", "setting"), list(cases()))
def test_the_ends_of_a_range_give_finite_scores_or_a_clear_refusal(world, base, setting):
    base = lively(world) | base | enabling(world, setting)
    generations = 1 if setting.key in COSTLY else 2
    outcomes = [
        outcome(world, tuple((base | {setting.key: end}).items()), generations) for end in ends(setting)
    ]
    assert any(outcomes)
