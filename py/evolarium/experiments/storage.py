"""Where a search keeps its study: Optuna's journal file, or a database.

A database's URL may hold a password, so neither it nor a driver's message, which may quote it, is ever shown.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec
import optuna
from optuna.storages import BaseStorage, JournalStorage
from optuna.storages.journal import JournalFileBackend, JournalFileOpenLock

from ..errors import InputError
from .journal import opens_with

OPENING = b'{"op_code":'
URL = re.compile(r"^[\w+]{2,}:/|://|:.*@|password=", re.IGNORECASE)
"""It also matches one that is mistyped, which must not become the name of a file."""
EXAMPLE_URL = "postgresql://HOST/NAME, with any USER:PASSWORD@ before the host"
"""In two pieces, since the command hides whatever looks like a URL with a password."""
LOCK_SECONDS = 10
"""A lock this old was left by a process that was killed."""
MOST_ATTEMPTS = 8
"""Processes that start together race to make a database's tables, in several steps, and one may lose each."""

optuna.logging.set_verbosity(optuna.logging.ERROR)


def is_url(place: str) -> bool:
    return URL.search(place) is not None


def describe(place: str) -> str:
    return "the database" if is_url(place) else place


def is_absent(url: str) -> bool:
    """Whether it names an SQLite file that is not there, which opening it would make."""
    file = re.match(r"sqlite[\w+]*:///([^?]+)", url)
    return bool(file and not Path(file[1]).exists())


@contextlib.contextmanager
def opened(place: str) -> Iterator[BaseStorage]:
    try:
        with _connected(place) if is_url(place) else contextlib.nullcontext(journal_at(Path(place))) as held:
            yield held
    except msgspec.ValidationError as error:
        raise InputError(f"a run in {describe(place)} is damaged ({error})") from None


@contextlib.contextmanager
def _connected(url: str) -> Iterator[BaseStorage]:
    from sqlalchemy.exc import SQLAlchemyError  # The page has only the journal, and no SQLAlchemy.

    storage = _database(url)
    try:
        yield storage
    except (SQLAlchemyError, optuna.exceptions.StorageInternalError) as error:
        cause = f"the database stopped answering ({type(error).__name__})"
        raise InputError(f"{cause}; it keeps the finished runs, so give the same command again") from None


class _RepairingLock(JournalFileOpenLock):
    """Drops a last line that a crash or a full disk cut short.

    Optuna reads past such a line, but would write the next one onto its end, and then never read further.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(str(path), LOCK_SECONDS)
        self._path = path

    def acquire(self) -> bool:
        super().acquire()
        try:
            with self._path.open("r+b") as file:
                file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
                if file.read(1) not in (b"", b"\n"):
                    file.truncate(self._path.read_bytes().rfind(b"\n") + 1)
        except BaseException:
            self.release()
            raise
        return True


def journal_at(path: Path) -> BaseStorage:
    if path.exists() and path.stat().st_size:
        if not opens_with(path, OPENING):
            raise InputError(f"{path} is not the journal of a search")
        _check_lines(path)
    try:
        return JournalStorage(JournalFileBackend(str(path), _RepairingLock(path)))
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{path} is damaged: one of its lines is not what Optuna wrote") from None


def _check_lines(path: Path) -> None:
    """Each line builds on those before it, so a damaged one cannot be skipped."""
    *whole_lines, _ = path.read_bytes().split(b"\n")
    for number, line in enumerate(whole_lines, 1):
        try:
            json.loads(line)
        except (ValueError, RecursionError):
            advice = "to go on, copy the lines before it to another journal"
            raise InputError(f"{path} is damaged at line {number}; {advice}") from None


def _database(url: str, attempt: int = 1) -> BaseStorage:
    try:
        return optuna.storages.get_storage(url)
    except Exception as error:
        kind, cause = type(error).__name__, error.__cause__ or error
        if isinstance(cause, ModuleNotFoundError):
            raise InputError(f"this database needs the Python package {cause.name}; install it") from None
        if kind in ("ArgumentError", "NoSuchModuleError", "ValueError"):
            raise InputError(f"the database's URL should look like {EXAMPLE_URL}") from None
        # SQLAlchemy's error has no statement if it never got as far as sending one.
        unreachable = getattr(error, "statement", "") is None
        if attempt >= (2 if unreachable else MOST_ATTEMPTS):
            advice = "check that it is running, and the address, name, user and password in its URL"
            raise InputError(f"cannot open the database ({kind}); {advice}") from None
    time.sleep(1)
    return _database(url, attempt + 1)
