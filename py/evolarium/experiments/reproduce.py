"""Finding a stored run again, to see whether it repeats."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import msgspec

from ..errors import InputError
from ..runs.config.catalogue import unknown
from ..runs.score import EPISODES
from ..runs.storage.limits import MAX_FILE_BYTES, megabytes
from . import journal, storage
from .export import read_export
from .jobs import Job, Result
from .study import stored_results
from .terms import MAX_BUDGET, whole

ZIP_OPENING = b"PK\x03\x04"


def results_in(source: str, study: str | None, warn: Callable[[str], None]) -> list[Result]:
    """The runs in a journal of either kind, in exported JSON, or in a database."""
    if not storage.is_url(source):
        path = Path(source)
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path} is over {megabytes(MAX_FILE_BYTES)}, the limit")
        if journal.opens_with(path, ZIP_OPENING):
            raise InputError(f"{path} is a run file or another archive; give an experiment's journal or JSON")
        if journal.opens_with(path, journal.OPENING):
            results, damaged = journal.read_journal(path)
            if damaged:
                warn(f"Damaged lines of {path} go unchecked: {len(damaged)}, the first at line {damaged[0]}.")
            return results
        if not journal.opens_with(path, storage.OPENING):
            return read_export(path.read_bytes(), source)
    if storage.is_absent(source):
        raise InputError("the database's file does not exist")
    with storage.opened(source) as held:
        names, place = [one.study_name for one in held.get_all_studies()], storage.describe(source)
        if not names:
            raise InputError(f"{place} holds no study")
        if study is None and len(names) > 1:
            raise InputError(f"{place} holds several studies; choose --study from {', '.join(names)}")
        if study is not None and study not in names:
            raise unknown("study", study, names)
        try:
            return stored_results(held, study or names[0])
        except (KeyError, msgspec.ValidationError):
            raise InputError(f"the study in {place} was not made by `evolarium search`") from None


def checked(job: Job) -> Job:
    """A job from outside. Its settings and its seed are checked when its run is made."""
    whole("budget", job.budget, 1, MAX_BUDGET)
    EPISODES.read(job.episodes)
    return job


def chosen(results: list[Result], name: str | None, seed: int | None) -> list[Result]:
    names = list(dict.fromkeys(result.name for result in results))
    if not names:
        raise InputError("there is no finished run in it yet")
    if name is not None and name not in names:
        some = ", ".join(names[:12]) + (" …" if names[12:] else "")
        raise InputError(f"it has no run of {name!r}; it has {some}")
    named = [result for result in results if name in (None, result.name)]
    found = [result for result in named if seed in (None, result.job.seed)]
    if not found:
        seeds = ", ".join(map(str, sorted({result.job.seed for result in named})[:30]))
        raise InputError(f"it has no such run on seed {seed}; the seeds are {seeds}")
    return found
