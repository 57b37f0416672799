"""Mutation of the hand design, for the NEAT chapter: one child in detail, and a brood that is ranked."""

from statistics import fmean
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta

from evolarium.brains.kinds.neat.genome import Gene, Genome, output_node, with_genes, with_values
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.brains.kinds.neat.mutation import (
    add_link,
    disable_links,
    enable_links,
    mutate_weights,
    mutated_by,
    split_links,
)
from evolarium.brains.kinds.neat.settings import Rates, Rules, Structure
from evolarium.brains.weights import WeightMutation
from evolarium.browser.chapters.neat.genes import Rows, table_of, with_rows
from evolarium.browser.chapters.neat.snake import Seed, game_seeds, graph_of, lengths, record, world_of
from evolarium.browser.rpc import exposed
from evolarium.errors import InputError
from evolarium.evolution.selection import ranking
from evolarium.randomness import Random
from evolarium.worlds.snake.design import TURN_LEFT, TURN_RIGHT, hand_design
from evolarium.worlds.world import Replay

Chance = Annotated[float, Meta(ge=0, le=1)]
Games = Annotated[int, Meta(ge=1, le=100)]
SMALL_SIDE, FULL_SIDE = 6, 10
BROOD = 10
CHECKING_GAMES = 200
MOST_KEPT_GENES = 72
"""A larger child cannot become a parent. So no mutation ever meets the caps of `STRUCTURE`."""
STRUCTURE = Structure(bias="none", activation="gated_logistic", max_hidden=500, max_links=1000)


class Chances(msgspec.Struct, frozen=True, rename="camel"):
    """The first four are drawn for each link, and the last once for the genome."""

    weight: Chance
    enable: Chance
    disable: Chance
    split: Chance
    new_link: Chance
    style: Literal["redraw", "nudge"] = "redraw"

    @property
    def rules(self) -> Rules:
        nudge, redraw = (self.weight, 0.0) if self.style == "nudge" else (0.0, self.weight)
        rates = Rates(
            weights=1.0,
            per="link",
            enable=self.enable,
            disable=self.disable,
            split=self.split,
            new_link=self.new_link,
            remove_link=0.0,
        )
        return Rules(STRUCTURE, rates, WeightMutation(weight_rate=nudge, replace_rate=redraw))


class Step(NamedTuple):
    """What one of the five mutations drew."""

    genes: list[int]
    """The innovation numbers of those that it acted on."""
    draws: int
    """How many times its chance was tried."""


class Mutant(NamedTuple):
    genome: Genome
    steps: dict[str, Step]
    """By the name of the chance."""
    halves: list[int]
    """The new links of the splits."""


def _on(genome: Genome) -> set[int]:
    return set(genome.innovations[genome.enabled].tolist())


def mutant(parent: Genome, chances: Chances, table: Innovations, rng: Random) -> Mutant:
    """A child, with each step's own doings. A later step may undo them, so the child alone does not tell."""
    weights = mutate_weights(parent.weights, [parent.size], chances.rules, rng)
    stages = [with_values(parent, weights, parent.enabled)]
    for mutation in (enable_links, disable_links, split_links, add_link):
        stages.append(mutated_by(mutation, stages[-1], chances.rules, table, rng))
    at_first, enabled, disabled, split, linked = map(_on, stages)
    steps = {
        "weight": Step(parent.innovations[weights != parent.weights].tolist(), parent.size),
        "enable": Step(sorted(enabled - at_first), parent.size - len(at_first)),
        "disable": Step(sorted(enabled - disabled), len(enabled)),
        "split": Step(sorted(disabled - split), len(disabled)),
        "newLink": Step(sorted(linked - split), 1),
    }
    return Mutant(stages[-1], steps, sorted(split - disabled))


def ancestor(table: Innovations) -> Genome:
    """The hand design, and two links that are off, so that there is something to enable."""
    genome, names = hand_design(SMALL_SIDE, table), world_of(SMALL_SIDE).port_names(None)
    spare = [
        (names.index("(2, -2)"), output_node(TURN_LEFT)),
        (names.index("(-2, 1)"), output_node(TURN_RIGHT)),
    ]
    return with_genes(genome, [Gene(table.link(*ends), *ends, 0.5, enabled=False) for ends in spare])


