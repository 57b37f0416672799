"""HyperNEAT (Stanley, D'Ambrosio & Gauci 2009): the genome is not the brain, but a pattern to paint it with.

The pattern is a NEAT network. Told where the two ends of a link lie, it answers with the link's weight. It
knows nothing of how many ports there are, so one genome fits every body.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

import numpy as np

from ...kernel import LANES, Floats, Ints, LaneArray, Lanes, cos, kernel, sin, sqrt, zeros
from ...randomness import Random
from ...settings import About, Range, Section, Settings
from ..kind import Port, Ports
from ..network import Activation, Network, forward, initial_state
from .neat import Neat
from .neat.batch import draft_at
from .neat.expression import express_all
from .neat.genome import BIAS, Genome, from_packed
from .neat.settings import Structure

Position = tuple[float, float, float]
AXES = 3
PATTERN_INPUTS = ("from x", "from y", "from z", "to x", "to y", "to z", "length")
# The pattern has an output for each sort of link. The last three are needed only with hidden neurons.
PATTERN_OUTPUTS = ("input to output", "output bias", "hidden to output", "input to hidden", "hidden bias")
FROM_INPUT, FROM_BIAS, FROM_HIDDEN, TO_HIDDEN = range(4)
# A bump makes a pattern symmetric, a wave makes it repeat, and a step divides it.
SHAPES = (Activation.TANH, Activation.GAUSSIAN, Activation.SINE)
ORIGIN = (0.0, 0.0, 0.0)
GOLDEN_ANGLE = math.pi * (3.0 - math.sqrt(5.0))


class Substrate(Section, frozen=True):
    prefix = "hyperneat"
    hidden: Annotated[
        int, About("Hidden neurons", "Of the brain, spread over a sphere among the ports.", 0, 64, live=False)
    ] = 0
    scale: Annotated[
        float, About("Largest weight", "What a full answer of the pattern gives.", 0, 30, live=False)
    ] = 1.0
    threshold: Annotated[
        float, About("Least answer", "A weaker answer of the pattern gives no link.", 0, 0.99, live=False)
    ] = 0.2
    spread: Annotated[float, About(
        "Range of new weights", "In the pattern, a weight is drawn from minus this to plus this.", 0, 10,
    )] = 0.5  # fmt: skip


def on_a_sphere(count: int) -> list[Position]:
    """Evenly spread: each point is a step higher than the last, and a golden angle further round."""
    heights = [(2 * n + 1) / count - 1.0 for n in range(count)]
    rings = [(y, math.sqrt(1.0 - y * y), GOLDEN_ANGLE * n) for n, y in enumerate(heights)]
    return [(radius * cos(angle), y, radius * sin(angle)) for y, radius, angle in rings]


def query(pattern: Network, state: LaneArray, places: Floats, first: int, target: int) -> None:
    """Query four links at once: to the target, from the slot `first` and the next three."""
    squares = Lanes(0.0)
    for axis in range(AXES):
        for lane in range(LANES):
            state[axis, lane] = places[(first + lane) * AXES % len(places) + axis]
        state[AXES + axis] = Lanes(places[target * AXES + axis])
        gap = state[axis] - state[AXES + axis]
        squares += gap * gap
    state[2 * AXES] = sqrt(squares)
    forward(pattern, state)


@kernel
def paint(pattern: Network, places: Floats, inputs: int, substrate: Substrate) -> tuple[Ints, Ints, Floats]:
    """A brain's first_link, sources and weights, given the position of each slot: (slots * 3,).

    A hidden neuron may read the inputs and the bias, and an output may read the hidden neurons too.
    """
    first_output, neurons = inputs + 1 + substrate.hidden, len(places) // AXES - inputs - 1
    first_link, state, links = zeros(Ints, neurons + 1), initial_state(pattern), 0
    sources, weights = zeros(Ints, neurons * first_output), zeros(Floats, neurons * first_output)
    for neuron in range(neurons):
        is_hidden = neuron < substrate.hidden
        for source in range(inputs + 1 if is_hidden else first_output):
            if source % LANES == 0:
                query(pattern, state, places, source, inputs + 1 + neuron)
            sort = FROM_INPUT if source < inputs else FROM_BIAS if source == inputs else FROM_HIDDEN
            answer = state[pattern.outputs[sort + TO_HIDDEN * int(is_hidden)], source % LANES]
            strength = (abs(answer) - substrate.threshold) / (1.0 - substrate.threshold)
            if strength > 0.0:
                sources[links] = source
                weights[links] = substrate.scale * (strength if answer > 0.0 else -strength)
                links += 1
        first_link[neuron + 1] = links
    return first_link, sources[:links], weights[:links]


def _shaped(child: Genome) -> Genome:
    """A hidden neuron's function follows from its number, so it is the same in every genome that has it."""
    words = np.frombuffer(child.packed, np.int32).copy()
    draft = draft_at(words, 0)
    hidden = (draft.nodes > BIAS).nonzero()[0]
    shapes = np.take(SHAPES, (draft.nodes[hidden] - BIAS) % len(SHAPES))
    if (draft.activations[hidden] == shapes).all():
        return child
    draft.activations[hidden] = shapes
    return from_packed(words.tobytes())


