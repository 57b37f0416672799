"""Checks what the creatures chapter quotes: the runs that it opens with, and its champion."""

from statistics import fmean

from benchmarks.chapters import Quote, exercises, history, section
from benchmarks.seeds import each_run
from evolarium.browser.chapters.creatures import champions, exploits, generations
from evolarium.browser.engine import pool, session
from evolarium.browser.engine.open_run import find
from support.pages import SITE

SECONDS = 50
SEED = 1
RULES = ("none", "meal", "travel", "distance", "step")


def evolve(seed, rule):
    """As the figure "Break a rule" opens: the winner's pellets under the broken rule and the real ones."""
    run = session.start("pellets", seed, settings={"population": 80})
    exploits.break_rule(run, rule)
    pool.advance(run, past=False, count=40, seconds=600, stop_when_solved=False)
    there, real = (exploits.judge(run, under).scores for under in (rule, "none"))
    return {"there": there["pellets"], "real": real["pellets"]}


def variety():
    """As the figure "Where the variety goes" opens: each generation's figures, and its count of families."""
    settings = {"population": 80, "selection.survival": 0.5, "selection.elites": 40}
    run = session.start("pellets", SEED, settings=settings)
    records = [find(run).step().flat() for _ in range(60)]
    families = [len(sizes) for sizes in generations.families(run).sizes]
    return [record | {"families": count} for record, count in zip(records, families, strict=True)]


def cheating():
    winners = each_run(evolve, [(SEED, rule) for rule in RULES])
    for rule, winner in zip(RULES, winners, strict=True):
        changes_physics = rule in ("distance", "step")
        pellets = [winner["there"], winner["real"]] if changes_physics else [winner["real"]]
        yield Quote(
            f"The winner's pellets, with rule {rule} broken", pellets, section("creatures", "cheating"), 2
        )


def stalling():
    (records,), passage = each_run(variety, [()]), section("creatures", "stalling")
    takeover = next(record for record in records if record["families"] == 1)
    yield Quote("The first generation with one family", [takeover["generation"]], passage)
    for name in ("diversity", "pellets"):
        yield Quote(f"{name} in generations 30 and 60", [records[29][name], records[59][name]], passage, 2)


def measure(bench):
    yield from cheating()
    yield from stalling()
    tasks = exercises("creatures")
    histories = each_run(history, [(task.in_lab(), 50) for task in tasks])
    for task, records in zip(tasks, histories, strict=True):
        yield Quote(task.title, [fmean(record["pellets"] for record in records[40:])], task.answer, 2)
        if task.in_lab().preset == "oscillator":
            yield Quote(
                "Newborn oscillators' travel", [records[0]["travel"]], section("creatures", "no-brain"), 1
            )
    rhythm = champions.rhythm(champions.Choice((SITE / "data" / "pellets.showcase").read_bytes()), 0)
    figures = [rhythm.dominant, 100 * rhythm.resting]
    yield Quote("The shipped champion's beat in Hz, and % at rest", figures, section("creatures", "claims"))
