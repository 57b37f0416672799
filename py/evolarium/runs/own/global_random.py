"""People's games draw from `random` and `numpy.random`, so those are seeded too, and then put back."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

OFFSET = 1 << 31
"""Above every episode's seed, so that `random` does not give what the episode's own generator gives."""


def seed_global_random(seed: int) -> None:
    random.seed(OFFSET + seed)
    np.random.seed(OFFSET + seed)


@contextmanager
def keeping_global_random() -> Iterator[None]:
    """The program that runs the evolution may be using them itself."""
    python, numpy = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)
