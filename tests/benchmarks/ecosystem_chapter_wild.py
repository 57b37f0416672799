"""The part of bench_chapter_ecosystem that is about the wild. Each exercise is run as its link gives it."""

import contextlib
import json
import math
from statistics import fmean
from urllib.parse import parse_qsl, urlsplit

import msgspec

from benchmarks.chapters import Claim, Quote, Recipe, exercises, five_seeds, section
from benchmarks.harness import Row
from benchmarks.seeds import each_run
from evolarium.errors import RunEnded
from evolarium.runs import family, file
from evolarium.runs.interventions import WorldEvent
from evolarium.runs.run import Run
from evolarium.worlds.ecosystem.settings import STEPS_A_SECOND
from evolarium.worlds.ecosystem.wild import BREEDING, HUNTER_ABOVE
from shipped import make_wild

OPENING = Recipe("ecosystem", make_wild.SEED, "wild", {})
SEEDS = five_seeds("ecosystem", opening=OPENING.seed)
TASKS = [task for task in exercises("ecosystem") if task.link.endswith(("#wild", "#origin"))]


def records_until(run, generation):
    """The counts of each further generation, with those left of the middle. They stop if the run does."""
    records = []
    with contextlib.suppress(RunEnded):
        while run.generation < generation:
            record, arena = run.step(), run.memories.world.wild.arena
            left = arena.things.centre.x[: arena.headcount] < arena.size / 2
            hunters = arena.things.diet[: arena.headcount] > HUNTER_ABOVE
            records.append(
                record.counts
                | {"population": record.population, "left": int(left.sum())}
                | {"hunters left": int((left & hunters).sum())}
            )
    return records


def worlds(seed, links):
    """The records of a seed's world up to the shipped age and beyond, and of what each link makes of it."""
    run = Run.start("ecosystem", seed, "wild")
    found = {"before": records_until(run, make_wild.GENERATIONS), "answers": []}
    founders = {family.line(run, one.id, 2)[-1].id for one in run.individuals}
    stored, last = file.to_bytes(run), 0
    for link in links:
        given = {key.partition(".")[2]: text for key, text in parse_qsl(urlsplit(link).query)}
        if link.endswith("#origin"):
            branch = Run.start("ecosystem", seed, "wild", json.loads(given["settings"]))
        else:
            branch, last = file.from_bytes(stored), max(last, int(given["generations"]))
        for event in json.loads(given.get("events", "[]")):
            branch.recipe = branch.recipe.intervened(msgspec.convert(event, WorldEvent))
        found["answers"].append(records_until(branch, int(given["generations"])))
    return found | {"founders": len(founders), "after": records_until(run, last)}


def mean(records, name):
    return fmean(record[name] for record in records)


def omnivores(records):
    """Their share of the living."""
    return 1 - (mean(records, "grazers") + mean(records, "hunters")) / mean(records, "population")


def first_with_hunters(records):
    """Counting from 1, or infinity."""
    return next((place + 1 for place, one in enumerate(records) if one["hunters"] >= 10), math.inf)


def prose(found):
    settings, passage = make_wild.start().settings, section("ecosystem", "life")
    keys = ("plant_energy", "upkeep", "split_energy", "lifespan")
    shares = [100 * settings["world.meat_yield"], -100 * settings["world.meat_speed"]]
    yield Quote("The wild's rules", [*(settings[f"world.{key}"] for key in keys), *shares], passage)
    yield Row("Its rays", 2 * settings["world.rays"], at_least=8, at_most=8)
    yield Quote("Seconds of a drought", [BREEDING.events["drought"][0].default], section("ecosystem", "god"))
    passage = section("ecosystem", "hunters")
    numbers = [1 / settings["world.diet_redraw"], BREEDING.steps / STEPS_A_SECOND]
    numbers += [make_wild.GENERATIONS, settings["population"]]
    yield Quote("New diets, a generation's seconds, the age and the founders", numbers, passage)
    firsts = [first_with_hunters(one["before"]) for one in found]
    yield Claim(
        "Ten hunters in generation", "within a dozen generations", passage, firsts, lambda at: at <= 12
    )
    between = [omnivores(one["before"][20:]) for one in found]
    yield Claim("Share of omnivores", "the middle stays thin", passage, between, lambda share: share < 0.1)
    founders = [one["founders"] for one in found]
    yield Claim("Founders with descendants", "just one of", passage, founders, lambda count: count == 1)


