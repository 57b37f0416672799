"""The editor loses no code, and shows a run's results as they are."""

import json
import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from evolarium.runs import file
from evolarium.runs.own import load_world
from support.pages import accessibility_faults
from support.widgets import press

EDITOR = "embed/?widget=evo-own-editor"
FAIL_WRITES = """window.realPut = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }; 0"""


def box(page):
    return page.get_by_role("textbox", name=re.compile("The world, in Python|Fitness formula"))


def drafts(page):
    return page.get_by_role("list", name="Drafts in this browser").get_by_role("listitem")


def draft(page, title):
    return drafts(page).filter(has_text=title)


def another_tab(page, address=EDITOR):
    tab = page.context.new_page()
    tab.goto(address)
    return tab


def open_file(page, text):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open", exact=True).first.click()
    chooser.value.set_files({"name": "a.py", "mimeType": "", "buffer": text.encode()})
    expect(box(page)).to_have_value(text)


def test_a_draft_outlasts_its_tab_and_no_other_tab_overwrites_it(open_page):
    first = open_page(EDITOR)
    box(first).fill("# Begun")
    box(first).press_sequentially(" here")
    second = another_tab(first)
    expect(box(second)).to_have_value("# Begun here")
    box(second).fill("# Second tab")
    expect(draft(first, "Begun here")).to_have_count(1)
    box(first).fill("# First tab")
    first.close()
    press(second, "A fitness formula")
    box(second).fill("2 * distance")
    second.close()

    later = another_tab(first)
    expect(box(later)).to_have_value("# First tab")
    expect(drafts(later)).to_contain_text(["2 * distance", "First tab", "Second tab"])
    press(draft(later, "Second tab"), "Open")
    expect(box(later)).to_have_value("# Second tab")
    press(draft(later, "2 * distance"), "Open")
    expect(later.get_by_label("Fitness formula")).to_have_value("2 * distance")
    assert accessibility_faults(later) == []
    assert len(later.workers) == 1, "no Python was started for the code"


def test_whatever_replaces_a_draft_leaves_a_way_back(open_page):
    page = open_page(EDITOR)
    box(page).fill("# Mine")
    open_file(page, "# A file")
    press(page, "Undo")
    expect(box(page)).to_have_value("# Mine")
    press(page, "Example")
    expect(box(page)).to_have_value(re.compile("def episode"))
    box(page).fill("# Over the example")

    page.goto(f"{EDITOR}&{urlencode({'code': '# A link'})}")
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


def test_a_failed_save_is_shown_and_can_be_tried_again(open_page):
    page = open_page(EDITOR)
    box(page).fill("# Stored")
    page.evaluate(FAIL_WRITES)
    box(page).fill("# Unsaved")
    expect(page.get_by_role("alert")).to_contain_text("storage is full. Your code is not saved")
    open_file(page, "# A file")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.dismiss()
    page.evaluate("IDBObjectStore.prototype.put = realPut; 0")
    press(page, "Try again")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    expect(drafts(page)).to_have_text([re.compile("a.py"), re.compile("Unsaved")])


def test_the_drafts_that_0_1_0_left_in_a_tab_still_open(open_page):
    page = open_page("blank.html")
    old = {"world": {"text": "# Old", "from": "a file"}, "formula": {"text": "3 * distance"}}
    page.evaluate("""old => sessionStorage.setItem('evolarium-own/["","",""]', old)""", json.dumps(old))
    page.goto(EDITOR)
    expect(box(page)).to_have_value("# Old")
    expect(page.get_by_text("This code came from a file")).to_be_visible()
    press(page, "A fitness formula")
    expect(box(page)).to_have_value("3 * distance")
    expect(drafts(page)).to_have_count(2)


@pytest.fixture(scope="module")
def page(open_module_page):
    return open_module_page(f"{EDITOR}&generations=4")


def world(score):
    return f"""INPUTS, OUTPUTS = ["one"], ["x"]
SETTINGS = {{"population": 8, "episodes.count": 1, "episodes.unseen": 1}}
calls = []

def episode(brain, random, pen):
    (x,) = brain([1])
    calls.append(x)
    return {score}
"""


def run(page, code, ending):
    box(page).fill(code)
    press(page, "Run")
    expect(page.get_by_role("status").first).to_contain_text(ending)


def fitness(page):
    return page.get_by_role("definition").first


def test_a_world_with_no_valid_score_is_an_error(page):
    run(page, world("float('nan')"), re.compile("fault|Finished"))
    expect(page.get_by_role("status").first).to_contain_text("It stopped on a fault")
    expect(page.get_by_role("alert")).to_contain_text("no score was a number")
    expect(fitness(page)).to_have_text("\N{EN DASH}")


def test_invalid_scores_are_counted_and_never_shown_as_numbers(page):
    run(page, world("-1 if len(calls) <= 3 else float('-inf')"), "Finished")
    expect(fitness(page)).to_have_text("\N{EN DASH}")
    expect(page.get_by_text("29 of 32 scores were invalid")).to_be_visible()


@pytest.mark.parametrize(("score", "shown"), [("8e307", "8e307"), ("2.5e-12", "2.5e\N{MINUS SIGN}12")])
def test_a_score_can_be_read_at_any_scale(page, score, shown):
    run(page, world(score), "Finished")
    expect(fitness(page)).to_have_text(shown)


def test_results_are_never_taken_for_those_of_edited_code(page):
    run(page, world(11), "Finished")
    expect(fitness(page)).to_have_text("11")
    box(page).fill(world(22))
    expect(page.get_by_text("These results are from other code")).to_be_visible()
    press(page, "Run")
    expect(fitness(page)).to_have_text("22")
    expect(page.get_by_text("These results are from other code")).to_have_count(0)


@pytest.mark.parametrize("ending", ["fault", "Stop"])
def test_a_run_that_ends_early_can_be_saved_with_its_finished_generations(page, tmp_path, ending):
    # The first generation takes 8 calls and its champion a few more. The slow one ends a slice of work.
    failure = "1 / 0" if ending == "fault" else "sum(iter(int, 1))"
    pause = "__import__('time').sleep(0.4 * (len(calls) == 1))" if ending == "Stop" else "None"
    code = world(f"{pause} or (7 if len(calls) < 17 else {failure})")
    run(page, code, "fault after generation 1" if ending == "fault" else "generation 2")
    if ending == "Stop":
        page.get_by_label("Seed", exact=True).fill("refused")
        press(page, "Stop")
        expect(page.get_by_role("status").first).to_have_text("Stopped after generation 1.")
        page.get_by_label("Seed", exact=True).press("Escape")
    expect(fitness(page)).to_have_text("7")
    with page.expect_download() as download:
        press(page, "Save the run")
    (tmp_path / "world.py").write_text(world(7))
    load_world(tmp_path / "world.py")
    saved = file.load(Path(download.value.path()))
    assert (saved.generation, saved.champion.scores) == (1, {"fitness": 7})
