"""Compare and Search lose no finished run, and list what they have stored. They are in frames here."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from evolarium.cli import main
from evolarium.runs.export.links import follow
from support.frames import Frames, address
from support.pages import accessibility_faults
from support.widgets import press

JOURNALS = Path(__file__).with_name("journals")
"""As the page of release 0.1.0 stored them, under the names that it gave them."""
COMPARE = {"recipes": '["population=20", "population=10"]', "generations": 2, "seeds": 3}
SEARCH = {"start": "population=10", "over": '["neat.split"]', "generations": 1, "seeds": 1, "trials": 6}
STORE_AS_0_1_0 = """journals => new Promise((done) => {
    const opening = indexedDB.open("evolarium-lab", 1);
    opening.onupgradeneeded = () => {
        const names = ["kept", "runs", "sizes", "parts"];
        const [kept] = names.map((name) => opening.result.createObjectStore(name));
        for (const [name, text] of Object.entries(journals)) {
            const value = new TextEncoder().encode(text);
            kept.put({name: "journal", value}, [`experiment/${name}`, "journal"]);
        }
    };
    opening.onsuccess = () => done(opening.result.close());
})"""


@pytest.fixture
def frames(open_page):
    return Frames(open_page)


def comparing(**inputs):
    return address("evo-experiments-compare", **inputs)


def searching(**inputs):
    return address("evo-experiments-search", **inputs)


def exported(page):
    with page.page.expect_download() as download:
        press(page, "JSON")
    return Path(download.value.path())


def dots(page):
    return page.get_by_role("link", name="Open it in the Lab")


def stored(page):
    return page.get_by_role("list", name="in this browser").get_by_role("listitem")


def expect_runs(page, done, total):
    progress = page.get_by_role("progressbar", name="Runs").locator("..")
    expect(progress).to_have_text(re.compile(rf"^\s*{done} of {total} runs"))


def enter(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).fill(text)
    page.page.keyboard.press("Enter")


def test_a_comparison_keeps_its_runs_through_clear_another_recipe_and_leaving(frames):
    page = frames.tab(comparing(**COMPARE))
    press(page, "Start")
    expect_runs(page, 6, 6)
    assert page.page.workers == [], "a frame has only the workers that it shares"
    press(page, "Clear")
    expect(dots(page)).to_have_count(0)
    page.get_by_role("button", name="Undo").first.click()
    expect(dots(page)).to_have_count(6)

    enter(page, "Add a recipe", "population=8")
    expect_runs(page, 6, 9)
    expect(dots(page)).to_have_count(6)
    press(page, "Resume")
    expect_runs(page, 9, 9)

    frames.go(page, comparing())
    expect(stored(page)).to_contain_text(["9 of 9 runs", "6 of 6 runs"])
    press(stored(page).first, "Open")
    expect(dots(page)).to_have_count(9)
    expect(page.get_by_label("Against").last).to_have_value("population=8")
    assert accessibility_faults(page, "details[open]") == []
    stored(page).last.get_by_role("button", name="Delete").dblclick()
    expect(stored(page)).to_contain_text(["9 of 9 runs", "Deleted"])
    press(stored(page).last, "Undo")
    press(stored(page).last, "Open")
    expect_runs(page, 6, 6)


@pytest.mark.parametrize("touch", [False, True])
def test_start_acts_on_what_is_typed_even_if_that_moves_or_enables_the_button(frames, touch):
    page = frames.tab(comparing(**COMPARE))

    def start():
        box = page.get_by_role("button", name="Start").bounding_box()
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        # A hand takes about this long over a click, which is time enough for a page to move.
        page.page.touchscreen.tap(*spot) if touch else page.page.mouse.click(*spot, delay=150)

    page.get_by_label("Add a recipe").fill("population=8")
    start()
    expect_runs(page, 9, 9)
    expect(page.get_by_role("button", name="Start")).to_be_disabled()
    page.get_by_label("Seeds", exact=True).fill("4")
    start()
    expect_runs(page, 12, 12)


@pytest.mark.parametrize("figure", [comparing, searching])
def test_a_comma_is_never_misread(frames, figure):
    page = frames.tab(figure())
    budget = page.get_by_role("textbox", name="Budget")
    for text, refusal in {"5,000": "from 1 to 1000", "1,5": "a whole number"}.items():
        budget.fill(text)
        budget.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text(refusal)
    budget.fill("1,000")
    budget.press("Enter")
    expect(page.locator(".command")).to_contain_text("--generations 1000")


def test_an_error_or_full_storage_loses_no_finished_run(frames, open_page):
    page = frames.tab(comparing(**COMPARE))
    # A worker fails on its third run, as it would on a fault in a world.
    page.evaluate("""() => {
        const [send, tasks] = [MessagePort.prototype.postMessage, new Set()];
        MessagePort.prototype.postMessage = function (message, ...rest) {
            const task = message.name === "chapters.experiments.experiment.work" && message.packet.buffers[0];
            if (task && tasks.add(task.join()).size > 2) task.fill(0);
            send.call(this, message, ...rest);
        };
    }""")
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("Something went wrong")
    assert len(open_page.take_faults()) == 1
    frames.reload(page)
    expect_runs(page, 2, 6)

    page.evaluate(
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }; 0"
    )
    press(page, "Resume")
    expect_runs(page, 6, 6)
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    page.get_by_label("World", exact=True).select_option("poles")
    expect(dots(page)).to_have_count(0)
    press(stored(page), "Open")
    expect(dots(page)).to_have_count(6)


def test_a_search_repeats_in_the_command_survives_clear_and_goes_on_with_more_trials(frames, capsys):
    page = frames.tab(searching(**SEARCH))
    press(page, "Start")
    expect(page.get_by_text(re.compile("No winner|wins:"))).to_be_visible()
    expect(page.locator(".share")).to_contain_text("neat.split")
    expect(dots(page)).to_have_count(40)

    with pytest.raises(SystemExit, match="0"):
        main(["reproduce", str(exported(page)), "--trial", "3", "--seed", "1", "--json"])
    press(page, "Trial 3")
    link = json.loads(capsys.readouterr().out)["link"]
    expect(page.get_by_role("link", name="seed 1", exact=True)).to_have_attribute("href", f"../{link}")

    trials = page.get_by_role("button", name=re.compile(r"^Trial \d"))
    press(page, "Clear")
    expect(trials).to_have_count(0)
    page.get_by_role("button", name="Undo").first.click()
    expect(trials).to_have_count(6)
    frames.go(page, searching())
    press(stored(page), "Open")
    expect(trials).to_have_count(6)
    enter(page, "Trials", "7")
    expect_runs(page, 6, 47)


def released_journals():
    return {path.stem.removeprefix("0.1.0-"): path.read_text() for path in JOURNALS.iterdir()}


def figures_with(frames, journals):
    """Compare and Search, in a browser that holds these."""
    compare = frames.tab()
    compare.evaluate(STORE_AS_0_1_0, journals)
    frames.go(compare, comparing())
    return compare.locator(".widget"), frames.tab(searching()).locator(".widget")


def test_a_comparison_and_a_search_that_0_1_0_stored_are_still_there_to_be_seen(frames):
    journals = released_journals()
    # With several workers, the baseline's run need not be the first to finish.
    lines = journals["compare-99ac0ff155"].splitlines()
    journals["compare-99ac0ff155"] = "\n".join(reversed(lines))
    # That release also took a value that had no effect, which is now refused.
    journals["compare-0"] = journals["compare-99ac0ff155"].replace(
        '"settings":{', '"settings":{"brain.hidden":[3],'
    )
    journals["compare-0"] = "\n".join(journals["compare-0"].splitlines()[:2])
    compare, search = figures_with(frames, journals)

    press(stored(compare).filter(has_text="2 of 6 runs"), "Open")
    expect(compare).to_contain_text("Evolarium 0.1.0 did these runs")
    assert "0.1.0" in follow(dots(compare).first.get_attribute("href").partition("#")[2]).caveat
    press(stored(compare).filter(has_text="6 of 6 runs"), "Open")
    expect(dots(compare)).to_have_count(6)
    compare.get_by_label("Judge").select_option("population")
    # These are the words and figures that 0.1.0 showed.
    expect(compare).to_contain_text("default population=20 scores lower than paper population=20")
    expect(compare).to_contain_text("5.4 (4.6 to 6.2)")
    runs = json.loads(exported(compare).read_text())["runs"]
    assert [run["outcome"]["digest"] for run in runs] == [
        json.loads(one)["outcome"]["digest"] for one in lines
    ]
    press(compare, "Back to the form")
    expect(dots(compare)).to_have_count(0)

    press(stored(search).filter(has_text="21 of 21 runs"), "Open")
    expect(search.get_by_role("row").last).to_contain_text("4.31")
    expect(search.get_by_role("row").last).to_contain_text("neat.split=0.881")
    expect(search).to_contain_text("4.94 (4.61 to 5.27)")
    expect(dots(search)).to_have_count(20)
    expect(stored(compare)).to_have_count(2)


def test_an_invalid_score_is_a_dash_with_a_count(frames):
    # No built-in world gives one, so the journals are edited: a recipe's runs, a trial and a final run.
    score = re.compile(r'("population":\{"fitness":)[^,]+')
    journals = released_journals()
    runs = journals["compare-99ac0ff155"].splitlines()
    spoilt = [score.sub(r"\1null", run) if '"name":"default' in run else run for run in runs]
    journals["compare-99ac0ff155"] = "\n".join(spoilt)
    journals["search-d8cdeaaa01"] = score.sub(r"\1null", journals["search-d8cdeaaa01"], count=2)
    compare, search = figures_with(frames, journals)

    press(stored(compare), "Open")
    expect(dots(compare)).to_have_count(6)
    compare.get_by_label("Judge").select_option("population")
    expect(compare).to_contain_text("\N{EN DASH} · 3 invalid")
    expect(compare).to_contain_text("Cannot tell")
    expect(dots(compare)).to_have_count(3)

    press(stored(search), "Open")
    expect(search.get_by_role("row").last.get_by_role("cell").nth(1)).to_have_text("\N{EN DASH}")
    expect(search).to_contain_text("1 invalid")
    expect(dots(search)).to_have_count(19)
