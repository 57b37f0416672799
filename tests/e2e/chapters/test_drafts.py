"""The editor loses no code. It is in frames here."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from support.frames import Frames
from support.pages import accessibility_faults
from support.widgets import drop_file, press

EDITOR = "embed/?widget=evo-own-editor"
FAIL_WRITES = """window.realPut = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }; 0"""


@pytest.fixture
def frames(open_page):
    return Frames(open_page)


def box(page):
    return page.get_by_role("textbox", name=re.compile("The world, in Python|Fitness formula"))


def drafts(page):
    return page.get_by_role("list", name="Drafts in this browser").get_by_role("listitem")


def draft(page, title):
    return drafts(page).filter(has_text=title)


def open_file(page, text):
    with page.page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open", exact=True).first.click()
    chooser.value.set_files({"name": "a.py", "mimeType": "", "buffer": text.encode()})
    expect(box(page)).to_have_value(text)


def test_a_draft_outlasts_its_tab_and_no_other_tab_overwrites_it(frames):
    first = frames.tab(EDITOR)
    box(first).fill("# Begun")
    box(first).press_sequentially(" here")
    second = frames.tab(EDITOR)
    expect(box(second)).to_have_value("# Begun here")
    box(second).fill("# Second tab")
    expect(draft(first, "Begun here")).to_have_count(1)
    box(first).fill("# First tab")
    first.page.close()
    press(second, "A fitness formula")
    box(second).fill("2 * distance")
    second.page.close()

    later = frames.tab(EDITOR)
    expect(box(later)).to_have_value("# First tab")
    expect(drafts(later)).to_contain_text(["2 * distance", "First tab", "Second tab"])
    press(draft(later, "Second tab"), "Open")
    expect(box(later)).to_have_value("# Second tab")
    press(draft(later, "2 * distance"), "Open")
    expect(later.get_by_label("Fitness formula")).to_have_value("2 * distance")
    assert accessibility_faults(later, ".widget") == []
    assert later.page.workers == [], "no Python was started for the code"


def test_whatever_replaces_a_draft_leaves_a_way_back(frames):
    page = frames.tab(EDITOR)
    box(page).fill("# Mine")
    open_file(page, "# A file")
    press(page, "Undo")
    expect(box(page)).to_have_value("# Mine")
    press(page, "Example")
    expect(box(page)).to_have_value(re.compile("def episode"))
    box(page).fill("# Over the example")

    frames.go(page, f"{EDITOR}&{urlencode({'code': '# A link'})}")
    expect(box(page)).to_have_value("# A link")
    press(draft(page, "a.py"), "Open")
    expect(page.get_by_text("This code came from a file")).to_be_visible()
    press(draft(page, "Mine"), "Open")
    expect(box(page)).to_have_value("# Mine")

    draft(page, "Mine").get_by_role("button", name="Delete").dblclick()
    expect(drafts(page).filter(has_text="Deleted")).to_contain_text(["Mine"])
    expect(box(page)).not_to_have_value("# Mine")
    press(draft(page, "Mine"), "Undo")
    expect(box(page)).to_have_value("# Mine")
    expect(drafts(page).filter(has_not_text="Deleted")).to_have_count(3)


def test_a_failed_save_is_shown_and_can_be_tried_again(frames):
    page = frames.tab(EDITOR)
    box(page).fill("# Stored")
    page.evaluate(FAIL_WRITES)
    box(page).fill("# Unsaved")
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
    expect(box(page)).to_have_value("# Old")
    expect(page.get_by_text("This code came from a file")).to_be_visible()
    press(page, "A fitness formula")
    expect(box(page)).to_have_value("3 * distance")
    expect(drafts(page)).to_have_count(2)


def test_what_was_typed_outlasts_a_reload_even_over_a_links_code(frames):
    page = frames.tab(f"{EDITOR}&{urlencode({'code': '# From the link'})}")
    box(page).fill("def mine():")
    page.page.keyboard.press("Enter")
    page.page.keyboard.type("pass")
    expect(draft(page, "def mine")).to_contain_text("2 lines")
    frames.reload(page)
    expect(box(page)).to_have_value("def mine():\n    pass")


def test_a_dropped_file_is_a_world_and_leaves_the_formula_alone(frames):
    page = frames.tab(f"{EDITOR}&mode=formula")
    box(page).fill("2 * distance")
    drop_file(box(page), "run.evo", b"\0\xff")
    expect(page.get_by_role("alert")).to_contain_text("run.evo is not text")
    drop_file(box(page), "a.py", b"# Dropped")
    expect(page.get_by_label("The world, in Python")).to_have_value("# Dropped")
    expect(page.locator("input[type=file]:not([accept])")).to_have_count(1)
    press(page, "A fitness formula")
    expect(box(page)).to_have_value("2 * distance")
