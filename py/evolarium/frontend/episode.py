"""The decorator `compiled`."""

from __future__ import annotations

import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial, update_wrapper
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from ..brains.network import Network
from ..errors import InputError
from .heap import CHANGES_CONSTANT
from .lowering import Program, lower
from .portable import Portable
from .runtime import CONSTANTS_START, WORDS, Longs
from .sequences import NEW_KEY
from .sources import Sources, in_file
from .writer import CompileError, Stop, Why

FIRST_CELLS, MOST_CELLS = 1 << 14, 1 << 24
"""Of the heap. Nothing in it is freed until the episode ends."""
ERRORS = {
    Why.OVERFLOW: "an int here has grown past 64 bits",
    Why.CONSTANT: CHANGES_CONSTANT,
    Why.NEW_KEY: NEW_KEY,
}
WARNINGS = {
    Why.FUEL: "this loop may never end",
    Why.MEMORY: "the lists and objects that were made here have filled the kernel's memory",
    Why.PYTHON: "a value here, such as an infinity, is one that the kernel leaves to Python",
}
_warned: dict[str, Any] = {}
"""For each file, the warnings that have been shown."""


class PlayedPlainly(RuntimeWarning):
    """An episode was too much for the kernel. Its score is right, but it took longer."""


@lru_cache(maxsize=512)
def _generator(seed: int) -> Longs:
    """Just seeded, it renews every word before it uses it, which is how the kernel's always works."""
    return np.array([*random.Random(seed).getstate()[1][:WORDS], 0], np.int64)


class Compiled:
    """An episode that a kernel plays, brain and all. A call plays it in plain Python, to the same score."""

    is_compiled = True
    """To tell it by without an import, so that a plain game does not load the front end."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if isinstance(function, Compiled):
            function = function.function
        if not isinstance(function, FunctionType):
            raise InputError(f"@evolarium.compiled goes on a function, not on {repr(function)[:60]}")
        update_wrapper(self, function)
        self.function: FunctionType = function
        self.portable = Portable(Sources())
        self.portable.sources.text(function)
        self._programs: dict[tuple[int, int], Program] = {}
        self._cells = FIRST_CELLS

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.portable.call(self.function, *arguments, **keywords)

    def __getstate__(self) -> tuple[Any, ...]:
        """A worker may lack the files, and cloudpickle drops their names from the code that it copies."""
        return self.function, self.portable.sources.gather(self.function), self.portable.sources.texts

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        function, files, texts = state
        for one, file in files:
            if one.__code__.co_filename not in texts and not Path(one.__code__.co_filename).is_file():
                one.__code__ = in_file(one.__code__, file)
        Compiled.__init__(self, function)
        self.portable.sources.texts.update(texts)

    def _program(self, network: Network) -> Program:
        ports = network.inputs, len(network.outputs)
        program = self._programs.get(ports)
        if program is None or not all(reading.still_holds() for reading in program.readings):
            program = self._programs[ports] = lower(self.function, self.portable, *ports)
        return program

    def play(
        self,
        networks: Sequence[Network],
        seeds: Sequence[Sequence[int]],
        plainly: Callable[[int, int], Any],
        global_offset: int = 0,
    ) -> list[Any]:
        """What the episode returns, a float or a dict of them, for each network on each of its seeds in turn.

        The networks have the same counts of inputs and outputs. The module `random` draws as if seeded with
        `global_offset` more than the episode. An episode that the kernel gives up goes to `plainly`, with the
        network's place and the seed, to raise Python's own error or to give the result.
        """
        episodes = [(place, seed) for place, own in enumerate(seeds) for seed in own]
        played = zip(episodes, self._played(networks, episodes, global_offset), strict=False)
        return [
            _given_up(result, partial(plainly, *episode)) if isinstance(result, Stop) else result
            for episode, (result, _) in played
        ]

    def probe(self, network: Network, seed: int, global_offset: int = 0) -> tuple[Any, bool] | None:
        """One episode's result and whether it drew a random number, unless the kernel gives it up."""
        ((result, drew),) = self._played([network], [(0, seed)], global_offset)
        return None if isinstance(result, Stop) else (result, drew)

    def _played(
        self, networks: Sequence[Network], episodes: list[tuple[int, int]], global_offset: int
    ) -> Iterator[tuple[Any, bool]]:
        """Each episode's result or Stop. One call plays them all, unless fuel or memory runs out."""
        program = self._program(networks[0])
        starts: dict[int, int] = {}
        jobs = np.full((len(episodes), 3), -1, np.int32)
        jobs[:, 0] = [place for place, _ in episodes]
        for column, offset in enumerate((0, global_offset)):
            if program.uses_generator[column]:
                jobs[:, 1 + column] = [starts.setdefault(seed + offset, len(starts)) for _, seed in episodes]
        generators = list(map(_generator, starts))
        width, done = 2 + max([1, *(len(keys or ()) for keys in program.endings)]), 0
        while done < len(episodes):
            cells = CONSTANTS_START + len(program.constants[0]) + self._cells
            rows = program.play(
                list(networks), jobs[done:].ravel(), generators, program.constants, cells, width
            )
            for ending, drew, *scores in rows.reshape(-1, width).tolist():
                if ending >= 0:
                    keys = program.endings[int(ending)]
                    yield (scores[0] if keys is None else dict(zip(keys, scores, strict=False))), bool(drew)
                elif (stop := program.stops[-1 - int(ending)]).why == Why.MEMORY and self._cells < MOST_CELLS:
                    self._cells *= 4
                    break
                else:
                    if stop.why == Why.MEMORY:  # Or every later call would clear a heap of that size.
                        self._cells = FIRST_CELLS
                    yield stop, bool(drew)
                done += 1


def _given_up(stop: Stop, plainly: Callable[[], Any]) -> Any:
    def warn() -> None:
        message = f"{WARNINGS[stop.why]}, so the episode is played in plain Python, which is slower"
        warnings.warn_explicit(
            message, PlayedPlainly, stop.file, stop.line, registry=_warned.setdefault(stop.file, {})
        )

    if stop.why in (Why.CONSTANT, Why.NEW_KEY):
        raise CompileError(stop.file, stop.line, ERRORS[stop.why])
    if stop.why in (Why.FUEL, Why.MEMORY):
        warn()
    result = plainly()
    if stop.why == Why.OVERFLOW:  # Python has had its say on rounding an infinity.
        raise CompileError(stop.file, stop.line, ERRORS[stop.why])
    if stop.why == Why.PYTHON:
        warn()
    return result


compiled = Compiled
