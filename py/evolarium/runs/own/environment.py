"""A Gymnasium environment as a world."""

from __future__ import annotations

import copy
import functools
import inspect
import math
import re
from typing import Any

import numpy as np

from ...brains.brain import Brain
from ...brains.spaces import Space, inputs_of
from ...errors import InputError, optional_module
from ...kernel import Doubles
from ...randomness import Random
from ...scores import mean
from ...worlds.world import CHAMPIONSHIP, Play, Player, Trial, episode_seeds
from ..config.catalogue import GYM_PREFIX
from ..config.own_name import OwnName
from ..racing import standard_error
from .declarations import INPUT_DEPTH, MOST_NAMES, OUTPUT_DEPTH, Declarations, Interface, ports_of
from .global_random import keeping_global_random, seed_global_random
from .loading import digest, named
from .script import Script
from .world import OwnWorld, world_of

MOST_STEPS = 200_000
THRESHOLD_EPISODES = 100
SAMPLED_EPISODES, SAMPLED_STEPS, MOST_ZOOM = 5, 200, 10
UNBOUNDED = 1e30
"""Many environments give the largest float for a bound that they do not have."""


def _is_bounded(box: Any) -> Any:
    return (box.low.astype(np.float64) > -UNBOUNDED) & (box.high.astype(np.float64) < UNBOUNDED)


def _leaf(kind: Any, space: Any, offsets: Any, sizes: Any) -> Space:
    shape = [int(length) for length in space.shape]
    offsets, sizes = (np.broadcast_to(row, shape).astype(float).ravel().tolist() for row in (offsets, sizes))
    return Space(
        kind=kind, shape=shape, dtype=str(space.dtype), offsets=offsets, sizes=sizes, keys=[], parts=[]
    )


def described(space: Any, use: str) -> Space:
    spaces = optional_module("gymnasium", "gym").spaces
    if math.prod(getattr(space, "shape", None) or ()) > MOST_NAMES:
        raise InputError(f"its {use} have shape {space.shape}, and a brain can have {MOST_NAMES} of each")
    if isinstance(space, spaces.Box):
        low, high = space.low.astype(np.float64), space.high.astype(np.float64)
        is_bounded = _is_bounded(space)
        if use == "actions" and not is_bounded.all():
            raise InputError(
                "its actions have no finite bounds to scale a brain's outputs to; give the Box some"
            )
        low, high = np.where(is_bounded, low, -1.0), np.where(is_bounded, high, 1.0)
        middle = (low + high) / 2
        if use == "actions":
            return _leaf("box", space, middle, high - middle)
        # An input that is usually 0, such as a contact, would act as one more bias if it were moved to -1.
        middle = np.where((low <= 0) & (high >= 0), 0.0, middle)
        reach = np.maximum(high - middle, middle - low)
        return _leaf("box", space, middle, np.where(reach, reach, 1.0))
    if isinstance(space, spaces.MultiBinary):
        return _leaf("binary", space, 0.0, 1.0)
    if isinstance(space, spaces.Discrete):
        return _leaf("discrete", space, space.start, space.n)
    if isinstance(space, spaces.MultiDiscrete):
        return _leaf("multidiscrete", space, space.start, space.nvec)
    if isinstance(space, spaces.Tuple | spaces.Dict):
        is_dict = isinstance(space, spaces.Dict)
        keys = list(space.spaces) if is_dict else list(range(len(space.spaces)))
        parts = [described(space.spaces[key], use) for key in keys]
        kind: Any = "dict" if is_dict else "tuple"
        return Space(kind=kind, shape=[], dtype="", offsets=[], sizes=[], keys=keys, parts=parts)
    raise InputError(
        f"its {use} are a {type(space).__name__} space, which is not supported. Those that are: "
        "Box, Discrete, MultiDiscrete, MultiBinary, and a Tuple or Dict of them"
    )


def _width(space: Space) -> int:
    """How many of a brain's inputs or outputs it takes."""
    is_choice = space["kind"] in ("discrete", "multidiscrete")
    return int(sum(space["sizes"]) if is_choice else len(space["sizes"])) + sum(map(_width, space["parts"]))


def _random_play(environment: Any) -> list[Any]:
    """The observations of a few short episodes with random actions, which are the same every time."""
    actions, seen = copy.deepcopy(environment.action_space), []
    actions.seed(0)
    for seed in range(SAMPLED_EPISODES):
        seen.append(copy.deepcopy(environment.reset(seed=seed)[0]))
        for _ in range(SAMPLED_STEPS):
            observation, _, terminated, truncated, _ = environment.step(actions.sample())
            seen.append(copy.deepcopy(observation))
            if terminated or truncated:
                break
    return seen


