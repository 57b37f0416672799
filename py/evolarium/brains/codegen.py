"""A network's forward pass as straight-line Python: for worlds in plain Python, and for the export.

Calling a kernel at each step of such a world would cost several times as much as the step.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any

import numpy as np

from ..kernel import exp, sin, tanh
from ..kernel.maths import TINY
from .network import LIMIT, Activation, Network

Forward = Callable[[list[float], list[float]], list[float]]
MOST_TERMS = 10
"""A neuron with more links loops over them, since compiling a term costs as much as running it 200 times."""
FORMULAS = {
    "tanh_neuron(x)": "tanh(x)",
    "identity_neuron(x)": f"{-LIMIT} if x < {-LIMIT} else {LIMIT} if x > {LIMIT} else x",
    "logistic_neuron(x)": "0.5 + 0.5 * tanh(0.5 * x)",
    "steep_logistic_neuron(x)": "logistic_neuron(4.9 * x)",
    "gated_logistic_neuron(x)": "logistic_neuron(x) if x > 0.0 else 0.0",
    "relu_neuron(x)": f"0.0 if x < 0.0 else {LIMIT} if x > {LIMIT} else x",
    "sine_neuron(x)": "sin(x)",
    "gaussian_neuron(x)": "exp(-(x * x))",
    "product_neuron(x)": "identity_neuron(x)",
    "hebb(w, source, target, rate)": "min(max(w + rate * source * target - abs(rate) * w, -1.0), 1.0)",
}
"""`activate` and `hebb` of network.py, as text. A test holds the two together."""
FUNCTIONS = "\n\n\n".join(
    f"def {head}:\n    y = {formula}\n    return 0.0 if {-TINY} < y < {TINY} else y"
    for head, formula in FORMULAS.items()
)
"""The source of all that a forward pass calls. It needs `tanh`, `sin` and `exp`."""


def _statements(network: Network) -> Iterator[str]:
    """In the order of `network.forward`, so that every sum rounds in the same way."""
    sources, starts = network.sources.tolist(), network.first_link.tolist()
    plastic = list(enumerate(network.plastic_ends.reshape(-1, 2).tolist()))
    learned = network.inputs + 1 + len(network.activations)
    plastic_terms = defaultdict(list)
    for link, (source, target) in plastic:
        plastic_terms[target].append(f"s[{source}] * s[{learned + link}]")
    for neuron, activation in enumerate(map(Activation, network.activations.tolist())):
        slot, first, last = network.inputs + 1 + neuron, starts[neuron], starts[neuron + 1]
        sign, terms = ("*", ["1.0"]) if activation == Activation.PRODUCT else ("+", plastic_terms[slot])
        if last - first > MOST_TERMS:
            yield f"x = {f' {sign} '.join(terms) or 0.0}"
            yield f"for i, weight in zip({tuple(sources[first:last])}, w[{first}:{last}]):"
            yield f"    x {sign}= s[i] * weight"
            terms = ["x"]
        else:
            terms += [f"(s[{sources[link]}] * w[{link}])" for link in range(first, last)]
        yield f"s[{slot}] = {activation.name.lower()}_neuron({f' {sign} '.join(terms) or 0.0})"
    for link, (source, target) in plastic:
        weight = f"s[{learned + link}]"
        yield f"{weight} = hebb({weight}, s[{source}], s[{target}], w[{len(sources) + link}])"
    yield f"return [{', '.join(f's[{slot}]' for slot in network.outputs.tolist())}]"


def forward_source(network: Network) -> str:
    """`def forward(s, w)`, which updates the state `s` and gives the outputs."""
    return "\n    ".join(["def forward(s, w):", *_statements(network)])


def state_and_weights(network: Network) -> tuple[list[float], list[float]]:
    """The `s` and `w` of `forward` at the start of an episode. The rates of plastic links end `w`."""
    rates = network.plastic_rates.tolist()
    state = [0.0] * network.inputs + [1.0] + [0.0] * (len(network.activations) + len(rates))
    return state, network.weights.tolist() + rates


@cache
def _functions() -> dict[str, Any]:
    names = {"tanh": tanh, "sin": sin, "exp": exp}
    exec(FUNCTIONS, names)
    return names


@lru_cache(maxsize=1024)
def _compile(inputs: int, *topology: bytes) -> Forward:
    activations, starts, sources, outputs, ends = (np.frombuffer(array, np.int32) for array in topology)
    network = Network(inputs, activations, starts, sources, np.empty(0, np.float32), outputs, ends)
    made: dict[str, Forward] = {}
    exec(forward_source(network), _functions(), made)
    return made["forward"]


def compiled_forward(network: Network) -> Forward:
    """With the kernel's maths, which repeats on every platform. Networks of one topology share it."""
    inputs, activations, starts, sources, _, outputs, ends, _ = network
    return _compile(inputs, *[array.tobytes() for array in (activations, starts, sources, outputs, ends)])
