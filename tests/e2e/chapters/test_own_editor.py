from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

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


def opened(open_page, **parameters):
    address = f"embed/?{urlencode({'widget': 'evo-own-editor'} | parameters)}"
    page = open_page(address, before=lambda page: page.add_init_script(LISTEN))
    expect(page.locator("evo-own-editor")).to_have_attribute("data-state", "ready")
    return page


def run(page, code, until):
    page.locator(".own-code textarea").fill(code)
    press(page, "Run")
    expect(page.locator(".own-sides [role=status]")).to_contain_text(until)


def test_code_from_a_link_or_a_file_waits_for_run(open_page):
    eager = {"autostart": "", "run": "true", "hide-controls": "", "generations": 1, "world": "xor"}
    page = opened(open_page, code=TELLTALE, formula=TELLTALE, mode="formula", **eager)
    for mode in ("A fitness formula", "A world"):
        press(page, mode)
        expect(page.locator(".own-code textarea")).to_be_visible()
        expect(page.locator(".own-code textarea")).to_have_value(TELLTALE)
        expect(page.locator(".own-warning")).to_contain_text("came from a link")
    source = f"{TELLTALE}\n{TINY}"
    content = source.replace("\n", "\r\n").encode("utf-8-sig")
    page.locator("input[type=file]").set_input_files({"name": "a.py", "mimeType": "", "buffer": content})
    expect(page.locator(".own-code textarea")).to_have_value(source)
    expect(page.locator(".own-warning")).to_contain_text("came from a file")
    page.wait_for_timeout(500)
    assert (page.evaluate("window.ran"), len(page.workers)) == (0, 1)
    press(page, "Run")
    expect(page.locator("evo-own-editor")).to_have_attribute("data-state", "done")
    assert page.evaluate("window.ran") == 1


def test_what_was_typed_outlasts_a_reload_even_over_a_links_code(open_page):
    page = opened(open_page, code="# From the link")
    page.locator(".own-code textarea").fill("def mine():")
    page.keyboard.press("Enter")
    page.keyboard.type("pass")
    page.reload()
    expect(page.locator(".own-code textarea")).to_have_value("def mine():\n    pass")


@pytest.fixture(scope="module")
def page(open_module_page):
    return opened(open_module_page, generations=3)


def test_the_example_maze_evolves_with_a_chart_and_a_picture(page):
    press(page, "Run")
    expect(page.locator("evo-own-editor")).to_have_attribute("data-state", "done")
    expect(page.locator("ui-chart canvas")).to_be_visible()
    expect(page.locator(".own-sides .stats")).to_contain_text("Distance")
    page.wait_for_function("document.querySelector('ui-player').painter")
    colours = """canvas => new Set(new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size"""
    assert page.locator("ui-player canvas").evaluate(colours) > 3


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


def test_stop_ends_an_endless_loop_and_the_next_run_works(page):
    run(page, f"{TELLTALE}\nwhile True:\n    pass", "Evolving")
    page.wait_for_function("window.ran")
    with page.workers[-1].expect_event("close"):
        press(page, "Stop")
    expect(page.locator(".own-sides [role=status]")).to_have_text("Stopped.")
    run(page, TINY, "Finished after generation 3")


def test_a_formula_is_the_fitness_of_a_built_in_world(page):
    press(page, "A fitness formula")
    page.get_by_label("World", exact=True).select_option("xor")
    run(page, "# A comment\ncorect", "on a fault")
    expect(page.get_by_role("alert")).to_contain_text("Line 2: NameError")
    run(page, "777 + 0 * correct", "Finished after generation 3")
    expect(page.locator(".own-sides > div > .stats")).to_contain_text("777")
