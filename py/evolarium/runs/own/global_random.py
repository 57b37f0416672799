"""People's games draw from `random` and `numpy.random`, so those are seeded too, and then put back."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

OFFSET = 1 << 31
"""Above every episode's seed, so that `random` does not give what the episode's own generator gives."""


def seed_global_random(seed: int) -> None:
    random.seed(OFFSET + seed)
    np.random.seed(OFFSET + seed)


def _comparable(state: object) -> object:
    if isinstance(state, dict):
        return [_comparable(part) for part in state.values()]
    return state.tobytes() if isinstance(state, np.ndarray) else state


@contextmanager
def keeping_global_random() -> Iterator[Callable[[], bool]]:
    """The calling program may be using them itself. Gives a test of whether they have moved since."""
    python, numpy = random.getstate(), np.random.get_state(legacy=False)

    def have_moved() -> bool:
        return random.getstate() != python or _comparable(np.random.get_state(legacy=False)) != _comparable(
            numpy
        )

    try:
        yield have_moved
    finally:
        if have_moved():
            random.setstate(python)
            np.random.set_state(numpy)


def has_drawn_since(seed: int) -> bool:
    """Whether they have been used since they were given this seed."""
    with keeping_global_random() as have_moved:
        seed_global_random(seed)
        return have_moved()
