"""From a genome to the flat Network. The network's slots are `genome.nodes`, in that order."""

from __future__ import annotations

from collections.abc import Sequence

from ....kernel import Ints, kernel, zeros
from ...network import ROW, Network, Networks, lay_out
from .batch import Batch, draft_at, starts_of
from .draft import NODES, Draft, spread
from .genome import Genome, batch_of


def express(genome: Genome) -> Network:
    return express_all([genome], whole=True).make(0)


def express_all(genomes: Sequence[Genome], whole: bool = False) -> Networks:
    """Unless they are to be `whole`, they leave out the neurons that reach no output."""
    return Networks(*_express(batch_of(genomes), whole))


def working_nodes(draft: Draft, whole: bool) -> Ints:
    """Flags for those whose signal reaches an output; or, for the `whole` network, for all."""
    working = zeros(Ints, draft.header[NODES])
    for place in range(len(working)):
        working[place] = int(whole or draft.roles[place] >= 0)
    spread(working, draft.targets, draft.sources, draft.enabled, draft.size, False)
    return working


def write_network(draft: Draft, working: Ints, fan_in: Ints, network: Network) -> None:
    """Each working neuron gets a slot, and a row of the links into it that are on."""
    slots, next_link = zeros(Ints, len(working)), zeros(Ints, len(working))
    for place in range(network.inputs):
        slots[place] = place
    slots[draft.bias], neuron = network.inputs, 0
    for place in range(network.inputs, draft.bias):
        if working[place] == 1:
            slots[place], next_link[place] = network.inputs + 1 + neuron, network.first_link[neuron]
            network.activations[neuron] = draft.activations[place]
            network.first_link[neuron + 1] = next_link[place] + fan_in[place]
            if draft.roles[place] >= 0:
                network.outputs[draft.roles[place]] = slots[place]
            neuron += 1
    for gene in range(draft.size):
        target = draft.targets[gene]
        if draft.enabled[gene] == 1 and working[target] == 1:
            network.sources[next_link[target]] = slots[draft.sources[gene]]
            network.weights[next_link[target]] = draft.weights[gene]
            next_link[target] += 1


@kernel
def _express(batch: Batch, whole: bool) -> tuple[Ints, Ints, tuple[int, int, int]]:
    """What `Networks` are made from. A network never takes more words than its genome."""
    starts, rows, words = starts_of(batch), zeros(Ints, ROW * batch.genomes), zeros(Ints, len(batch.words))
    used, all_neurons, all_links, all_outputs = 0, 0, 0, 0
    for n in range(batch.genomes):
        draft = draft_at(batch.words, starts[n])
        working, fan_in, neurons, links = working_nodes(draft, whole), zeros(Ints, draft.bias), 0, 0
        for gene in range(draft.size):
            fan_in[draft.targets[gene]] += draft.enabled[gene]
        for place in range(draft.inputs, draft.bias):
            neurons, links = neurons + working[place], links + working[place] * fan_in[place]
            all_neurons, all_links = all_neurons + 1, all_links + fan_in[place]
        network, used = lay_out(words, used, rows[ROW * n :], (draft.inputs, neurons, links, draft.outputs))
        write_network(draft, working, fan_in, network)
        all_outputs += draft.outputs
    return words[:used], rows, (all_neurons, all_links, all_outputs)
