"""Helpers that tests of many parts share."""

import pkgutil
import struct
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from unittest import mock

import msgspec
import numpy as np

from evolarium.brains.kind import KINDS
from evolarium.evolution.strategy import STRATEGIES
from evolarium.kernel import Kernel, Lanes
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.config.settings_file import read_settings
from evolarium.runs.run import Run
from evolarium.worlds.world import WORLDS


def bits(value):
    """A form in which two values are equal only if every bit is."""
    if isinstance(value, Lanes):
        value = value.data
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, value.tobytes()
    if isinstance(value, tuple | list):
        return [bits(item) for item in value]
    return struct.pack("<d", value).hex() if isinstance(value, float) else (type(value), value)


def kernels_under(name):
    """The kernels defined in a module, or anywhere in a package."""
    module = import_module(name)
    inner = pkgutil.walk_packages(getattr(module, "__path__", []), f"{name}.")
    modules = [module, *(import_module(found.name) for found in inner if not found.name.endswith("__main__"))]
    return {
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, Kernel) and member.__module__ == module.__name__
    }


@contextmanager
def same_bits(*names):
    """Run every kernel call as plain Python too, and compare. All kernels under these names must run."""
    waiting = {kernel for name in names for kernel in kernels_under(name)}
    assert waiting, f"there are no kernels under {names}"
    compiled = Kernel.__call__

    def both(self, *arguments, **keywords):
        result = compiled(self, *arguments, **keywords)
        assert bits(result) == bits(self.plain(*arguments, **keywords)), (
            f"{self.__name__} differs when compiled"
        )
        waiting.discard(self)
        return result

    with mock.patch.object(Kernel, "__call__", both):
        yield
    assert not waiting, f"never called: {sorted(kernel.__name__ for kernel in waiting)}"


def small(world):
    """Settings under which a generation takes a few milliseconds."""
    path = Path(__file__).parents[1] / "worlds" / "small" / f"{world}.toml"
    return read_settings(path.read_bytes(), path.name)


def small_run(world, generations=0, settings=None, seed=1):
    known, settings = catalogue(world), settings or {}
    in_use = known.in_use(known.resolve(small(world) | settings))
    base = {key: value for key, value in small(world).items() if key in in_use}
    run = Run.start(world, seed, overrides=base | settings)
    for _ in range(generations):
        run.step()
    return run


def hosts_of(strategy):
    """Worlds and settings to try a strategy in: one with bodies, if it takes them, and one without."""
    if strategy == "cma":
        return [(world, {"brain.kind": "layered", "strategy": strategy}) for world in ("poles", "snake")]
    return [(world, {"strategy": strategy}) for world in ("pellets", "snake")]


def combinations(portable=False):
    """Each world as it comes; and each genome kind and strategy, in a world with bodies and one without.

    `portable` leaves out those that repeat only on one platform.
    """
    strategies = [name for name, strategy in STRATEGIES.items() if strategy.portable or not portable]
    return [
        *((world, {}) for world in WORLDS),
        *((world, {"brain.kind": kind}) for world in ("pellets", "snake") for kind in KINDS),
        *(host for strategy in strategies for host in hosts_of(strategy)),
    ]
