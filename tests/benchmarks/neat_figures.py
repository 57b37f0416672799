"""What the NEAT chapter says of the figures that need no long run, through the functions that they call."""

from statistics import fmean

import numpy as np

from benchmarks.chapters import Claim, Quote, exercises, five_seeds, section
from benchmarks.harness import Row
from benchmarks.seeds import each_seed
from evolarium.brains.kinds.neat.expression import express
from evolarium.brains.kinds.neat.genome import select
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.brains.kinds.neat.mutation import split_link
from evolarium.brains.network import trace
from evolarium.browser.chapters.neat import mutants, parents, snake, species
from evolarium.browser.chapters.neat.parents import Edit
from evolarium.worlds.snake import rules
from evolarium.worlds.snake.design import hand_design

SIDE, NORTH = 10, 3


def presses(seed, count=20):
    """The seeds that a button such as "Mutate again" goes through. Untuned neighbours share none."""
    first = seed if seed < 1000 else seed * count
    return range(first, first + count)


def fact(words, passage, is_true):
    """Words that no seed bears on."""
    return Row(words, int(words in passage and bool(is_true)), "if said and true", at_least=1)


def games(seed):
    few, some, many = (snake.tally(SIDE, count, seed) for count in (100, 1250, 5000))
    design = hand_design(SIDE, Innovations())
    endings = snake.world_of(SIDE).games(express(design), snake.game_seeds(1000, seed))[:, 2]
    # The design's link from the cell just left of the head.
    one, none = (
        fmean(snake.lengths(select(design, design.innovations == number), SIDE, snake.game_seeds(200, seed)))
        for number in (5, 0)
    )
    return {
        "least": min(few["lengths"]),
        "most": max(few["lengths"]),
        "mean": many["means"][-1],
        "halving": some["error"] / many["error"],
        "bitten": int((endings == rules.BITTEN).sum()),
        "starved": int((endings == rules.STARVED).sum()),
        "one_link": one / none,
    }


def children(seed):
    def gains(*chances):
        found = (mutants.descend([(one, mutants.Chances(*chances))]) for one in presses(seed))
        return [child - parent for parent, child in (one["lengths"] for one in found)]

    mated = [parents.mate([], 0, 0.75, one)["child"].links for one in presses(seed)]
    return {
        "no_better": fmean(gain <= 0 for gain in gains(*[0.1] * 5)),
        "structure_helps": fmean(gain > 0 for gain in gains(0, 0, 0, 0.1, 1)),
        "woken": fmean(link.enabled for links in mated for link in links if link.id in (2, 5)),
    }


def broods(seed):
    found = [mutants.rank(0.04, 5, one, check=True) for one in presses(seed)]
    shares = [[one["checked"] / brood["parent"]["checked"] for one in brood["mutants"]] for brood in found]
    return {
        "wrong_winner": fmean(brood[0] < max(brood) for brood in shares),
        "broken_found": fmean(rank >= 5 for one in shares for rank, share in enumerate(one) if share < 0.5),
    }


def sortings(seed):
    def useful(rounds):
        return [step / 100 for step in range(201) if 3 <= len(species.sort(rounds, step / 100, seed)) <= 10]

    early, late = useful(6), useful(20)
    return {
        "at_first": len(species.sort(0, 0.9, seed)),
        "highest": len(species.sort(6, 2, seed)),
        "lowest": len(species.sort(6, 0, seed)),
        "width": max(early) - min(early),
        "moved": abs(fmean(late) - fmean(early)),
    }


def protection(seed):
    """How much fitter a pruned snake is than one that breeds in a weaker species."""
    kept = [one for one in species.cull(0.4, 4, "fitness", seed)["species"] if not one["dropped"]]
    gaps = [
        pruned - weak["fitness"][weak["parents"] - 1]
        for strong in kept
        for weak in kept
        for pruned in strong["fitness"][strong["parents"] :]
        if strong["mean"] > weak["mean"]
    ]
    return {"gap": max(gaps, default=0)}


