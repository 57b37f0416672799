"""Checking one exercise. This runs the student's code, and so may never return."""

from __future__ import annotations

import difflib
import inspect
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..errors import InputError
from ..operators.answers import functions_of, parts_of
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
    """None if no one line is to blame."""
    exercise: str = ""
    """The one whose answer it is about."""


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


def _verdict(exercise: Exercise, file: Script, parts: Mapping[str, Script]) -> Verdict:
    """With no `parts`, the whole file is the answer."""
    for needed in map(find, exercise.needs):
        if not (earlier := _verdict(needed, file, parts)).passed:
            return earlier._replace(message=f'First mend "{needed.title}". {earlier.message}')
    try:
        if parts and exercise.id not in parts:
            raise Wrong(f'The file has no heading "# Exercise {exercise.id}: {exercise.title}".')
        script = parts.get(exercise.id, file)
        if parts and exercise.needs:
            script, names = file, functions_of(parts)
        else:
            names = script.execute()
        _require_function(exercise, script, names)
        seed_global_random(0)
        return Verdict(True, CHECKS[exercise.id](Attempt(script, names)), None, exercise.id)
    except Wrong as wrong:
        return Verdict(False, str(wrong), wrong.line, exercise.id)
    except ScriptError as error:
        return Verdict(False, error.cause, error.line, exercise.id)
    except InputError as error:
        return Verdict(False, error.message, None, exercise.id)


def _check(id: str, source: str | bytes, *, has_parts: bool) -> Verdict:
    exercise, file = find(id), Script(FILE, source)
    try:
        file.check_size()
    except ScriptError as error:
        return Verdict(False, error.cause, None, id)
    with keeping_global_random():
        return _verdict(exercise, file, parts_of(file) if has_parts else {})


def check(id: str, source: str | bytes) -> Verdict:
    """`source` is a hand-in file, or else has the exercise's function and those that it needs."""
    return _check(id, source, has_parts=True)


def check_answer(id: str, answers: Mapping[str, str]) -> Verdict:
    """For answers that are kept apart, by id. The line is counted in the answer that has it."""
    own = {one: answers.get(one, "") for one in (*find(id).needs, id)}
    if len(own) == 1:
        return _check(id, own[id], has_parts=False)
    # The text of a SyntaxError may name a line too.
    for broken in (one for one in own if not is_python(own[one])):
        return _verdict(find(broken)._replace(needs=()), Script(FILE, own[broken]), {})
    source, starts = joined(own)
    verdict = check(id, source)
    if verdict.line is None:
        return verdict
    home = [one for one in starts if starts[one] < verdict.line][-1]
    return verdict._replace(line=verdict.line - starts[home], exercise=home)
