"""The finished runs of comparisons, a line of JSON each, so that none is ever computed twice."""

from __future__ import annotations

import os
from pathlib import Path

import msgspec

from ..errors import InputError
from .jobs import Job, Outcome, Result

OPENING = b'{"name":'


def opens_with(path: Path, opening: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(opening)) == opening


def read_journal(path: Path) -> tuple[list[Result], list[int]]:
    """Its runs, and the numbers of its damaged lines. A crash can cut a line short."""
    results, damaged = [], []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            results.append(msgspec.json.decode(line, type=Result))
        except ValueError:
            damaged += [number] if line.strip() else []
    return results, damaged


class Journal:
    def __init__(self, path: Path) -> None:
        """Raises now if the file cannot be written, or holds anything else."""
        self.path = path
        path.open("ab").close()
        if path.stat().st_size and not opens_with(path, OPENING):
            raise InputError(f"{path} is not the journal of a comparison; choose another --journal")
        self._outcomes = {result.job.key: result.outcome for result in read_journal(path)[0]}

    def find(self, job: Job) -> Outcome | None:
        return self._outcomes.get(job.key)

    def add(self, result: Result) -> None:
        with self.path.open("ab") as file:
            # The break comes first, so that a line which was cut short spoils no other.
            file.write((b"\n" if file.tell() else b"") + msgspec.json.encode(result))
            file.flush()
            os.fsync(file.fileno())
        self._outcomes[result.job.key] = result.outcome
