"""A student's functions, called on small genomes that a failure can show."""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from ..brains.kinds.neat.genome import Gene, Genome, from_genes, hidden_node, output_node
from ..brains.kinds.neat.innovations import Innovations
from ..brains.kinds.neat.settings import Structure
from ..brains.network import Activation
from ..operators import Operators
from ..operators.calling import Caller
from ..operators.growing import GrowingViews
from ..runs.own.script import Script, ScriptError

HIDDEN, OUTPUT = hidden_node(1), output_node(0)
ENDS = ((0, OUTPUT), (1, OUTPUT), (2, OUTPUT), (1, HIDDEN), (HIDDEN, OUTPUT), (0, HIDDEN), (2, HIDDEN))
"""Of innovation 1, 2, ... The hidden neuron came from splitting link 2."""
TRIES = 200


class Wrong(Exception):
    """The message's first line says what is wrong, and the rest is an example."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def example(weights: dict[int, float], off: tuple[int, ...] = ()) -> Genome:
    """With three inputs and one output, from its weights by innovation number."""
    genes = [Gene(number, *ENDS[number - 1], weight, number not in off) for number, weight in weights.items()]
    return from_genes((0, 1, 2), (0,), genes, Activation.TANH)


def weights_of(genome: Genome) -> dict[int, float]:
    return {gene.innovation: gene.weight for gene in genome.genes()}


class Attempt(Caller):
    views: GrowingViews

    def __init__(self, script: Script, names: dict[str, Any]) -> None:
        operators = Operators()
        operators.functions, operators.scripts = names, dict.fromkeys(names, script)
        views = GrowingViews(Structure(bias="none"), Innovations(list(ENDS), [2]))
        super().__init__(operators, views, random.Random(1))
        self.script, self.names = script, names

    def shown(self, **things: object) -> str:
        """Each after its name."""
        viewed = {
            name: self.views.view(one) if isinstance(one, Genome) else one for name, one in things.items()
        }
        return "".join(f"\n{name.replace('_', ' ')}: {one}" for name, one in viewed.items())

    def fail(self, cause: str, **things: object) -> NoReturn:
        raise Wrong(cause + self.shown(**things))

    @contextmanager
    def given(self, case: str, **things: object) -> Iterator[None]:
        """Adds to a fault what the function was given."""
        try:
            yield
        except ScriptError as error:
            raise Wrong(f"Given {case}: {error.cause}{self.shown(**things)}", error.line) from None

    def mutants(self, name: str, case: str, genome: Genome, count: int = TRIES) -> list[Genome]:
        with self.given(case, genome=genome):
            return [self.edit(name, self.views.view(genome), self.random) for _ in range(count)]
