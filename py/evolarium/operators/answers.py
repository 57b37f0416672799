"""A file of answers to the course. Each answer has names of its own, wherever the file is run."""

from __future__ import annotations

import re
from collections.abc import Mapping
from importlib.util import decode_source
from typing import Any

from ..runs.own.script import Script

FUNCTIONS = {
    "nudge": "nudge_weights",
    "link": "add_random_link",
    "split": "split_link",
    "crossover": "crossover",
    "distance": "distance",
    "select": "select",
    "snake": "mutate",
}
"""The one that each exercise asks for."""
LAST = "snake"
"""Its answer may call the functions of the others."""
HEADING = re.compile(rf"^# Exercise ({'|'.join(FUNCTIONS)}): .*", re.MULTILINE)
SET_ASIDE = "# This answer is not valid Python, so it is left as a comment."


def lines_of(source: str) -> list[str]:
    """As Python counts them."""
    return re.split(r"\r\n|\r|\n", source.rstrip())


def sections_of(source: str | bytes) -> dict[str, dict[int, str]]:
    """The lines under each heading, by their place in the file. Those above the first are under ""."""
    try:
        text = source if isinstance(source, str) else decode_source(source)
    except (SyntaxError, ValueError, LookupError):
        return {"": {}}  # Running it says what is wrong.
    sections: dict[str, dict[int, str]] = {"": {}}
    id, is_aside = "", False
    for place, line in enumerate(lines_of(text)):
        if heading := HEADING.match(line):
            id, is_aside = heading[1], False
            sections.setdefault(id, {})
        elif id and line == SET_ASIDE:
            is_aside = True
        else:
            sections[id][place] = re.sub("^# ?", "", line) if is_aside else line
    return sections


def parts_of(script: Script) -> dict[str, Script]:
    """Each answer, with what is above the first heading. Its lines keep their numbers."""
    sections, parts = sections_of(script.source), {}
    above = sections.pop("")
    for id, own in sections.items():
        lines = above | own
        text = "\n".join(lines.get(place, "") for place in range(max(lines, default=0) + 1))
        parts[id] = script._replace(source=text.rstrip() + "\n")
    return parts


def functions_of(parts: Mapping[str, Script]) -> dict[str, Any]:
    """Run each answer, and give the function that it was asked for."""
    functions: dict[str, Any] = {}
    for id, name in FUNCTIONS.items():
        if id in parts and name in (names := parts[id].execute(functions if id == LAST else None)):
            functions[name] = names[name]
    return functions
