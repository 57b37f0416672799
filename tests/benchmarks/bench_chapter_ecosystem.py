"""Checks the numbers and claims of the ecosystem chapter, on the seed that it opens with and four more."""

from itertools import pairwise
from statistics import fmean

from benchmarks import ecosystem_chapter_wild
from benchmarks.chapters import Claim, Quote, Recipe, exercises, five_seeds, history, section
from benchmarks.harness import Row
from benchmarks.seeds import each_run
from evolarium.browser.chapters.ecosystem import arena, brains
from evolarium.runs.run import Run
from evolarium.runs.storage.codec import encode
from evolarium.runs.storage.showcase import Showcase
from evolarium.worlds.ecosystem import body
from evolarium.worlds.ecosystem.settings import STEPS_A_SECOND, Senses
from support.pages import SITE

SECONDS = 450
SEEDS = five_seeds("ecosystem")
OPENING = Recipe("ecosystem", 1, "default", {})
SHIPPED = (SITE / "data" / "ecosystem.showcase").read_bytes()
TASKS = [task for task in exercises("ecosystem") if task not in ecosystem_chapter_wild.TASKS]
GENERATIONS, OF_AN_EXERCISE = 100, 30
WITHOUT = {
    "intact": {},
    "blind": {"world.sight": False},
    "deaf": {"world.hearing": False},
    "numb": {"world.touch": False, "world.pain": False},
}


def plants_in_live_arena(showcase, generation, sight):
    """The joules that the mean creature takes from plants in each half minute, with or without sight."""
    live, totals = arena.open_arena(showcase, generation, seed=1), [0.0]
    for sees in sight:
        for _ in range(300):
            step = arena.advance(live, 1, 0, None, {"world.sight": sees})
        totals.append(step["means"]["plants"])
    return [after - before for before, after in pairwise(totals)]


def life(recipe):
    """One run's charts and its brains' shapes, and what the chapter's figures would make of it."""
    run = Run.start(*recipe)
    kept = Showcase(run.stage, episodes=8)
    while run.generation < GENERATIONS:
        run.step()
        if run.generation in (1, GENERATIONS):
            kept.individuals[run.generation], kept.scores[run.generation] = run.individuals, {}
    showcase = kept.to_bytes()
    return {
        "records": [record.flat() for record in run.history],
        "is_shipped": encode(run.individuals) == encode(Showcase.from_bytes(SHIPPED).latest),
        "widths": [[one.genome.blueprint.widths for one in some] for some in kept.individuals.values()],
        "newborn": arena.examine(showcase, 1, {}),
        **{name: arena.examine(showcase, GENERATIONS, changes) for name, changes in WITHOUT.items()},
        "live": plants_in_live_arena(showcase, GENERATIONS, [False, True]),
        "live_sighted": plants_in_live_arena(showcase, GENERATIONS, [True]),
        "live_newborn": plants_in_live_arena(showcase, 1, [True]),
    }


def runs():
    """For the opening recipe and each exercise that evolves: the result on each seed."""
    recipes = [task.in_figure(OPENING) for task in TASKS[1:]]
    lives = each_run(life, [(OPENING._replace(seed=seed),) for seed in SEEDS])
    found = iter(
        each_run(
            history, [(recipe._replace(seed=seed), OF_AN_EXERCISE) for recipe in recipes for seed in SEEDS]
        )
    )
    return [lives, *([next(found) for _ in SEEDS] for _ in recipes)]


def constants():
    settings = Run.start(*OPENING).settings
    keys = ("plant_energy", "start_energy", "graze_rate", "bite_rate", "seconds", "start_energy")
    yield Quote("Energy", [settings[f"world.{key}"] for key in keys], section("ecosystem", "world"))
    seen = body.sight_inputs(settings.section(Senses))
    inputs = [seen + body.FELT, settings["world.rays"], seen]
    inputs += [body.TOUCH - body.HEARING, body.PAIN - body.TOUCH, body.FELT - body.PAIN]
    yield Quote("Inputs", inputs, section("ecosystem", "senses"))
    sizes = [settings["population"], settings["world.creatures"]]
    yield Quote("Creatures, and those in an arena", sizes, section("ecosystem", "evolve"))
    spelled_out = {
        "Steps a second": (STEPS_A_SECOND, 10),
        "Arenas": (settings["episodes.count"], 4),
        "Share that breeds": (settings["selection.survival"], 0.2),
    }
    for name, (value, said) in spelled_out.items():
        yield Row(name, value, at_least=said, at_most=said)


