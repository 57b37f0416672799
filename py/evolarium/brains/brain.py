"""A network that plain Python can call."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..kernel import Floats, exp, sin
from .codegen import FUNCTIONS, forward_source, state_and_weights
from .network import Activation, Network, batch
from .spaces import Space, action_of, inputs_of, numbers

Forward = Callable[[Any], list[float]]
CALLS_BEFORE_COMPILING = 250
"""Compiling a topology takes as long as this many calls save."""


class Description(NamedTuple):
    """What a brain knows of the game that it plays."""

    inputs: list[str]
    outputs: list[str]
    period: float
    world: str
    seed: int
    spaces: tuple[Space, Space] | None = None
    """The observations and actions of a Gymnasium environment."""


@cache
def _functions() -> dict[str, Any]:
    names = {"sin": sin, "exp": exp, "numbers": numbers}
    exec(FUNCTIONS, names)
    return names


@cache
def _activations() -> list[Callable[[float], float]]:
    return [_functions()[f"{activation.name.lower()}_neuron"] for activation in Activation]


class Topology:
    """What networks that differ only in their weights share. Most of NEAT's are called just a few times."""

    def __init__(self, inputs: int, *arrays: bytes) -> None:
        activations, starts, sources, outputs, ends = (np.frombuffer(array, np.int32) for array in arrays)
        self._network = Network(inputs, activations, starts, sources, np.empty(0, np.float32), outputs, ends)
        links, cuts = list(enumerate(sources.tolist())), starts.tolist()
        self._neurons = [
            (inputs + 1 + n, _activations()[kind], kind == Activation.PRODUCT, links[cuts[n] : cuts[n + 1]])
            for n, kind in enumerate(activations.tolist())
        ]
        self._outputs = outputs.tolist()
        self._compiled: Callable[[list[float], list[float]], Forward] | None = None
        self.calls_left = 0 if len(ends) else CALLS_BEFORE_COMPILING
        """`interpret` knows no plastic links."""

    def interpret(self, inputs: Any, state: list[float], weights: list[float]) -> list[float]:
        self.calls_left -= 1
        state[: self._network.inputs] = numbers(inputs, self._network.inputs)
        for slot, activate, is_product, links in self._neurons:
            x = 1.0 if is_product else 0.0
            for link, source in links:
                x = x * (state[source] * weights[link]) if is_product else x + state[source] * weights[link]
            state[slot] = activate(x)
        return [state[slot] for slot in self._outputs]

    def compiled(self, state: list[float], weights: list[float]) -> Forward:
        """It gives the same bits as `interpret`."""
        if self._compiled is None:
            made: dict[str, Any] = {}
            exec(compile(forward_source(self._network), __file__, "exec"), _functions(), made)
            self._compiled = made["forward_with"]
        return self._compiled(state, weights)


_topology = lru_cache(maxsize=1024)(Topology)


class Brain:
    """Call it with a number for each input, and it gives a list with one for each output.

    It takes any sequence or array, flattened. A recurrent one remembers from call to call, until `reset()`.
    """

    # Each brain has a `__call__` of its own, which saves a Python call at every step of a game.
    __slots__ = ("__call__", "_state", "_topology", "_weights", "description", "network")
    __call__: Forward

    def __init__(self, network: Network, description: Description) -> None:
        self.network, self.description = network, description
        self._state, self._weights = state_and_weights(network)
        arrays = network.activations, network.first_link, network.sources, network.outputs
        self._topology = _topology(
            network.inputs, *[one.tobytes() for one in (*arrays, network.plastic_ends)]
        )
        self.__call__ = self._interpret if self._topology.calls_left > 0 else self._compiled()

    def _compiled(self) -> Forward:
        return self._topology.compiled(self._state, self._weights)

    def _interpret(self, inputs: Any) -> list[float]:
        if self._topology.calls_left > 0:
            return self._topology.interpret(inputs, self._state, self._weights)
        self.__call__ = self._compiled()
        return self.__call__(inputs)

    def reset(self) -> None:
        """Forget everything, as at the start of an episode."""
        self._state[:] = state_and_weights(self.network)[0]

    def slots(self, inputs: list[float]) -> list[float]:
        """The value in each of the network's slots, after a call with these inputs."""
        return inputs + self._state[len(inputs) :]

    def act(self, observation: Any) -> Any:
        """The action for an observation of the Gymnasium environment that it was evolved in."""
        if self.description.spaces is None:
            raise InputError("only a brain from a Gymnasium environment has act(); call brain(inputs)")
        observations, actions = self.description.spaces
        return action_of(actions, iter(self.__call__(inputs_of(observations, observation))))

    def batch(self, rows: Any) -> Floats:
        """The outputs for many rows of inputs at once, each as if after `reset()`: shape (rows, outputs).

        A kernel computes them in 32-bit floats, so the last digits differ from those of a call.
        """
        wanted = self.network.inputs
        try:
            table = np.asarray(rows, np.float32)
        except (TypeError, ValueError) as error:
            raise InputError(f"batch takes rows of {wanted} numbers each ({error})") from None
        if not table.ndim or table.size != len(table) * wanted:
            raise InputError(f"batch takes rows of {wanted} numbers each, and was given shape {table.shape}")
        return batch(self.network, table.reshape(len(table), wanted))

    def svg(self) -> str:
        """A drawing of the network, as the text of an SVG file."""
        from .svg import network_svg

        return network_svg(self.network, self.description.inputs, self.description.outputs)

    def to_python(self) -> str:
        """The text of a module whose class `Brain` does the same, and needs no Evolarium."""
        from .module import module_source

        return module_source(self.network, self.description)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        network, outputs = self.network, len(self.network.outputs)
        links = len(network.sources) + len(network.plastic_rates)
        hidden = len(network.activations) - outputs
        return f"<Brain: inputs {network.inputs}, hidden {hidden}, outputs {outputs}, links {links}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Brain, (self.network, self.description), self._state

    def __setstate__(self, state: list[float]) -> None:
        self._state[:] = state
