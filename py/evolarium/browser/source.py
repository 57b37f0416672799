"""The source behind "Show the Python": the very code that the page is running."""

import inspect
import io
import itertools
import keyword
import pkgutil
import textwrap
import tokenize
from typing import TypedDict

from evolarium.browser.rpc import exposed
from evolarium.errors import InputError

_KINDS = {"COMMENT": "comment", "STRING": "string", "FSTRING_MIDDLE": "string", "NUMBER": "number"}


class Listing(TypedDict):
    """One function, class or module. The texts of its `spans`, each with its kind, join to its source."""

    name: str
    file: str
    line: int
    spans: list[tuple[str, str]]


@exposed
def listings(names: list[str]) -> list[Listing]:
    """The source of each dotted name below `evolarium`, such as "runs.run.Run.step"."""
    return [_listing(name) for name in names]


def _listing(name: str) -> Listing:
    try:
        target = inspect.unwrap(pkgutil.resolve_name(f"evolarium.{name}"))
    except (ImportError, AttributeError, ValueError):
        raise InputError(f"evolarium has nothing called {name}.") from None
    lines, first_line = inspect.getsourcelines(target)
    module = target.__name__ if inspect.ismodule(target) else target.__module__
    return Listing(
        name=name.rpartition(".")[2],
        file=f"{module.replace('.', '/')}.py",
        line=max(1, first_line),
        spans=_highlighted(textwrap.dedent("".join(lines))),
    )


def _highlighted(source: str) -> list[tuple[str, str]]:
    line_starts = [0, *itertools.accumulate(len(line) for line in io.StringIO(source))]
    spans = []
    done = 0
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind = _KINDS.get(tokenize.tok_name[token.type], "keyword" if keyword.iskeyword(token.string) else "")
        if kind:
            start, end = (line_starts[row - 1] + column for row, column in (token.start, token.end))
            spans += [("", source[done:start]), (kind, source[start:end])]
            done = end
    return [*spans, ("", source[done:])]
