"""Checks each number and claim of the creatures chapter, on its figure's opening seed and four more."""

import json
import re
from statistics import fmean

import numpy as np

from benchmarks import creatures_runs as runs
from benchmarks.chapters import Claim, Quote, Recipe, exercises, five_seeds, history, mean_and_range, section
from benchmarks.harness import Row
from benchmarks.seeds import each_run
from evolarium.browser.chapters.creatures import champions, operators, pair
from evolarium.evolution.selection import TOURNAMENT_SIZE
from evolarium.runs.config.catalogue import catalogue
from evolarium.worlds.pellets import episode, fitness
from support.pages import SITE

SECONDS = 420
SEEDS = five_seeds("pellets")
EPISODES = range(5)
"""A figure of the shipped champion has no seed. It opens on the first of its unseen episodes."""
SHOWCASE = (SITE / "data" / "pellets.showcase").read_bytes()


def text(heading):
    return section("creatures", heading)


def opening(figure):
    """The numbers, truths and settings that a figure opens with, read from its table of inputs."""
    source = (SITE / "chapters" / "creatures" / f"{figure}.js").read_text("utf-8")
    found = re.findall(r"(\w+): \{\s*(?:\.\.\.[\w.]+, )?value: ([\d.]+|true|false|\{.*?\})", source)
    return {name: json.loads(value) for name, value in found}


def shipped(name):
    return json.loads((SITE / "data" / f"{name}.json").read_text("utf-8"))


def claim(heading, words, name, values, holds):
    return Claim(name, words, text(heading), list(values), holds)


def said(heading, words, name, value, **bounds):
    """Words about something that has no seed."""
    return Row(name, value if words in text(heading) else float("nan"), **bounds)


def constants():
    defaults = catalogue("pellets").resolve({})
    near = defaults["world.pellet_distance"]
    score = [near, near + fitness.DISTANCE_SPREAD, fitness.PELLET_POINTS, fitness.PROGRESS_POINTS]
    score += [fitness.POINTS_A_UNIT, defaults["world.travel_cap"], defaults["world.effort_weight"]]
    yield Quote("The score", [*score, fitness.RETREAT_POINTS], text("score"))
    yield Quote("A body's limits", [defaults["body.max_nodes"], defaults["body.max_muscles"]], text("body"))
    yield Quote("A target's speed", [episode.MUSCLE_SPEED], text("no-brain"))
    yield Quote("Picks", [operators.PICKS], text("parents"))
    yield said("parents", "draws three", "A tournament", TOURNAMENT_SIZE, at_least=3, at_most=3)
    yield said("a-brain", "default turns it off", "Smoothing", defaults["world.smoothing"], at_least=1)


def bodies():
    def stretch(**changes):
        inputs = opening("muscle") | changes
        return pair.release(**inputs).replay.frames["lengths"] - inputs["rest"]

    def swings(stiffness):
        return np.count_nonzero(np.diff(np.sign(stretch(stiffness=stiffness))))

    rate = swings(200) / swings(50)
    yield said("body", "swings twice as fast", "Rate, 4 times as stiff", rate, at_least=1.8, at_most=2.2)
    free, damped = (np.flatnonzero(abs(one) > 0.05)[-1] for one in (stretch(), stretch(damping=4)))
    yield said("body", "ends the swing sooner", "Its length, more damped", damped / free, at_most=0.9)
    given = opening("nodes")
    left = pair.Node(given["leftDiameter"], given["leftFriction"])
    right = pair.Node(given["rightDiameter"], given["rightFriction"])
    for name, nodes in {
        "less friction": (left, right),
        "less mass": (left._replace(diameter=0.6), left),
    }.items():
        tug = pair.tug(*nodes)
        yield said(
            "body", "weaker grip slides", f"Slide with {name}", tug.slides[1] / tug.slides[0], at_least=5
        )
        places = tug.replay.frames["positions"][:, :, 0].mean(axis=1)
        yield said("body", "almost nowhere", "The pair's travel", abs(places[-1] - places[0]), at_most=0.5)
    waves = (opening("oscillator") | change for change in ({}, {"hertz": 3}))
    slow, fast = (np.ptp(pair.oscillate(**wave).frames["targets"][30:]) for wave in waves)
    yield said("no-brain", "also a small one", "A wave at 3 Hz, to the first", fast / slow, at_most=0.7)


