"""A network's forward pass as straight-line Python: for games in plain Python, and for the export.

Calling a kernel at each step of such a game would cost several times as much as the step.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from ..kernel.maths import TINY
from .network import LIMIT, Activation, Network

TERMS_A_LINE = 8
"""Python's compiler recurses once for each term of a sum."""
TANH = [
    "x = -7.0 if x < -7.0 else 7.0 if x > 7.0 else x",
    "q = x * x",
    "x = x * ((((q + 990.0) * q + 135135.0) * q + 4729725.0) * q + 34459425.0) / (",
    "    (((45.0 * q + 13860.0) * q + 945945.0) * q + 16216200.0) * q + 34459425.0",
    ")",
    "x = -1.0 if x < -1.0 else 1.0 if x > 1.0 else x",
]
"""The kernel's `tanh` of x, in place. That of `math` is quicker, but rounds differently by platform."""
FLUSHED = f"0.0 if x < {TINY} and x > {-TINY} else x"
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
    [
        "\n    ".join(["def tanh(x):", *TANH, "return x"]),
        *(f"def {head}:\n    x = {formula}\n    return {FLUSHED}" for head, formula in FORMULAS.items()),
    ]
)
"""The source of the functions that a forward pass calls. It also needs `sin`, `exp` and `numbers`."""


def _chained(first: list[str], sign: str, terms: list[str]) -> Iterator[str]:
    """Statements that leave in x the terms joined from left to right, after any first ones."""
    for start in range(0, len(terms) or 1, TERMS_A_LINE):
        line = [*(["x"] if start else first), *terms[start : start + TERMS_A_LINE]]
        yield f" {sign} ".join(line) or "0.0"


def _reading(inputs: int) -> Iterator[str]:
    """A flat list of plain numbers is used as it is. Adding them up is the quickest way to tell."""
    names = [f"s{slot}" for slot in range(inputs)]
    unpacked = f"[{', '.join(names)}]"
    yield "if inputs.__class__ is not list and inputs.__class__ is not tuple:"
    yield f"    inputs = numbers(inputs, {inputs})"
    yield "try:"
    yield f"    {unpacked} = inputs"
    yield from (f"    x = {line}" for line in _chained(["0.0"], "+", names))
    yield "except (TypeError, ValueError):"
    yield "    x = None"
    yield "if x.__class__ is not float:"
    yield f"    {unpacked} = numbers(inputs, {inputs})"


def _firing(network: Network) -> Iterator[str]:
    """In the order of `network.forward`, so that every sum rounds in the same way."""
    sources, starts, bias = network.sources.tolist(), network.first_link.tolist(), network.inputs
    plastic = list(enumerate(network.plastic_ends.reshape(-1, 2).tolist()))
    learned = bias + 1 + len(network.activations)

    def value(slot: int) -> str:
        return f"s{slot}" if slot < bias else f"s[{slot}]"

    plastic_terms = defaultdict(list)
    for link, (source, target) in plastic:
        plastic_terms[target].append(f"{value(source)} * s[{learned + link}]")
    for neuron, activation in enumerate(map(Activation, network.activations.tolist())):
        slot, links = bias + 1 + neuron, range(starts[neuron], starts[neuron + 1])
        terms = [f"w[{n}]" if sources[n] == bias else f"{value(sources[n])} * w[{n}]" for n in links]
        if activation == Activation.PRODUCT:
            lines = _chained(["1.0"], "*", [f"({term})" for term in terms])
        else:
            lines = _chained([], "+", plastic_terms[slot] + terms)
        yield from (f"x = {line}" for line in lines)
        if activation == Activation.TANH:
            yield from [*TANH, f"s[{slot}] = {FLUSHED}"]
        else:
            yield f"s[{slot}] = {activation.name.lower()}_neuron(x)"
    for link, (source, target) in plastic:
        weight = f"s[{learned + link}]"
        yield f"{weight} = hebb({weight}, {value(source)}, {value(target)}, w[{len(sources) + link}])"
    yield f"return [{', '.join(map(value, network.outputs.tolist()))}]"


def forward_source(network: Network) -> str:
    """`def forward_with(s, w)`, which gives a function from inputs to outputs that keeps its state in `s`."""
    forward = "\n        ".join(["def forward(inputs):", *_reading(network.inputs), *_firing(network)])
    return f"def forward_with(s, w):\n    {forward}\n\n    return forward"


def state_and_weights(network: Network) -> tuple[list[float], list[float]]:
    """The `s` and `w` of `forward_with` at the start of an episode. The rates of plastic links end `w`."""
    rates = network.plastic_rates.tolist()
    state = [0.0] * network.inputs + [1.0] + [0.0] * (len(network.activations) + len(rates))
    return state, network.weights.tolist() + rates
