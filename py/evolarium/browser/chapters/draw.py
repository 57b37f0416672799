"""The page draw/: a drawn creature as settings, as a link, and in a race."""

import math
import re
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import unquote

import msgspec

from evolarium.browser.engine.open_run import find
from evolarium.browser.rpc import exposed
from evolarium.browser.skeletons import Skeleton, centring
from evolarium.errors import InputError
from evolarium.evolution.selection import ranking
from evolarium.randomness import Random
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.config.choices import choices_behind, choose
from evolarium.runs.export.links import as_text, from_text
from evolarium.runs.run import Run
from evolarium.runs.specimen import Specimen
from evolarium.runs.stage import Stage
from evolarium.settings import Points, Settings
from evolarium.worlds.course import Course
from evolarium.worlds.course.animals import ANIMALS
from evolarium.worlds.course.settings import Drawing
from evolarium.worlds.world import SCORING, Replay, episode_seeds

GHOSTS = 4
EPISODE = episode_seeds(SCORING, 1, Random(1, "draw"))
"""Every replay here is of this one, so that a link plays just what its maker saw."""
GROUNDS: dict[str, Points] = {
    "Flat": ((0, 0),),
    "Hills": tuple((x / 2, round(0.2 - 0.2 * math.cos(math.pi * (x - 3) / 6), 2)) for x in range(3, 76)),
    "Hurdles": tuple(point for x in range(3, 60, 3) for point in ((x - 0.3, 0), (x, 0.2), (x + 0.3, 0))),
    "Steps": tuple((2 + 1.5 * step, (step + up) / 10) for step in range(25) for up in (0, 1)),
    "Slope": ((1.5, 0), (41.5, 10)),
}
BODY_KEYS = ("world.nodes", "world.bones", "world.muscles", "world.ids")
IN_MESSAGE = re.compile(
    r"(?:^(?=[\w-]{40})|[#?&](?:individual|creature)=)([\w-]*(?:\s+[\w-]{20,})*)\s*([\w-]*)", re.ASCII
)
"""A link's text, which may be wrapped over lines, and then either its short last line or the next word."""


class Creature(msgspec.Struct):
    name: str
    body: Skeleton
    task: str = "run"
    grounds: dict[str, Points] = {}
    """By task. One that is left out is the world's own."""
    many_gaits: bool = False
    brain: str = ""
    """A specimen as text, whose body may be an earlier one. It is empty until there has been a generation."""


class Prepared(NamedTuple):
    settings: dict[str, Any]
    founder: bytes | None
    replay: Replay


@lru_cache(maxsize=4)
def _specimen(text: str) -> Specimen:
    """From a message with a link or an embed in it, or from a link's text alone."""
    if not (found := IN_MESSAGE.search(unquote(text).strip())):
        raise InputError("that is no link to a creature; use Share under a creature to get one")
    lines, last = "".join(found[1].split()), found[2]
    for whole in (lines + last, lines):
        try:
            specimen = Specimen.from_bytes(from_text(whole))
            break
        except InputError as error:
            cause = "" if re.search("damaged|cut off", str(error)) else f" ({error})"
    else:
        raise InputError(f"this link is damaged or cut off{cause}; ask for it again, and copy all of it")
    if (world := specimen.stage.world).name != Course.name:
        raise InputError(f"this link holds an individual of the world {world.title}; open it in the Lab")
    return specimen


def _settings(creature: Creature) -> Settings:
    """What the page has no control for, such as the gravity of a run in the Lab, comes with the brain."""
    known = catalogue(Course.name)
    base = choices_behind(known, _specimen(creature.brain).stage.settings) if creature.brain else {}
    if base.get("strategy") == "map":
        del base["strategy"]
    base["world.ground"] = creature.grounds.get(creature.task, ())
    given = creature.body.values() | {"world.task": creature.task}
    return choose(known, given | ({"strategy": "map"} if creature.many_gaits else {}), base=base)


