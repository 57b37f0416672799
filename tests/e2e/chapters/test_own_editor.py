"""The editor runs code only when asked, and shows its results and faults as they are."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from evolarium.runs import file
from evolarium.runs.own import load_world
from support.frames import address
from support.widgets import press

TINY = """INPUTS, OUTPUTS = ["one"], ["x"]
SETTINGS = {"population": 8, "episodes.count": 1, "episodes.unseen": 1}

def episode(brain, random, pen):
    (x,) = brain([1])
    pen.circle(x, 0, 1)
    return x
"""
# Running it leaves a trace that the page can see, whichever worker runs it.
TELLTALE = "__import__('js').BroadcastChannel.new('ran').postMessage(1) or 0"
LISTEN = "window.ran = 0; (window.channel = new BroadcastChannel('ran')).onmessage = () => window.ran++"


@pytest.fixture(scope="module")
def page(open_module_page):
    """It arrives by a link that does all it can to have its code run."""
    eager = {"code": TELLTALE, "formula": TELLTALE, "autostart": "", "run": "true"}
    link = address("evo-own-editor", mode="formula", world="xor", generations=4, **eager)
    return open_module_page(link, before=lambda page: page.add_init_script(LISTEN), reduced_motion="reduce")


def box(page):
    return page.get_by_role("textbox", name=re.compile("The world, in Python|Fitness formula"))


def status(page):
    return page.get_by_role("status").first


def run(page, code, ending):
    box(page).fill(code)
    press(page, "Run")
    expect(status(page)).to_contain_text(ending)


def test_code_from_a_link_or_a_file_waits_for_run(page):
    for mode in ("A fitness formula", "A world"):
        press(page, mode)
        expect(box(page)).to_be_visible()
        expect(box(page)).to_have_value(TELLTALE)
        expect(page.locator(".own-warning")).to_contain_text("came from a link")
    source = f"{TELLTALE}\n{TINY}"
    content = source.replace("\n", "\r\n").encode("utf-8-sig")
    page.locator("input[type=file]").set_input_files({"name": "a.py", "mimeType": "", "buffer": content})
    expect(box(page)).to_have_value(source)
    expect(page.locator(".own-warning")).to_contain_text("came from a file")
    page.wait_for_timeout(500)
    assert (page.evaluate("window.ran"), len(page.workers)) == (0, 1)
    press(page, "Run")
    expect(page.locator("evo-own-editor")).to_have_attribute("data-state", "done")
    assert page.evaluate("window.ran") == 1


def test_the_example_maze_evolves_with_a_chart_and_a_picture(page):
    press(page, "Example")
    press(page, "Run")
    expect(page.get_by_text("Distance", exact=True).first).to_be_visible()
    expect(page.locator("evo-own-editor")).to_have_attribute("data-state", "done")
    expect(page.locator("ui-chart canvas")).to_be_visible()
    colours = """canvas => new Set(new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size > 3"""
    page.wait_for_function(colours, arg=page.locator("ui-player canvas").element_handle())


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ("pen.circle(x, 0, 1", "Line 6: SyntaxError"),
        ("print('<b>hello'); 1 / 0", "Line 6: ZeroDivisionError"),
        ("raise KeyboardInterrupt", "Line 6: KeyboardInterrupt"),
    ],
)
def test_a_fault_is_shown_at_its_line(page, wrong, message):
    run(page, TINY.replace("pen.circle(x, 0, 1)", wrong), "on a fault")
    expect(page.get_by_role("alert")).to_contain_text(message)
    expect(page.locator(".own-code .faulty")).to_have_text(wrong)
    assert page.locator(".own-printed").all_text_contents() == ["<b>hello\n"] * ("print" in wrong)


def world(score):
    return f"""INPUTS, OUTPUTS = ["one"], ["x"]
SETTINGS = {{"population": 8, "episodes.count": 1, "episodes.unseen": 1}}
calls = []

def episode(brain, random, pen):
    (x,) = brain([1])
    calls.append(x)
    return {score}
"""


def fitness(page):
    return page.locator("dt:text-is('Fitness') + dd").last


def test_a_world_with_no_valid_score_is_an_error(page):
    run(page, world("float('nan')"), re.compile("fault|Finished"))
    expect(status(page)).to_contain_text("It stopped on a fault")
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


def test_a_formula_is_the_fitness_of_a_built_in_world(page):
    press(page, "A fitness formula")
    run(page, "# A comment\ncorect", "on a fault")
    expect(page.get_by_role("alert")).to_contain_text("Line 2: NameError")
    run(page, "777 + 0 * correct", "Finished after generation 4")
    expect(fitness(page)).to_have_text("777")
    press(page, "A world")


def saved_run(page, tmp_path):
    with page.expect_download() as download:
        press(page, "Save the run")
    (tmp_path / "world.py").write_text(world(7))
    load_world(tmp_path / "world.py")
    saved = file.load(Path(download.value.path()))
    return saved.generation, saved.champion.scores


def test_the_generations_before_a_fault_can_be_saved(page, tmp_path):
    # The first generation takes 8 calls and its champion a few more.
    run(page, world("7 if len(calls) < 17 else 1 / 0"), "fault after generation 1")
    expect(fitness(page)).to_have_text("7")
    assert saved_run(page, tmp_path) == (1, {"fitness": 7})


def test_stop_ends_an_endless_loop_keeps_the_finished_generations_and_the_next_run_works(page, tmp_path):
    # The slow call ends a slice of work, so that the first generation is reported.
    pause = "__import__('time').sleep(0.4 * (len(calls) == 1))"
    run(page, world(f"{pause} or (7 if len(calls) < 17 else sum(iter(int, 1)))"), "generation 2")
    page.get_by_label("Seed", exact=True).fill("refused")
    with page.workers[-1].expect_event("close"):
        press(page, "Stop")
    expect(status(page)).to_have_text("Stopped after generation 1.")
    page.get_by_label("Seed", exact=True).press("Escape")
    assert saved_run(page, tmp_path) == (1, {"fitness": 7})
    run(page, TINY, "Finished after generation 4")
