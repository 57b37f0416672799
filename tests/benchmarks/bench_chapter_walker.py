"""Checks the numbers and claims of the walker chapter, on the seed that it opens with and four more."""

from statistics import fmean

import numpy as np

from benchmarks.chapters import Claim, Quote, Recipe, exercises, five_seeds, section
from benchmarks.harness import Row
from benchmarks.seeds import each_run
from evolarium.browser.chapters.walker import toughness
from evolarium.runs.run import Run
from evolarium.runs.storage.showcase import Showcase
from evolarium.worlds.walker import body
from evolarium.worlds.walker.body import BODY, FEET
from evolarium.worlds.walker.episode import STEPS_BETWEEN_SHOVES
from evolarium.worlds.walker.gait import gait_of
from evolarium.worlds.walker.senses import PORTS
from support.pages import SITE

SECONDS = 75
SEEDS = five_seeds("walker")
OPENING = Recipe("walker", 1, "original", {})
SHOVED = OPENING._replace(settings={"world.shove": 8})
GENERATIONS = 100


def pose_shares(replay):
    """The share of the time with the left foot ahead, and with each knee bent forward and backward."""
    balls = replay.frames["positions"][replay.frames["upright"] > 0]
    bends = []
    for foot in FEET:
        leg, thigh = (balls[:, ball] - balls[:, BODY] for ball in (foot, foot - 1))
        metres = (leg[:, 0] * thigh[:, 1] - leg[:, 1] * thigh[:, 0]) / np.hypot(leg[:, 0], leg[:, 1])
        bends.append([float(np.mean(way * metres > 0.02)) for way in (1, -1)])
    return {"left_ahead": float(np.mean(balls[:, FEET[0], 0] > balls[:, FEET[1], 0])), "bends": bends}


def walk(recipe):
    """One run's charts, its first generations' scores, and a study of its champion."""
    run, early = Run.start(*recipe), []
    while run.generation < GENERATIONS:
        run.step()
        if run.generation <= 3:
            early.append(sorted(run.scores[:, 0].tolist(), reverse=True))
    showcase = Showcase(run.stage, episodes=64)
    showcase.add(GENERATIONS, [run.champion.individual])
    replay = run.stage.replay(run.champion.individual, showcase.seeds)
    return {
        "records": [record.flat() for record in run.history],
        "early": early,
        "distances": [run.champion_at(g).scores["distance"] for g in range(1, GENERATIONS + 1)],
        "scores": showcase.scores[GENERATIONS],
        "shoved": toughness(showcase.to_bytes(), [0, 4, 8]),
        **gait_of(replay)._asdict(),
        **pose_shares(replay),
    }


def runs():
    """For the opening recipe, the one with shoves and each exercise's: the result on each seed."""
    recipes = [OPENING, SHOVED, *(task.in_figure(OPENING) for task in exercises("walker"))]
    found = iter(each_run(walk, [(recipe._replace(seed=seed),) for recipe in recipes for seed in SEEDS]))
    return [[next(found) for _ in SEEDS] for _ in recipes]


def constants(plain):
    settings, weights = Run.start(*OPENING).settings, plain["records"][0]["links"]
    brain, stages = section("walker", "brain"), section("walker", "stages")
    steps, noise = settings["world.steps"], settings["mutation.weight_size"]
    size, elites = settings["population"], settings["selection.elites"]
    yield Quote("Senses, layer, weights", [len(PORTS.inputs), settings["brain.hidden"][0], weights], brain)
    episode = [steps, steps / body.STEPS_A_SECOND, settings["world.upright_bonus"], steps]
    yield Quote("An episode and its fitness", episode, stages)
    yield Quote(
        "Walkers, children, redrawn", [size, size - elites, 1 / settings["mutation.replace_rate"]], stages
    )
    yield Quote("Noise", [noise], stages, 2)
    yield Quote("A child's distance from its parent", [noise * weights**0.5], section("walker", "evolve"), 1)
    yield Quote("The hardest shove", [SHOVED.settings["world.shove"]], section("walker", "shoves"))
    spelled_out = {
        "Balls": (len(body.BALLS), 5),
        "Springs": (len(body.SPRINGS), 7),
        "Muscles": (body.MUSCLES, 4),
        "Lengths of a muscle's travel in its own": (round(body.MUSCLE_LENGTH / body.MUSCLE_TRAVEL), 4),
        "Steps a second": (body.STEPS_A_SECOND, 30),
        "Hidden layers": (len(settings["brain.hidden"]), 2),
        "Elites": (elites, 5),
        "Starts": (settings["episodes.count"], 4),
        "Seconds between shoves": (STEPS_BETWEEN_SHOVES / body.STEPS_A_SECOND, 2),
    }
    for name, (value, said) in spelled_out.items():
        yield Row(name, value, at_least=said, at_most=said)


def reaches(metres, one):
    """The first generation whose champion goes this far."""
    return next((g for g, far in enumerate(one["distances"], 1) if far >= metres), GENERATIONS + 1)


