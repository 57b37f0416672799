"""Puts the site together.

    index.html, NAME/index.html    the pages
    assets/HASH/                   our scripts, styles, data and Python package, and vendor/
    python/HASH/                   Pyodide and the wheels
    service-worker.js              keeps all of it for use offline
    the files of site/root/        what needs an address that lasts: the manifest, icons and link preview

Hosts cache files for some minutes, so without the hashes a new page could meet old scripts.
"""

import json
import re
import shutil
from pathlib import Path

from evolarium.course import EXERCISES
from evolarium.errors import InputError
from evolarium.publish.files import (
    EXAMPLES,
    PACKAGE,
    SITE,
    Files,
    digest,
    read_folder,
    source_files,
    under,
    write_folder,
    zipped_whole,
)
from evolarium.publish.interpreter import interpreter_files
from evolarium.publish.pages import page_files
from evolarium.publish.vendor import licences_text, vendor_files

NOT_FOR_THE_BROWSER = (
    *("cli/", "examples/", "library/", "publish/", "site/", "__main__.py", "brains/svg.py"),
    *("experiments/crew.py", "experiments/verdicts.py"),
    *("runs/destination.py", "runs/evolving.py", "runs/progress.py", "runs/export/plot.py"),
    *(
        "runs/own/environment.py",
        "runs/own/function.py",
        "runs/parallel/executor.py",
        "runs/parallel/processes.py",
    ),
)
PYTHON_FOR_OWN_CODE = ("browser/own/", "course/", "frontend/", "operators/")
"""Only the sandbox gets these."""
ASSETS_FOR_OWN_CODE = (
    *("own-code.zip.zlib", "examples/", "vendor/editor/", "runtime/sandbox"),
    *("kit/code-editor.js", "kit/styles/code-editor.css", "chapters/code/"),
    *("kit/own-", "kit/styles/own-"),
)
"""The service worker keeps these only for a reader who has opened an editor."""
LINK_PREVIEW = "preview.jpg"
"""Only other sites show it, so it is not kept offline."""
RECEIPT = ".evolarium-site"
"""Lists what a build put in its folder, which is all that the next build may remove."""
UNHASHED = "assets/HASH/"
SITE_URL = re.compile(r"https?://[^\s/?#]+(/[^\s?#]*)?")


def build_site(out: Path, extra_modules: Files | None = None, url: str = "") -> None:
    """Write the site into `out`, in place of an earlier build there.

    `extra_modules` join the Python package, by their path within it. Tests add one to call.
    `url` is where the site will be, which link previews need for their picture.
    """
    if url and not SITE_URL.fullmatch(url):
        raise InputError(f"--url {url!r} is not a site's address, such as https://example.org/evolarium/.")
    earlier = _earlier_build(out)
    files = {".nojekyll": b""} | site_files(extra_modules, url and url.rstrip("/") + "/")
    entries = {name.partition("/")[0] for name in files}
    for path in out.iterdir():
        if path.name in entries and path not in earlier:
            raise InputError(f"{path} is not from an earlier build, and the site needs its name.")
    for path in earlier:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    write_folder(out, {RECEIPT: "\n".join(sorted(entries)).encode()} | files)


def _earlier_build(out: Path) -> list[Path]:
    out.mkdir(parents=True, exist_ok=True)
    receipt = out / RECEIPT
    names = receipt.read_text("utf-8").splitlines() if receipt.exists() else []
    return [path for path in out.iterdir() if path.name in names]


def site_files(extra_modules: Files | None = None, url: str = "", offline: bool = True) -> Files:
    interpreter = interpreter_files()
    interpreter_folder = f"python/{digest(interpreter)[:12]}"

    package = {
        name: data for name, data in read_folder(PACKAGE).items() if not name.startswith(NOT_FOR_THE_BROWSER)
    }
    assets = under("vendor", vendor_files()) | under("examples", read_folder(EXAMPLES))
    assets |= {
        name: data
        for name, data in source_files(SITE).items()
        if not name.endswith(".html") and not name.startswith("root/")
    }
    assets["chapters/code/course.json"] = json.dumps([one._asdict() for one in EXERCISES]).encode()
    if not offline:
        assets["offline/page.js"] = b""
    own = {name: package.pop(name) for name in list(package) if name.startswith(PYTHON_FOR_OWN_CODE)}
    archives = {
        "evolarium.zip.zlib": zipped_whole(under("evolarium", package | (extra_modules or {}))),
        "own-code.zip.zlib": zipped_whole(under("evolarium", own)),
    }
    assets |= archives
    # A host that compresses hides a file's length, and the progress bar needs it.
    sizes = {name: len(data) for name, data in (interpreter | archives).items()}
    assets["python.json"] = json.dumps(
        {"interpreter": f"../../{interpreter_folder}/", "sizes": sizes}
    ).encode()
    pages = page_files(SITE, UNHASHED, url)
    root = read_folder(SITE / "root") | {"licences.txt": licences_text()}
    # The hash covers every file, so that it names the release.
    assets_folder = f"assets/{digest(assets | pages | root)[:12]}/"

    files = {
        **root,
        **{name: page.replace(UNHASHED.encode(), assets_folder.encode()) for name, page in pages.items()},
        **under(assets_folder.rstrip("/"), assets),
        **under(interpreter_folder, interpreter),
    }
    if offline:
        later = [assets_folder + name for name in assets if name.startswith(ASSETS_FOR_OWN_CODE)]
        paths = [name.removesuffix("index.html") for name in files if name not in (*later, LINK_PREVIEW)]
        release = {"assets": assets_folder, "paths": paths, "ownCodePaths": later}
        header = f"self.RELEASE = {json.dumps(release)};\n".encode()
        files["service-worker.js"] = header + assets["offline/service-worker.js"]
    return files