def _fitted(creature: Creature, settings: Settings) -> Specimen:
    """With its brain carried over to its present body or, if it has none, with one whose weights are 0."""
    stage = Stage(Course.name, settings)
    if creature.brain:
        genome, _ = stage.read_genes(_specimen(creature.brain).genes_for(Course.name, settings))
    else:
        genome = stage.kind.create(stage.world.ports(None), Random(0, "draw"))
        genome = stage.kind.with_weights(genome, 0 * stage.kind.weights(genome)[1])
    return Specimen(stage, genome, None, creature.name)


def _replay(specimen: Specimen) -> Replay:
    return specimen.stage.replay(specimen.individual, EPISODE)


@exposed
def examples() -> dict[str, Any]:
    known = catalogue(Course.name)
    bodies = {name: known.resolve(values).section(Drawing) for name, values in ANIMALS.items()}
    return {
        "animals": {name.capitalize(): Skeleton.of(body) for name, body in bodies.items()},
        "grounds": GROUNDS,
    }


@exposed
def warm_up() -> None:
    """Import and compile what a run needs, while the reader is still drawing.

    A browser optimises WebAssembly only once it has run for a while, and until then it is four times slower.
    So the episodes have their full length.
    """
    run = Run.start(Course.name, overrides={"population": 4})
    run.step()
    run.replay()


@exposed
def prepare(creature: Creature) -> Prepared:
    """What it takes to evolve it, and how it does now. Raises InputError with what to mend."""
    settings = _settings(creature)
    specimen, choices = _fitted(creature, settings), choices_behind(catalogue(Course.name), settings)
    return Prepared(choices, specimen.to_bytes() if creature.brain else None, _replay(specimen))


@exposed
def drop(creature: Creature) -> Replay:
    return Course(_settings(creature)).drop()


@exposed
def to_link(creature: Creature) -> str:
    return as_text(_fitted(creature, _settings(creature)).to_bytes())


@exposed
def from_link(text: str) -> Creature:
    specimen = _specimen(text)
    settings, kind = specimen.stage.settings, specimen.stage.kind
    drawing, task = settings.section(Drawing), settings["world.task"]
    grounds = {task: _moved(drawing.ground, centring(drawing))} if drawing.ground else {}
    brain = as_text(specimen.to_bytes()) if kind.weights(specimen.individual.genome)[1].any() else ""
    return Creature(specimen.name, Skeleton.of(drawing), task, grounds, settings["strategy"] == "map", brain)


def _moved(points: Points, right: float) -> Points:
    return tuple((x + right, y) for x, y in points)


@exposed
def text_of(specimen: bytes) -> str:
    return as_text(specimen)


@exposed
def leaders(run: int) -> list[Replay]:
    """The champion, and then the fittest others of the last generation."""
    evolving = find(run)
    assert evolving.scored
    champion, ranked = evolving.champion.individual, ranking(evolving.scored.fitness)
    others = [one for place in ranked[: GHOSTS + 1] if (one := evolving.individuals[place]).id != champion.id]
    return [evolving.stage.replay(one, EPISODE) for one in [champion, *others[:GHOSTS]]]


@exposed
def race(mine: Creature, link: str, is_away: bool) -> dict[str, Any]:
    """Both on the task, the ground and the physics of mine or, if `is_away`, of the link's."""
    racers = [mine, from_link(link)]
    own = list(map(_settings, racers))
    rules = [
        {key: one[key] for key in one if key.startswith("world.") and key not in BODY_KEYS} for one in own
    ]
    starts = [math.fsum(node.x for node in one.body.nodes) / len(one.body.nodes) for one in racers]
    replays = []
    for racer, settings, start in zip(racers, own, starts, strict=True):
        nodes = _moved(settings["world.nodes"], starts[is_away] - start)
        values = {**settings, **rules[is_away], "world.nodes": nodes}
        replays.append(_replay(_fitted(racer, catalogue(Course.name).resolve(values))))
    return {"replays": replays, "name": racers[1].name, "coursesDiffer": rules[0] != rules[1]}
