"""What the Lab says and offers when something goes wrong, and what it does with bad input."""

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

RATE = "mutation.weight_rate"
MARKUP = '=1+1,"<img src=x onerror=alert(1)>'
FAIL_WRITES = """(name) => {
    window.realPut ??= IDBObjectStore.prototype.put;
    const fail = () => { throw new DOMException("", name); };
    IDBObjectStore.prototype.put = name ? fail : realPut;
}"""
# The last write of the next save never comes: reads keep its transaction open until the tab is gone.
STALL_SAVE = """() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
        if (this.name !== "runs" || value.reached) return put.call(this, value, key);
        const stall = () => { this.get(key).onsuccess = stall; };
        stall();
        window.isHalfway = true;
        return new Promise(() => {});
    };
}"""


@pytest.fixture(scope="module")
def lab(open_module_page):
    """It arrives by a bad link, which must leave a Lab that works."""
    lab = LabPage(open_module_page("lab/#world=pelets", **WIDE))
    expect(lab.toast).to_contain_text("did you mean pellets?")
    return lab


def digest(generations):
    return small_run("pellets", generations).history[-1].digest


@pytest.mark.parametrize(
    ("error", "cause"), [("QuotaExceededError", "full"), ("SecurityError", "unavailable")]
)
def test_when_storage_fails_the_page_says_so_keeps_running_and_offers_export(lab, error, cause):
    lab.start()
    lab.page.evaluate(FAIL_WRITES, error)
    lab.advance(1)
    expect(lab.banners).to_contain_text(f"This run is not saved. This browser's storage is {cause}")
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


def test_a_second_tab_gets_a_copy_and_a_tab_that_closes_in_a_save_loses_nothing(lab, site):
    page = lab.page.context.new_page()
    page.goto(f"{site.url}lab/{link(generations=4)}")
    other = LabPage(page)
    other.rests_at(4)
    other.rename("Shared")
    lab.press("Open", lab.stored("Shared"))
    expect(lab.banners).to_contain_text("This run is open in another tab")
    lab.advance(10)
    other.advance(1)
    expect(lab.stored("Shared")).to_contain_text("5 generations")
    expect(lab.stored("Shared (copy)")).to_contain_text("14 generations")
    lab.press("Delete", lab.stored("Shared"))
    expect(lab.toast).to_contain_text("That run is open")

    page.evaluate(STALL_SAVE)
    other.press("+1 generation")
    page.wait_for_function("window.isHalfway")
    id = other.root.evaluate("page => page.lab.session.id")
    page.close()
    lab.page.evaluate("id => navigator.locks.request(`evolarium-lab/${id}`, () => {})", id)
    lab.press("Open", lab.stored("Shared"))
    lab.rests_at(6)
    expect(lab.name).to_have_value("Shared")
    lab.advance(1)
    assert lab.digest == digest(7)


def test_when_the_worker_dies_the_page_says_so_and_the_run_goes_on(lab):
    lab.start(generations=3)
    lab.page.workers[0].evaluate(
        """() => {
            const answer = onmessage;
            onmessage = (event) => (event.data.name.startsWith("engine.pool.") ? close() : answer(event));
        }"""
    )
    lab.press("+10 generations")
    expect(lab.toast).to_contain_text("Python stopped without warning")
    lab.rests_at(13)
    assert lab.digest == digest(13)
    lab.cells.first.click()
    expect(lab.inspector.get_by_text("as selection saw it")).to_be_visible()


def test_a_bad_file_gets_a_message_and_changes_nothing(lab):
    lab.start(generations=2)
    lab.tab("Runs")
    good, rows = to_bytes(small_run("pellets", 2)), lab.page.locator(".lab-runs > li")
    expect(rows.and_(lab.page.locator("[aria-current=true]"))).to_have_count(1)
    before = rows.count()
    recipe = {"world": "pellets", "seed": 1, "settings": {RATE: 7}}
    files = {
        "cut off": good[:-200],
        "not an Evolarium": b"Dear Sir",
        "newer": with_header(good, format=2),
        f"{RATE} must be from 0 to 1": with_header(good, recipe=recipe),
    }
    for cause, content in files.items():
        lab.upload("Import a run", "mine.evo", content)
        expect(lab.toast).to_contain_text(cause)
    assert (rows.count(), lab.digest) == (before, digest(2))


def test_a_run_of_another_release_shows_only_what_is_stored_and_says_why(lab):
    lab.tab("Runs")
    lab.upload("Import a run", "old.evo", with_header(to_bytes(small_run("pellets", 6)), release="0.0.1"))
    expect(lab.banners).to_contain_text("Up to generation 6, only what was stored can be shown")
    lab.go_to(3)
    expect(lab.page.get_by_role("alert")).to_contain_text("cannot be recomputed")
    expect(lab.cells).to_have_count(0)


@pytest.mark.parametrize(
    ("key", "text", "reason"),
    [(RATE, "1.5", "must be from 0 to 1"), ("population", "99999", "must be from 2 to 10000")],
)
def test_a_link_and_a_file_are_held_to_the_same_rules_as_the_form(lab, key, text, reason):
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


def test_a_settings_file_from_windows_reads_like_a_clean_one_or_names_the_cause(lab):
    lab.start(generations=1)
    lab.unfold("Presets and files")
    text = "# Mine\r\n[mutation]\r\nweight_rate = 0.25 \r\n"
    lab.upload("Load a file", "mine.toml", f"# 30\N{DEGREE SIGN}\r\n{text}".encode("cp1252"))
    expect(lab.toast).to_contain_text("mine.toml is not UTF-8")
    lab.upload("Load a file", "mine.toml", codecs.BOM_UTF8 + text.encode())
    expect(lab.toast).to_contain_text("Applied the settings")
    saved = lab.download(lab.page.get_by_role("button", name="Save a file"))
    assert json.loads(saved.path().read_bytes())[RATE] == 0.25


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
