"""What a replay of a person's episode records: the brain's neurons, and what the pen draws."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...brains.brain import Brain, Description
from ...brains.network import Network
from ...brains.spaces import numbers
from ...errors import InputError
from ...kernel import Floats

COLOURS = ("ink", "muted", "accent", "food", "danger")
LINE, CIRCLE, BOX = range(3)
MOST_FRAMES, MOST_SHAPES = 5000, 50_000


class RecordingBrain(Brain):
    """Each call starts a frame of a replay."""

    def __init__(self, network: Network, description: Description) -> None:
        super().__init__(network, description)
        self.frames: list[list[float]] = []
        self._forward, self.__call__ = self._compiled(), self._record

    def _record(self, inputs: Any) -> list[float]:
        values = numbers(inputs, self.network.inputs)
        outputs = self._forward(values)
        if len(self.frames) <= MOST_FRAMES:
            self.frames.append(self.slots(values))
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
