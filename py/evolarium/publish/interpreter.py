"""Python for the browser: Pyodide and the wheels, cut down to what a page can use.

It is most of the site's bytes and seldom changes, so it has an address of its own, apart from our code.
"""

import hashlib
import json
import re
import sys
import zlib
from pathlib import Path

from evolarium.publish.downloads import cached, node_modules, run_tool, wheel_file
from evolarium.publish.files import Files, read_folder, unzipped, write_folder, zipped
from evolarium.publish.pins import WHEELS

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
COMPILER = Path(__file__).with_name("bytecode.mjs")
UNUSED = re.compile(
    r"""
      \.(pyi|pxd|a)$ | /RECORD$
    | ^numpy/(.*/)?(tests|testing|f2py|include|_examples|_pyinstaller)/  # for developers
    | ^(_pyrepl/|pdb\.py|bdb\.py|doctest\.py)                                       # for a terminal
    | ^(unittest/|pickletools\.py|optparse\.py|(cP|p)rofile\.py|pstats\.py)         # for debugging
    | ^xml/(dom|sax)/                                                               # for documents
    | ^(wsgiref/|xmlrpc/|(imap|pop|smtp|ftp)lib\.py|mailbox\.py|http/server\.py)    # for sockets
    | ^encodings/(cp(?!437|1252)|iso|mac_|koi8|big5|euc|gb|shift)                   # old character sets
    """,
    re.VERBOSE,
)


def interpreter_files() -> Files:
    pyodide = node_modules() / "pyodide"
    recipe = (pyodide, WHEELS, Path(__file__).read_bytes(), COMPILER.read_bytes())
    return read_folder(cached("interpreter", recipe, lambda folder: _prepare(pyodide, folder)))


def _prepare(pyodide: Path, folder: Path) -> None:
    files = {name: (pyodide / name).read_bytes() for name in PYODIDE_FILES}
    libraries: Files = {}
    on_demand = {}
    for wheel in WHEELS:
        path = wheel_file(wheel)
        if wheel.at_start:
            libraries |= unzipped(path)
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
    write_folder(folder, files)
    _precompile(
        pyodide, folder, {"stdlib.zip": unzipped(pyodide / "python_stdlib.zip"), "libraries.zip": libraries}
    )


def _precompile(pyodide: Path, folder: Path, archives: dict[str, Files]) -> None:
    """Write each archive as NAME.zlib. Compiling in the browser would take most of the time to start."""
    print("Compiling Python's libraries for the browser...", file=sys.stderr)
    write_folder(folder, {name: zipped(trimmed(files)) for name, files in archives.items()})
    run_tool("node", COMPILER, (pyodide / "pyodide.mjs").as_uri(), *archives, cwd=folder)
    for name in archives:
        # Compressed whole, many small files take less room than compressed one by one.
        (folder / f"{name}.zlib").write_bytes(zlib.compress((folder / name).read_bytes(), 9))
        (folder / name).unlink()


def trimmed(files: Files) -> Files:
    return {name: data for name, data in files.items() if not UNUSED.search(name)}
