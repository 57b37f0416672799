"""Python for the browser: Pyodide and the wheels, cut down to what a page can use.

It is most of the site's bytes and seldom changes, so it has an address of its own, apart from our code.
"""

import hashlib
import json
from pathlib import Path

from evolarium.publish.downloads import cached, node_modules, wheel_file
from evolarium.publish.files import Files, read_folder, unzipped, write_folder, zipped
from evolarium.publish.pins import WHEELS

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
# Tests, type stubs, and what only a C or Fortran compiler needs.
UNUSED_FOLDERS = {"tests", "f2py", "include", "_examples", "_pyinstaller"}
UNUSED_SUFFIXES = (".pyi", ".pxd", ".a")


def interpreter_files() -> Files:
    pyodide = node_modules() / "pyodide"
    recipe = (pyodide, WHEELS, Path(__file__).read_bytes())
    return read_folder(cached("interpreter", recipe, lambda folder: _prepare(pyodide, folder)))


def _prepare(pyodide: Path, folder: Path) -> None:
    files = {name: (pyodide / name).read_bytes() for name in PYODIDE_FILES}
    libraries: Files = {}
    on_demand = {}
    for wheel in WHEELS:
        path = wheel_file(wheel)
        if wheel.at_start:
            libraries |= trimmed(unzipped(path))
            continue
        files[path.name] = path.read_bytes()
        on_demand[wheel.name] = {
            "name": wheel.name,
            "version": wheel.version,
            "file_name": path.name,
            "sha256": hashlib.sha256(files[path.name]).hexdigest(),
            "package_type": "package",
            "install_dir": "site",
            "imports": [wheel.name],
            "depends": [],
        }
    # Pyodide's own list names hundreds of packages that this site does not carry.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": on_demand}
    files["pyodide-lock.json"] = json.dumps(lock).encode()
    files["libraries.zip"] = zipped(libraries)
    write_folder(folder, files)


def trimmed(wheel: Files) -> Files:
    return {
        name: data
        for name, data in wheel.items()
        if not name.endswith(UNUSED_SUFFIXES) and UNUSED_FOLDERS.isdisjoint(name.split("/"))
    }
