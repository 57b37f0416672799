"""The file that a run is saved to. Saving may add generations to it, and never takes anything from it."""

import contextlib
import itertools
import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from ..errors import InputError
from .config.catalogue import file_stem
from .file import load, save
from .history import Generation
from .run import Run
from .storage.limits import MAX_GENERATIONS

SECONDS_BETWEEN_SAVES = 10.0
SHARE_AT_RISK = 0.1
"""A young run is saved sooner: once this share of its time is unsaved."""
WORK_PER_SAVE = 20
"""A large run waits longer: this many times as long as a save takes."""


@contextlib.contextmanager
def unused_path(run: Run) -> Iterator[Path]:
    """A name in the current folder: pellets-1.evo for seed 1, then pellets-1-2.evo.

    An empty file holds it, so that no other command takes it. That goes again if nothing is saved.
    """
    stem = f"{file_stem(run.recipe.world)}-{run.recipe.seed}"
    for copy in itertools.count(1):
        path = Path(f"{stem}.evo" if copy == 1 else f"{stem}-{copy}.evo")
        with contextlib.suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    try:
        yield path
    finally:
        if _stamp(path) is None:
            path.unlink(missing_ok=True)


class Destination:
    def __init__(self, path: Path, run: Run, last_generation: int, option: str = "--out") -> None:
        """Raises InputError now if the run could not be saved there after the work."""
        self.path, self._run, self._first = path, run, run.generation
        self._option = option
        self.generation = 0
        """The last one that the file holds."""
        self._held: Sequence[Generation] = []
        self._stamp: tuple[int, int] | None = None
        self._check_writable()
        self._check_contents()
        if self.generation > last_generation:
            contents = f"a run with these settings up to generation {self.generation}, which is further"
            raise self._refusal(contents, "go on from that file, ")

    def save(self) -> None:
        """If a file that was saved to can take no more, the run goes to a new one, and the error says so."""
        try:
            self._check_contents()  # Another command may have written there since.
            if self._run.generation > self.generation:
                save(self._run, self.path)
                self._hold(self._run.history, _stamp(self.path))
        except InputError as error:
            raise InputError(error.message + self._save_elsewhere()) from None

    def _save_elsewhere(self) -> str:
        if self._run.generation > 1:  # One generation is soon made again.
            with contextlib.suppress(InputError, OSError), unused_path(self._run) as path:
                save(self._run, path)
                return f". The run is saved as {path} instead"
        return ""

    def _hold(self, history: Sequence[Generation], stamp: tuple[int, int] | None) -> None:
        self._held, self.generation, self._stamp = history, len(history), stamp

    def _check_writable(self) -> None:
        if self.path.exists() and not self.path.is_file():
            what = "a folder" if self.path.is_dir() else "not a file"
            raise InputError(f"cannot write {self.path}: it is {what}")
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise InputError(f"cannot write {self.path}: it is read-only")
        try:
            tempfile.TemporaryFile(dir=self.path.resolve().parent).close()
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {error.strerror}") from None

    def _check_contents(self) -> None:
        """Refuse a file that holds anything but a part of this same run."""
        stamp = _stamp(self.path)
        if stamp != self._stamp:
            self._hold(self._read_history() if stamp else [], stamp)
        shared = min(self.generation, self._run.generation)
        if shared and self._held[shared - 1].digest != self._run.history[shared - 1].digest:
            cause = "other code, or scores that do not repeat" if self._run.code else "another release"
            raise self._refusal(f"a run with these settings that went differently, as with {cause}")

    def _read_history(self) -> Sequence[Generation]:
        try:
            held = load(self.path, self._run.recipe.world if self._run.code else None)
        except InputError:
            # It may be a sound run, of a world that is not loaded or from a newer release.
            raise self._refusal("something other than this run") from None
        # A run that goes on from this file may change settings from there on.
        past = held.generation if held.generation <= self._first else MAX_GENERATIONS + 1
        recipe = self._run.recipe
        if held.generation <= self._first:  # And its operators.
            recipe = replace(recipe, operators=held.recipe.operators)
        if held.recipe.until(past) != recipe.until(past):
            raise self._refusal("a different run")
        return held.history

    def _refusal(self, contents: str, first_way: str = "") -> InputError:
        return InputError(
            f"{self.path} already holds {contents}; {first_way}delete it or choose another {self._option}"
        )


class Saves:
    """When a run under way is saved. What cannot be caught, such as a power cut, loses the time since."""

    def __init__(self, destination: Destination | None) -> None:
        self._destination = destination
        # The first is due at once, so that a fault in saving costs only one generation.
        self._began = self._due = time.monotonic()

    def if_due(self) -> None:
        if (start := time.monotonic()) >= self._due:
            self._save()
            now = time.monotonic()
            usual = min(SECONDS_BETWEEN_SAVES, SHARE_AT_RISK * (now - self._began))
            self._due = now + max(usual, WORK_PER_SAVE * (now - start))

    def finish(self) -> str:
        """Save for the last time, and say what the file holds."""
        self._save()
        held = self._destination
        if held and held.generation:
            return f"{held.path} holds the run to generation {held.generation}."
        return ""

    def _save(self) -> None:
        try:
            if self._destination:
                self._destination.save()
        except InputError:
            self._destination = None  # It has been reported, and the run saved elsewhere if it could be.
            raise


def _stamp(path: Path) -> tuple[int, int] | None:
    """What changes when a file is written. None if there is nothing in it to lose."""
    status = path.stat() if path.exists() else None
    return (status.st_mtime_ns, status.st_size) if status and status.st_size else None
