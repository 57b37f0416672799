"""Fetches the pinned packages with npm and pip, checks their hashes, and keeps them for the next build."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from evolarium.errors import InputError
from evolarium.publish.files import SITE, Files, digest, read_folder, under, write_folder
from evolarium.publish.pins import NPM_PACKAGES, PYTHON_VERSION, WHEEL_PLATFORM, Wheel


def cached(name: str, recipe: object, make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills, made once for each `recipe`.

    It appears whole, by a rename, so an interrupted build leaves nothing half done and builds can overlap.
    """
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "evolarium"
    folder = cache / f"{name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]}"
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # Otherwise another build finished first, with the same result.
                    raise
    return folder


def run_tool(program: str, *arguments: str | Path, cwd: Path | None = None, stdin: str = "") -> str:
    """What a program prints. A missing or failing one is reported in its own words."""
    found = shutil.which(program)
    if found is None:
        raise InputError(f"Building the site needs {program}. Install Node.js 20 or later, which brings it.")
    done = subprocess.run([found, *arguments], cwd=cwd, input=stdin, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise InputError(f"{Path(program).name} failed: {done.stderr.strip()}")
    return done.stdout


def check_hash(name: str, found: str, pinned: str) -> None:
    if found != pinned:
        raise InputError(f"The download of {name} has the hash {found}, but publish/pins.py pins {pinned}.")


def npm_versions() -> dict[str, str]:
    versions: dict[str, str] = json.loads((SITE / "package.json").read_bytes())["dependencies"]
    return versions


def node_modules() -> Path:
    """The folder that holds the pinned npm packages, and no others."""
    versions = npm_versions()

    def install(folder: Path) -> None:
        print("Downloading Pyodide and the page's libraries...", file=sys.stderr)
        (folder / "package.json").write_text(json.dumps({"dependencies": versions}))
        run_tool("npm", "install", "--ignore-scripts", "--no-package-lock", "--no-audit", cwd=folder)
        modules = folder / "node_modules"
        checked: Files = {}
        for package in NPM_PACKAGES:
            files = read_folder(modules / package.name)
            check_hash(package.name, digest(files), package.sha256)
            checked |= under(package.name, files)
        # npm also brings what these depend on. Without a pin, none of that may be there to load.
        shutil.rmtree(modules)
        write_folder(modules, checked)

    return cached("npm", (versions, NPM_PACKAGES), install) / "node_modules"


def wheel_file(wheel: Wheel) -> Path:
    """The wheel as its authors built it for Pyodide."""

    def download(folder: Path) -> None:
        print(f"Downloading {wheel.name} for the browser...", file=sys.stderr)
        target = ["--python-version", PYTHON_VERSION, "--platform", WHEEL_PLATFORM, "--only-binary=:all:"]
        requirement = f"{wheel.name}=={wheel.version}"
        run_tool(sys.executable, "-m", "pip", "download", requirement, "--no-deps", *target, "--dest", folder)
        (path,) = folder.iterdir()
        check_hash(wheel.name, hashlib.sha256(path.read_bytes()).hexdigest(), wheel.sha256)

    return next(cached(wheel.name, wheel, download).glob("*.whl"))
