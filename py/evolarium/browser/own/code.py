"""Running a person's files, so that the runs which this worker starts or reopens from now on have them."""

from typing import Literal

import msgspec

from evolarium.browser.engine.open_run import OWN_CODE, find
from evolarium.browser.rpc import exposed
from evolarium.operators import operators_from_source
from evolarium.runs.own.loading import load_formula, load_script
from evolarium.runs.own.script import Script


class File(msgspec.Struct):
    kind: Literal["world", "formula", "operators"]
    name: str
    text: str
    world: str = ""
    """The built-in one that a formula is for."""


@exposed
def load(files: list[File]) -> None:
    """A world comes before a formula for it."""
    OWN_CODE.world = OWN_CODE.operators = ""
    for file in files:
        if file.kind == "world":
            OWN_CODE.world = load_script(Script(file.name, file.text))
        elif file.kind == "formula":
            OWN_CODE.world = load_formula(OWN_CODE.world or file.world, file.text)
        else:
            OWN_CODE.operators = operators_from_source(file.text, file.name)


@exposed
def require_valid_score(run: int) -> None:
    find(run).require_valid_score()
