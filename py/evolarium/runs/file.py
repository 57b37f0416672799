"""The run file: a zip archive of data, the same in the browser and the command. See docs/file-format.md."""

from __future__ import annotations

import io
import os
import zipfile
import zlib
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from .. import __version__
from ..errors import InputError
from ..evolution.breeder import Individual
from ..evolution.strategy import Cohort
from ..kernel import Doubles, Ints
from .codec import decode, encode
from .history import Ancestry, Champion, Generation, digest_of
from .recipe import Recipe
from .run import Memories, Run, ranked_last_if_invalid

FORMAT = 1
MAX_FILE_BYTES = 500_000_000
HEADER, STATE, HISTORY = "evolarium.json", "state.msgpack", "history.msgpack"
G = TypeVar("G")
B = TypeVar("B")


class Version(msgspec.Struct):
    format: int
    release: str


class Header(Version):
    recipe: Recipe


class State(msgspec.Struct, Generic[G, B]):
    individuals: list[Individual[G, B]]
    scores: Doubles
    species: Ints
    memories: tuple[msgspec.Raw, msgspec.Raw, msgspec.Raw]


class History(msgspec.Struct, Generic[G, B]):
    generations: list[Generation]
    ancestry: list[Ancestry]
    champions: list[Champion[G, B]]


def to_bytes(run: Run) -> bytes:
    members = {HEADER: msgspec.json.format(msgspec.json.encode(Header(FORMAT, __version__, run.recipe)))}
    if run.cohort:
        world, kind, strategy = (msgspec.Raw(encode(memory)) for memory in run.memories)
        members[STATE] = encode(
            State(run.individuals, run.scores, run.cohort.species, (world, kind, strategy))
        )
    members[HISTORY] = encode(History(run.history, run.ancestry, run.champions))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED, 1)
    return content.getvalue()


def from_bytes(content: bytes, name: str = "the file") -> Run:
    """Raises InputError, naming the cause, for anything but a whole run file."""
    if not content.startswith(b"PK"):
        raise InputError(f"{name} is {'not an Evolarium run file' if content else 'empty'}")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _read(archive)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        ValueError,
        RuntimeError,
        OSError,
        OverflowError,
    ) as error:
        raise InputError(f"{name} is damaged or cut off ({error})") from None


def _read(archive: zipfile.ZipFile) -> Run:
    if HEADER not in archive.namelist():
        raise InputError("this is a zip archive, but not an Evolarium run file")
    if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
        raise InputError(f"it unpacks to over {MAX_FILE_BYTES // 1_000_000} MB, the limit for a run")
    version = msgspec.json.decode(archive.read(HEADER), type=Version)
    if version.format != FORMAT:
        newer = "a newer Evolarium" if version.format > FORMAT else "no Evolarium"
        raise InputError(f"format {version.format} is from {newer}; this release reads format {FORMAT}")
    run = Run(msgspec.json.decode(archive.read(HEADER), type=Header).recipe.checked())
    types: Any = run.stage.types
    history = decode(archive.read(HISTORY), History.__class_getitem__(types))  # type: ignore[attr-defined]
    run.history, run.ancestry, run.champions = history.generations, history.ancestry, history.champions
    if run.history:
        state = decode(archive.read(STATE), State.__class_getitem__(types))  # type: ignore[attr-defined]
        if digest_of(state.individuals, state.scores) != run.history[-1].digest:
            raise ValueError("the population does not match its digest")
        memories = (
            decode(stored, type(blank)) for stored, blank in zip(state.memories, run.memories, strict=True)
        )
        run.set_stage(run.recipe.settings_at(run.generation), Memories(*memories))
        run.scores = state.scores
        run.cohort = Cohort(state.individuals, ranked_last_if_invalid(state.scores[:, 0]), state.species)
    return run


def load(path: str | os.PathLike[str]) -> Run:
    try:
        if Path(path).stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path} is over {MAX_FILE_BYTES // 1_000_000} MB, the limit for a run")
        content = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    return from_bytes(content, str(path))


def save(run: Run, path: str | os.PathLike[str]) -> None:
    """Atomically: the path holds the old file or the new one, and never a part of either."""
    content, target = to_bytes(run), Path(path).resolve()
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        try:
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