def _zoomed(space: Space, bounds: Any, seen: list[Any]) -> Space:
    """Bounds are often far wider than play gets, and inputs scaled to them are too faint to learn from."""
    if space["kind"] != "box":
        keyed = zip(space["keys"], space["parts"], strict=True)
        return space | {
            "parts": [_zoomed(part, bounds[key], [one[key] for one in seen]) for key, part in keyed]
        }
    inputs = np.array([inputs_of(space, one) for one in seen], np.float64)
    used = np.nan_to_num(2 * np.sqrt((inputs * inputs).mean(axis=0)), nan=1.0).clip(1 / MOST_ZOOM, 1).round(2)
    sizes: list[float] = np.multiply(
        space["sizes"], np.where(_is_bounded(bounds).ravel(), used, 1.0)
    ).tolist()
    return space | {"sizes": sizes}


def _episode(environment: Any, brain: Brain, seed: int) -> dict[str, float]:
    observation, _ = environment.reset(seed=seed)
    total = 0.0
    for step in range(1, MOST_STEPS + 1):
        observation, reward, terminated, truncated, _ = environment.step(brain.act(observation))
        total += float(reward)
        if terminated or truncated:
            return {"fitness": total, "steps": step}
    raise InputError(
        f"an episode has not ended after {MOST_STEPS:,} steps; "
        "give the environment a limit, as gymnasium.make(ID, max_episode_steps=500) does"
    )


class EnvironmentWorld(OwnWorld):
    def result(self, brain: Brain, seed: int, *_: Any) -> Any:
        self.seed_globals(seed)
        return self.declared.episode(brain, seed)

    def probe(self, player: Player[None], seed: int) -> tuple[Doubles, bool]:
        """An environment draws from a generator of its own, so it is taken to have luck."""
        return super().probe(player, seed)[0], True

    def is_at_target(self, champion: Player[None], fitness: float, rng: Random, play: Play) -> bool:
        """A threshold is for the mean of 100 new episodes, which has to clear it by a standard error."""
        if self.target is None or not fitness >= self.target:
            return False
        seeds = episode_seeds(CHAMPIONSHIP, THRESHOLD_EPISODES, rng).reshape(-1, 1)
        rewards = play([Trial([champion], seed, (0,)) for seed in seeds])[:, 0].tolist()
        return mean(rewards) - standard_error(rewards, mean(rewards)) >= self.target


def _made(id: str) -> Any:
    gymnasium = optional_module("gymnasium", "gym")
    try:
        return gymnasium.make(id)
    except (gymnasium.error.Error, ImportError, ValueError) as error:
        raise InputError(f"Gymnasium cannot make {id[:100]!r}: {error}") from None


def _script(environment: Any) -> Script:
    step = inspect.unwrap(type(environment.unwrapped).step).__code__
    return Script(step.co_filename, "", function_line=step.co_firstlineno)


def _interface(environment: Any) -> Interface:
    observations = described(environment.observation_space, "observations")
    actions = described(environment.action_space, "actions")
    inputs = ports_of("the count of its inputs", _width(observations), INPUT_DEPTH)
    outputs = ports_of("the count of its outputs", _width(actions), OUTPUT_DEPTH)
    with keeping_global_random(), _script(environment).running("step"):
        seed_global_random(0)
        observations = _zoomed(observations, environment.observation_space, _random_play(environment))
    return Interface(inputs, outputs, ("steps",), spaces=(observations, actions))


def environment_world(given: Any, name: str = "", interface: Interface | None = None) -> OwnName:
    """From `gym:ID` or an environment. Its registered reward threshold, if it has one, is the target.

    A stored run or a worker gives the name and the interface that the run began with.
    """
    environment = _made(given[len(GYM_PREFIX) :].strip()) if isinstance(given, str) else given
    spec, kind = environment.spec, type(environment.unwrapped)
    name = name or GYM_PREFIX + re.sub(r"[^\w./-]", "_", spec.id if spec else kind.__name__)[:100]
    try:
        interface = interface or _interface(environment)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error.__cause__
    threshold = spec.reward_threshold if spec else None
    settings = {} if threshold is None else {"target.fitness": float(threshold)}
    declared = Declarations(interface, settings, functools.partial(_episode, environment), None)
    code = digest(str(environment), sorted(spec.kwargs) if spec else [])
    world = world_of(_script(environment), name, declared, EnvironmentWorld)
    return named(world, code, functools.partial(environment_world, given, name, interface))
