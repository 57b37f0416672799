"""All of a run's randomness. A stream depends only on (seed, purpose, generation), so none is ever saved."""

import hashlib
import random
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from .kernel import Floats, Ints

T = TypeVar("T")


class Random:
    """Only those draws that give the same bits on every platform.

    Single numbers come from the standard library and arrays from NumPy: each is the faster at its job.
    """

    def __init__(self, seed: int, purpose: str, generation: int = 0) -> None:
        self._key = int.from_bytes(hashlib.sha256(f"{seed}/{purpose}/{generation}".encode()).digest())
        self._next = random.Random(self._key).random

    @cached_property
    def _arrays(self) -> np.random.Generator:
        return np.random.Generator(np.random.PCG64(self._key))

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * self._next()

    def chance(self, probability: float) -> bool:
        return self._next() < probability

    def below(self, limit: int) -> int:
        return int(self._next() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self._next() * len(items))]

    def uniforms(self, count: int) -> Floats:
        """From [0, 1)."""
        return self._arrays.random(count, np.float32)

    def some(self, count: int, probability: float) -> np.ndarray[Any, np.dtype[np.intp]]:
        """Each place below `count` with this probability, to index with."""
        return (self.uniforms(count) < probability).nonzero()[0]

    def normals(self, count: int) -> Floats:
        # The last bits of a 64-bit normal depend on the platform's logarithm; the cast drops them.
        return self._arrays.standard_normal(count).astype(np.float32)

    def permutation(self, count: int) -> Ints:
        return self._arrays.permutation(count).astype(np.int32)

    def stream(self) -> "Stream":
        return Stream(self.below(1 << 32), np.zeros(1, np.int32))


def _scramble(bits: int) -> int:
    """Each bit of a 32-bit number affects every other. The multipliers are Chris Wellons's."""
    bits = (bits ^ bits >> 16) * 0x21F0AAAD & 0xFFFFFFFF
    bits = (bits ^ bits >> 15) * 0x735A2D97 & 0xFFFFFFFF
    return bits ^ bits >> 15


def draw(episode: int, count: int) -> float:
    """For kernels: the `count`-th number in [0, 1) of the episode with this seed, whatever lane plays it."""
    return _scramble(_scramble(episode & 0xFFFFFFFF) + (count + 1) * 0x9E3779B9 & 0xFFFFFFFF) / 4294967296.0


class Stream(NamedTuple):
    """For kernels: the single draws of a `Random`, so that one function can take either."""

    key: int
    drawn: Ints
    """(1,) How many so far."""

    def _next(self) -> float:
        self.drawn[0] += 1
        return _scramble(self.key + int(self.drawn[0]) * 0x9E3779B9 & 0xFFFFFFFF) / 4294967296.0

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self._next()

    def chance(self, probability: float) -> bool:
        return self._next() < probability

    def below(self, limit: int) -> int:
        return int(self._next() * limit)


Luck = Random | Stream
