"""Two genomes that the reader edits, mates and measures. The page keeps only the list of its edits."""

from functools import partial
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from evolarium.brains.kinds.neat.crossover import align, cross
from evolarium.brains.kinds.neat.distance import compare, distances, strand, terms
from evolarium.brains.kinds.neat.genome import BIAS, Gene, Genome, from_genes, output_node, select
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.brains.kinds.neat.mutation import can_link, mutate, split_link, switch
from evolarium.brains.kinds.neat.paper import figure_4
from evolarium.brains.kinds.neat.settings import Coefficients, Inheritance, Rules, Structure
from evolarium.brains.network import Activation
from evolarium.brains.weights import WEIGHT_LIMIT
from evolarium.browser.chapters.neat.mutants import Chance, Chances
from evolarium.browser.chapters.neat.snake import Seed
from evolarium.browser.genomes import describe
from evolarium.browser.rpc import exposed
from evolarium.errors import InputError
from evolarium.evolution.speciation import sort_into_species
from evolarium.randomness import Random

NAMES = ("x", "y", "z", "out")
MOST_GENES = 24
STRUCTURE = Structure(bias="none", max_links=MOST_GENES)
DRIFT = Chances(weight=0.5, enable=0.1, disable=0.03, split=0.05, new_link=0.6).rules._replace(
    structure=STRUCTURE
)
NEW_WEIGHT = 0.5
Size = Annotated[float, Meta(ge=0, le=100)]


class Edit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    who: Literal[0, 1]
    do: Literal["weigh", "switch", "split", "remove", "link", "mutate"]
    gene: int = 0
    weight: Annotated[float, Meta(ge=-WEIGHT_LIMIT, le=WEIGHT_LIMIT)] = 0.0
    ends: tuple[int, int] = (0, 0)


Edits = Annotated[list[Edit], Meta(max_length=200)]


def _rebuilt(genome: Genome, genes: list[Gene]) -> Genome:
    return from_genes(genome.inputs, genome.outputs, genes, Activation.STEEP_LOGISTIC)


def _free_links(genome: Genome) -> list[tuple[int, int]]:
    neurons = [neuron.node for neuron in genome.neurons]
    sources = [*genome.inputs, *(node for node in neurons if node > BIAS)]
    return [(a, b) for a in sources for b in neurons if can_link(genome, a, b, recurrent=False)]


def _edited(genome: Genome, edit: Edit, table: Innovations, rng: Random) -> Genome:
    genes = {gene.innovation: gene for gene in genome.genes()}
    if edit.do == "mutate":
        return mutate(genome, DRIFT, table, rng)
    if genome.size + {"link": 1, "split": 2}.get(edit.do, 0) > MOST_GENES:
        raise InputError(f"This figure has room for {MOST_GENES} genes in a genome. Remove one first.")
    if edit.do == "link":
        if edit.ends not in _free_links(genome):
            raise InputError("A new link must run forward into a neuron, between two nodes that have none.")
        return _rebuilt(genome, [*genes.values(), Gene(table.link(*edit.ends), *edit.ends, NEW_WEIGHT)])
    if edit.gene not in genes:
        raise InputError(f"That genome has no gene {edit.gene}.")
    gene = genes.pop(edit.gene)
    if edit.do == "switch":
        return switch(genome, [edit.gene], on=not gene.enabled)
    if edit.do == "split":
        return split_link(genome, edit.gene, STRUCTURE, table)
    kept = [gene._replace(weight=edit.weight)] if edit.do == "weigh" else []
    return _rebuilt(genome, [*genes.values(), *kept])


def _twins() -> tuple[Genome, Genome, Innovations]:
    table, out = Innovations(), output_node(4)
    genes = [Gene(table.link(node, out), node, out, weight) for node, weight in ((1, 0.7), (2, -0.5))]
    genome = from_genes((1, 2, 3), (4,), genes, Activation.STEEP_LOGISTIC)
    return genome, genome, table


def _after(
    start: tuple[Genome, Genome, Innovations], edits: list[Edit]
) -> tuple[Genome, Genome, Innovations]:
    pair, table = list(start[:2]), start[2]
    for step, edit in enumerate(edits):
        pair[edit.who] = _edited(pair[edit.who], edit, table, Random(step, "edit"))
    return pair[0], pair[1], table


def _kinds(a: Genome, b: Genome) -> dict[int, str]:
    kinds = {}
    for genome, other in ((a, b), (b, a)):
        matching, excess, _ = align(genome, other)
        for place, number in enumerate(genome.innovations.tolist()):
            kinds[number] = "matching" if matching[place] else "excess" if excess[place] else "disjoint"
    return kinds


def _shown(a: Genome, b: Genome) -> dict[str, Any]:
    return {
        "graphs": [describe(a, NAMES), describe(b, NAMES)],
        "free": [_free_links(a), _free_links(b)],
        "kinds": _kinds(a, b),
    }


@exposed
def history(edits: Edits) -> dict[str, Any]:
    """Twins after these edits, the table of innovations, and what the last edit added to its genome."""
    *before, old_table = _after(_twins(), edits[:-1])
    a, b, table = _after(_twins(), edits)
    added = [
        set(new.innovations.tolist()) - set(old.innovations.tolist())
        for old, new in zip(before, (a, b), strict=True)
    ]
    names = {node.id: node.name for node in describe(a, NAMES).nodes}
    return _shown(a, b) | {
        "table": [[names.get(node, f"h{node - BIAS}") for node in ends] for ends in table.links],
        "known": len(old_table.links),
        "added": added,
    }


@exposed
def mate(edits: Edits, lead: float, stay_off: Chance, seed: Seed) -> dict[str, Any]:
    """A child of the parents in the paper's figure 4. `lead` is the first's fitness less the second's."""
    a, b, _ = _after(figure_4(), edits)
    rules = Rules(Structure(bias="none"), inheritance=Inheritance(stay_off=stay_off))
    fitter, other = (a, b) if lead >= 0 else (b, a)
    child = cross(fitter, other, lead == 0, rules, Random(seed, "mating"))
    # Uniform crossover copies a weight whole, so the weight tells which parent a gene came from.
    weights = [{gene.innovation: gene.weight for gene in parent.genes()} for parent in (a, b)]
    origins = {
        gene.innovation: [who for who in (0, 1) if weights[who].get(gene.innovation) == gene.weight]
        for gene in child.genes()
    }
    return _shown(a, b) | {"child": describe(child, NAMES), "origins": origins}


@exposed
def measure(
    edits: Edits, excess: Size, disjoint: Size, weight: Size, threshold: Size, count_disabled: bool
) -> dict[str, Any]:
    """The distance between those parents, term by term, and whether it makes them one species."""
    a, b, _ = _after(figure_4(), edits)
    c = Coefficients(excess=excess, disjoint=disjoint, weight=weight, small=0, count_disabled=count_disabled)
    found = compare(strand(a, c), strand(b, c), c)
    parts = terms(found, c)
    sorting = sort_into_species([a, b], [], partial(distances, c=c), threshold)
    counted = [one if count_disabled else select(one, one.enabled) for one in (a, b)]
    return _shown(a, b) | {
        "kinds": _kinds(*counted),
        "found": found,
        "terms": parts,
        "distance": parts.total,
        "together": len(sorting.groups) == 1,
    }
