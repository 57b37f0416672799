"""What the Lab shows of one individual's genes."""

import math

from evolarium.brains.kinds.hyperneat import HyperNeat
from evolarium.brains.kinds.neat.genome import Genome
from evolarium.browser.genomes import Graph, describe
from evolarium.browser.rpc import exposed
from evolarium.runs.specimen import Specimen


@exposed
def graph(specimen: bytes) -> Graph | None:
    """A NEAT genome with its disabled links and innovation numbers. Other kinds have only their networks."""
    one = Specimen.from_bytes(specimen)
    genome, body = one.individual.genome, one.individual.body
    if not isinstance(genome, Genome):
        return None
    if isinstance(kind := one.stage.kind, HyperNeat):
        return describe(genome, [port.name for port in kind.pattern_ports.describe()])
    names, side = one.stage.world.port_names(body), math.isqrt(len(genome.inputs))
    # The inputs of a board are named by their cells, the middle one among them.
    is_board = side * side == len(genome.inputs) and "(0, 0)" in names
    return describe(genome, names, side if is_board else None)
