"""The one file that a student hands in: their answers, each under a heading."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping

from .exercises import BY_ID, EXERCISES, find

OPENING = '"""Answers to the Evolarium course. `evolarium check FILE` checks them."""\n'
HEADING = re.compile(rf"^# Exercise ({'|'.join(BY_ID)}): .*\n", re.MULTILINE)
SET_ASIDE = "# This answer is not valid Python, so it is left as a comment.\n"


def lines_of(source: str) -> list[str]:
    """As Python counts them."""
    return re.split(r"\r\n|\r|\n", source.rstrip())


def is_python(source: str) -> bool:
    try:
        compile(ast.parse(source), "answer", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def joined(answers: Mapping[str, str]) -> tuple[str, dict[str, int]]:
    """The file, and how many of its lines come before each answer."""
    text, starts = OPENING, {}
    for exercise in (one for one in EXERCISES if one.id in answers):
        text += f"\n\n# Exercise {exercise.id}: {exercise.title}\n"
        starts[exercise.id] = text.count("\n")
        text += "\n".join(lines_of(answers[exercise.id])) + "\n"
    return text, starts


def hand_in(answers: Mapping[str, str]) -> str:
    """From each exercise's source, by id. One that cannot be compiled does not spoil the others."""
    return joined({find(id).id: _harmless(source) for id, source in answers.items()})[0]


def _harmless(source: str) -> str:
    if is_python(source):
        return source
    return SET_ASIDE + "\n".join(f"# {line}" for line in lines_of(source.replace("\0", "")))


def answers_in(file: str) -> dict[str, str]:
    """What `hand_in` was given."""
    _, *parts = HEADING.split("\n".join(lines_of(file)) + "\n")
    answers = dict(zip(parts[::2], parts[1::2], strict=True))
    for id, source in answers.items():
        if source.startswith(SET_ASIDE):
            source = re.sub(r"(?m)^# ?", "", source.removeprefix(SET_ASIDE))
        answers[id] = source.rstrip() + "\n"
    return answers
