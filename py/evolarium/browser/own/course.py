"""The course, for its page. `answers` has each exercise's source, by id."""

from typing import Any

from evolarium import course
from evolarium.browser.rpc import exposed
from evolarium.course import snake
from evolarium.course.hand_in import joined
from evolarium.errors import InputError


@exposed
def check(id: str, answers: dict[str, str]) -> course.Verdict:
    return course.check_answer(id, answers)


@exposed
def program(answers: dict[str, str]) -> dict[str, Any]:
    """The operators that the answers amount to, the line before each, and how the last check evolves."""
    text, starts = joined(answers)
    return {"text": text, "starts": starts, "settings": snake.SETTINGS, "generations": snake.GENERATIONS}


@exposed
def hand_in(answers: dict[str, str]) -> str:
    return course.hand_in(answers)


@exposed
def answers_in(text: str, name: str) -> dict[str, str]:
    if answers := course.answers_in(text):
        return answers
    raise InputError(f"{name} has no answers to this course in it.")
