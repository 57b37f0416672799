"""The editor loses no code. It is in frames here."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from support.editor import box, expect_code, sandboxes, write
from support.frames import Frames
from support.pages import accessibility_faults
from support.widgets import drop_file, press

EDITOR = "embed/?widget=evo-own-editor"
FAIL_WRITES = """window.realPut = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }; 0"""


@pytest.fixture
def frames(open_page):
    return Frames(open_page)


def drafts(page):
    return page.get_by_role("list", name="Files in this browser").get_by_role("listitem")


def draft(page, title):
    return drafts(page).filter(has_text=title)


def open_file(page, text):
    with page.page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open", exact=True).first.click()
    chooser.value.set_files({"name": "a.py", "mimeType": "", "buffer": text.encode()})
    expect_code(page, text)


def test_a_draft_outlasts_its_tab_and_no_other_tab_overwrites_it(frames):
    first = frames.tab(EDITOR)
    write(first, "# Begun")
    box(first).press_sequentially(" here")
    second = frames.tab(EDITOR)
    expect_code(second, "# Begun here")
    write(second, "# Second tab")
    expect(draft(first, "Begun here")).to_have_count(1)
    write(first, "# First tab")
    first.page.close()
    press(second, "A fitness formula")
    write(second, "2 * distance")
    second.page.close()

    later = frames.tab(EDITOR)
    expect_code(later, "# First tab")
    expect(drafts(later)).to_contain_text(["2 * distance", "First tab", "Second tab"])
    press(draft(later, "Second tab"), "Open")
    expect_code(later, "# Second tab")
    press(draft(later, "2 * distance"), "Open")
    expect(later.get_by_label("Fitness formula")).to_have_text("2 * distance")
    assert accessibility_faults(later, ".widget") == []
    expect(sandboxes(later)).to_have_count(0)


def test_whatever_replaces_a_draft_leaves_a_way_back(frames):
    page = frames.tab(EDITOR)
    write(page, "# Mine")
    open_file(page, "# A file")
    press(page, "Undo")
    expect_code(page, "# Mine")
    page.get_by_label("Start from").select_option(label="A maze")
    expect(box(page)).to_contain_text("A maze in which")
    write(page, "# Over the example")

    frames.go(page, f"{EDITOR}&{urlencode({'code': '# A link'})}")
    expect_code(page, "# A link")
    press(draft(page, "a.py"), "Open")
    expect(page.get_by_text("This code came from a file")).to_be_visible()
    press(draft(page, "Mine"), "Open")
    expect_code(page, "# Mine")

    draft(page, "Mine").get_by_role("button", name="Delete").dblclick()
    expect(drafts(page).filter(has_text="Deleted")).to_contain_text(["Mine"])
    expect(box(page)).not_to_have_text("# Mine")
    press(draft(page, "Mine"), "Undo")
    expect_code(page, "# Mine")
    expect(drafts(page).filter(has_not_text="Deleted")).to_have_count(3)


def test_a_failed_save_is_shown_and_can_be_tried_again(frames):
    page = frames.tab(EDITOR)
    write(page, "# Stored")
    page.evaluate(FAIL_WRITES)
    write(page, "# Unsaved")
    expect(page.get_by_role("alert")).to_contain_text("storage is full. Your code is not saved")
    open_file(page, "# A file")
    with page.page.expect_event("dialog") as asked:
        page.page.close(run_before_unload=True)
    asked.value.dismiss()
    page.evaluate("IDBObjectStore.prototype.put = realPut; 0")
    press(page, "Try again")
    expect(page.get_by_role("alert")).to_have_count(0)
    frames.reload(page)
    expect(drafts(page)).to_have_text([re.compile("a.py"), re.compile("Unsaved")])


def test_the_drafts_that_0_1_0_left_in_a_tab_still_open(frames):
    page = frames.tab()
    old = {"world": {"text": "# Old", "from": "a file"}, "formula": {"text": "3 * distance"}}
    page.evaluate("""old => sessionStorage.setItem('evolarium-own/["","",""]', old)""", json.dumps(old))
    frames.go(page, EDITOR)
    expect_code(page, "# Old")
    expect(page.get_by_text("This code came from a file")).to_be_visible()
    press(page, "A fitness formula")
    expect_code(page, "3 * distance")
    expect(drafts(page)).to_have_count(2)


def test_a_stored_draft_that_has_no_name_is_world_py(frames):
    page = frames.tab()
    stored = """() => new Promise((done) => {
        const opening = indexedDB.open("evolarium-drafts", 1), tables = ["entries", "contents"];
        opening.onupgradeneeded = () => {
            const [entries, contents] = tables.map((name) => opening.result.createObjectStore(name));
            entries.put({ id: "a", slot: "world", title: "Old", lines: 1, savedAt: 1 }, "a");
            contents.put("# Old", "a");
        };
        opening.onsuccess = () => done(opening.result.close());
    })"""
    page.evaluate(stored)
    frames.go(page, EDITOR)
    expect_code(page, "# Old")
    expect(page.get_by_label("Name of the file")).to_have_value("world.py")


def test_what_was_typed_outlasts_a_reload_even_over_a_links_code(frames):
    page = frames.tab(f"{EDITOR}&{urlencode({'code': '# From the link'})}")
    write(page, "def mine():")
    page.page.keyboard.press("Enter")
    page.page.keyboard.type("pass")
    page.page.keyboard.press("Tab")
    for key in ("Escape", "Tab"):
        page.page.keyboard.press(key)
    expect(box(page)).not_to_be_focused()
    expect(draft(page, "def mine")).to_contain_text("2 lines")
    frames.reload(page)
    expect_code(page, "def mine():\n        pass")


def test_a_dropped_file_is_a_world_and_leaves_the_formula_alone(frames):
    page = frames.tab(f"{EDITOR}&mode=formula")
    write(page, "2 * distance")
    drop_file(box(page), "run.evo", b"\0\xff")
    expect(page.get_by_role("alert")).to_contain_text("run.evo is not text")
    drop_file(box(page), "a.py", b"# Dropped")
    expect(page.get_by_label("The world, in Python")).to_have_text("# Dropped")
    expect(page.locator("input[type=file]:not([accept])")).to_have_count(1)
    press(page, "A fitness formula")
    expect_code(page, "2 * distance")
