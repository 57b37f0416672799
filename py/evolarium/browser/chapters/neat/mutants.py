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
from evolarium.browser.chapters.neat.snake import Seed, game_seeds, graph_of, lengths, record, world_of
from evolarium.browser.rpc import exposed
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


@exposed
def descend(
    steps: Annotated[list[tuple[Seed, Chances]], Meta(min_length=1, max_length=50)],
) -> dict[str, Any]:
    """Mutate the hand design, then its child, and so on. It gives the last parent and its child."""
    table = Innovations()
    parent = ancestor(table)
    for depth, (seed, chances) in enumerate(steps):
        child = mutant(parent, chances, table, Random(seed, "mutation", depth))
        too_large = child.genome.size > MOST_KEPT_GENES
        if too_large or depth == len(steps) - 1:
            break
        parent = child.genome
    seeds = game_seeds(CHECKING_GAMES, 0)
    return {
        "graphs": [graph_of(genome, SMALL_SIDE) for genome in (parent, child.genome)],
        "lengths": [fmean(lengths(genome, SMALL_SIDE, seeds)) for genome in (parent, child.genome)],
        "games": CHECKING_GAMES,
        "generations": depth,
        "steps": child.steps,
        "halves": child.halves,
        "exceeded": MOST_KEPT_GENES if too_large else None,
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
