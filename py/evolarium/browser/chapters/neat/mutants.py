"""Mutation of the hand design, for the NEAT chapter: one child in detail, and a brood that is ranked."""

from statistics import fmean
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta

from evolarium.brains.kinds.neat.genome import BIAS, Gene, Genome, output_node, with_genes
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.brains.kinds.neat.mutation import mutate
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
# The caps keep a genome small enough to show as cards.
STRUCTURE = Structure(bias="none", activation="gated_logistic", max_hidden=24, max_links=72)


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
        )
        return Rules(STRUCTURE, rates, WeightMutation(weight_rate=nudge, replace_rate=redraw))


class Changes(NamedTuple):
    """The innovation numbers that each mutation touched. `halves` are the new links of the splits."""

    weight: list[int]
    enable: list[int]
    disable: list[int]
    split: list[int]
    halves: list[int]
    new_link: list[int]


def changes(parent: Genome, child: Genome, table: Innovations) -> Changes:
    before = {gene.innovation: gene for gene in parent.genes()}
    found = Changes([], [], [], [], [], [])
    for node in sorted(set(child.nodes) - set(parent.nodes)):
        split = before[table.splits[node - BIAS - 1]]
        found.split.append(split.innovation)
        found.halves.extend([table.link(split.source, node), table.link(node, split.target)])
    for number, _, _, weight, enabled in child.genes():
        if number not in before:
            found.new_link.extend({number} - set(found.halves))
            continue
        if weight != before[number].weight:
            found.weight.append(number)
        if enabled != before[number].enabled and number not in found.split:
            (found.enable if enabled else found.disable).append(number)
    return found


def _ancestor(table: Innovations) -> Genome:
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
    parent = child = _ancestor(table)
    for depth, (seed, chances) in enumerate(steps):
        parent, child = child, mutate(child, chances.rules, table, Random(seed, "mutation", depth))
    seeds = game_seeds(CHECKING_GAMES, 0)
    return {
        "graphs": [graph_of(genome, SMALL_SIDE) for genome in (parent, child)],
        "lengths": [fmean(lengths(genome, SMALL_SIDE, seeds)) for genome in (parent, child)],
        "games": CHECKING_GAMES,
        "changes": changes(parent, child, table),
    }


def _brood(chance: float, seed: int) -> tuple[Genome, list[Genome], Innovations]:
    """Each has a new link, so that none is a mere copy."""
    table, rng = Innovations(), Random(seed, "brood")
    parent = hand_design(FULL_SIDE, table)
    rules = Chances(weight=chance, enable=0.0, disable=chance / 4, split=chance / 4, new_link=1.0).rules
    return parent, [mutate(parent, rules, table, rng) for _ in range(BROOD)], table


@exposed
def rank(chance: Chance, games: Games, seed: Seed, check: bool) -> dict[str, Any]:
    """Ten mutants, the fittest first. To `check` them is to play many more games, and other ones."""
    parent, brood, table = _brood(chance, seed)
    seeds = game_seeds(games + CHECKING_GAMES, seed)

    def scores(genome: Genome) -> dict[str, Any]:
        played = lengths(genome, FULL_SIDE, seeds if check else seeds[:games])
        checked = fmean(played[games:]) if check else None
        return {"lengths": played[:games], "fitness": fmean(played[:games]), "checked": checked}

    rows = [
        scores(one) | {"place": place, "changes": changes(parent, one, table)}
        for place, one in enumerate(brood)
    ]
    order = ranking(np.array([row["fitness"] for row in rows], np.float64))
    return {"mutants": [rows[place] for place in order], "parent": scores(parent), "games": CHECKING_GAMES}


@exposed
def watch(chance: Chance, seed: Seed, place: Annotated[int, Meta(ge=0, lt=BROOD)]) -> Replay:
    """The first game of one of the brood."""
    return record(_brood(chance, seed)[1][place], FULL_SIDE, game_seeds(1, seed))