def answers(found):
    """What an event does is set against the same generations without it, and a setting against the usual."""
    removed, drought, wall, meteor, straight, fast, blind = range(len(TASKS))
    opening, age = found[0]["answers"], make_wild.GENERATIONS

    def claim(task, words, measured, holds):
        usual = "after" if TASKS[task].link.endswith("#wild") else "before"
        values = [measured(one["answers"][task], one[usual]) for one in found]
        return Claim(f"Wild {task + 1}: {words}", words, TASKS[task].answer, values, holds)

    def over_usual(name, first, last):
        return lambda records, usual: mean(records[first:last], name) / mean(usual[first:last], name)

    def quote(task, *numbers):
        return Quote(TASKS[task].title, numbers, TASKS[task].answer)

    def fewest_hunters_on_a_side(records, _):
        return min(min(one["hunters left"], one["hunters"] - one["hunters left"]) for one in records)

    def most_uneven(records, _):
        return max(abs(2 * one["left"] / one["population"] - 1) for one in records)

    start = found[0]["before"][-1]
    peak = max(one["grazers"] for one in opening[removed])
    yield quote(removed, start["grazers"], peak, age + first_with_hunters(opening[removed]))
    yield claim(removed, "The grazers boom", over_usual("grazers", 0, 5), lambda times: times > 2)
    yield claim(removed, "strip the ground", over_usual("standing_plants", 0, 5), lambda times: times < 0.6)
    returns = [first_with_hunters(one["answers"][removed]) <= 20 for one in found]
    yield Row.seeds_that("Wild 1: ten hunters again within 20 generations", returns, at_least=40, at_most=80)

    yield quote(drought, start["grazers"], opening[drought][0]["grazers"])
    yield claim(drought, "The grazers crash", over_usual("grazers", 0, 1), lambda times: times < 0.5)
    yield claim(drought, "the hunters starve", over_usual("hunters", 1, 4), lambda times: times < 0.25)
    yield claim(drought, "more grazers than if", over_usual("grazers", 4, 6), lambda times: times > 1.2)

    yield claim(wall, "keeps its own hunters", fewest_hunters_on_a_side, lambda count: count > 0)
    yield claim(wall, "half as many again", most_uneven, lambda lead: lead >= 0.2)

    yield quote(meteor, opening[meteor][1]["grazers"], found[0]["after"][1]["grazers"])
    yield claim(meteor, "The grazers come back first", over_usual("grazers", 1, 2), lambda times: times > 1.1)
    yield claim(meteor, "few hunters", over_usual("hunters", 0, 1), lambda times: times < 0.5)

    shares = [100 * omnivores(records[20:40]) for records in (opening[straight], found[0]["before"])]
    yield quote(straight, *shares)
    yield claim(
        straight, "The middle fills in",
        lambda records, usual: omnivores(records[20:40]) / omnivores(usual[20:40]), lambda times: times > 2,
    )  # fmt: skip

    lasted = {seed: len(one["answers"][fast]) for seed, one in zip(SEEDS, found, strict=True)}
    yield quote(fast, lasted[TASKS[fast].in_figure(OPENING).seed] + 1)
    yield Row.seeds_that(
        "Wild 6: died out", [count < 40 for count in lasted.values()], at_least=40, at_most=40
    )

    yield quote(blind, mean(opening[blind][20:], "hunters"), mean(found[0]["before"][20:40], "hunters"))
    yield claim(blind, "Hunters still arise", lambda records, _: first_with_hunters(records), math.isfinite)
    yield claim(blind, "far fewer", over_usual("hunters", 20, 40), lambda times: times < 0.5)


def rows():
    found = each_run(worlds, [(seed, [task.link for task in TASKS]) for seed in SEEDS])
    yield from prose(found)
    yield from answers(found)
