"""Between the Lab's body editor and the course's settings."""

from typing import Any

from evolarium.browser.rpc import exposed
from evolarium.browser.skeletons import Skeleton
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.specimen import Specimen
from evolarium.worlds.course import Course
from evolarium.worlds.course.settings import Drawing


@exposed
def sketch(specimen: bytes | None = None) -> dict[str, Skeleton]:
    """An individual's body or, without one, nothing."""
    if not specimen:
        return {"drawing": Skeleton([], [])}
    return {"drawing": Skeleton.of(Specimen.from_bytes(specimen).stage.settings.section(Drawing))}


@exposed
def build(drawing: Skeleton, settings: dict[str, Any]) -> dict[str, Any]:
    """The settings that give a run this body, and a replay of it with no brain."""
    values = drawing.values()
    return {"values": values, "replay": Course(catalogue("course").resolve(settings | values)).drop()}
