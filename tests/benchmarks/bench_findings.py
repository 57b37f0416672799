"""Ten questions about the pellet world, from 20 seeds each.

Each changes one thing in the preset `reflex`. The preset `neat` is that with NEAT.
Finished runs are kept in pellets-compare.journal, in the checkout's root, and are never computed again.
Delete that file after a change to the world's rules.
"""

import shlex
from pathlib import Path
from typing import NamedTuple

import msgspec

from benchmarks.harness import Row
from evolarium.experiments.arms import Arm
from evolarium.experiments.compare import Comparison, seed_range
from evolarium.experiments.crew import all_cores, carry_out
from evolarium.experiments.journal import Journal
from evolarium.experiments.terms import Terms

SECONDS = 2900
ROOT = Path(__file__).parents[2]
WORLD, MEASURE, GENERATIONS, SEEDS = "pellets", "pellets", 100, seed_range(20)
OBJECTIVES = ("population", "champion")


class Question(NamedTuple):
    id: str
    question: str
    baseline: str
    rivals: dict[str, str]
    """By what each has that the baseline lacks."""
    method: str
    claim: str
    """Evolution Lab's, with its evidence."""


UNTRIED = "left for later."
QUESTIONS = [
    Question(
        "crossover",
        "Does crossover hurt?",
        "reflex crossover.rate=0",
        {"Crossover": "reflex"},
        "Every child has one parent, or nine in ten have two.",
        "it hurts (r = −0.47 with fitness).",
    ),
    Question(
        "proprioception",
        "Does proprioception hurt?",
        "reflex world.strain=false",
        {"Proprioception": "reflex"},
        "The brain is told nothing of its own body, or how stretched each muscle is.",
        "body senses hurt (a trend, p = 0.12).",
    ),
    Question(
        "clock",
        "Does a clock help?",
        "reflex world.clock=none",
        {"A clock": "reflex"},
        "No clock, or a sine and a cosine of evolved frequency among the inputs.",
        "it lifts the population and lowers the peak (best fitness 249.3 against 333.8).",
    ),
    Question(
        "sharing",
        "Does fitness sharing help?",
        "reflex",
        {"Sharing": "reflex selection.sharing_radius=0.5"},
        "Genomes within 0.5 of each other split their fitness. Founders are about 2 apart.",
        "it adds nothing.",
    ),
    Question(
        "selection",
        "Do rank and tournament beat truncation?",
        "reflex",
        {"Rank": "reflex selection.method=rank", "Tournament": "reflex selection.method=tournament"},
        "The best tenth breed: all equally often, or the fitter among them more often.",
        "they add nothing.",
    ),
    Question(
        "neat",
        "Does NEAT beat a fixed network?",
        "reflex",
        {"NEAT": "neat"},
        "Inputs wired straight to muscles, or the same start with NEAT's growth and species.",
        "fixed networks win (best fitness 798.6 against 441.2).",
    ),
    Question(
        "wiring",
        "Should NEAT start fully wired?",
        "neat neat.wiring=sparse",
        {"Full wiring": "neat"},
        "At birth each muscle reads a quarter of the inputs, or all of them.",
        "full wiring is best (fitness 331 against 272 to 296).",
    ),
    Question(
        "recurrence",
        "Does recurrence help?",
        "reflex",
        {"Recurrence": "reflex brain.feedback=true"},
        "Each output also returns as an input on the next step.",
        UNTRIED,
    ),
    Question(
        "novelty",
        "Does novelty search help?",
        "reflex",
        {"Novelty": "reflex novelty.weight=0.5"},
        "Parents are picked for fitness alone, or half for behaving unlike the others.",
        UNTRIED,
    ),
    Question(
        "hyperneat",
        "Does HyperNEAT help?",
        "reflex",
        {"HyperNEAT": "reflex brain.kind=hyperneat"},
        "A gene for each weight, or a small network that computes every weight from where its ends lie.",
        UNTRIED,
    ),
]


def answer(question, journal, workers):
    recipes = [question.baseline, *question.rivals.values()]
    arms = [Arm.read(WORLD, recipe) for recipe in recipes]
    reports = {}
    for objective in OBJECTIVES:
        terms = Terms.of(WORLD, arms[0], GENERATIONS, objective=objective, measure=MEASURE)
        comparison = Comparison(terms, arms, SEEDS, journal)
        carry_out(comparison, workers)
        reports[objective] = msgspec.to_builtins(comparison.report())
    # A test repeats the start of each recipe, to notice when the figures have gone stale.
    openings = {one.name: one.outcome.curve[1] for one in comparison.results() if one.job.seed == SEEDS[0]}
    options = ["--measure", MEASURE, "--generations", str(GENERATIONS), "--seeds", str(len(SEEDS))]
    return {
        **{name: getattr(question, name) for name in ("id", "question", "method", "claim")},
        "subjects": list(question.rivals),
        "command": shlex.join(["evolarium", "compare", WORLD, *recipes, *options]),
        "openings": {name: [point.generation, point.digest] for name, point in openings.items()},
        "reports": reports,
    }


def answers():
    journal = Journal(ROOT / f"{WORLD}-compare.journal")
    return [answer(question, journal, all_cores()) for question in QUESTIONS]


def measure(bench):
    for found in answers():
        for objective, report in found["reports"].items():
            for subject, rival in zip(found["subjects"], report["recipes"][1:], strict=True):
                effect = rival["effect"]
                note = f"pellets ({effect['low']:+.2f} to {effect['high']:+.2f}): {rival['verdict']}"
                yield Row(f"{subject}: effect on the {objective}", effect["mean"], note)
