"""Nothing that was made in the Lab is lost to a failure, a reload or bad input.

What two tabs do to one run is in tests/site/test_engine_storage.py.
"""

import codecs
import csv
import io
import json

import pytest
from playwright.sync_api import expect

from evolarium.runs.file import from_bytes, to_bytes
from support import small_run
from support.lab import WIDE, LabPage, link
from support.parts import with_header
from support.widgets import drop_file

RATE = "mutation.weight_rate"
MARKUP = '=1+1,"<img src=x onerror=alert(1)>'
FAIL_WRITES = """(name) => {
    window.realPut ??= IDBObjectStore.prototype.put;
    const fail = () => { throw new DOMException("", name); };
    IDBObjectStore.prototype.put = name ? fail : realPut;
}"""

FAIL_GENERATIONS = """(fails) => {
    window.realPost ??= Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
        if (fails && message.name?.startsWith("engine.pool.")) throw new Error("out of memory");
        realPost.call(this, message, ...rest);
    };
}"""
# The page does it itself, since the run would be over before a test on a busy machine had seen it begin.
RELOAD_ON_THE_WAY = """([fragment, forget]) => {
    location.hash = fragment;
    const timer = setInterval(() => {
        const { goal, run } = history.state ?? {}, link = new URLSearchParams(location.hash.slice(1));
        if (!(goal && run && link.has("digest") && link.get("generations") < goal.target)) return;
        clearInterval(timer);
        if (forget) {
            history.replaceState(null, "");
            history.replaceState = Storage.prototype.setItem = () => {};
        }
        location.reload();
    });
}"""


@pytest.fixture(scope="module")
def lab(open_module_page):
    """It arrives by a bad link, which must leave a Lab that works."""
    lab = LabPage(open_module_page("lab/#world=pelets", warm=True, **WIDE))
    expect(lab.toast).to_contain_text("did you mean pellets?")
    return lab


def digest(generations):
    return small_run("pellets", generations).history[-1].digest


def test_when_storage_fails_the_page_says_so_keeps_running_and_offers_export(lab):
    lab.start()
    lab.page.evaluate(FAIL_WRITES, "QuotaExceededError")
    lab.advance(1)
    expect(lab.banners).to_contain_text("This run is not saved. This browser's storage is full")
    expect(lab.page.locator(".lab-saved")).to_have_text("Not saved")
    lab.advance(10)
    file = lab.download(lab.banners.get_by_role("button", name="Export the run"))
    assert from_bytes(file.path().read_bytes()).history[-1].digest == digest(11)

    lab.press("New run")
    expect(lab.dialog).to_contain_text("Leave this run?")
    lab.press("Stay")
    lab.page.evaluate(FAIL_WRITES, None)
    lab.advance(1)
    assert lab.generation == 12
    expect(lab.page.locator(".lab-saved")).to_contain_text("Saved")
    expect(lab.banners).to_have_text("")


def test_a_run_of_another_release_shows_only_what_is_stored_and_says_why(lab):
    lab.tab("Runs")
    lab.upload("Import a run", "old.evo", with_header(to_bytes(small_run("pellets", 6)), release="0.0.1"))
    expect(lab.banners).to_contain_text("Up to generation 6, only what was stored can be shown")
    lab.go_to(3)
    expect(lab.page.get_by_role("alert")).to_contain_text("cannot be recomputed")
    expect(lab.cells).to_have_count(0)


def test_a_link_and_a_file_are_held_to_the_same_rules_as_the_form(lab):
    key, text, reason = RATE, "1.5", "must be from 0 to 1"
    lab.start()
    expect(lab.set(key, text)).to_contain_text(reason)
    lab.visit(link(**{key: text}))
    expect(lab.toast).to_contain_text(f"{key} {reason}")
    lab.press("Dismiss")
    lab.page.locator(f'input[name="{key}"]').press("Escape")
    lab.unfold("Presets and files")
    lab.upload("Load a file", "mine.toml", f"{key} = {text}".encode())
    expect(lab.toast).to_contain_text(f"{key} {reason}")
    lab.advance(1)
    assert lab.digest == digest(1)


def test_typed_text_stays_text_and_a_deleted_run_comes_back(lab):
    lab.start(generations=2)
    lab.rename(MARKUP)
    header, *rows = csv.reader(io.StringIO(lab.export("History").decode("utf-8-sig")))
    assert [row[header.index("run")] for row in rows] == [f"'{MARKUP}"] * 2
    lab.tab("Race")
    lab.press("Keep the champion")
    expect(lab.page.locator(".lab-results")).to_contain_text(MARKUP)
    lab.tab("Population")
    lab.press("Fork")
    expect(lab.page.locator(".lab-heading p")).to_contain_text(f"of “{MARKUP}”")

    row = lab.stored(MARKUP)
    lab.press("Delete", row)
    expect(lab.toast).to_contain_text(f"Deleted “{MARKUP}”")
    expect(row).to_have_count(0)
    assert lab.page.locator("main img").count() == 0
    lab.press("Undo")
    lab.enter(row.get_by_label("Name"), "Plain")
    lab.press("Open", lab.stored("Plain"))
    expect(lab.name).to_have_value("Plain")
    assert lab.digest == digest(2)