def changes(parent: Genome, child: Genome) -> Mutant:
    """What a mutation did, as far as the child shows it."""
    old, new = ({gene.innovation: gene for gene in genome.genes()} for genome in (parent, child))
    kept, added = sorted(old.keys() & new.keys()), sorted(new.keys() - old.keys())
    numbers = {(new[number].source, new[number].target): number for number in added}
    halves = {
        number: (numbers[gene.source, node], numbers[node, gene.target])
        for node in set(child.nodes) - set(parent.nodes)
        for number, gene in old.items()
        if (gene.source, node) in numbers and (node, gene.target) in numbers
    }
    of_splits = sorted({number for pair in halves.values() for number in pair})
    genes = {
        "weight": [n for n in kept if old[n].weight != new[n].weight],
        "enable": [n for n in kept if new[n].enabled > old[n].enabled],
        "disable": [n for n in kept if new[n].enabled < old[n].enabled and n not in halves],
        "split": sorted(halves),
        "newLink": [n for n in added if n not in of_splits],
        "remove": sorted(old.keys() - new.keys() - halves.keys()),
    }
    return Mutant(child, {name: Step(some, 0) for name, some in genes.items()}, of_splits)


class Kept(msgspec.Struct, frozen=True):
    """A child of the reader's own function. A link holds its genes, since it never runs their code."""

    genes: Rows | None = None
    generations: Annotated[int, Meta(ge=0, le=1000)] = 0


Steps = Annotated[list[tuple[Seed, Chances]], Meta(min_length=1, max_length=50)]


def last_parent(steps: Steps, kept: Kept | None) -> tuple[Genome, Innovations, int]:
    """The parent of the last step, its history, and that step's place. A large child ends the line."""
    table = Innovations()
    parent = ancestor(table)
    if kept and kept.genes is not None:
        if len(kept.genes) > MOST_KEPT_GENES:
            raise InputError(f"A parent here has at most {MOST_KEPT_GENES} genes.", "kept")
        parent = with_rows(parent, kept.genes)
        table = table_of(parent.genes())
    for depth, (seed, chances) in enumerate(steps[:-1]):
        later = table.copy()
        child = mutant(parent, chances, later, Random(seed, "mutation", depth)).genome
        if child.size > MOST_KEPT_GENES:
            return parent, table, depth
        parent, table = child, later
    return parent, table, len(steps) - 1


@exposed
def descend(steps: Steps, kept: Kept | None = None, own: Rows | None = None) -> dict[str, Any]:
    """Mutate the hand design, then its child, and so on. It gives the last parent and its child.

    `own` is a child that the reader's function has made of that parent.
    """
    parent, table, depth = last_parent(steps, kept)
    seed, chances = steps[depth]
    if own is None:
        child = mutant(parent, chances, table, Random(seed, "mutation", depth))
    else:
        child = changes(parent, with_rows(parent, own))
    seeds = game_seeds(CHECKING_GAMES, 0)
    return {
        "graphs": [graph_of(genome, SMALL_SIDE) for genome in (parent, child.genome)],
        "lengths": [fmean(lengths(genome, SMALL_SIDE, seeds)) for genome in (parent, child.genome)],
        "games": CHECKING_GAMES,
        "generations": depth + (kept.generations if kept else 0),
        "steps": child.steps,
        "halves": child.halves,
        "exceeded": MOST_KEPT_GENES if child.genome.size > MOST_KEPT_GENES else None,
        "own": own,
    }


def _brood(chance: float, seed: int) -> tuple[Genome, list[Mutant]]:
    """Each has a new link, so that none is a mere copy."""
    table, rng = Innovations(), Random(seed, "brood")
    parent = hand_design(FULL_SIDE, table)
    chances = Chances(weight=chance, enable=0.0, disable=chance / 4, split=chance / 4, new_link=1.0)
    return parent, [mutant(parent, chances, table, rng) for _ in range(BROOD)]


@exposed
def rank(chance: Chance, games: Games, seed: Seed, check: bool) -> dict[str, Any]:
    """Ten mutants, the fittest first. To `check` them is to play many more games, and other ones."""
    parent, brood = _brood(chance, seed)
    seeds = game_seeds(games + CHECKING_GAMES, seed)

    def scores(genome: Genome) -> dict[str, Any]:
        played = lengths(genome, FULL_SIDE, seeds if check else seeds[:games])
        checked = fmean(played[games:]) if check else None
        return {"lengths": played[:games], "fitness": fmean(played[:games]), "checked": checked}

    rows = [scores(one.genome) | {"place": place, "steps": one.steps} for place, one in enumerate(brood)]
    order = ranking(np.array([row["fitness"] for row in rows], np.float64))
    return {"mutants": [rows[place] for place in order], "parent": scores(parent), "games": CHECKING_GAMES}


@exposed
def watch(chance: Chance, seed: Seed, place: Annotated[int, Meta(ge=0, lt=BROOD)]) -> Replay:
    """The first game of one of the brood."""
    return record(_brood(chance, seed)[1][place].genome, FULL_SIDE, game_seeds(1, seed))
