"""Two genomes that the reader edits, mates and measures. The page keeps only the list of its edits."""

from functools import lru_cache, partial
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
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
from evolarium.browser.chapters.neat.genes import Rows, with_rows
from evolarium.browser.chapters.neat.mutants import Chance, Chances
from evolarium.browser.chapters.neat.notation import Couple, from_champion, read_couple, write_couple
from evolarium.browser.chapters.neat.snake import Seed
from evolarium.browser.rpc import exposed
from evolarium.errors import InputError
from evolarium.evolution.speciation import sort_into_species
from evolarium.randomness import Random

NAMES = {1: "x", 2: "y", 3: "z", output_node(4): "out"}
MOST_GENES = 24
"""Edits add none beyond this. A typed genome may have more."""
STRUCTURE = Structure(bias="none", max_links=MOST_GENES)
CHILD_STRUCTURE = Structure(bias="none", max_hidden=500)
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
Texts = tuple[str, str]
"""Two genomes as they are typed. Two empty ones stand for those of the paper's figure 4."""


def _free_links(genome: Genome) -> list[tuple[int, int]]:
    if genome.size > MOST_GENES:
        return []
    neurons = [neuron.node for neuron in genome.neurons]
    sources = [*genome.inputs, *(node for node in neurons if node > BIAS)]
    return [(a, b) for a in sources for b in neurons if can_link(genome, a, b, recurrent=False)]


def _edited(genome: Genome, edit: Edit, table: Innovations, rng: Random) -> Genome:
    genes = {gene.innovation: gene for gene in genome.genes()}
    if edit.do == "mutate":
        return mutate(genome, DRIFT, table, rng)
    if (more := {"link": 1, "split": 2}.get(edit.do)) and genome.size + more > MOST_GENES:
        raise InputError(f"An edit has room for {MOST_GENES} genes in a genome. Remove one first.")
    if edit.do == "link":
        if edit.ends not in _free_links(genome):
            raise InputError("A new link must run forward into a neuron, between two nodes that have none.")
        return with_rows(genome, [*genes.values(), Gene(table.link(*edit.ends), *edit.ends, NEW_WEIGHT)])
    if edit.gene not in genes:
        raise InputError(f"That genome has no gene {edit.gene}.")
    gene = genes.pop(edit.gene)
    if edit.do == "switch":
        return switch(genome, [edit.gene], on=not gene.enabled)
    if edit.do == "split":
        return split_link(genome, edit.gene, STRUCTURE, table)
    kept = [gene._replace(weight=edit.weight)] if edit.do == "weigh" else []
    return with_rows(genome, [*genes.values(), *kept])


def _twins() -> Couple:
    table, out = Innovations(), output_node(4)
    genes = [Gene(table.link(node, out), node, out, weight) for node, weight in ((1, 0.7), (2, -0.5))]
    genome = from_genes((1, 2, 3), (4,), genes, Activation.STEEP_LOGISTIC)
    return Couple(genome, genome, table, NAMES)


def _after(start: Couple, edits: list[Edit]) -> Couple:
    pair, table = [start.a, start.b], start.table.copy()
    for step, edit in enumerate(edits):
        pair[edit.who] = _edited(pair[edit.who], edit, table, Random(step, "edit"))
    return Couple(pair[0], pair[1], table, start.names)


@lru_cache(maxsize=4)
def _typed(texts: Texts, renumber: bool = False) -> Couple:
    return read_couple(texts, renumber) if "".join(texts).strip() else Couple(*figure_4(), NAMES)


def couple_of(texts: Texts, edits: list[Edit]) -> Couple:
    return _after(_typed(texts), edits)


def _kinds(a: Genome, b: Genome) -> dict[int, str]:
    kinds = {}
    for genome, other in ((a, b), (b, a)):
        matching, excess, _ = align(genome, other)
        for place, number in enumerate(genome.innovations.tolist()):
            kinds[number] = "matching" if matching[place] else "excess" if excess[place] else "disjoint"
    return kinds