def champion():
    usual, smoothed, lost = (
        champions.Choice(SHOWCASE, 0, settings)
        for settings in ({}, {"world.smoothing": 0.15}, {"world.frame": "world"})
    )
    points = opening("fitness") | {"pellet": 50}
    meals = [champions.weigh(usual, one, **points).least_meal for one in EPISODES]
    yield claim("score", "the score now falls", "A meal at 50 points", meals, lambda gain: gain < 0)
    sizes = [
        [abs(champions.signal(choice, one, 8, 6).commands).mean() for choice in (smoothed, usual)]
        for one in EPISODES
    ]
    yield claim(
        "a-brain", "command shrinks", "Smoothed commands", [a / b for a, b in sizes], lambda x: x < 0.7
    )
    for words, choice in {"falls apart": smoothed, "is lost": lost}.items():
        kept = choice.exhibit().scores()["pellets"] / usual.exhibit().scores()["pellets"]
        yield said("a-brain", words, f"Pellets kept with {choice.settings}", kept, at_most=1 / 3)
    for rhythm in (champions.rhythm(usual, one) for one in EPISODES):
        yield Quote("The beat in Hz, and % at rest", [rhythm.dominant, 100 * rhythm.resting], text("claims"))

    noise = opening("noise")
    jumps = [operators.jumps(noise["weights"], size, 1, 1) for size in (noise["size"], 0.05)]
    yield Quote("The two jumps, by the formula", [one.predicted for one in jumps], text("children"), 1)
    trials = [operators.jumps(noise["weights"], noise["size"], 0.5, seed) for seed in SEEDS]
    errors = [abs(one.measured / one.predicted - 1) for one in trials]
    yield claim("children", "the jump is", "The formula's error", errors, lambda error: error < 0.02)
    for words, size, rate, holds in (
        ("undoes most of what was learned", noise["size"], noise["rate"], lambda kept: kept < 0.5),
        ("make \N{GREEK SMALL LETTER SIGMA} small", 0.05, 1, lambda kept: kept > 0.8),
        ("only a few weights", noise["size"], 0.05, lambda kept: kept > 0.8),
    ):
        children = [champions.mutants(usual, size, rate, seed) for seed in SEEDS]
        kept = [one.pellets.mean() / one.parent_pellets for one in children]
        yield claim("children", words, f"Pellets kept, noise {size} on {rate:.0%}", kept, holds)


def breeding():
    def beyond(method, seed):
        a, b, children = operators.cross(method, seed)
        return ((children < np.minimum(a, b) - 1e-6) | (children > np.maximum(a, b) + 1e-6)).mean()

    def new(seed):
        matings = [operators.cross(method, seed) for method in ("uniform", "point")]
        return sum(((children != a) & (children != b)).sum() for a, b, children in matings)

    def share_over_method(seed):
        picks = [operators.select(share, seed) for share in (0.05, opening("selection")["survival"], 1)]
        means = np.array([[each @ one.fitness for each in one.shares.values()] for one in picks])
        return np.ptp(means, axis=0).min() / np.ptp(means[1])

    yield claim("children", "only deal out", "New values", map(new, SEEDS), lambda count: count == 0)
    for method, words, holds in (
        ("interpolation", "stays between", lambda share: share == 0),
        ("sbx", "can go beyond", lambda share: share > 0),
    ):
        yield claim("children", words, f"Beyond, by {method}", [beyond(method, s) for s in SEEDS], holds)
    ratios = map(share_over_method, SEEDS)
    yield claim("parents", "more than the method", "Share against method", ratios, lambda ratio: ratio > 1)
    hills = opening("sharing")
    alone, shared = (
        [operators.climb(radius, hills["alpha"], 40, seed).generations[-1].on_hills for seed in SEEDS]
        for radius in (hills["radius"], 0.2)
    )
    yield claim("parents", "all end on one hill", "Hills", map(np.count_nonzero, alone), lambda n: n == 1)
    yield claim("parents", "every hill keeps a crowd", "The least crowd", map(min, shared), lambda n: n >= 5)
    kin = [operators.kinship(6, 0, opening("kinship")["threshold"], seed).together for seed in SEEDS]
    yield claim("parents", "six muscles of ten and just stay", "One species", kin, bool)


def no_brain():
    inputs = opening("brainless")
    free, capped = (
        each_run(history, [(Recipe("pellets", s, "oscillator", one), inputs["generations"]) for s in SEEDS])
        for one in (inputs["settings"], {})
    )
    yield Quote("The cap", list(inputs["settings"].values()), text("no-brain"))
    yield Quote("Newborns' travel", [capped[0][0]["travel"]], text("no-brain"), 1)
    for words, histories, term, holds in (
        ("at least triple", free, "travel", lambda ratio: ratio >= 3),
        ("for progress fall", free, "progress", lambda ratio: ratio < 1),
        ("little left to learn", capped, "mean", lambda ratio: ratio < 1.3),
    ):
        ratios = [records[-1][term] / records[0][term] for records in histories]
        yield claim("no-brain", words, f"Last {term} over the first", ratios, holds)
    eaten = [records[0]["pellets"] for records in capped]
    yield claim("score", "almost never gets there", "Newborns' pellets", eaten, lambda mean: mean < 0.05)


