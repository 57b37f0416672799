"""The site with no network, across a deployment, and under `evolarium serve`."""

import contextlib
import re
import shutil
import threading
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from evolarium.publish import assemble, build_site, live, site_server
from evolarium.publish.files import SITE
from evolarium.publish.server import SiteHandler
from evolarium.runs.run import Run
from support.chromium import SECURE_HOST
from support.lab import LabPage, link
from support.site import BLANK, Site, Tabs, serving
from support.widgets import press, ready

OPTIONS = {"service_workers": "allow", "reduced_motion": "reduce"}
# So that a search starts no second Python.
ONE_CORE = "Object.defineProperty(navigator, 'hardwareConcurrency', { value: 1 })"
SEARCH = {"start": "population=20", "over": '["neat.split"]', "generations": 1, "seeds": 2, "trials": 2}
WAIT_UNTIL_KEPT = """async (url) => {
    while (!(await caches.match(url))) await new Promise((wake) => setTimeout(wake, 100));
}"""
INSTALL_FAILS = """async () => {
    const registration = await navigator.serviceWorker.ready;
    const found = new Promise((resolve) => {
        registration.onupdatefound = () => resolve(registration.installing);
    });
    await registration.update();
    const worker = await found;
    while (worker.state === "installing") await new Promise((wake) => { worker.onstatechange = wake; });
    return worker.state === "redundant";
}"""


@pytest.fixture
def folder(site, tmp_path):
    """A copy of the built site, for a test to deploy over."""
    return shutil.copytree(site.folder, tmp_path / site.folder.name)


@pytest.fixture
def visit(browser):
    """Open the glossary with service workers allowed, and wait until the site is kept."""
    with contextlib.ExitStack() as stack:

        def visit(site, path="glossary/"):
            tabs = stack.enter_context(contextlib.closing(Tabs(browser, site)))
            page = tabs(path, before=lambda page: page.add_init_script(ONE_CORE), **OPTIONS)
            expect(page.get_by_text("It now works offline too")).to_be_visible()
            forget_downloads(page)
            return page

        yield visit


def forget_downloads(page):
    """So that only the service worker can have a file."""
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def release_of(page):
    return page.evaluate("new URL('../../', document.querySelector('[rel=icon]').href).href")


def caches_of(page):
    return set(page.evaluate("caches.keys()"))


def new_tab(page, path):
    tab = page.context.new_page()
    tab.goto(path)
    return tab


def test_after_one_visit_pages_that_were_never_opened_work_with_the_server_stopped(site, visit):
    fetched = set()

    class Noting(SiteHandler):
        def do_GET(self):
            fetched.add(self.path)
            super().do_GET()

    with serving(site.folder, Noting) as host:
        page = visit(host.at(SECURE_HOST))
        for_own_code = re.compile("vendor/editor/|code-editor|sandbox|own-code.zip|examples/|chapters/code/")
        assert any("evolarium.zip" in path for path in fetched)
        assert list(filter(for_own_code.search, fetched)) == []
        page.goto("embed/?widget=evo-code-course")
        unopened = f"{host.at(SECURE_HOST).assets}examples/maze.py"
        page.evaluate(WAIT_UNTIL_KEPT, unopened)
        page.goto("glossary/")
        expect(page.get_by_text("It now works offline too")).to_be_visible()
        forget_downloads(page)
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["name"]) == ([], "Evolarium")

    page.goto("embed/?widget=evo-code-course")
    press(page, "Check")
    expect(page.get_by_role("alert")).to_contain_text("No weight changed")
    page.goto("neat/index.html#top")
    ready(page, "evo-neat-mating")
    page.goto(f"experiments/?{urlencode({f'search.{key}': value for key, value in SEARCH.items()})}")
    search = ready(page, "#search")
    press(search, "Start")  # It installs Optuna's wheels.
    expect(search).to_have_attribute("data-state", "done")
    page.goto(f"lab/{link('xor', generations=2)}")
    LabPage(page).rests_at(2)


