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
from evolarium.worlds.volleyball.opponents import BUTTONS, OPPONENTS, SENSES
from evolarium.worlds.world import Trial
from support.pages import SITE

SECONDS = 200
SEEDS = five_seeds("volleyball")
OPENING = Recipe("volleyball", 1, "default", {})
GENERATIONS, AVERAGED = 150, 20
SHIPPED = (SITE / "data" / "volleyball.showcase").read_bytes()


def season(recipe):
    """One run's charts, the generations that played a single opponent, and a league of its champions."""
    run, against_one = Run.start(*recipe), []
    showcase = Showcase(run.stage, episodes=1)
    while run.generation < GENERATIONS:
        trials = run.ask()
        against_one.append(len(trials[0].scored) == 1)
        run.tell(run.stage.world.play(trials))
        if run.generation in (1, 30, 60, 120):
            showcase.add(run.generation, [run.champion.individual])
    return {
        "records": [record.flat() for record in run.history],
        "against_one": against_one,
        "league": league(showcase.to_bytes(), 12)["points"],
    }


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


def constants(plain):
    settings = Run.start(*OPENING).settings
    spelled_out = {
        "Points to win": (rules.LIVES, 5),
        "Steps a second": (round(1 / rules.DT), 30),
        "Senses": (len(SENSES), 12),
        "Buttons": (len(BUTTONS), 3),
        "Players made by hand": (len(OPPONENTS), 2),
        "Generations between members of the hall": (settings["world.hall_interval"], 10),
        "Share of matches against the hall": (settings["world.hall_share"], 0.25),
        "A newborn's links, with the bias": (plain["records"][0]["links"], (12 + 1) * 3),
    }
    for name, (value, said) in spelled_out.items():
        yield Row(name, value, at_least=said, at_most=said)


def shipped():
    """These figures show one stored run, so they have no other seeds."""
    points, kept = league(SHIPPED, 12)["points"], Showcase.from_bytes(SHIPPED)
    yield Row("League: a later champion's worst score", min(later_against_earlier(points)), at_least=0.01)
    yield Row("League: the last two's score", abs(points[-1][-2]), at_most=1)
    best = [kept.stage.player(one) for [one] in list(kept.individuals.values())[-2:]]
    replays = [kept.stage.world.replay(Trial(best, kept.seeds, (0,)), match) for match in range(12)]
    on_the_clock = fmean(replay.frames["steps"][-1] == rules.STEP_LIMIT for replay in replays)
    yield Row("League: their matches that end on the clock", 100 * on_the_clock, "%", at_least=51)
    small, large = (compare(SHIPPED, 0, capacity) for capacity in (32, 64))
    for form, least, most in (("padded", 2.5, 4), ("masked", 2.5, 4), ("linked", 1, 1)):
        growth = large[form]["bytes"] / small[form]["bytes"]
        yield Row(f"Forms: {form}, at twice the capacity", growth, "times", least, most)
    yield Row("Forms: they agree", large["agree"], at_least=1)


def prose(plain):
    def claim(name, words, measured, holds):
        return Claim(name, words, section("volleyball", "self-play"), list(map(measured, plain)), holds)

    def late(name, one, in_hall):
        pairs = list(zip(one["records"], one["against_one"], strict=True))[100:]
        return fmean(record[name] for record, hall in pairs if hall == in_hall)

    def over_the_first(name):
        return lambda one: mean_of(name, one) / mean_of(name, one, 0, AVERAGED)

    def widest_among_peers(one):
        pairs = zip(one["records"], one["against_one"], strict=True)
        return max(abs(record["points"]) for record, hall in pairs if not hall)

    yield claim("Mean score among peers", "stays at zero", widest_among_peers, lambda points: points < 1e-9)
    yield claim(
        "Returns, over the first", "returns climb", over_the_first("returns"), lambda times: times > 5
    )
    yield claim(
        "Match length, over the first", "last longer", over_the_first("seconds"), lambda times: times > 1.2
    )
    yield claim(
        "Returns against the hall, over those among peers", "returns dip",
        lambda one: late("returns", one, True) / late("returns", one, False), lambda share: share < 0.85,
    )  # fmt: skip
    yield claim(
        "Score against the hall", "score jumps", lambda one: late("points", one, True), lambda s: s > 0.5
    )
    worst = [min(later_against_earlier(one["league"])) for one in plain]
    words = "some early generation would beat a later one"
    yield Claim(
        "A later champion's worst score", words, section("volleyball", "ancestors"), worst, lambda s: s > 0
    )


def answers(found):
    tasks, plain = exercises("volleyball"), found[0]
    for task, seasons in zip(tasks, found, strict=True):
        own, *others = map(headline, seasons)
        yield Quote(task.title, [own, min(others), max(others)], task.answer, 1)

    def claim(name, number, words, measured, holds):
        """`measured` takes an exercise's run, and the default one of the same seed."""
        values = list(map(measured, found[number - 1], plain))
        return Claim(f"{number}: {name}", words, tasks[number - 1].answer, values, holds)

    def ratio(one, usual):
        return headline(one) / headline(usual)

    def early(one):
        return mean_of("returns", one, 40, 50)

    yield claim(
        "returns by generation 50", 1, "flat stretch", lambda one, _: early(one), lambda returns: returns < 2
    )
    yield claim("returns, over the usual", 2, "slower", ratio, lambda times: times < 0.75)
    yield claim(
        "returns by generation 50, over the usual", 3, "climb sooner",
        lambda one, usual: early(one) / early(usual), lambda times: times > 1.5,
    )  # fmt: skip
    yield claim(
        "returns that win a point", 3, "sends nearly everything back",
        lambda one, _: mean_of("won", one) / headline(one), lambda share: share < 0.1,
    )  # fmt: skip
    keeper, usual = (max(map(headline, some)) - min(map(headline, some)) for some in (found[2], plain))
    yield Row("3: range of the seeds, over the usual", keeper / usual, at_most=0.5)
    yield claim(
        "gain of the last 20 generations", 3, "level off",
        lambda one, _: headline(one) / mean_of("returns", one, 110, 130), lambda times: times < 1.1,
    )  # fmt: skip
    yield claim(
        "returns",
        4,
        "enough to keep a rally going",
        lambda one, _: headline(one),
        lambda returns: returns > 3,
    )
    yield claim("returns, over the usual", 5, "far longer", ratio, lambda times: times < 0.33)


def measure(bench):
    found = runs()
    yield from constants(found[0][0])
    yield from shipped()
    yield from prose(found[0])
    yield from answers(found)