def loop():
    survivors = opening("loop")["survivors"]
    settings = {"population": 24, "selection.survival": survivors / 24, "selection.elites": survivors}
    histories = each_run(runs.families, [(seed, "default", settings, 20) for seed in SEEDS])
    firsts = [next((one["generation"] for one in each if one["alike"] == 1), np.inf) for each in histories]
    yield claim("the-loop", "Within 20 generations", "One body plan by", firsts, lambda n: n <= 20)


def luck():
    """The figure has six seeds, so each of the four other trials has six of its own."""
    inputs, seeds = opening("luck"), [*range(1, 7), *range(SEEDS[1], SEEDS[1] + 24)]

    def trials(count, shared):
        settings = {"population": inputs["population"], "episodes.count": count, "episodes.shared": shared}
        found = each_run(runs.luck, [(seed, settings, inputs["generations"]) for seed in seeds])
        return {name: np.reshape([one[name] for one in found], (5, 6)) for name in found[0]}

    private, fair = trials(inputs["episodes"], inputs["shared"]), trials(4, True)
    spread = np.ptp(private["pellets"], axis=1) / private["pellets"].mean(axis=1)
    yield claim("on-luck", "very different runs", "Range over mean", spread, lambda ratio: ratio > 0.5)
    kept, fairly_kept = (one["rescored"].mean(axis=1) / one["seen"].mean(axis=1) for one in (private, fair))
    yield claim("on-luck", "the luck is gone", "Score kept", kept, lambda share: share < 0.7)
    gap, fair_gap = ((one["seen"] - one["rescored"]).mean(axis=1) for one in (private, fair))
    yield claim("on-luck", "which narrow it", "The gap, shared to private", fair_gap / gap, lambda x: x < 1)
    yield Row.over_seeds("Score kept with shared episodes", fairly_kept.tolist())


def takeover(records):
    return next((one["generation"] for one in records if one["families"] == 1), np.inf)


def stalling():
    start = {"population": 80, "selection.survival": 0.5, "selection.elites": 40}
    changes = ({}, {"mutation.weight_rate": 0, "mutation.body_rate": 0}, {"selection.sharing_radius": 1})
    count = opening("diversity")["generations"]
    usual, unmutated, shared = (
        each_run(runs.families, [(seed, "reflex", start | one, count) for seed in SEEDS]) for one in changes
    )
    records = usual[0]
    yield Quote("The first generation with one family", [takeover(records)], text("stalling"))
    for name in ("diversity", "pellets"):
        yield Quote(f"{name} at 30 and 60", [records[29][name], records[59][name]], text("stalling"), 2)
    for words, name, values, holds in (
        ("one family take over", "Families left", [one[-1]["families"] for one in usual], lambda n: n == 1),
        (
            "it is near 2",
            "First diversity",
            [one[0]["diversity"] for one in usual],
            lambda d: abs(d - 2) < 0.1,
        ),
        (
            "does not stall",
            "Late gain",
            [one[59]["pellets"] - one[29]["pellets"] for one in usual],
            lambda x: x > 0.05,
        ),
    ):
        yield claim("stalling", words, name, values, holds)
    ratios = [a[-1]["diversity"] / b[-1]["diversity"] for a, b in zip(unmutated, usual, strict=True)]
    yield claim("stalling", "keeps supplying variety", "Diversity without it", ratios, lambda x: x < 0.5)
    delays = [takeover(a) - takeover(b) for a, b in zip(shared, usual, strict=True)]
    yield claim("stalling", "delays the takeover", "Generations later", delays, lambda delay: delay > 0)