class HyperNeat(Neat):
    name = "hyperneat"
    sections = (Substrate, *(section for section in Neat.sections if section is not Structure))

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        self.substrate = settings.section(Substrate)
        self.rules = self.rules._replace(structure=Structure(spread=self.substrate.spread))
        self._hidden = on_a_sphere(self.substrate.hidden)
        answers = PATTERN_OUTPUTS if self.substrate.hidden else PATTERN_OUTPUTS[:FROM_HIDDEN]
        named = [Port(name, ORIGIN) for name in PATTERN_INPUTS + answers]
        ids = tuple(range(len(PATTERN_INPUTS))), tuple(range(len(answers)))
        self.pattern_ports = Ports(*ids, Activation.TANH, 0.0, named.copy)

    def ranges(self, world: Any) -> Iterator[Range]:
        """The pattern's size does not depend on the world."""
        return iter(())

    def create(self, ports: Ports, rng: Random) -> Genome:
        return super().create(self.pattern_ports, rng)

    def adapt(self, genome: Genome, ports: Ports, rng: Random) -> Genome:
        """A body needs no fitting: a new port gets its links at once, from where it lies."""
        return super().adapt(genome, self.pattern_ports, rng)

    def mutate(self, genome: Genome, mutation_scale: float, rng: Random) -> Genome:
        return _shaped(super().mutate(genome, mutation_scale, rng))

    def children(
        self,
        parents: Sequence[Genome],
        mates: Sequence[Genome | None],
        ties: Sequence[bool],
        mutation_scale: float,
        rng: Random,
    ) -> list[Genome]:
        return list(map(_shaped, super().children(parents, mates, ties, mutation_scale, rng)))

    def express(self, genome: Genome, ports: Ports) -> Network:
        return self.express_all([genome], [ports], whole=True)[0]

    def express_all(self, genomes: Sequence[Genome], ports: Iterable[Ports], whole: bool) -> list[Network]:
        if any(genome.ports != self.pattern_ports[:2] for genome in genomes):
            raise ValueError("the pattern has the wrong inputs or outputs")
        return list(map(self._painted, express_all(genomes), ports))

    def _painted(self, pattern: Network, ports: Ports) -> Network:
        inputs, hidden, outputs = len(ports.inputs), len(self._hidden), len(ports.outputs)
        ends = [port.position for port in ports.describe()]
        places = np.array([*ends[:inputs], ORIGIN, *self._hidden, *ends[inputs:]], np.float32)
        return Network(
            inputs,
            np.array([Activation.TANH] * hidden + [ports.activation] * outputs, np.int32),
            *paint(pattern, places.ravel(), inputs, self.substrate),
            np.arange(len(places) - outputs, len(places), dtype=np.int32),
        )
