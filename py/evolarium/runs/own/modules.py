"""The person's own modules that a world's file imports. They are part of its code."""

from __future__ import annotations

import ast
import contextlib
import hashlib
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path

from .script import Script, is_installed

_digests: dict[str, str] = {}
"""What each module's files held when a world last imported it."""


def _imports(source: str | bytes) -> Iterator[str]:
    """The top-level names that it imports anywhere, in functions too."""
    # Running the file reports these.
    with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]


def _files_of(name: str, folder: str) -> list[Path]:
    """Of a module or a whole package. There are none for one that came with Python or was installed."""
    if name in sys.stdlib_module_names or name == "evolarium":
        return []
    spec = PathFinder.find_spec(name, [folder, *sys.path])
    if spec is None:
        return []
    places = [Path(place) for place in spec.submodule_search_locations or [spec.origin or ""]]
    own = [place for place in places if not is_installed(place)]
    return [file for place in own for file in (sorted(place.rglob("*.py")) if place.is_dir() else [place])]


def module_digests(script: Script) -> dict[str, str]:
    """By name, for each module that the script imports, and each that those import in turn."""
    found: dict[str, str] = {}
    waiting = list(_imports(script.source)) if script.folder else []
    while waiting:
        name = waiting.pop()
        if name not in found and (sources := [file.read_bytes() for file in _files_of(name, script.folder)]):
            found[name] = hashlib.sha256(b"\0".join(sources)).hexdigest()
            waiting += [imported for source in sources for imported in _imports(source)]
    return found


def forget_stale_modules(script: Script) -> None:
    """Python imports a name once. After an edit, or for a namesake in another folder, it has to again."""
    digests = module_digests(script)
    if any(_digests.get(name, digest) != digest for name, digest in digests.items()):
        for name in [name for name in sys.modules if name.partition(".")[0] in digests]:
            del sys.modules[name]
    _digests.update(digests)