def cheating():
    inputs = opening("exploits")
    none, meal, travel, distance, step = found = [
        each_run(runs.broken, [(seed, rule, inputs["population"], inputs["generations"]) for seed in SEEDS])
        for rule in ("none", "meal", "travel", "distance", "step")
    ]
    quoted = [one[0]["real"] for one in (none, meal, travel)]
    quoted += [one[0][under] for one in (distance, step) for under in ("there", "real")]
    yield Quote("The winners' pellets", [scores["pellets"] for scores in quoted], text("cheating"), 2)
    gains = [
        min(one["records"][-1]["mean"] / one["records"][0]["mean"] for one in each)
        for each in zip(*found, strict=True)
    ]
    yield claim("cheating", "In each case fitness rises", "The least rise", gains, lambda ratio: ratio > 1.5)
    for words, winners, under, term, holds in (
        ("come close", meal, "real", "progress", lambda ratio: ratio > 1),
        ("stop short", meal, "real", "pellets", lambda ratio: ratio < 0.5),
        ("runs far", travel, "uncapped", "travel", lambda ratio: ratio > 1.2),
        ("Paid for every step", travel, "real", "pellets", lambda ratio: ratio < 1),
    ):
        ratios = [a[under][term] / b[under][term] for a, b in zip(winners, none, strict=True)]
        yield claim("cheating", words, f"{words}: {term}, to the honest winner's", ratios, holds)
    near, coarse = (
        [one["real"]["pellets"] / one["there"]["pellets"] for one in each] for each in (distance, step)
    )
    yield claim("cheating", "once they are moved back", "Pellets kept", near, lambda share: share < 0.5)
    collapses = sum(share < 0.5 for share in coarse)
    yield said(
        "cheating", "loses over half", "Coarse gaits that keep under half, of 5", collapses, at_least=3
    )


def shipped_results():
    """The benchmarks `levers` and `findings` make these data."""
    steps = [step["pellets"] for step in shipped("levers")["steps"]]
    quoted = [number for place in (0, -1, 3, 4) for number in mean_and_range(steps[place])]
    yield Quote("The levers", quoted, text("recipe"), 2)
    yield said("recipe", "the mean falls", "Reflexes add", fmean(steps[5]) - fmean(steps[4]), at_most=0)
    effects = {
        (subject, objective): rival["effect"]
        for question in shipped("findings")["questions"]
        for objective, report in question["reports"].items()
        for subject, rival in zip(question["subjects"], report["recipes"][1:], strict=True)
    }
    for subject in ("Crossover", "A clock", "Sharing", "Proprioception", "Tournament", "NEAT"):
        mean = effects[subject, "population"]["mean"]
        words = f"{'add' if mean > 0 else 'cost'}s? {abs(mean):.1f}"
        row = re.search(rf"(?i){subject.replace('Proprioception', 'stretch')}\D*{words}", text("claims"))
        yield Row(f"{subject}: {mean:+.2f} is in its row", bool(row), at_least=1)
    yield said("claims", "the champion too", "Clock", effects["A clock", "champion"]["low"], at_least=0)
    yield said("claims", "gains nothing", "Rank", effects["Rank", "population"]["mean"], at_most=0)
    neat = effects["NEAT", "champion"]
    yield said(
        "claims", "cannot tell the champions", "NEAT's interval", neat["low"] * neat["high"], at_most=0
    )


def answers():
    tasks = exercises("creatures")

    def pellets(task):
        recipe = task.in_lab()
        # The figure with no brain has made these runs already, and longer.
        count = opening("brainless")["generations"] if recipe.preset == "oscillator" else 50
        histories = each_run(history, [(recipe._replace(seed=seed), count) for seed in SEEDS])
        return np.array([[record["pellets"] for record in records[:50]] for records in histories])

    curves = [pellets(task) for task in tasks]
    yardstick, *others = ends = [curve[:, 40:].mean(axis=1) for curve in curves]
    for task, end in zip(tasks, ends, strict=True):
        yield Quote(task.title, [end[0]], task.answer, 2)
    gains = yardstick - curves[0][:, 30:40].mean(axis=1)
    yield Claim("The default's last gain", "still rising", tasks[0].answer, gains, lambda gain: gain > 0)
    yield Claim(
        "The default's pellets", "near our goal", tasks[0].answer, yardstick, lambda mean: mean >= 0.8
    )
    shares = {
        "hardly learn to steer": lambda share: share < 0.5,
        "spreads slowly": lambda share: share < 0.5,
        "falls behind the default": lambda share: share < 1,
        "by accident": lambda share: share < 0.5,
    }
    for task, (words, holds), end in zip(tasks[1:-1], shares.items(), others[:-1], strict=True):
        yield Claim(f"{task.title} To the default", words, task.answer, end / yardstick, holds)
    first, *rest = others[2] / yardstick
    milder = sum(share > first for share in rest)
    yield said("exercises", "suffers more than most", "Seeds that noise hurts less, of 4", milder, at_least=3)
    first, *rest = others[-1] / yardstick
    yield said(
        "exercises", "just ahead of the default", "NEAT to the default", first, at_least=1, at_most=1.2
    )
    behind = sum(share < 1 for share in rest)
    yield said("exercises", "on most other seeds it is behind", "NEAT is behind, of 4", behind, at_least=3)


def measure(bench):
    for part in (
        constants,
        bodies,
        champion,
        breeding,
        no_brain,
        loop,
        luck,
        stalling,
        cheating,
        shipped_results,
        answers,
    ):
        yield from part()
