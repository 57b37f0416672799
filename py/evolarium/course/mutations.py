"""The checks of the three mutations."""

from __future__ import annotations

from statistics import fmean, median
from typing import NoReturn

from ..brains.kinds.neat.genome import Gene, Genome
from ..brains.kinds.neat.mutation import split_link
from ..errors import InputError
from ..operators.growing import GrowingGenome
from ..operators.links import node_of
from .attempt import TRIES, Attempt, example, weights_of

USUAL_NUDGE_BELOW = 1.0


def wiring(genome: Genome) -> list[Gene]:
    return [gene._replace(weight=0.0) for gene in genome.genes()]


def check_nudge(attempt: Attempt) -> str:
    attempt.mutants("nudge_weights", "a genome with no links", example({}), 1)
    before = example({1: 8.0, 2: 0.0, 3: -8.0})
    mutants = attempt.mutants("nudge_weights", "three links", before)

    def fail(cause: str, after: Genome = mutants[0]) -> NoReturn:
        attempt.fail(cause, before=before, after=after)

    for after in (one for one in mutants if wiring(one) != wiring(before)):
        fail("Only weights should change, and this added, removed or switched a link.", after)
    rows = [(one.weights - before.weights).tolist() for one in mutants]
    if not any(map(any, rows)):
        fail("No weight changed. Set link.weight itself: a variable that holds its value is only a copy.")
    for number, (old, changes) in enumerate(
        zip(before.weights.tolist(), zip(*rows, strict=True), strict=True), 1
    ):
        moved = [change for change in changes if change]
        if len(moved) < TRIES / 2:
            still = mutants[changes.index(0)]
            fail(f"Each weight should move, and link {number}'s stayed at {old:g} in most tries.", still)
        if old and abs(old + fmean(moved)) < abs(old) / 4:
            fail(
                f"A nudge adds to the old weight, and this replaces it: a weight of {old:g} became "
                f"{old + changes[0]:.2g}. Use +=, not =."
            )
        upward = sum(change > 0 for change in moved)
        if not 1 / 3 < upward / len(moved) < 2 / 3:
            fail(
                f"A weight should go down as often as up, and this went up in {upward} of {len(moved)} tries."
            )
        if (usual := median(map(abs, moved))) >= USUAL_NUDGE_BELOW:
            fail(
                f"A nudge should usually be smaller than {USUAL_NUDGE_BELOW:g}, "
                f"and these are about {usual:.1f}. Try random.gauss(0, 0.5)."
            )
    if all(max(row) - min(row) < 1e-4 for row in rows):
        fail("Every link got the same nudge. Draw a new number for each, inside the loop.")
    return (
        f"Each weight moves by about {median(abs(change) for row in rows for change in row):.2f}, up or down."
    )


def check_link(attempt: Attempt) -> str:
    before = example({1: 0.5, 2: -0.75, 4: 1.0, 5: -0.75}, off=(2,))
    free, added = attempt.views.view(before).open_pairs(), []
    for after in attempt.mutants("add_random_link", f"a genome with {len(free)} open pairs", before):
        new = [gene for gene in after.genes() if gene.innovation not in weights_of(before)]
        if len(new) != 1:
            attempt.fail(f"It should add one link, and it added {len(new)}.", before=before, after=after)
        if not set(before.genes()) <= set(after.genes()):
            attempt.fail("The links that were there should stay as they were.", before=before, after=after)
        if abs(new[0].weight) > 1:
            cause = f"The new weight should lie between -1 and 1, and it was {new[0].weight:.3g}."
            attempt.fail(cause, before=before, after=after)
        added += new
    for source, target in set(free) - {(gene.source, gene.target) for gene in added}:
        cause = (
            f"Any open pair should have a chance, and in {TRIES} tries it never linked {source} to {target}."
        )
        attempt.fail(cause, genome=before, open_pairs=free)
    least, most = min(gene.weight for gene in added), max(gene.weight for gene in added)
    if least >= 0 or most <= 0:
        spread = f"from {least:.2f} to {most:.2f}" if least < most else f"always {least:g}"
        attempt.fail(f"The new weight should be random, from -1 to 1, and in {TRIES} tries it was {spread}.")
    full = example({1: 0.5, 2: -0.75, 3: 0.25})
    for after in attempt.mutants("add_random_link", "a genome with no open pair", full, 5):
        if after.genes() != full.genes():
            attempt.fail("With no open pair, the genome should stay as it is.", before=full, after=after)
    if not attempt.mutants("add_random_link", "a genome with no links yet", example({}), 1)[0].size:
        attempt.fail("A genome with no links yet should get one too, and it got none.")
    return f"It adds one link, and all {len(free)} open pairs had their turn."


class SplitByHand(GrowingGenome):
    __slots__ = ()

    def split(self, link: object) -> NoReturn:
        raise InputError("genome.split is what this exercise builds; use add_neuron and add_link")


def check_split(attempt: Attempt) -> str:
    before, views = example({1: 0.5, 2: -0.75, 3: 2.0}), attempt.views
    for place, old in enumerate(before.genes()):
        view = views.view(before)
        view.__class__ = SplitByHand
        with attempt.given(f"link {old.innovation} to split", genome=before):
            after = attempt.edit("split_link", view, view.links[place])
        wanted = split_link(before, old.innovation, views.structure, views.table)
        if cause := _fault_in_split(old, after, wanted):
            attempt.fail(cause, before=before, after=after, it_should_be=wanted)
    return "The signal takes the same way as before, through a new neuron."


def _fault_in_split(old: Gene, after: Genome, wanted: Genome) -> str:
    got = {gene.innovation: gene for gene in after.genes()}
    if old.innovation not in got:
        return f"Link {old.innovation} should be switched off, not removed: mating still lines it up."
    for gene in wanted.genes():
        name = f"link from {node_of(gene.source)} to {node_of(gene.target)}"
        if (own := got.pop(gene.innovation, None)) is None:
            return f"Splitting link {old.innovation} should make a {name}, and there is none."
        if own.enabled != gene.enabled:
            state = "on" if gene.enabled else "off"
            return f"After splitting link {old.innovation}, the {name} should be {state}."
        if own.weight != gene.weight:
            return f"The {name} should have a weight of {gene.weight:g}, and it has {own.weight:.3g}."
    return f"A split adds two links, and this added {2 + len(got)}." if got else ""
