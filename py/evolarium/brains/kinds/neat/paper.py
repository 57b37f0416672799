"""The two parents in figure 4 of Stanley & Miikkulainen 2002, with the history that numbers their genes."""

from ...network import Activation
from .genome import Gene, Genome, from_genes, output_node
from .innovations import Innovations


def figure_4() -> tuple[Genome, Genome, Innovations]:
    """The figure's nodes 5 and 6 are hidden neurons 1 and 2. It gives no weights, so these are ours."""
    table, out = Innovations(), output_node(4)
    five, six = table.neuron(2, taken=()), table.neuron(5, taken=())
    history = [(1, out), (2, out), (3, out), (2, five), (five, out)]
    history += [(five, six), (six, out), (1, five), (3, five), (1, six)]
    ends = {table.link(*link): link for link in history}

    def parent(weights: dict[int, float], off: set[int]) -> Genome:
        genes = [Gene(number, *ends[number], weight, number not in off) for number, weight in weights.items()]
        return from_genes((1, 2, 3), (4,), genes, Activation.STEEP_LOGISTIC)

    first = parent({1: 0.7, 2: -0.5, 3: 0.5, 4: 0.2, 5: 0.4, 8: 0.6}, off={2})
    second = parent({1: 0.3, 2: -0.1, 3: -0.5, 4: 0.8, 5: 0.5, 6: 1.0, 7: -0.4, 9: 0.9, 10: -0.7}, off={2, 5})
    return first, second, table
