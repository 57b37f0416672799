"""The checks of crossover, distance and select."""

from __future__ import annotations

from collections import Counter
from functools import partial

from ..brains.kinds.neat.distance import compare, strand, terms
from ..brains.kinds.neat.genome import Genome
from ..brains.kinds.neat.settings import Coefficients
from ..operators.calling import Candidate
from .attempt import TRIES, Attempt, example, weights_of

COEFFICIENTS = Coefficients(excess=1.0, disjoint=1.0, weight=0.4, small=0, count_disabled=True)
TOURNAMENTS = 2000
MEAN_RANKS = (1.6, 2.3)
"""Counted from 0 among ten, the best of three has 2.0, or 1.75 if none is drawn twice. Of two it is 2.85."""


def check_crossover(attempt: Attempt) -> str:
    short = example({1: 1.0, 3: 3.0, 4: 4.0, 5: 5.0})
    long = example({2: -2.0, 3: -3.0, 4: -4.0, 5: -5.0, 6: -6.0, 7: -7.0}, off=(2,))
    # The two have their shared links at other places in the list.
    shifted = example({3: 0.5, 4: 1.5, 5: 2.5, 7: 3.5})
    for fitter, other in ((short, long), (long, short), (short, shifted), (shifted, long)):
        _check_children(attempt, fitter, other)
    for fitter, other in ((example({}), short), (short, example({}))):
        _check_children(attempt, fitter, other, 1)
    return "The child has the fitter parent's links, and each shared weight comes from either parent."


def _check_children(attempt: Attempt, fitter: Genome, other: Genome, count: int = TRIES) -> None:
    with attempt.given(f"parents with {fitter.size} and {other.size} links", fitter=fitter, other=other):
        children = [attempt.crossover(fitter, other) for _ in range(count)]
    ours, theirs = weights_of(fitter), weights_of(other)
    for child in children:
        fail, weights = partial(attempt.fail, fitter=fitter, other=other, child=child), weights_of(child)
        for number in sorted(ours.keys() - weights.keys()):
            fail(f"The child should have every link of the fitter parent, and it lacks link {number}.")
        for number in sorted(weights.keys() - ours.keys()):
            fail(f"Only the less fit parent has link {number}, so the child should not get it.")
        for number, weight in weights.items():
            if weight not in (allowed := (ours[number], theirs.get(number, ours[number]))):
                choices = " or ".join(f"{one:g}" for one in dict.fromkeys(allowed))
                hint = " Match links by innovation number." if weight in theirs.values() else ""
                fail(f"Link {number} should have a parent's weight, {choices}, and has {weight:g}.{hint}")
    shared = sorted(ours.keys() & theirs.keys())
    tosses = [[weights_of(child)[number] == theirs[number] for number in shared] for child in children]
    fail = partial(attempt.fail, fitter=fitter, other=other, child=children[0])
    for number, column in zip(shared, zip(*tosses, strict=True), strict=True):
        if not 1 / 3 < sum(column) / count < 2 / 3:
            fail(
                f"Both parents have link {number}, so half of the children should get its weight from other, "
                f"and {sum(column)} of {count} did."
            )
    if shared and all(len(set(row)) == 1 for row in tosses):
        fail("Each child got all its shared weights from one parent. Toss the coin again for each link.")


def check_distance(attempt: Attempt) -> str:
    pair = example({1: 0.5, 3: -1.0})
    cases = {
        "a genome and itself": (pair, pair),
        "the same links, with other weights": (pair, example({1: 1.5, 3: -3.0})),
        "a genome with one link more": (pair, example({1: 0.5, 2: 2.0, 3: -1.0})),
        "a link that is off": (pair, example({1: 2.5, 3: -1.0}, off=(1,))),
        "links that only one or the other has": (pair, example({2: 1.0, 3: 1.0, 4: 1.0, 5: 0.25})),
        "no shared link": (pair, example({2: 1.0})),
        "an empty genome and another": (pair, example({})),
        "two empty genomes": (example({}), example({})),
    }
    for case, genomes in cases.items():
        for a, b in (genomes, genomes[::-1]):
            with attempt.given(case, a=a, b=b):
                got = attempt.distances([a], [b]).item()
            found = compare(strand(a, COEFFICIENTS), strand(b, COEFFICIENTS), COEFFICIENTS)
            if abs(got - (wanted := terms(found, COEFFICIENTS).total)) > 1e-4:
                unshared, size = found.excess + found.disjoint, max(a.size, b.size)
                parts = f"U = {unshared}, N = {size}, W = {found.weight_gap:g}"
                attempt.fail(
                    f"Given {case}, it should be {wanted:.3g} ({parts}), and is {got:.3g}.", a=a, b=b
                )
    return f"It is right for all {len(cases)} pairs, both ways round."


def _ranks(attempt: Attempt, fitness: list[float], case: str, count: int) -> Counter[int]:
    ranked = [Candidate(one, {}, partial(attempt.parent, example({}))) for one in fitness]
    with attempt.given(case, fitness=fitness):
        return Counter(attempt.select(ranked) for _ in range(count))


def check_select(attempt: Attempt) -> str:
    for fitness in ([9.0, 8.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0, 0.5], [-1.0 - n * n for n in range(10)]):
        case = "ten individuals" if fitness[0] > 0 else "ten individuals whose fitness is negative"
        picks = _ranks(attempt, fitness, case, TOURNAMENTS)
        mean = sum(rank * count for rank, count in picks.items()) / TOURNAMENTS
        if picks[0] == TOURNAMENTS:
            cause = "It always picks the fittest of all, so the others never have a child"
        elif mean > 5:
            cause = "It favours the least fit. Return the one of the three with the highest fitness"
        elif mean > 4:
            cause = "It picks the least fit as often as the fittest. Draw three, and return their best"
        elif not (MEAN_RANKS[0] < mean < MEAN_RANKS[1] and picks[0] > picks[2] > picks[4] > picks[6] > 0):
            cause = "It does not pick as the best of three draws would"
        else:
            continue
        shares = ", ".join(f"{picks[rank] / TOURNAMENTS:.0%}" for rank in range(10))
        wanted = ", ".join(f"{((10 - rank) ** 3 - (9 - rank) ** 3) / 1000:.0%}" for rank in range(10))
        attempt.fail(f"{cause}.", fitness=fitness, how_often_each_was_picked=shares, in_a_tournament=wanted)
    for fitness, case in (([2.0, 1.0], "two"), ([1.0], "one"), ([0.0] * 4, "four that are equally fit")):
        _ranks(attempt, fitness, f"a species of {case}", 20)
    return f"The fittest of ten wins {picks[0] / TOURNAMENTS:.0%} of the time, and others have a chance."
