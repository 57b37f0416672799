"""Where a search keeps its study: Optuna's journal file, or a database.

A database's URL may hold a password, so neither it nor a driver's message, which may quote it, is ever shown.
"""

from __future__ import annotations

import contextlib
import re
import time
from collections.abc import Iterator
from pathlib import Path

import optuna
from optuna.storages import BaseStorage, JournalStorage
from optuna.storages.journal import JournalFileBackend, JournalFileOpenLock

from ..errors import InputError
from .journal import opens_with

OPENING = b'{"op_code":'
URL = re.compile(r"^[\w+]{2,}:/|://|:.*@|password=", re.IGNORECASE)
"""It also matches one that is mistyped, which must not become the name of a file."""
LOCK_SECONDS = 10
"""A lock this old was left by a process that was killed."""

optuna.logging.set_verbosity(optuna.logging.ERROR)


def is_url(place: str) -> bool:
    return URL.search(place) is not None


def describe(place: str) -> str:
    return "the database" if is_url(place) else place


@contextlib.contextmanager
def opened(place: str) -> Iterator[BaseStorage]:
    if not is_url(place):
        yield journal_at(Path(place))
        return
    from sqlalchemy.exc import SQLAlchemyError  # The page has only the journal, and no SQLAlchemy.

    storage = _database(place)
    try:
        yield storage
    except (SQLAlchemyError, optuna.exceptions.StorageInternalError) as error:
        cause = f"the database stopped answering ({type(error).__name__})"
        raise InputError(f"{cause}; it keeps the finished runs, so give the same command again") from None


def journal_at(path: Path) -> BaseStorage:
    if path.exists() and path.stat().st_size and not opens_with(path, OPENING):
        raise InputError(f"{path} is not the journal of a search")
    try:
        return JournalStorage(JournalFileBackend(str(path), JournalFileOpenLock(str(path), LOCK_SECONDS)))
    except (ValueError, LookupError):
        raise InputError(f"{path} is damaged: one of its lines is not what Optuna wrote") from None


def _database(url: str, may_retry: bool = True) -> BaseStorage:
    try:
        return optuna.storages.get_storage(url)
    except Exception as error:
        kind, cause = type(error).__name__, error.__cause__ or error
        if isinstance(cause, ModuleNotFoundError):
            raise InputError(f"this database needs the Python package {cause.name}; install it") from None
        if kind in ("ArgumentError", "NoSuchModuleError", "ValueError"):
            raise InputError("the database's URL should look like postgresql://USER@HOST/NAME") from None
        if not may_retry:
            advice = "check that it is running, and the address, name, user and password in its URL"
            raise InputError(f"cannot open the database ({kind}); {advice}") from None
    # Processes that start together race to make the tables, and all but one lose.
    time.sleep(1)
    return _database(url, may_retry=False)
