"""The finished runs of comparisons, a line of JSON each, so that none is ever computed twice."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path

import msgspec

from ..errors import InputError
from .jobs import Job, Outcome, Result

OPENING = b'{"name":'


def opens_with(path: Path, opening: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(opening)) == opening


def read_journal(path: Path) -> list[Result]:
    results = []
    for line in path.read_bytes().splitlines():
        # A crash can cut a line short. That run is then done again.
        with contextlib.suppress(msgspec.DecodeError):
            results.append(msgspec.json.decode(line, type=Result))
    return results


class Journal:
    def __init__(self, path: Path) -> None:
        """Raises now if the file cannot be written, or holds anything else."""
        self.path = path
        path.open("ab").close()
        if path.stat().st_size and not opens_with(path, OPENING):
            raise InputError(f"{path} is not the journal of a comparison; choose another --journal")
        self._outcomes = {result.job.key: result.outcome for result in read_journal(path)}

    def find(self, job: Job) -> Outcome | None:
        return self._outcomes.get(job.key)

    def add(self, result: Result) -> None:
        with self.path.open("ab") as file:
            # The break comes first, so that a line which was cut short spoils no other.
            file.write((b"\n" if file.tell() else b"") + msgspec.json.encode(result))
            file.flush()
            os.fsync(file.fileno())
        self._outcomes[result.job.key] = result.outcome
