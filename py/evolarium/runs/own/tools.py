"""What an episode is handed: a brain to ask, and a pen to draw with."""

from __future__ import annotations

from collections.abc import Iterable
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np

from ...brains import network as brains
from ...brains.network import Activation, Network
from ...errors import InputError
from ...kernel import Floats, maths

COLOURS = ("ink", "muted", "accent", "food", "danger")
LINE, CIRCLE, BOX = range(3)
MOST_FRAMES, MOST_SHAPES = 5000, 50_000


def _on_floats() -> SimpleNamespace:
    """The forward pass that kernels run, with a plain float in place of each four lanes.

    Calling a kernel for each step would cost several times as much as the step.
    """
    names: dict[str, Any] = {}
    for module in (maths, brains):
        for name, member in vars(module).items():
            is_ours = isinstance(member, FunctionType) and member.__module__ == module.__name__
            names.setdefault(name, FunctionType(member.__code__, names) if is_ours else member)
    names |= {
        "Lanes": float,
        "zeros": lambda _, length: [0.0] * length,
        "where": lambda condition, a, b: a if condition else b,
        "clamp": lambda x, low, high: low if x < low else high if x > high else x,
        "Activation": SimpleNamespace(**{activation.name: activation.value for activation in Activation}),
    }
    return SimpleNamespace(**names)


PLAIN = _on_floats()


def _flattened(inputs: Any) -> list[float]:
    """An observation may be a grid, as an array or as lists of lists."""
    if isinstance(inputs, np.ndarray):
        inputs = inputs.ravel().tolist()
    elif not isinstance(inputs, list | tuple):
        inputs = list(inputs)
    try:
        return list(map(float, inputs))
    except TypeError:
        return [x for item in inputs for x in (_flattened(item) if np.iterable(item) else [float(item)])]


class Brain:
    """Call it with a number for each input, and it gives one from -1 to 1 for each output."""

    def __init__(self, network: Network) -> None:
        self._network = Network._make(np.asarray(field).tolist() for field in network)
        self._state: list[float] = PLAIN.initial_state(self._network)

    def __call__(self, inputs: Iterable[float]) -> list[float]:
        values, wanted = _flattened(inputs), self._network.inputs
        if len(values) != wanted:
            raise InputError(f"the brain takes {wanted} inputs, as in INPUTS, and was given {len(values)}")
        self._state[:wanted] = values
        PLAIN.forward(self._network, self._state)
        return [self._state[slot] for slot in self._network.outputs]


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