def _shown(couple: Couple) -> dict[str, Any]:
    a, b, *_ = couple
    return {
        "graphs": [couple.graph(a), couple.graph(b)],
        "free": [_free_links(a), _free_links(b)],
        "kinds": _kinds(a, b),
        "texts": write_couple(couple),
    }


@exposed
def imported(text: str) -> str:
    """A genome as text, from that or from an exported champion."""
    return from_champion(text) if text.lstrip().startswith("{") else text


@exposed
def tidied(texts: Texts, renumber: bool = False) -> list[str]:
    """What a person has typed or pasted, checked, and in the form that a link holds."""
    return write_couple(_typed((imported(texts[0]), imported(texts[1])), renumber))


@exposed
def history(edits: Edits) -> dict[str, Any]:
    """Twins after these edits, the table of innovations, and what the last edit added to its genome."""
    before, twins = _after(_twins(), edits[:-1]), _after(_twins(), edits)
    added = [
        set(new.innovations.tolist()) - set(old.innovations.tolist())
        for old, new in zip(before[:2], twins[:2], strict=True)
    ]
    return _shown(twins) | {
        "table": [[NAMES.get(node, f"h{node - BIAS}") for node in ends] for ends in twins.table.links],
        "known": len(before.table.links),
        "added": added,
    }


def fitter_first(couple: Couple, lead: float) -> tuple[Genome, Genome]:
    """`lead` is the first's fitness less the second's."""
    return (couple.a, couple.b) if lead >= 0 else (couple.b, couple.a)


@exposed
def mate(
    edits: Edits, lead: float, stay_off: Chance, seed: Seed, texts: Texts = ("", ""), own: Rows | None = None
) -> dict[str, Any]:
    """Two parents and their child. `own` is a child that the reader's function has made of them."""
    couple = couple_of(texts, edits)
    rules = Rules(CHILD_STRUCTURE, inheritance=Inheritance(stay_off=stay_off))
    if own is None:
        child = cross(*fitter_first(couple, lead), lead == 0, rules, Random(seed, "mating"))
    else:
        child = with_rows(couple.a, own)
    # Uniform crossover copies a weight whole, so the weight tells which parent a gene came from.
    weights = [{gene.innovation: gene.weight for gene in parent.genes()} for parent in couple[:2]]
    origins = {
        gene.innovation: [who for who in (0, 1) if weights[who].get(gene.innovation) == gene.weight]
        for gene in child.genes()
    }
    shown = _shown(couple)
    kinds = dict.fromkeys(origins, "new") | shown["kinds"]
    return shown | {
        "child": couple.graph(child),
        "origins": origins,
        "kinds": kinds,
        "isOwn": own is not None,
    }


@exposed
def measure(
    edits: Edits,
    excess: Size,
    disjoint: Size,
    weight: Size,
    threshold: Size,
    count_disabled: bool,
    texts: Texts = ("", ""),
    own: Annotated[float, Meta(ge=0, le=1e38)] | None = None,
) -> dict[str, Any]:
    """The distance, term by term, and whether it makes one species. `own` is the reader's, which decides."""
    a, b, *_ = couple = couple_of(texts, edits)
    c = Coefficients(excess=excess, disjoint=disjoint, weight=weight, small=0, count_disabled=count_disabled)
    found = compare(strand(a, c), strand(b, c), c)
    parts = terms(found, c)
    if own is None:
        sorting = sort_into_species([a, b], [], partial(distances, c=c), threshold)
    else:
        gaps = np.array([[0.0, own], [own, 0.0]], np.float64)
        sorting = sort_into_species([0, 1], [], lambda rows, columns: gaps[np.ix_(rows, columns)], threshold)
    counted = [one if count_disabled or own is not None else select(one, one.enabled) for one in (a, b)]
    return _shown(couple) | {
        "kinds": _kinds(*counted),
        "found": found,
        "terms": parts,
        "distance": parts.total,
        "own": own,
        "together": len(sorting.groups) == 1,
    }