def mutations():
    seeds, passage = five_seeds("ecosystem", opening=3), section("ecosystem", "brains")
    lost = [brains.mutant(seed, ["add_layer"])["lost"] for seed in seeds]
    yield Claim("Weights lost to a new layer", "are lost. None.", passage, lost, lambda count: count == 0)
    denser = [brains.mutant(seed, ["shift_density"] * 3) for seed in seeds]
    altered = [len(one["before"]["weights"]) - one["lost"] - one["kept"] for one in denser]
    yield Claim(
        "Weights altered by density", "only the links that", passage, altered, lambda count: count == 0
    )


def prose(lives):
    def claim(name, heading, words, measured, holds):
        return Claim(name, words, section("ecosystem", heading), list(map(measured, lives)), holds)

    def gain_kept(without):
        def share(one):
            newborn = one["newborn"]["eaten"]
            return (one[without]["eaten"] - newborn) / (one["intact"]["eaten"] - newborn)

        return share

    last = lives[0]["widths"][-1]
    yield Row("Seed 1 makes the shipped population", lives[0]["is_shipped"], at_least=1)
    waisted = fmean(len(one) > 2 and min(one[1:-1]) < min(one[0], one[-1]) for one in last)
    yield Row("Its brains that have a waist", 100 * waisted, "%", at_least=75)
    yield Quote("What it takes from plants", [lives[0]["intact"]["plants"]], section("ecosystem", "senses"))
    yield claim(
        "A newborn's energy left", "world", "blundering pays a little",
        lambda one: one["records"][0]["mean"], lambda joules: 20 < joules < 30,
    )  # fmt: skip
    yield claim(
        "Plants in generation 10, over the first", "evolve", "within ten generations",
        lambda one: one["records"][9]["plants"] / one["records"][0]["plants"], lambda times: times > 1.5,
    )  # fmt: skip
    yield claim(
        "Depths from 1 to 8 at first", "evolve", "every depth from one to eight",
        lambda one: len({len(widths) for widths in one["widths"][0]} & set(range(1, 9))),
        lambda count: count == 8,
    )  # fmt: skip
    yield claim("Gain kept, blind", "blind", "lose most of", gain_kept("blind"), lambda share: share < 0.5)
    for without in ("deaf", "numb"):
        yield claim(f"Gain kept, {without}", "blind", "hardly notice", gain_kept(without), lambda s: s > 0.85)


def answers(lives, dear, hunters, blind, neat):
    plain = [one["records"][:OF_AN_EXERCISE] for one in lives]
    quoted = (
        [dear[0][-1]["mean"], dear[0][-1]["plants"]],
        [hunters[0][-1][name] for name in ("prey", "plants", "mean")],
        [blind[0][0]["plants"], blind[0][-1]["plants"], plain[0][-1]["plants"]],
        [neat[0][-1]["plants"], plain[0][-1]["plants"]],
    )
    for task, joules in zip(TASKS[1:], quoted, strict=True):
        yield Quote(task.title, joules, task.answer)

    def claim(name, number, words, values, holds):
        return Claim(f"{number}: {name}", words, TASKS[number - 1].answer, values, holds)

    def plants_over(found, others, at=-1):
        return [one[-1]["plants"] / other[at]["plants"] for one, other in zip(found, others, strict=True)]

    blinded = [one["live"][0] / one["live_newborn"][0] for one in lives]
    yield claim("plants, over a newborn's", 1, "no more than newborns", blinded, lambda times: times <= 1)
    seeing = [one["live"][1] / one["live_sighted"][0] for one in lives]
    yield claim("plants afterwards, over the usual", 1, "They recover", seeing, lambda times: times > 0.8)
    yield claim(
        "plants, over the usual", 2, "starts late", plants_over(dear, plain), lambda times: times < 0.5
    )
    escapes = [times > 2 for times in plants_over(dear, dear, 0)]
    yield Row.seeds_that("2: foraging does start", escapes, at_least=20, at_most=40)
    profit = [(one[-1]["mean"] - 20) / one[-1]["prey"] for one in hunters]
    yield claim(
        "energy gained, over prey eaten", 3, "the same energy round", profit, lambda share: share < 0.1
    )
    yield claim(
        "plants, over the first", 4, "they improve", plants_over(blind, blind, 0), lambda times: times > 1.3
    )
    yield claim(
        "plants, over the sighted", 4, "With eyes", plants_over(blind, plain), lambda times: times < 0.7
    )
    shares = plants_over(neat, plain)
    yield Quote("5: plants, over the usual", [min(shares), max(shares)], TASKS[4].answer, 1)


def measure(bench):
    lives, *found = runs()
    yield from constants()
    yield from mutations()
    yield from prose(lives)
    yield from answers(lives, *found)
    yield from ecosystem_chapter_wild.rows()
