"""Checks the numbers and claims of the volleyball chapter, on the seed that it opens with and four more."""

from statistics import fmean

from benchmarks.chapters import Claim, Quote, Recipe, exercises, five_seeds, section
from benchmarks.harness import Row
from benchmarks.seeds import each_run
from evolarium.browser.chapters.volleyball.forms import compare
from evolarium.browser.chapters.volleyball.matches import league
from evolarium.runs.run import Run
from evolarium.runs.storage.showcase import Showcase
from evolarium.worlds.volleyball import rules
from evolarium.worlds.volleyball.senses import BUTTONS, SENSES
from evolarium.worlds.world import Trial
from support.pages import SITE

SECONDS = 70
SEEDS = five_seeds("volleyball")
OPENING = Recipe("volleyball", 1, "default", {})
GENERATIONS, AVERAGED = 40, 20
SHIPPED, GROWN = ((SITE / "data" / f"volleyball{end}.showcase").read_bytes() for end in ("", "-neat"))


def season(recipe):
    """One run's charts, and the generations that played a member of the hall."""
    run, against_hall = Run.start(*recipe), []
    while run.generation < GENERATIONS:
        trials = run.ask()
        against_hall.append(len(trials[0].scored) == 1)
        run.tell(run.stage.world.play(trials))
    return {"records": [record.flat() for record in run.history], "against_hall": against_hall}


def runs():
    """For each exercise, the result on each seed."""
    recipes = [task.in_figure(OPENING) for task in exercises("volleyball")]
    found = iter(each_run(season, [(recipe._replace(seed=seed),) for recipe in recipes for seed in SEEDS]))
    return [[next(found) for _ in SEEDS] for _ in recipes]


def mean_of(name, one, first=GENERATIONS - AVERAGED, last=GENERATIONS):
    return fmean(record[name] for record in one["records"][first:last])


def headline(one):
    return mean_of("returns", one)


def later_against_earlier(points):
    return [row[earlier] for later, row in enumerate(points) for earlier in range(later)]


def constants():
    settings = Run.start(*OPENING).settings
    spelled_out = {
        "Points to win": (rules.LIVES, 5),
        "Steps a second": (round(1 / rules.DT), 30),
        "Senses": (len(SENSES), 12),
        "Buttons": (len(BUTTONS), 3),
        "Hidden neurons": (sum(settings["brain.hidden"]), 12),
        "Generations between members of the hall": (settings["world.hall_interval"], 10),
        "Speed of the hall": (settings["world.hall_speed"], 0.7),
        "Seconds of a drill": (settings["world.drill"], 6),
        "Judges": (settings["world.judges"], 2),
    }
    for name, (value, said) in spelled_out.items():
        yield Row(name, value, at_least=said, at_most=said)


def shipped():
    """These figures show stored runs, so they have no other seeds."""
    points, kept = league(SHIPPED, 12)["points"], Showcase.from_bytes(SHIPPED)
    yield Row("League: a later champion's worst score", min(later_against_earlier(points)), at_least=-0.5)
    first = list(kept.individuals).index(30)
    widest = max(abs(score) for row in points[first:] for score in row[first:])
    yield Row("League: the widest score from generation 30 on", widest, at_most=1)
    best = [kept.stage.player(one) for [one] in list(kept.individuals.values())[-2:]]
    replays = [kept.stage.world.replay(Trial(best, kept.seeds, (0,)), match) for match in range(12)]
    on_the_clock = fmean(replay.frames["steps"][-1] == rules.STEP_LIMIT for replay in replays)
    yield Row("League: their matches that end on the clock", 100 * on_the_clock, "%", at_least=51)
    small, large = (compare(GROWN, 0, capacity) for capacity in (32, 64))
    for form, least, most in (("padded", 2.5, 4), ("masked", 2.5, 4), ("linked", 1, 1)):
        growth = large[form]["bytes"] / small[form]["bytes"]
        yield Row(f"Forms: {form}, at twice the capacity", growth, "times", least, most)
    yield Row("Forms: they agree", large["agree"], at_least=1)


def growth(one):
    return headline(one) / mean_of("returns", one, 0, 10)


def prose(plain):
    def claim(name, words, measured, holds):
        return Claim(name, words, section("volleyball", "self-play"), list(map(measured, plain)), holds)

    def scores(one, in_hall):
        pairs = zip(one["records"], one["against_hall"], strict=True)
        return [record["points"] for record, hall in pairs if hall == in_hall]

    yield claim(
        "Widest mean score among peers", "score is zero",
        lambda one: max(map(abs, scores(one, False))), lambda points: points < 1e-9,
    )  # fmt: skip
    yield claim(
        "Mean score against the hall", "above zero on average",
        lambda one: fmean(scores(one, True)), lambda points: points > 0,
    )  # fmt: skip
    yield claim(
        "Share of generations against the hall", "most drills",
        lambda one: fmean(one["against_hall"]), lambda share: share > 0.5,
    )  # fmt: skip
    yield claim("Returns, over the first", "returns climb", growth, lambda times: times > 1.5)


def answers(found):
    tasks, plain = exercises("volleyball"), found[0]
    for task, seasons in zip(tasks, found, strict=True):
        own, *others = map(headline, seasons)
        yield Quote(task.title, [own, min(others), max(others)], task.answer, 2)

    def claim(number, words, holds):
        """`holds` takes an exercise's returns as a share of the default's, on the same seed."""
        shares = [
            headline(one) / headline(usual) for one, usual in zip(found[number - 1], plain, strict=True)
        ]
        return Claim(f"{number}: returns, over the usual", words, tasks[number - 1].answer, shares, holds)

    times = list(map(growth, plain))
    yield Claim("1: returns, over the first", "about twice", tasks[0].answer, times, lambda n: 1.5 < n < 3)
    yield claim(2, "slower", lambda share: share < 0.85)
    yield claim(3, "hardly begun", lambda share: share < 0.6)
    yield claim(4, "hardly begun", lambda share: share < 0.6)
    grown = Showcase.from_bytes(GROWN).scores[300]["returns"]
    yield Row("4: returns in a match of the preset neat, at generation 300", grown, at_least=5)


def measure(bench):
    found = runs()
    yield from constants()
    yield from shipped()
    yield from prose(found[0])
    yield from answers(found)