def test_a_tab_open_across_a_deployment_finishes_its_run_and_is_offered_the_new_one(folder, visit):
    with serving(folder) as host:
        host = host.at(SECURE_HOST)
        old, first = host.assets, visit(host)
        neighbour = old.replace(folder.name, "another-project")
        first.evaluate("name => caches.open(name)", neighbour)
        running = new_tab(first, "embed/?widget=evo-run&world=xor&seed=1&generations=5")
        run = ready(running, "evo-run")
        press(run, "Step")
        expect(run).to_have_attribute("data-generation", "1")
        waiting = new_tab(first, "glossary/")
        expect(waiting.get_by_text("It now works offline too")).to_be_visible()
        before = caches_of(first)

        build_site(folder, {"added.py": b""})
        new = host.assets
        first.evaluate("dispatchEvent(new Event('online'))")
        press(first.get_by_role("region", name="New version"), "Not now")
        expect(first.get_by_role("region", name="New version")).to_be_hidden()
        with waiting.expect_navigation():
            press(waiting.get_by_role("region", name="New version"), "Reload")
        expect(waiting.get_by_text("It now works offline too")).to_be_visible()
        assert [release_of(tab) for tab in (first, running, waiting)] == [old, old, new]
        assert caches_of(first) == before | {new}

        press(run, "Resume")
        expect(run).to_have_attribute("data-generation", "5")
        same = Run.start("xor", 1)
        expect(run).to_have_attribute("data-digest", [same.step().digest for _ in range(5)][-1])
        running.close()
        # The host no longer has the modules and the worker that a late figure needs.
        forget_downloads(first)
        first.evaluate("document.querySelector('main').prepend(document.createElement('evo-neat-mating'))")
        ready(first, "evo-neat-mating")

        first.close()
        waiting.reload()
        expect(waiting.get_by_text("It now works offline too")).to_be_visible()
        assert caches_of(waiting) == before - {old} | {new}
        assert neighbour in before


def test_a_deployment_that_is_not_whole_leaves_the_old_one_working(folder, visit):
    with serving(folder) as host:
        host = host.at(SECURE_HOST)
        old, page = host.assets, visit(host)
        stale = (folder / "lab/index.html").read_bytes()
        build_site(folder, {"added.py": b""})
        (folder / "lab/index.html").write_bytes(stale)
        assert page.evaluate(INSTALL_FAILS)
        build_site(folder, {"another.py": b""})
        next(folder.glob("assets/*/evolarium.zip.zlib")).unlink()
        assert page.evaluate(INSTALL_FAILS)
    page.reload()
    expect(page.get_by_text("It now works offline too")).to_be_visible()
    expect(page.get_by_role("region", name="New version")).to_be_hidden()
    assert release_of(page) == old


def test_a_frame_registers_nothing(site, open_page):
    def stop_clock(page):
        page.clock.install()
        page.add_init_script("navigator.serviceWorker.register = async () => { top.registered = true; }")

    page = open_page(BLANK, before=stop_clock, **OPTIONS)
    page.set_content(
        '<iframe src="embed/?widget=evo-experiments-findings"></iframe><iframe src="glossary/"></iframe>'
    )
    expect(page.frames[1].locator(".widget")).to_have_attribute("data-state", "ready")
    page.clock.run_for(10_000)
    assert not page.evaluate("window.registered")
    page.goto("glossary/")
    page.clock.run_for(10_000)
    assert page.evaluate("window.registered")


def test_serve_shows_the_latest_source_and_removes_a_worker_left_on_its_port(
    site, visit, tmp_path, monkeypatch
):
    source = shutil.copytree(SITE, tmp_path / "source", ignore=shutil.ignore_patterns("node_modules"))
    for module in (assemble, live):
        monkeypatch.setattr(module, "SITE", source)

    def edit(text):
        with (source / "glossary/page.html").open("a") as file:
            file.write(text)

    @contextlib.contextmanager
    def running(*arguments):
        with site_server(*arguments) as server:
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            try:
                yield server
            finally:
                server.shutdown()

    with running(site.folder) as earlier:
        page = visit(Site(site.folder, earlier.url))
    edit("<p>The first edit</p>")
    with running(tmp_path / "served", earlier.server_port, live.LiveSite(tmp_path / "served").handler()):
        assert "The first edit" in page.reload().text()
        page.wait_for_function("!navigator.serviceWorker.controller", polling=100)
        edit("<p>The second edit</p>")
        assert "The second edit" in page.reload().text()
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
        edit("{{mistake}}")
        assert "'mistake' is not a placeholder" in page.reload().text()
