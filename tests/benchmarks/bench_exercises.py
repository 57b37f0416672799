"""What the exercises of the walker and volleyball chapters lead to."""

import html
import json
import re
from urllib.parse import parse_qsl

from benchmarks.harness import Row
from evolarium.runs.run import Run
from support.pages import SITE

SECONDS = 70
# The figure that the links set up, its preset, and the generations that the chapter asks for.
CHAPTERS = {"walker": ("race", "original", 100), "volleyball": ("evolve", "default", 150)}


def outcome(world, link):
    figure, preset, generations = CHAPTERS[world]
    given = {key.removeprefix(f"{figure}."): value for key, value in parse_qsl(link)}
    run = Run.start(world, 1, given.get("preset", preset), json.loads(given.get("settings", "{}")))
    last = [run.step() for _ in range(generations)][-1]
    if world == "walker":
        return Row(f"walker {given}: the champion", run.champion.scores["distance"], "m")
    return Row(f"volleyball {given}: the population", last.measures["returns"], "returns a match")


def measure(bench):
    for world, (figure, *_) in CHAPTERS.items():
        page = html.unescape((SITE / "pages" / f"{world}.html").read_text("utf-8"))
        links = ["", *re.findall(rf'"\?([^"]*(?:preset|settings)[^"]*)#{figure}"', page)]
        yield from bench.map(outcome, [world] * len(links), links)
