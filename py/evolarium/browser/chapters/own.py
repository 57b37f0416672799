"""The editor's runs. These functions run a person's code, so a page gives them a worker of their own."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from typing import Any

from evolarium.browser.engine.open_run import OPEN_RUNS, OpenRun, find
from evolarium.browser.rpc import exposed
from evolarium.errors import InputError
from evolarium.runs.file import to_bytes
from evolarium.runs.own.loading import load_formula, load_script
from evolarium.runs.own.script import Script, ScriptError
from evolarium.runs.parallel.deadline import for_seconds
from evolarium.runs.run import Run

MOST_PRINTED = 2000
SECONDS_A_CALL = 0.3
BYTES_A_SECOND = 5_000_000
"""Each call sends the whole run file. A large run gets longer calls, so that sending stays a small cost."""


class Tail(io.StringIO):
    """Keeps only the end of what is printed, since a loop may print without end."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-MOST_PRINTED:]
        return len(text)


@contextmanager
def _watched(reply: dict[str, Any]) -> Iterator[None]:
    """Adds to a reply what was `printed`, and its first `fault`."""
    with redirect_stderr(Tail()) as printed:
        try:
            yield
        except ScriptError as error:
            reply.setdefault("fault", {"line": error.line, "cause": error.cause})
        except InputError as error:
            reply.setdefault("fault", {"line": None, "cause": str(error)})
    reply["printed"] = reply.get("printed", "") + printed.text


@exposed
def start(source: str, world: str | None, seed: int, replacing: int | None = None) -> dict[str, Any]:
    """The source is a formula for a built-in world or, with none, a world."""
    reply: dict[str, Any] = {"run": replacing}
    with _watched(reply):
        name = load_formula(world, source) if world else load_script(Script("world.py", source))
        reply["run"] = OpenRun().register(Run.start(name, seed))
        OPEN_RUNS.pop(replacing or 0, None)
    return reply


@exposed
def step(run: int, until: int) -> dict[str, Any]:
    """A few more generations, any new champion, and the run file. A fault loses none that had finished."""
    evolving = find(run)
    records: list[dict[str, Any]] = []
    reply: dict[str, Any] = {"records": records}
    champions_before = len(evolving.champions)
    with _watched(reply):
        for _ in for_seconds(max(SECONDS_A_CALL, evolving.store.total_bytes / BYTES_A_SECOND)):
            records.append(evolving.step().flat())
            if evolving.solved or evolving.generation >= until:
                break
        if evolving.generation >= until:
            evolving.require_valid_score()
    if not records:
        return reply
    with _watched(reply):
        reply["file"] = to_bytes(evolving)
    if len(evolving.champions) > champions_before:
        reply["champion"] = {"scores": evolving.champion.scores}
        with _watched(reply):
            reply["champion"]["replay"] = evolving.replay()
    return reply
