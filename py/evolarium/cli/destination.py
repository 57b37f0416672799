"""The file that a run is saved to. Saving may add generations to it, and never takes anything from it."""

import itertools
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from evolarium.errors import InputError
from evolarium.runs.file import load, save
from evolarium.runs.history import Generation
from evolarium.runs.run import Run


def unused_path(run: Run) -> Path:
    """A name in the current folder: pellets-1.evo for seed 1, then pellets-1-2.evo."""
    stem = f"{Path(run.recipe.world).stem}-{run.recipe.seed}"
    names = (f"{stem}.evo" if copy == 1 else f"{stem}-{copy}.evo" for copy in itertools.count(1))
    return next(Path(name) for name in names if not os.path.lexists(name))


class Destination:
    def __init__(self, path: Path, run: Run, last_generation: int) -> None:
        """Raises InputError now if the run could not be saved there after the work."""
        self.path, self._run = path, run
        self.generation = 0
        """The last one that the file holds."""
        self._held: Sequence[Generation] = []
        self._stamp: tuple[int, int] | None = None
        self._check_writable()
        self._look()
        if self.generation > last_generation:
            raise self._refusal(f"this run up to generation {self.generation}, which is further")

    def save(self) -> None:
        self._look()  # Another command may have written there since.
        if self._run.generation > self.generation:
            save(self._run, self.path)
            self._hold(self._run.history, _stamp(self.path))

    def _hold(self, history: Sequence[Generation], stamp: tuple[int, int] | None) -> None:
        self._held, self.generation, self._stamp = history, len(history), stamp

    def _check_writable(self) -> None:
        if self.path.exists() and not self.path.is_file():
            raise InputError(
                f"cannot write {self.path}: it is {'a folder' if self.path.is_dir() else 'not a file'}"
            )
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise InputError(f"cannot write {self.path}: it is read-only")
        try:
            tempfile.TemporaryFile(dir=self.path.resolve().parent).close()
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {error.strerror}") from None

    def _look(self) -> None:
        """Refuse a file that holds anything but a stretch of this same run."""
        stamp = _stamp(self.path)
        if stamp != self._stamp:
            self._hold(self._read_history() if stamp else [], stamp)
        shared = min(self.generation, self._run.generation)
        if shared and self._held[shared - 1].digest != self._run.history[shared - 1].digest:
            raise self._refusal("a run with these settings that went differently, as in another release")

    def _read_history(self) -> Sequence[Generation]:
        try:
            held = load(self.path)
        except InputError:
            # It may be a sound run, of a world that is not loaded or from a newer release.
            raise self._refusal("something other than this run") from None
        if held.recipe != self._run.recipe:
            raise self._refusal("a different run")
        return held.history

    def _refusal(self, contents: str) -> InputError:
        return InputError(f"{self.path} already holds {contents}; delete it or choose another --out")


def _stamp(path: Path) -> tuple[int, int] | None:
    """What changes when a file is written. None if there is nothing in it to lose."""
    status = path.stat() if path.exists() else None
    return (status.st_mtime_ns, status.st_size) if status and status.st_size else None
