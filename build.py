"""Sets up what Evolarium needs, inside this folder, and then does one job.

    python build.py serve [--port N]      build the site and serve it; --host 0.0.0.0 for a classroom
    python build.py build [--out DIR]     build the site into DIR (dist/ by default)
    python build.py test [PYTEST ARGS]    lint, types and all tests; with arguments, only pytest
    python build.py bench [NAME...|--all] measure speed and learning
    python build.py data [NAME...]        make the named files in site/data; with no name, list them

It needs Python 3.11 or later, and Node.js 20 or later with npm.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NODE_MODULES = ROOT / "site" / "node_modules"
OLDEST_PYTHON = (3, 11)
OLDEST_NODE = 20


def require(command: list[str | Path], problem: str, cwd: Path = ROOT) -> None:
    """Run one step of the setup, and stop with `problem` if it fails."""
    if subprocess.call(command, cwd=cwd, stdout=sys.stderr):
        sys.exit(problem)


def node_program(name: str) -> str:
    return shutil.which(name) or sys.exit(
        f"{name} is missing. Install Node.js {OLDEST_NODE} or later, with npm."
    )


def check_prerequisites() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Evolarium needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    node_program("npm")
    version = subprocess.check_output([node_program("node"), "--version"], text=True).strip()
    if int(version[1:].split(".")[0]) < OLDEST_NODE:
        sys.exit(f"Evolarium needs Node.js {OLDEST_NODE} or later, and this is {version}.")


def install_once(stamp: Path, manifest: Path, command: list[str | Path]) -> None:
    """Run an installer in `manifest`'s folder, unless `stamp` shows that it has installed this manifest."""
    wanted = hashlib.sha256(bytes(ROOT) + manifest.read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing the packages of {manifest.name}...", file=sys.stderr)
        require(command, f"Could not install the packages of {manifest.name}; see above.", manifest.parent)
        stamp.write_text(wanted)


def set_up_python(target: str, stamp: str) -> None:
    if not any(PYTHON.parent.glob("pip*")):
        problem = "Could not make .venv. On Debian or Ubuntu, install the package python3-venv."
        require([sys.executable, "-m", "venv", VENV], problem)
    pip: list[str | Path] = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    install_once(VENV / stamp, ROOT / "pyproject.toml", [*pip, "--editable", target])


def set_up_tools() -> None:
    set_up_python(".[dev]", "installed-dev")
    npm: list[str | Path] = [node_program("npm"), "install", "--include=dev", "--no-audit", "--no-fund"]
    install_once(NODE_MODULES / ".installed", ROOT / "site" / "package.json", npm)
    require(
        [PYTHON, ROOT / "tests/support/chromium.py"],
        "Could not install Chromium. Put Chrome or Chromium on PATH.",
    )


def hand_over(*command: str | Path) -> int:
    """Run the job itself, which alone answers Ctrl-C and other signals."""
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def serve(arguments: list[str]) -> int:
    set_up_python(".", "installed")
    return hand_over(PYTHON, "-m", "evolarium", "serve", *arguments)


def build(arguments: list[str]) -> int:
    set_up_python(".", "installed")
    return hand_over(PYTHON, "-m", "evolarium", "build", "--out", ROOT / "dist", *arguments)


def test(arguments: list[str]) -> int:
    set_up_tools()
    if arguments:
        return hand_over(PYTHON, "-m", "pytest", *arguments)
    node = node_program("node")
    checks: dict[str, list[str | Path]] = {
        "ruff check": [PYTHON, "-m", "ruff", "check"],
        "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
        "mypy": [PYTHON, "-m", "mypy"],
        "biome": [node, NODE_MODULES / "@biomejs/biome/bin/biome", "check", "--error-on-warnings"],
        "tsc": [node, NODE_MODULES / "typescript/bin/tsc", "--project", "site"],
        # A file's tests share a page, so they stay together. More processes would starve the browsers.
        # The files keep their order, which ends with short ones, so that both processes finish together.
        "pytest": [PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"],
    }
    failed = []
    for name, command in checks.items():
        print(f"\n== {name}", flush=True)
        if subprocess.call(command, cwd=ROOT):
            failed.append(name)
    print(f"\nFailed: {', '.join(failed)}" if failed else "\nAll checks passed.")
    return 1 if failed else 0


def bench(arguments: list[str]) -> int:
    set_up_tools()
    os.chdir(ROOT / "tests")
    return hand_over(PYTHON, "-m", "benchmarks", *arguments)


def data(arguments: list[str]) -> int:
    set_up_tools()
    os.chdir(ROOT / "tests")
    return hand_over(PYTHON, "-m", "shipped", *arguments)


def main(arguments: list[str]) -> int:
    jobs = {job.__name__: job for job in (serve, build, test, bench, data)}
    if arguments in ([], ["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments[0] not in jobs:
        print(f"There is no job {arguments[0]!r}. Choose from: {', '.join(jobs)}.", file=sys.stderr)
        return 2
    check_prerequisites()
    return jobs[arguments[0]](arguments[1:])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