def test_opening_another_run_saves_the_one_that_is_running(lab):
    lab.start(generations=1, seed=6)
    lab.press("Run")
    expect(lab.root).not_to_have_attribute("data-generation", "1")
    shown = lab.generation
    lab.start("xor")
    lab.press("Open", lab.stored("Pellets, seed 6"))
    expect(lab.name).to_have_value("Pellets, seed 6")
    assert lab.generation >= shown


def test_a_dropped_file_is_taken_and_a_bad_one_changes_nothing(lab):
    lab.start(generations=1)
    text = "# Mine\r\n[mutation]\r\nweight_rate = 0.25 \r\n"
    drop_file(lab.root, "Mine.TOML", codecs.BOM_UTF8 + text.encode())
    expect(lab.toast).to_contain_text("Applied the settings")
    lab.unfold("Presets and files")
    saved = lab.download(lab.page.get_by_role("button", name="Save a file"))
    assert json.loads(saved.path().read_bytes())[RATE] == 0.25

    good = to_bytes(small_run("pellets", 2))
    drop_file(lab.root, "mine.evo", good[:-200])
    expect(lab.toast).to_contain_text("cut off")
    assert lab.digest == digest(1)
    drop_file(lab.root, "mine.evo", good)
    expect(lab.root).to_have_attribute("data-digest", digest(2))
    lab.tab("Runs")
    # iOS lets nobody pick a file whose extension is listed but unknown to it.
    expect(lab.page.locator("input[type=file]:not([accept])")).to_have_count(2)


def test_a_run_that_fails_says_so_offers_export_and_can_go_on(lab, open_module_page):
    lab.start(generations=1)
    lab.page.evaluate(FAIL_GENERATIONS, True)
    lab.press("+1 generation")
    expect(lab.banners).to_contain_text("The run has stopped. Something went wrong: Error: out of memory")
    assert len(open_module_page.take_faults()) == 1
    lab.page.evaluate(FAIL_GENERATIONS, False)
    file = lab.download(lab.banners.get_by_role("button", name="Export the run"))
    assert from_bytes(file.path().read_bytes()).generation == 1
    lab.press("+1 generation")
    expect(lab.root).to_have_attribute("data-digest", digest(2))


def reload_on_the_way_to(lab, generations, seed, forget=False):
    with lab.page.expect_event("load"):
        lab.page.evaluate(RELOAD_ON_THE_WAY, [link("xor", seed=seed, generations=generations), forget])
    lab.rests_at(generations)


def test_a_reload_keeps_a_drawing_a_deleted_run_and_the_generation_that_a_link_asked_for(lab):
    nodes = lab.page.get_by_role("group", name="From the side").get_by_role("button", name="Node ")

    def is_still_drawn():
        lab.tab("Play god")
        expect(nodes).to_have_count(4)

    lab.start(generations=2, seed=8)
    lab.tab("Play god")
    lab.press("Draw a new one")
    lab.press("Add a node")
    lab.tab("Population")
    lab.press("Fork")
    expect(lab.name).to_have_value("Pellets, seed 8 (from 2)")
    is_still_drawn()
    lab.press("New run")
    lab.rests_at(0)
    is_still_drawn()
    lab.press("Edit the inspected one")
    expect(lab.page.get_by_text("It keeps its brain")).to_be_visible()
    deleted = lab.stored("Pellets, seed 8")
    lab.press("Delete", deleted)
    expect(deleted).to_have_count(0)

    reload_on_the_way_to(lab, 150, seed=7)
    expect(lab.stored("XOR, seed 7")).to_contain_text("150 generations")
    lab.press("Restore")
    expect(deleted).to_have_count(1)
    lab.start(generations=1, **{"brain.kind": "neat"})
    lab.tab("Play god")
    expect(lab.page.get_by_text("Its brain does not fit this run")).to_be_visible()
    lab.press("Undo edit")
    is_still_drawn()
    lab.press("Put it in")
    expect(lab.toast).to_contain_text("joins generation 2")


def test_a_reload_that_has_lost_the_tabs_history_still_goes_on_to_its_target(lab):
    reload_on_the_way_to(lab, 150, seed=9, forget=True)


def test_when_the_worker_dies_the_page_says_so_and_the_run_goes_on(open_page):
    lab = LabPage(open_page(f"lab/{link('xor', generations=3)}", **WIDE))
    lab.rests_at(3)
    lab.page.workers[0].evaluate("setTimeout(close)")
    expect(lab.toast).to_contain_text("Python stopped without warning")
    lab.advance(1)
    assert lab.digest == small_run("xor", 4).history[-1].digest
