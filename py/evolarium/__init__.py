"""Evolarium: neuroevolution to watch, understand and experiment with.

run = evolarium.evolve(episode, inputs=4, outputs=1)    # episode(brain, random) returns a score
brain = run.brain()
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .brains.brain import Brain
    from .errors import InputError
    from .frontend import compiled
    from .library.comparison import compare
    from .library.population import Population
    from .library.runs import evolve, load
    from .runs.run import Run

__version__ = "0.2.0"
__all__ = ["Brain", "InputError", "Population", "Run", "compare", "compiled", "evolve", "load"]
_MODULES = {
    "Brain": "brains.brain",
    "InputError": "errors",
    "Population": "library.population",
    "Run": "runs.run",
    "compare": "library.comparison",
    "compiled": "frontend",
    "evolve": "library.runs",
    "load": "library.runs",
}
"""Each name is imported when it is first used, so that `import evolarium` is quick."""


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
