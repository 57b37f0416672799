"""What the creatures chapter quotes: four exploits, luck, diversity and the champion's rhythm."""

import html
import re
from statistics import fmean
from urllib.parse import parse_qsl

from benchmarks.harness import Row
from evolarium.browser import runs
from evolarium.browser.creatures import champions, exploits, generations
from evolarium.runs.run import Run
from support.pages import SITE

SECONDS = 55
SEEDS = (1001, 1002, 1003)
POPULATION, GENERATIONS = 80, 40  # As in the widget.
RULES = {
    "none": "The real rules",
    "meal": "No pay for eating",
    "travel": "No cap on travel",
    "distance": "Pellets close by",
    "step": "Coarse physics",
}


def evolve(rule, seed):
    run = runs.start("pellets", seed, settings={"population": POPULATION})["run"]
    records = exploits.step(run, rule, GENERATIONS)
    there, real = (exploits.judge(run, under).scores for under in (rule, "none"))
    figures = {f"the winner's {name}": there[name] for name in ("pellets", "progress", "travel")}
    if rule != "none":
        return figures | {"its pellets under the real rules": real["pellets"]}
    families = [len(sizes) for sizes in generations.families(run).sizes]
    figures["generations with several families"] = sum(count > 1 for count in families)
    for generation in (1, GENERATIONS // 2, GENERATIONS):
        for name in ("diversity", "pellets"):
            figures[f"mean {name} in generation {generation}"] = records[generation - 1][name]
    return figures


def luck(count, shared, seed):
    settings = {"population": 50, "episodes.count": count, "episodes.shared": shared}
    run = runs.start("pellets", seed, settings=settings)["run"]
    for _ in range(30):
        runs.find(run).step()
    return generations.luck(run)._asdict()


def exercise(link):
    """The population's mean pellets over generations 41 to 50, as the Lab charts them."""
    given = dict(parse_qsl(link))
    run = Run.start(given.pop("world"), given.pop("seed"), given.pop("preset", "default"), given)
    return fmean([run.step().measures["pellets"] for _ in range(50)][40:])


def means(title, results):
    for name in results[0]:
        yield Row(f"{title}: {name}", fmean(result[name] for result in results))


def measure(bench):
    for rule, title in RULES.items():
        yield from means(title, [evolve(rule, seed) for seed in SEEDS])
    for title, exam in {"One private episode": (1, False), "Four shared episodes": (4, True)}.items():
        yield from means(f"{title}, best fitness", [luck(*exam, seed) for seed in SEEDS])
    for link in re.findall(
        r'lab/#([^"]+)"', html.unescape((SITE / "pages" / "creatures.html").read_text("utf-8"))
    ):
        yield Row(link, exercise(link), "pellets")
    rhythm = champions.rhythm(champions.Choice((SITE / "data" / "pellets.showcase").read_bytes()), 0)
    yield Row("The shipped champion: dominant frequency", rhythm.dominant, "Hz")
    yield Row("The shipped champion: outputs in the dead zone", 100 * rhythm.resting, "%")