def prose(plain, shoved):
    def claim(name, heading, words, measured, holds):
        return Claim(name, words, section("walker", heading), list(map(measured, plain)), holds)

    for name, one in (("walker", plain[0]), ("walker-shoved", shoved[0])):
        shipped = Showcase.from_bytes((SITE / "data" / f"{name}.showcase").read_bytes())
        yield Row(
            f"Seed 1 makes the shipped {name}", one["scores"] == shipped.scores[GENERATIONS], at_least=1
        )
    yield claim(
        "Newborns within 0.2 of the bonus", "stages", "nearly all just stand there",
        lambda one: fmean(abs(fitness - 2) < 0.2 for fitness in one["early"][0]), lambda share: share >= 0.9,
    )  # fmt: skip
    yield claim(
        "From the last parent to the median, m", "stages", "A few centimetres decide",
        lambda one: one["early"][0][4] - one["early"][0][10], lambda metres: metres < 0.05,
    )  # fmt: skip
    yield claim(
        "Generations under 0.3 m", "evolve", "Expect a flat start",
        lambda one: reaches(0.3, one) - 1, lambda generations: generations >= 3,
    )  # fmt: skip
    yield claim(
        "The largest gain of a generation, m", "evolve", "then a leap",
        lambda one: np.diff(one["distances"]).max(), lambda metres: metres > 1,
    )  # fmt: skip
    yield claim(
        "Mean over best, at its highest after 50", "evolve", "stays well below",
        lambda one: max(row["mean"] / row["best"] for row in one["records"][50:]), lambda share: share < 0.8,
    )  # fmt: skip
    gait = [
        ("Sliding", "grips too well for sliding", lambda one: one["slide"], lambda share: share < 0.02),
        ("In turn", "leave the ground in turn", lambda one: one["alternation"], lambda share: share > 0.9),
        (
            "Left foot ahead",
            "the same leg in front",
            lambda one: one["left_ahead"],
            lambda share: share > 0.99,
        ),
        ("No foot down", "both are in the air", lambda one: one["flight"], lambda share: share > 0.1),
        (
            "A knee's rarer bend",
            "bend both ways",
            lambda one: np.min(one["bends"]),
            lambda share: share > 0.1,
        ),
    ]
    for name, *rest in gait:
        yield claim(name, "style", *rest)
    for name, shove, score, way in (
        ("Metres lost in calm", 0, "distance", -1),
        ("Gain in standing", -1, "upright", 1),
    ):
        gaps = [
            way * (tough["shoved"][shove][score] - calm["shoved"][shove][score])
            for calm, tough in zip(plain, shoved, strict=True)
        ]
        yield Claim(
            name, "Speed is traded for safety", section("walker", "shoves"), gaps, lambda gap: gap > 0.1
        )


def answers(plain, *found):
    tasks = exercises("walker")
    yield Quote("The race as it opens", plain[0]["distances"][-1:], section("walker", "exercises"), 1)
    for task, walks in zip(tasks, found, strict=True):
        yield Quote(task.title, walks[0]["distances"][-1:], task.answer, 1)

    def claim(name, number, words, measured, holds):
        """`measured` takes an exercise's run, and the plain one of the same seed."""
        values = list(map(measured, found[number - 1], plain))
        return Claim(f"{number}: {name}", words, tasks[number - 1].answer, values, holds)

    def ratio(one, usual):
        return one["distances"][-1] / usual["distances"][-1]

    smaller, settings = found[0][0]["records"][0], Run.start("walker").settings
    yield Quote("1: walkers and weights", [smaller["population"], smaller["links"]], tasks[0].answer)
    nudges = [settings["mutation.weight_rate"], settings["mutation.weight_size"]]
    yield Quote("1: chance and size of a nudge", nudges, tasks[0].answer, 1)
    yield claim("distance, over the usual", 1, "ends further", ratio, lambda times: times > 1)
    yield claim(
        "generations sooner to 1 m", 2, "gets moving sooner",
        lambda one, usual: reaches(1, usual) - reaches(1, one), lambda generations: generations > 0,
    )  # fmt: skip
    yield claim("distance, over the usual", 2, "gets no further than", ratio, lambda times: times < 0.8)
    yield claim(
        "sliding", 3, "nearly all of it sliding", lambda one, _: one["slide"], lambda share: share > 0.9
    )
    yield claim(
        "distance, over the usual", 4, "Less than you might think", ratio, lambda times: 0.8 < times < 1.25
    )
    for name, walks in (("fast", found[3]), ("usual", plain)):
        rates = [one["footfalls_a_second"] for one in walks]
        words = "about four footfalls a second, as before"
        yield Claim(f"4: footfalls, {name}", words, tasks[3].answer, rates, lambda rate: round(rate) == 4)
    yield Quote("5: links at the start", [found[4][0]["records"][0]["links"]], tasks[4].answer)
    yield claim(
        "links at the end", 5, "far fewer than a thousand",
        lambda one, _: one["records"][-1]["links"], lambda links: links < 250,
    )  # fmt: skip
    yield claim("distance, over the usual", 5, "needs far fewer", ratio, lambda times: times > 0.9)


def measure(bench):
    plain, shoved, *found = runs()
    yield from constants(plain[0])
    yield from prose(plain, shoved)
    yield from answers(plain, *found)
