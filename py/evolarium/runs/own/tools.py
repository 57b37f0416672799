"""What an episode is handed: a brain to ask, and a pen to draw with."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...brains.codegen import compiled_forward, state_and_weights
from ...brains.network import Network
from ...errors import InputError
from ...kernel import Floats

COLOURS = ("ink", "muted", "accent", "food", "danger")
LINE, CIRCLE, BOX = range(3)
MOST_FRAMES, MOST_SHAPES = 5000, 50_000


def _flattened(inputs: Any) -> list[float]:
    """An observation may be a grid, as an array or as lists of lists."""
    if not isinstance(inputs, list):
        inputs = inputs.ravel().tolist() if isinstance(inputs, np.ndarray) else list(inputs)
    try:
        return list(map(float, inputs))
    except TypeError:
        return [x for item in inputs for x in (_flattened(item) if np.iterable(item) else [float(item)])]


class Brain:
    """Call it with a number for each input, and it gives one from -1 to 1 for each output."""

    def __init__(self, network: Network) -> None:
        self._inputs, self._forward = network.inputs, compiled_forward(network)
        self._state, self._weights = state_and_weights(network)

    def __call__(self, inputs: Iterable[float]) -> list[float]:
        values, wanted = _flattened(inputs), self._inputs
        if len(values) != wanted:
            raise InputError(f"the brain takes {wanted} inputs, as in INPUTS, and was given {len(values)}")
        self._state[:wanted] = values
        return self._forward(self._state, self._weights)


class RecordingBrain(Brain):
    """Each call starts a frame of a replay."""

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self.frames: list[list[float]] = []

    def __call__(self, inputs: Iterable[float]) -> list[float]:
        outputs = super().__call__(inputs)
        if len(self.frames) <= MOST_FRAMES:
            self.frames.append(self._state.copy())
        return outputs

    def neurons(self) -> Floats:
        """(frames, slots), with at least one frame."""
        with np.errstate(over="ignore"):
            return np.array(self.frames[:MOST_FRAMES] or [self._state], np.float32)


class Pen:
    """It draws only in a replay. Units are the world's own, with x to the right and y downward.

    What is drawn before the brain's first call is scenery. All else lasts until its next call.
    """

    def __init__(self, brain: RecordingBrain | None = None) -> None:
        self._brain = brain
        self._shapes: list[tuple[float, ...]] = []

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: str = "ink") -> None:
        self._draw(LINE, colour, x1, y1, x2, y2)

    def circle(self, x: float, y: float, radius: float, colour: str = "accent") -> None:
        self._draw(CIRCLE, colour, x - radius, y - radius, x + radius, y + radius)

    def box(self, x: float, y: float, width: float, height: float, colour: str = "muted") -> None:
        self._draw(BOX, colour, x, y, x + width, y + height)

    def _draw(self, form: int, colour: str, *corners: float) -> None:
        if colour not in COLOURS:
            raise InputError(f"a colour must be one of {', '.join(COLOURS)}, not {repr(colour)[:60]}")
        if self._brain and len(self._shapes) < MOST_SHAPES:
            frame = len(self._brain.frames) - 1
            self._shapes.append((frame, form, COLOURS.index(colour), *map(float, corners)))

    def shapes(self) -> Floats:
        """(shapes, 7): the frame or -1, the form, the colour, and x and y of two opposite corners."""
        with np.errstate(over="ignore"):
            shapes = np.array(self._shapes, np.float32).reshape(-1, 7)
        visible: Floats = shapes[np.isfinite(shapes).all(axis=1) & (shapes[:, 0] < MOST_FRAMES)]
        return visible
