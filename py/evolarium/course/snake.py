"""The last check: snakes evolve with only the student's operators."""

from __future__ import annotations

from ..brains.kinds.neat.genome import Genome
from ..operators.loading import operators_among
from ..runs.run import Run
from .attempt import Attempt, example, weights_of
from .exercises import SNAKE_LENGTH

SETTINGS = {"population": 60, "world.board": 8, "episodes.unseen": 16}
"""Small enough for a browser."""
SEEDS, GENERATIONS = (1, 2, 3), 40
"""A run can be unlucky, so a sound answer gets several."""
CHILDREN = 1000


def _check_mutate(attempt: Attempt) -> None:
    before = example({1: 0.5, 2: -0.75})
    attempt.mutants("mutate", "a genome with no links, as the first snakes are", example({}))
    attempt.mutants("mutate", "a genome whose only link is off", example({1: 0.5}, off=(1,)))
    mutants = attempt.mutants("mutate", "a genome with two links", before, CHILDREN)

    def is_nudged(after: Genome) -> bool:
        return any(weights_of(after).get(number) != old for number, old in weights_of(before).items())

    changes = {
        "had its weights nudged": map(is_nudged, mutants),
        "gained a link": (one.size > before.size + 2 * one.hidden_count for one in mutants),
        "gained a neuron": (one.hidden_count for one in mutants),
    }
    for change, happened in changes.items():
        if not any(happened):
            cause = f"Of {CHILDREN} children, none {change}. Give each of the three mutations a chance."
            attempt.fail(cause, before=before, after=mutants[0])


def check_snake(attempt: Attempt) -> str:
    _check_mutate(attempt)
    operators, best = operators_among(attempt.names, attempt.script), 0.0
    for seed in SEEDS:
        run = Run.start("snake", seed, overrides=SETTINGS, operators=operators)
        while run.generation < GENERATIONS:
            record = run.step()
            if record.unseen >= SNAKE_LENGTH:
                return (
                    f"With seed {seed}, your best snake reached a mean length of {record.unseen:.1f} "
                    f"in generation {run.generation}."
                )
            best = max(best, record.unseen)
    attempt.fail(
        f"In {len(SEEDS)} runs of {GENERATIONS} generations, the best snake reached a mean length of "
        f"{best:.1f}, not {SNAKE_LENGTH}. Try other chances.",
        the_last_snakes_had=f"{record.links:.1f} links on and {record.neurons - record.outputs:.1f} hidden "
        "neurons, on average. A good one needs several links from its senses straight to its outputs",
    )
