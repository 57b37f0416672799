"""A reader's operator, called on what a figure shows. Only genes and numbers go back to the page."""

import random
from functools import lru_cache

from evolarium.brains.kinds.neat.genome import Row
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.brains.kinds.neat.settings import Structure
from evolarium.browser.chapters.creatures.operators import PICKS, first_generation
from evolarium.browser.chapters.neat import mutants, parents
from evolarium.browser.chapters.neat.genes import rows_of
from evolarium.browser.chapters.neat.snake import Seed
from evolarium.browser.engine.open_run import OWN_CODE
from evolarium.browser.rpc import exposed
from evolarium.errors import ScriptError
from evolarium.evolution.selection import ranking, truncation
from evolarium.operators import Operators
from evolarium.operators.calling import Caller
from evolarium.operators.growing import GrowingViews
from evolarium.randomness import Random
from evolarium.runs.config.operators import ARGUMENTS
from evolarium.runs.own.global_random import seed_global_random

_first_generation = lru_cache(maxsize=1)(first_generation)


def _with(name: str) -> Operators:
    """The operators that are loaded, which must have this one."""
    operators = OWN_CODE.operators
    assert isinstance(operators, Operators)
    if name not in operators.functions:
        wanted = f"def {name}({', '.join(ARGUMENTS[name])})"
        raise ScriptError("operators.py", None, f"This figure calls {name}, so the code needs {wanted}")
    return operators


def _caller(name: str, structure: Structure, table: Innovations, seed: int = 0) -> Caller:
    seed_global_random(seed)
    return Caller(_with(name), GrowingViews(structure, table), random.Random(seed))


@exposed
def mutate(steps: mutants.Steps, kept: mutants.Kept | None = None) -> list[Row]:
    parent, table, depth = mutants.last_parent(steps, kept)
    # A child that is kept gets other luck than its parent had.
    generation = depth + (kept.generations if kept else 0)
    seed = Random(steps[-1][0], "mutation", generation).below(1 << 31)
    return rows_of(_caller("mutate", mutants.STRUCTURE, table, seed).mutate(parent))


@exposed
def crossover(texts: parents.Texts, edits: parents.Edits, lead: float, seed: Seed) -> list[Row]:
    couple = parents.couple_of(texts, edits)
    caller = _caller("crossover", parents.CHILD_STRUCTURE, couple.table, seed)
    return rows_of(caller.crossover(*parents.fitter_first(couple, lead)))


@exposed
def distance(texts: parents.Texts, edits: parents.Edits) -> float:
    a, b, table, _ = parents.couple_of(texts, edits)
    return float(_caller("distance", parents.CHILD_STRUCTURE, table).distances([a], [b])[0, 0])


@exposed
def select(seed: int) -> list[float]:
    """The share of all picks that goes to each rank. As in a run, the whole generation is on offer."""
    run, rng = _first_generation(seed), Random(seed, "select")
    assert run.scored is not None
    ranked = ranking(run.scored.fitness)
    with _with("select").breeder(run.stage, run.generation, rng) as breeder:
        pick = breeder.picker(run.scored, truncation)
        picks = [pick(ranked, rng) for _ in range(PICKS)]
    return [picks.count(place) / PICKS for place in ranked]
