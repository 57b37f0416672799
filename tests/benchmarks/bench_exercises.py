"""Checks what the exercises of the walker, volleyball and ecosystem chapters quote."""

from statistics import fmean

from benchmarks.chapters import Quote, Recipe, evolved, exercises, history, section
from benchmarks.seeds import each_run
from evolarium.worlds.walker.gait import gait_of

SECONDS = 130


def walk(recipe):
    """The champion's distance in each of 100 generations, and the last one's gait."""
    run = evolved(recipe, 100)
    distances = [run.champion_at(generation).scores["distance"] for generation in range(1, 101)]
    return {"distances": distances} | gait_of(run.replay())._asdict()


def walker():
    opening, tasks = Recipe("walker", 1, "original", {}), exercises("walker")
    plain, *walks = each_run(walk, [(opening,)] + [(task.in_figure(opening),) for task in tasks])
    yield Quote("The walker's race as it opens", plain["distances"][-1:], section("walker", "exercises"), 1)
    for task, found in zip(tasks, walks, strict=True):
        yield Quote(task.title, found["distances"][-1:], task.answer, 1)
        if "world.muscle_speed" in task.link:
            yield Quote(
                "Its footfalls", [one["footfalls_a_second"] for one in (found, plain)], task.answer, 1
            )


def volleyball():
    """Returns swing with the opponent drawn from the hall of fame, so no single generation will do."""
    opening, tasks = Recipe("volleyball", 1, "default", {}), exercises("volleyball")
    histories = each_run(history, [(task.in_figure(opening), 150) for task in tasks])
    for task, records in zip(tasks, histories, strict=True):
        yield Quote(task.title, [fmean(record["returns"] for record in records[130:])], task.answer, 1)


def ecosystem():
    opening, (_, *tasks) = Recipe("ecosystem", 1, "default", {}), exercises("ecosystem")
    recipes = [opening] + [task.in_figure(opening) for task in tasks]
    plain, dear, hunters, blind, neat = each_run(history, [(recipe, 30) for recipe in recipes])
    quoted = (
        [dear[-1]["mean"], dear[-1]["plants"]],
        [hunters[-1]["prey"], hunters[-1]["plants"], hunters[-1]["mean"]],
        [blind[0]["plants"], blind[-1]["plants"], plain[-1]["plants"]],
        [neat[-1]["plants"], plain[-1]["plants"]],
    )
    for task, joules in zip(tasks, quoted, strict=True):
        yield Quote(task.title, joules, task.answer)


def measure(bench):
    yield from walker()
    yield from volleyball()
    yield from ecosystem()
