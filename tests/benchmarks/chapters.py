"""Reads a chapter's exercises and prose, so that a benchmark can check the numbers that they quote."""

import html
import json
import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from benchmarks.seeds import untuned_seeds
from evolarium.runs.run import Run
from support.pages import markup


class Recipe(NamedTuple):
    world: str
    seed: int
    preset: str
    settings: dict


class Exercise(NamedTuple):
    title: str
    link: str
    answer: str

    def in_lab(self):
        """The run of a link to the Lab."""
        given = dict(parse_qsl(urlsplit(self.link).fragment))
        return Recipe(given.pop("world"), int(given.pop("seed")), given.pop("preset", "default"), given)

    def in_figure(self, opening):
        """The run of a link to a figure that opens with the recipe `opening`."""
        given = {key.partition(".")[2]: value for key, value in parse_qsl(urlsplit(self.link).query)}
        seed, preset = int(given.get("seed", opening.seed)), given.get("preset", opening.preset)
        return Recipe(opening.world, seed, preset, json.loads(given.get("settings", "{}")))


def _text(fragment):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", fragment)).split())


def section(chapter, heading_id):
    """The text from that heading to the next."""
    return _text(re.search(rf'<h2 id="{heading_id}">(.*?)(<h2|</article>)', markup(chapter), re.S)[1])


def exercises(chapter):
    pattern = r'<li>\s*<a href="([^"]*)">(.*?)</a>.*?</summary>(.*?)</details>'
    found = re.findall(pattern, markup(chapter).partition('<ol class="exercises">')[2], re.S)
    return [Exercise(_text(title), html.unescape(link), _text(answer)) for link, title, answer in found]


class Quote(NamedTuple):
    """A row whose target is that a passage has its numbers, in order, rounded to `decimals` places."""

    name: str
    values: list[float]
    passage: str
    decimals: int = 0
    target = "in the chapter"

    @property
    def _numbers(self):
        return [f"{value:,.{self.decimals}f}".replace("-", "\N{MINUS SIGN}") for value in self.values]

    @property
    def figure(self):
        return ", ".join(self._numbers)

    @property
    def met(self):
        written = iter(re.findall("\N{MINUS SIGN}?\\d+(?:[.,]\\d+)*", self.passage))
        return all(number in written for number in self._numbers)


class Claim(NamedTuple):
    """A row whose target is that a passage has some words, which are true on most seeds."""

    name: str
    words: str
    passage: str
    values: list[float]
    """What was measured on each seed of `five_seeds`."""
    holds: Callable[[float], bool]
    target = "said, and true on the opening seed and 3 of 4 more"

    @property
    def figure(self):
        return ", ".join(f"{value:.3g}{'' if self.holds(value) else ' (no)'}" for value in self.values)

    @property
    def met(self):
        opening, *others = map(self.holds, self.values)
        return self.words in self.passage and opening and len(others) == 4 and sum(others) >= 3


def five_seeds(world, opening=1):
    """The seed that a figure opens with, and four that played no part in tuning."""
    return [opening, *untuned_seeds(world, 4)]


def mean_and_range(values):
    return [sum(values) / len(values), min(values), max(values)]


def evolved(recipe, generations):
    run = Run.start(*recipe)
    while run.generation < generations and not run.solved:
        run.step()
    return run


def history(recipe, generations):
    """The figures of each generation of one run, as its charts show them."""
    return [record.flat() for record in evolved(recipe, generations).history]
