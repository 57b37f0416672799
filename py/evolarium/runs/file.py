"""The run file: a zip archive of a run's parts. See docs/reference/file-format.md."""

from __future__ import annotations

import io
import os
import zipfile
import zlib
from pathlib import Path
from typing import IO

from ..errors import InputError
from .run import Run
from .storage.atomic import replacing
from .storage.limits import MAX_FILE_BYTES, MAX_PART_BYTES, megabytes
from .storage.parts import PartStore, TemporaryStore
from .storage.stored import HEADER, PART_NAME, WorldChoice, flush, reopen, verify

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, OverflowError)
TOO_LARGE = f"over {megabytes(MAX_FILE_BYTES)}, the limit for a run file"
PART_OVERHEAD_BYTES = 200
"""More than the zip format spends on naming a part."""


def write_parts(store: PartStore, file: IO[bytes]) -> None:
    check_size(store.total_bytes + PART_OVERHEAD_BYTES * len(store.sizes), "the run")
    with zipfile.ZipFile(file, "w") as archive:
        for name in sorted(store.sizes, key=lambda name: (name != HEADER, name)):
            archive.writestr(zipfile.ZipInfo(name), store.get(name))


def check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{name} is {TOO_LARGE}")


def read_parts(file: IO[bytes], name: str, store: PartStore) -> None:
    check_size(file.seek(0, os.SEEK_END), name)
    file.seek(0)
    if (opening := file.read(2)) != b"PK":
        raise InputError(f"{name} is not an Evolarium run file" if opening else f"{name} is empty")
    try:
        with zipfile.ZipFile(file) as archive:
            _unzip(archive, name, store)
    except InputError:
        raise
    except ZIP_FAULTS as error:
        raise InputError(f"{name} is damaged or cut off ({str(error)[:200]})") from None


def _unzip(archive: zipfile.ZipFile, name: str, store: PartStore) -> None:
    members = archive.infolist()
    if HEADER not in archive.namelist():
        raise InputError(f"{name} is a zip archive, but not an Evolarium run file")
    if sum(member.file_size for member in members) > MAX_FILE_BYTES:
        raise InputError(f"{name} unpacks to {TOO_LARGE}")
    for member in (member for member in members if PART_NAME.fullmatch(member.filename)):
        # The other methods cannot be told to stop at the size that a member claims.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{name} is damaged, or was packed again by an unusual method")
        if member.file_size > MAX_PART_BYTES:
            raise InputError(f"{name} has a part of over {megabytes(MAX_PART_BYTES)}, the limit")
        with archive.open(member) as part:
            store.put(member.filename, part.read(member.file_size))


def read(file: IO[bytes], name: str, store: PartStore | None = None, world: WorldChoice = None) -> Run:
    """Raises InputError, naming the cause, for anything but a whole run file."""
    store = store or TemporaryStore()
    read_parts(file, name, store)
    try:
        run = reopen(store, world)
        verify(run)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return run


def from_bytes(content: bytes, name: str = "the file") -> Run:
    return read(io.BytesIO(content), name)


def to_bytes(run: Run) -> bytes:
    flush(run)
    content = io.BytesIO()
    write_parts(run.store, content)
    return content.getvalue()


def load(path: str | os.PathLike[str], world: WorldChoice = None) -> Run:
    """`world` is from `load_world`. Without it, a run gets the loaded code that it was saved with."""
    try:
        with Path(path).open("rb") as file:
            return read(file, str(path), world=world)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None


def save(run: Run, path: str | os.PathLike[str]) -> None:
    """Atomically: the path holds the old file or the new one, and never a part of either."""
    try:
        flush(run)
        with replacing(Path(path).resolve()) as file:
            write_parts(run.store, file)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