CLAIMS = {
    (games, 1): [
        ("least", "how-good", "may end below 20", lambda x: x < 20),
        ("most", "how-good", "or above 35", lambda x: x > 35),
        ("mean", "how-good", "settles near 27", lambda x: abs(x - 27) < 0.75),
        ("halving", "how-good", "To halve it takes four times the games", lambda x: abs(x - 2) < 0.2),
        ("bitten", "by-hand", "it can turn into itself", bool),
        ("starved", "by-hand", "It can also starve", bool),
        ("one_link", "all-together", "earns a little more than no link", lambda x: 1 < x < 2),
    ],
    (children, 19): [
        ("no_better", "mutating", "Most mutations do harm or nothing", lambda x: x > 0.5),
        ("structure_helps", "sorting", "most new structure does not help at once", lambda x: x < 0.5),
        ("woken", "mating-genomes", "sometimes wakes in the child", lambda x: 0 < x < 0.5),
    ],
    (broods, 1): [
        ("wrong_winner", "selecting", "the order at the top is largely luck", lambda x: x > 0.5),
        ("broken_found", "selecting", "A few games find the broken mutants", lambda x: x > 0.9),
    ],
    (sortings, 1): [
        ("at_first", "sorting", "no differences, one species", lambda x: x == 1),
        ("highest", "sorting", "Too high a threshold gives one species", lambda x: x == 1),
        ("lowest", "sorting", "nearly one for each genome", lambda x: x >= 0.9 * species.POPULATION),
        ("width", "sorting", "The useful range is narrow", lambda x: x <= 0.5),
        ("moved", "sorting", "it moves as genomes grow", lambda x: x >= 0.05),
    ],
    (protection, 3): [("gap", "selecting", "while a worse one breeds in a weak species", lambda x: x > 0)],
}
"""By the function that measures them, and the seed that its figure opens with."""


def design_facts():
    passage = section("neat", "the-game")
    yield Quote("Moves to starve", [rules.MOVES_TO_STARVE], passage)
    yield fact("ten laps with no turn", passage, rules.LAPS_TO_IDLE == 10)
    passage, weights = section("neat", "by-hand"), [link.weight for link in snake.design(SIDE).links]
    yield fact("Nine genes turn toward an apple", passage, sum(weight > 0 for weight in weights) == 9)
    yield fact("Three watch the row just ahead", passage, sum(weight < 0 for weight in weights) == 3)
    to_the_left = snake.decide(SIDE, [45], NORTH, 42)
    yield Quote("The left output", [to_the_left["left"]], passage, 2)
    yield fact("cancels the apple", passage, snake.decide(SIDE, [45, 44], NORTH, 42)["turn"] == 0)
    yield fact(
        "turns straight into itself", passage, snake.decide(SIDE, [45, 44, 35, 36], NORTH, 0)["turn"] < 0
    )

    passage, table = section("neat", "mutating"), Innovations()
    split = express(split_link(hand_design(SIDE, table), 3, mutants.STRUCTURE, table))
    left = trace(split, [to_the_left["position"].inputs])[0][split.outputs[0]]
    is_alike = 0 < abs(left - to_the_left["left"]) < 0.1
    yield fact("a positive signal gets through much as before", passage, is_alike)
    spare = np.count_nonzero(~mutants.ancestor(Innovations()).enabled)
    yield fact("a board of 6, with two spare links", passage, (mutants.SMALL_SIDE, spare) == (6, 2))
    yield Quote("Genes of a kept child", [mutants.MOST_KEPT_GENES], passage)


def pair_facts():
    [free, _] = parents.history([])["free"]
    link = {who: Edit(who, "link", ends=free[0]) for who in (0, 1)}
    a, b = parents.history([link[0], Edit(1, "split", 1), link[1], Edit(0, "split", 1)])["graphs"]
    yield fact("their cards still line up", section("neat", "numbering"), a.links == b.links)

    def measure(*edits):
        return parents.measure(list(edits), 1, 0.5, 0.25, 0.6, count_disabled=True)

    passage, before = section("neat", "measuring"), measure()
    apart = not measure(Edit(0, "weigh", 1, weight=3.0))["together"]
    yield fact("Push these two apart with one edit", passage, before["together"] and apart)
    kinds = [found["kinds"][gene] for found in (before, measure(Edit(0, "remove", 8))) for gene in (6, 7)]
    yield fact("6 and 7 turn from disjoint to excess", passage, kinds == ["disjoint"] * 2 + ["excess"] * 2)

    answer = exercises("neat")[0].answer
    links = [link for seed in presses(1) for link in parents.mate([], 1, 0, seed)["child"].links]
    weights = {link.id: {other.weight for other in links if other.id == link.id} for link in links}
    yield Quote("The child's genes", list(weights), answer)
    yield fact("all switched on", answer, all(link.enabled for link in links))
    yield fact("the first five change", answer, [len(own) for own in weights.values()] == [2] * 5 + [1])


def rows():
    yield from design_facts()
    yield from pair_facts()
    for (function, opening), claims in CLAIMS.items():
        found = each_seed(function, five_seeds("snake", opening))
        for key, heading, words, holds in claims:
            yield Claim(words, words, section("neat", heading), found[key], holds)
