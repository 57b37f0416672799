"""The docs name what exists, and each page of the manual opens with an example that runs."""

import os
import pkgutil
import re
import runpy
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from evolarium import cli
from evolarium.cli.settings_page import page as settings_page
from evolarium.publish.pages import page_files
from evolarium.publish.server import LOOPBACK, SiteServer, site_server
from support.docs import FENCED, IN_A_BROWSER, ROOT, USER_PAGES, opening_example

DOCS = ["README.md", *sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "docs").rglob("*.md"))]
PATH = re.compile(r"[\w.][\w./-]*(/|\.(py|js|css|html|md|toml|yml|json))")
MADE_BY_A_BUILD = re.compile(r"(assets|python|vendor|dist)/.*|(NAME/)?index\.html|evolarium\.json")


def prose(path):
    return FENCED.sub("", path.read_text("utf-8"))


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def links(path):
    """Each file that a page links to, with the anchor there."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(path))
    return [((path.parent / file).resolve() if file else path, anchor) for file, anchor in found]


@cache
def source_paths():
    """A folder's ends in a slash."""
    paths = [f"/{path.name}" for path in ROOT.iterdir()]
    for top in ("py", "site", "tests", "docs", "examples", ".github"):
        for folder, folders, files in os.walk(ROOT / top):
            folders[:] = set(folders) - {"node_modules", "__pycache__"}
            paths += [f"/{Path(folder).relative_to(ROOT).as_posix()}/{name}" for name in ("", *files)]
    return paths


def is_in_the_source(path):
    """It may begin at any folder, and a word in capitals stands for any name."""
    pattern = "*/" + re.sub(r"\b(NAME|WORLD|CHAPTER)\b|(?<=_)NAME", "*", path)
    return any(fnmatchcase(one, pattern) for one in source_paths())


def is_importable(name):
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return True


def test_the_reference_of_settings_is_what_the_code_gives():
    written = (ROOT / "docs/reference/settings.md").read_text("utf-8")
    assert written == settings_page(), "its opening says how to remake it"


def test_the_index_links_to_every_page():
    index = ROOT / "docs/README.md"
    assert set((ROOT / "docs").rglob("*.md")) - {file for file, _ in links(index)} == {index}


@pytest.mark.parametrize("doc", [*DOCS, "CHANGELOG.md"])
def test_every_link_leads_to_a_file_and_a_heading(doc):
    found = links(ROOT / doc)
    assert [file for file, _ in found if not file.exists()] == []
    assert [anchor for file, anchor in found if anchor and anchor not in anchors(file)] == []


@pytest.mark.parametrize("doc", DOCS)
def test_every_path_module_and_benchmark_that_a_page_names_exists(doc):
    spans = re.findall(r"`([^`\n]+)`", prose(ROOT / doc))
    paths = [span for span in spans if PATH.fullmatch(span) and not MADE_BY_A_BUILD.fullmatch(span)]
    for span in spans:
        if named := re.fullmatch(r"(?:python build\.py )?bench ([a-z_ ]+)", span):
            paths += [f"benchmarks/bench_{name}.py" for name in named[1].split() if name != "chapters"]
    modules = [span for span in spans if re.fullmatch(r"evolarium(\.(?!json)\w+)+", span)]
    assert [path for path in paths if not is_in_the_source(path)] == []
    assert [name for name in modules if not is_importable(name)] == []


def test_every_doc_that_the_source_names_exists():
    sources = [ROOT / path[1:] for path in source_paths() if path.endswith((".py", ".js"))]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert named
    assert named - set(DOCS) == set()


@pytest.mark.parametrize("page", USER_PAGES)
def test_a_page_opens_with_what_the_reader_wants_to_do_and_an_example(page):
    assert re.match(r"# .*\n\nTo (.+\n)+\n```", (ROOT / "docs" / page).read_text("utf-8"))
    assert opening_example(page)


def evolarium(*arguments):
    with pytest.raises(SystemExit) as stop:
        cli.main(list(map(str, arguments)))
    assert stop.value.code == 0


def build_py(*arguments):
    """All of the job but its installs, since the tests' own Python has the packages."""

    def hand_over(_python, _option, module, *rest):
        if module == "evolarium":
            return evolarium(*rest)
        return subprocess.run([sys.executable, "-m", module, *rest], cwd=ROOT, check=True)

    main = runpy.run_path(str(ROOT / "build.py"))["main"]
    main.__globals__.update(set_up_python=lambda *_: None, set_up_tools=lambda: None, hand_over=hand_over)
    assert main(list(arguments)) not in (1, 2)


def serve_one_page(server):
    """In place of serving for ever."""
    threading.Thread(target=server.handle_request, daemon=True).start()
    with build_opener(ProxyHandler({})).open(server.url) as response:
        assert b"<evo-run" in response.read()


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """An empty folder to work in. `serve` listens on a free port of this computer, whatever it is asked."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(SiteServer, "serve_forever", serve_one_page)
    monkeypatch.setattr(
        cli.site,
        "site_server",
        lambda folder, _port, handler, _host: site_server(folder, 0, handler, LOOPBACK),
    )
    handler = signal.getsignal(signal.SIGTERM)
    yield tmp_path
    signal.signal(signal.SIGTERM, handler)
    for path in tmp_path.glob("*.py"):
        sys.modules.pop(path.stem, None)


def run_line(line):
    match shlex.split(line, comments=True):
        case ["evolarium", *arguments] if Path("py").exists():
            command = [sys.executable, "-m", "evolarium", *arguments]
            subprocess.run(command, env=os.environ | {"PYTHONPATH": "py"}, check=True)
        case ["evolarium", *arguments]:
            evolarium(*arguments)
        case ["python", "build.py", *arguments]:
            build_py(*arguments)
        case _:
            pytest.fail(f"no way to run {line}")


def save(name, code):
    """A file of the package goes into a copy of it, which later commands then run."""
    if name.startswith("py/"):
        shutil.copytree(ROOT / "py", "py", dirs_exist_ok=True)
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(code, "utf-8")


@pytest.mark.parametrize("page", [page for page in USER_PAGES if page not in IN_A_BROWSER])
def test_a_pages_opening_example_runs(page, readers_folder):
    """tests/e2e/test_docs.py runs the others."""
    example = opening_example(page)
    assert not example[-1].file, "nothing runs that file"
    for block in example:
        if block.file:
            save(block.file, block.code)
        elif block.language == "sh":
            for line in block.code.splitlines():
                run_line(line)
        elif block.language == "html":
            save("site/chapters/new/page.html", block.code)
            shutil.copy(ROOT / "site/layout.html", "site")
            assert b"<math" in page_files(readers_folder / "site", "assets/")["new/index.html"]
        else:
            assert block.language == "python"
            save("example.py", block.code)
            runpy.run_path(str(readers_folder / "example.py"), run_name="__main__")
