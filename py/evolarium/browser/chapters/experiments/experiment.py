"""Comparisons and searches for a page. One worker holds the experiment, and others do its jobs.

An experiment writes the same journal as the command does, and the page stores that file's bytes.
Jobs and outcomes cross as bytes too: JavaScript would turn 1.0 into 1, and so make it another job.
"""

import shlex
import tempfile
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from evolarium import __version__
from evolarium.browser.engine.forms import described
from evolarium.browser.handles import Handles
from evolarium.browser.rpc import exposed
from evolarium.experiments import export, jobs
from evolarium.experiments.arms import Arm, read_recipe
from evolarium.experiments.compare import Comparison, check_arms, check_count, seed_range
from evolarium.experiments.jobs import Job, Outcome, Result, fingerprint, lab_link
from evolarium.experiments.journal import Journal, read_journal
from evolarium.experiments.plan import Plan
from evolarium.experiments.terms import Experiment, Objective, Terms
from evolarium.runs.config.catalogue import catalogue, find_world, unknown
from evolarium.worlds.world import WORLDS

SLICE_SECONDS = 0.4


def journal_name(jobs: list[Job]) -> str:
    """For a comparison, from a job of each recipe. Other seeds and objectives share it."""
    return f"compare-{fingerprint([job.identity for job in jobs])[:10]}"


def title_of(world: str, subjects: list[str]) -> str:
    return f"{WORLDS[world].title}: {', '.join(subjects)}"


def as_file(journal: bytes) -> Path:
    with tempfile.NamedTemporaryFile(delete=False) as file:
        file.write(journal)
    return Path(file.name)


class Outline(NamedTuple):
    name: str
    """Of its journal."""
    title: str
    keys: list[str]
    """Experiments that have one of these in common may have runs in common."""
    arguments: list[str]
    """Of the command that does the same."""


class Question(msgspec.Struct, tag_field="kind"):
    """What a widget's form asks."""

    world: str
    seeds: int
    generations: int
    objective: Objective
    measure: str

    def terms(self) -> dict[str, Any]:
        return {"generations": self.generations, "objective": self.objective, "measure": self.measure}

    def options(self, *names: str) -> list[str]:
        return [
            word
            for name in (*names, "seeds", *self.terms())
            for word in (f"--{name}", f"{getattr(self, name)}")
        ]


class Compare(Question, tag="compare"):
    recipes: list[str]

    def plan(self) -> tuple[Terms, list[Arm], range]:
        check_count(len(self.recipes))
        arms = [Arm.read(self.world, text) for text in self.recipes]
        terms = Terms.of(self.world, arms[0], **self.terms())
        check_arms(terms, arms)
        return terms, arms, seed_range(self.seeds)

    def outline(self) -> Outline:
        terms, arms, _ = self.plan()
        jobs, names = [terms.job(arm.settings, 0) for arm in arms], [arm.name for arm in arms]
        arguments = ["compare", self.world, *names, *self.options()]
        return Outline(journal_name(jobs), title_of(self.world, names), [job.key for job in jobs], arguments)

    def begin(self, path: Path, others: list[bytes]) -> Experiment:
        """Runs that other comparisons have finished are copied to its journal, and not done again."""
        comparison = Comparison(*self.plan(), Journal(path))
        finished: dict[str, Outcome] = {}
        for other in map(as_file, others):
            finished |= {result.job.key: result.outcome for result in read_journal(other)[0]}
            other.unlink()
        for name, job in comparison.waiting:
            if outcome := finished.get(job.key):
                comparison.tell(Result(name, job, outcome))
        return comparison


class Search(Question, tag="search"):
    start: str
    over: list[str]
    trials: int

    def plan(self) -> Plan:
        preset, given = read_recipe(self.world, self.start)
        return Plan(self.world, self.over, preset, given, self.trials, self.seeds, **self.terms())

    def outline(self) -> Outline:
        preset, given = read_recipe(self.world, self.start)
        words = [] if preset == "default" else ["--preset", preset]
        words += [word for key, value in given.items() for word in ("--set", f"{key}={value}")]
        words += [word for text in self.over for word in ("--over", text.strip())]
        arguments = ["search", self.world, *words, *self.options("trials")]
        return Outline(self.plan().name, title_of(self.world, self.over), [], arguments)

    def begin(self, path: Path, others: list[bytes]) -> Experiment:
        """Each trial follows from those before it, so a search has no use for others' runs."""
        from evolarium.experiments import search, storage  # The page has installed Optuna by now.

        return search.Search(self.plan(), storage.journal_at(path))


class Opened(NamedTuple):
    experiment: Experiment
    journal: Path


OPENED: Handles[Opened] = Handles("This experiment has been closed.")


@exposed
def outline(question: Compare | Search) -> dict[str, Any]:
    """Check a question, and give what its form shows."""
    if question.world not in WORLDS:
        raise unknown("world", question.world, WORLDS, "world")
    name, title, keys, arguments = question.outline()
    known = catalogue(question.world)
    return {
        "entry": {"question": question, "name": name, "title": title, "keys": keys, "release": __version__},
        "command": shlex.join(["evolarium", *arguments]),
        "worlds": {
            name: {
                "title": world.title,
                "solvable": find_world(name).has_success_test(),
                "measures": ("fitness", *world.measures),
            }
            for name, world in WORLDS.items()
        },
        "presets": list(known.world.presets),
        "settings": described(question.world, known.resolve({})),
    }


@exposed
def begin(question: Compare | Search, journal: bytes | None, others: list[bytes]) -> int:
    path = as_file(journal or b"")
    return OPENED.add(Opened(question.begin(path, others), path))


@exposed
def close(handle: int) -> None:
    OPENED.pop(handle).journal.unlink()


@exposed
def ask(handle: int) -> bytes | None:
    task = OPENED[handle].experiment.ask()
    return msgspec.json.encode(task) if task else None


@exposed
def work(task: bytes) -> bytes | float:
    """A moment's work on a task. Gives its result at the end, and until then the share that is done."""
    name, job = msgspec.json.decode(task, type=tuple[str, Job])
    answer = jobs.advance(job, SLICE_SECONDS)
    return msgspec.json.encode(Result(name, job, answer)) if isinstance(answer, Outcome) else answer


@exposed
def tell(handle: int, result: bytes) -> None:
    OPENED[handle].experiment.tell(msgspec.json.decode(result, type=Result))


@exposed
def journal(handle: int) -> dict[str, Any]:
    experiment, path = OPENED[handle]
    done, total = experiment.progress()
    return {"done": done, "total": total, "journal": path.read_bytes()}


@exposed
def report(handle: int) -> msgspec.Struct:
    return OPENED[handle].experiment.report()


@exposed
def links(handle: int, name: str) -> dict[int, str]:
    """For each seed of a trial, the fragment that opens its run in the Lab."""
    experiment = OPENED[handle].experiment
    return {one.job.seed: lab_link(one) for one in experiment.results() if one.name == name}


@exposed
def file(handle: int, form: Literal["csv", "json"]) -> bytes:
    experiment = OPENED[handle].experiment
    results = experiment.results()
    return export.as_csv(results) if form == "csv" else export.as_json(experiment.report(), results)
