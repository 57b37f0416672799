"""The editor's runs. These functions run a person's code, so a page gives them a worker of their own."""

import io
import time
from collections.abc import Callable
from contextlib import redirect_stderr
from typing import Any

from evolarium.browser.door import exposed
from evolarium.browser.runs import find
from evolarium.browser.runs import start as start_run
from evolarium.runs.own.loading import load_formula, load_script
from evolarium.runs.own.script import Script, ScriptError

MOST_PRINTED = 2000
SECONDS_A_CALL = 0.3


class Tail(io.StringIO):
    """Keeps only the end of what is printed, since a loop may print without end."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-MOST_PRINTED:]
        return len(text)


def _watched(task: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """The task's result or else its `fault`, with what was `printed`."""
    with redirect_stderr(Tail()) as printed:
        try:
            result = task()
        except ScriptError as error:
            result = {"fault": {"line": error.line, "cause": error.cause}}
    return result | {"printed": printed.text}


@exposed
def start(source: str, world: str | None, seed: int, replacing: int | None = None) -> dict[str, Any]:
    """The source is a formula for a built-in world or, with none, a world."""

    def task() -> dict[str, Any]:
        name = load_formula(world, source) if world else load_script(Script("world.py", source))
        return {"run": start_run(name, seed, replacing=replacing)["run"]}

    return _watched(task)


@exposed
def step(run: int, until: int) -> dict[str, Any]:
    """A few more generations, and the champion's replay if it has a new one."""
    evolving = find(run)

    def task() -> dict[str, Any]:
        crowned, deadline = len(evolving.champions), time.monotonic() + SECONDS_A_CALL
        records = [evolving.step().flat()]
        while time.monotonic() < deadline and not evolving.solved and evolving.generation < until:
            records.append(evolving.step().flat())
        is_new = len(evolving.champions) > crowned
        champion = {"replay": evolving.replay(), "scores": evolving.champion.scores} if is_new else None
        return {"records": records, "champion": champion}

    return _watched(task)
