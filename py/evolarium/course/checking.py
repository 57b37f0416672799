"""Checking one exercise. This runs the student's code, and so may never return."""

from __future__ import annotations

import difflib
import inspect
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..errors import InputError
from ..runs.own.global_random import keeping_global_random, seed_global_random
from ..runs.own.script import Script, ScriptError
from .attempt import Attempt, Wrong
from .exercises import BY_ID, Exercise, find
from .hand_in import is_python, joined
from .mutations import check_link, check_nudge, check_split
from .parents import check_crossover, check_distance, check_select
from .snake import check_snake

FILE = "answers.py"
"""The name of the student's code in its frames."""
CHECKS: Mapping[str, Callable[[Attempt], str]] = {
    "nudge": check_nudge,
    "link": check_link,
    "split": check_split,
    "crossover": check_crossover,
    "distance": check_distance,
    "select": check_select,
    "snake": check_snake,
}


class Verdict(NamedTuple):
    passed: bool
    message: str
    """Its first line stands alone. Any others are an example, to show in a monospaced font."""
    line: int | None = None
    exercise: str = ""
    """From `check_answer`: the one whose answer has that line."""


def _require_function(exercise: Exercise, script: Script, names: dict[str, Any]) -> None:
    name, heading = exercise.function, exercise.start.partition(":")[0]
    if not callable(names.get(name)):
        others = [
            one for one in names if callable(names[one]) and one not in {e.function for e in BY_ID.values()}
        ]
        for alike in difflib.get_close_matches(name, others, 1):
            raise script.fault(alike, f"There is no function {name}; is it {alike}, misspelt?")
        raise Wrong(f"There is no function {name}. It starts with {heading}:")
    try:
        inspect.signature(names[name]).bind(*heading.split(","))
    except (TypeError, ValueError):
        raise script.fault(name, f"{name} has the wrong arguments. It starts with {heading}:") from None


def _verdict(exercise: Exercise, script: Script, names: dict[str, Any]) -> Verdict:
    try:
        _require_function(exercise, script, names)
        for needed in map(find, exercise.needs):
            if not (earlier := _verdict(needed, script, names)).passed:
                return earlier._replace(message=f'First mend "{needed.title}". {earlier.message}')
        seed_global_random(0)
        return Verdict(True, CHECKS[exercise.id](Attempt(script, names)))
    except Wrong as wrong:
        return Verdict(False, str(wrong), wrong.line or script.fault(exercise.function, "").line)


def check(id: str, source: str | bytes) -> Verdict:
    """`source` has the exercise's function and those that it needs. It may be a whole hand-in file."""
    exercise, script = find(id), Script(FILE, source)
    try:
        script.check_size()
        with keeping_global_random():
            return _verdict(exercise, script, script.execute())
    except ScriptError as error:
        return Verdict(False, error.cause, error.line)
    except InputError as error:
        return Verdict(False, error.message)


def check_answer(id: str, answers: Mapping[str, str]) -> Verdict:
    """For answers that are kept apart, by id. The line is counted in the answer that has it."""
    own = {one: answers.get(one, "") for one in (*find(id).needs, id)}
    # In one file, a bracket left open would be blamed on the next answer.
    for broken in (one for one in own if not is_python(own[one])):
        return check(broken, own[broken])._replace(exercise=broken)
    if len(own) == 1:
        return check(id, own[id])._replace(exercise=id)
    source, starts = joined(own)
    verdict = check(id, source)
    if verdict.line is None:
        return verdict._replace(exercise=id)
    home = [one for one in starts if starts[one] < verdict.line][-1]
    return verdict._replace(line=verdict.line - starts[home], exercise=home)
