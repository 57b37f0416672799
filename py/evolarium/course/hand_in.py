"""The one file that a student hands in: their answers, each under a heading."""

from __future__ import annotations

import ast
from collections.abc import Mapping

from ..operators.answers import HEADING, SET_ASIDE, lines_of, sections_of
from .exercises import EXERCISES, find

OPENING = '"""Answers to the Evolarium course. `evolarium check FILE` checks them."""\n'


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
        # A comment in an answer must not be read as a heading.
        text += HEADING.sub(r"#\g<0>", "\n".join(lines_of(answers[exercise.id]))) + "\n"
    return text, starts


def hand_in(answers: Mapping[str, str]) -> str:
    """From each exercise's source, by id. One that cannot be compiled does not spoil the others."""
    return joined({find(id).id: _harmless(source) for id, source in answers.items()})[0]


def _harmless(source: str) -> str:
    if is_python(source):
        return source
    return SET_ASIDE + "".join(f"\n# {line}" for line in lines_of(source.replace("\0", "")))


def answers_in(file: str) -> dict[str, str]:
    """What `hand_in` was given. Any code above the first heading goes into each answer."""
    texts = {id: "\n".join(lines.values()).rstrip() for id, lines in sections_of(file).items()}
    above = texts.pop("").replace(OPENING.strip(), "").strip()
    has_code = any(line.strip() and not line.startswith("#") for line in lines_of(above))
    return {id: f"{above}\n{text}\n" if has_code else f"{text}\n" for id, text in texts.items()}


def untouched(file: str | bytes) -> set[str]:
    """The exercises that a file with headings leaves out, empty or as they start. This runs nothing."""
    sections = sections_of(file)
    if len(sections) == 1:
        return set()
    words = {id: " ".join(lines.values()).split() for id, lines in sections.items()}
    return {one.id for one in EXERCISES if words.get(one.id, []) in ([], one.start.split())}
