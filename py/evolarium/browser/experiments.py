"""Comparisons and searches for a page. One worker holds the experiment, and others do its jobs.

An experiment writes the same journal as the command does, and the page stores that file's bytes.
Jobs and outcomes cross as bytes too: JavaScript would turn 1.0 into 1, and so make it another job.
"""

import shlex
import tempfile
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from evolarium.browser.door import exposed
from evolarium.browser.handles import Handles
from evolarium.browser.runs import described
from evolarium.experiments import export, jobs
from evolarium.experiments.arms import Arm, read_recipe
from evolarium.experiments.compare import Comparison, check_arms, check_count, seed_range
from evolarium.experiments.jobs import Job, Outcome, Result, fingerprint, lab_link
from evolarium.experiments.journal import Journal
from evolarium.experiments.plan import Plan
from evolarium.experiments.terms import Experiment, Objective, Terms, has_success_test
from evolarium.runs.catalogue import catalogue, unknown
from evolarium.worlds.world import WORLDS

SLICE_SECONDS = 0.4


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

    def outline(self) -> tuple[str, list[str]]:
        """A name for its journal, which other seeds and objectives share, and the command's arguments."""
        terms, arms, _ = self.plan()
        name = f"compare-{fingerprint([terms.job(arm.settings, 0) for arm in arms])[:10]}"
        return name, ["compare", self.world, *(arm.name for arm in arms), *self.options()]

    def begin(self, path: Path) -> Experiment:
        return Comparison(*self.plan(), Journal(path))


class Search(Question, tag="search"):
    start: str
    over: list[str]
    trials: int

    def plan(self) -> Plan:
        preset, given = read_recipe(self.world, self.start)
        return Plan(self.world, self.over, preset, given, self.trials, self.seeds, **self.terms())

    def outline(self) -> tuple[str, list[str]]:
        preset, given = read_recipe(self.world, self.start)
        words = [] if preset == "default" else ["--preset", preset]
        words += [word for key, value in given.items() for word in ("--set", f"{key}={value}")]
        words += [word for text in self.over for word in ("--over", text.strip())]
        return self.plan().name, ["search", self.world, *words, *self.options("trials")]

    def begin(self, path: Path) -> Experiment:
        from evolarium.experiments import search, storage  # The page has installed Optuna by now.

        return search.Search(self.plan(), storage.journal_at(path))


class Opened(NamedTuple):
    experiment: Experiment
    journal: Path


_opened: Handles[Opened] = Handles("This experiment has been closed.")


@exposed
def outline(question: Compare | Search) -> dict[str, Any]:
    """Check a question, and give what its form shows."""
    if question.world not in WORLDS:
        raise unknown("world", question.world, WORLDS, "world")
    name, words = question.outline()
    known = catalogue(question.world)
    return {
        "name": name,
        "command": shlex.join(["evolarium", *words]),
        "worlds": {
            name: {"title": world.title, "solvable": has_success_test(name)} for name, world in WORLDS.items()
        },
        "measures": ("fitness", *known.world.measures),
        "presets": list(known.world.presets),
        "settings": described(question.world, known.resolve({})),
    }


@exposed
def begin(question: Compare | Search, saved: bytes | None) -> int:
    with tempfile.NamedTemporaryFile(delete=False) as file:
        file.write(saved or b"")
    return _opened.add(Opened(question.begin(Path(file.name)), Path(file.name)))


@exposed
def close(handle: int) -> None:
    _opened.pop(handle).journal.unlink()


@exposed
def ask(handle: int) -> bytes | None:
    task = _opened[handle].experiment.ask()
    return msgspec.json.encode(task) if task else None


@exposed
def work(task: bytes) -> bytes | float:
    """A moment's work on a task. Gives its result at the end, and until then the share that is done."""
    name, job = msgspec.json.decode(task, type=tuple[str, Job])
    answer = jobs.advance(job, SLICE_SECONDS)
    return msgspec.json.encode(Result(name, job, answer)) if isinstance(answer, Outcome) else answer


@exposed
def tell(handle: int, result: bytes) -> None:
    _opened[handle].experiment.tell(msgspec.json.decode(result, type=Result))


@exposed
def look(handle: int) -> dict[str, Any]:
    experiment, journal = _opened[handle]
    done, total = experiment.progress()
    return {"done": done, "total": total, "report": experiment.report(), "journal": journal.read_bytes()}


@exposed
def links(handle: int, name: str) -> dict[int, str]:
    """For each seed of a trial, the fragment that opens its run in the Lab."""
    return {one.job.seed: lab_link(one) for one in _opened[handle].experiment.results() if one.name == name}


@exposed
def file(handle: int, form: Literal["csv", "json"]) -> bytes:
    experiment = _opened[handle].experiment
    results = experiment.results()
    return export.as_csv(results) if form == "csv" else export.as_json(experiment.report(), results)
