"""The editor runs code only when asked, and shows its results and faults as they are."""

import json
import re

import pytest
from playwright.sync_api import expect

from evolarium import load
from evolarium.publish.files import EXAMPLES
from evolarium.publish.server import SiteHandler
from support.editor import TINY, box, command, digest, downloaded, expect_code, run, sandboxes, status, write
from support.frames import address
from support.site import serving
from support.widgets import press

TELLTALE = "print('It ran.') or 0"


@pytest.fixture(scope="module")
def page(open_module_page):
    """It arrives by a link that does all it can to have its code run."""
    eager = {"code": TELLTALE, "formula": TELLTALE, "operators": TELLTALE, "autostart": "", "run": "true"}
    inputs = {"mode": "formula", "world": "xor", "operators-world": "xor", "generations": 3}
    link = address("evo-own-editor", **inputs, **eager, settings="population=8")
    return open_module_page(link, reduced_motion="reduce", warm=True)


def printed(page):
    return page.get_by_role("log", name="What the code printed")


def fitness(page):
    return page.locator("dt:text-is('Fitness') + dd").last


def test_code_from_a_link_or_a_file_waits_for_run(page):
    for mode in ("A fitness formula", "Operators", "A world"):
        press(page, mode)
        expect_code(page, TELLTALE)
        expect(page.get_by_text("This code came from a link")).to_be_visible()
    source = f"{TELLTALE}\n{TINY}"
    content = source.replace("\n", "\r\n").encode("utf-8-sig")
    page.locator("input[type=file]").set_input_files({"name": "a.py", "mimeType": "", "buffer": content})
    expect_code(page, source)
    expect(page.get_by_text("This code came from a file")).to_be_visible()
    expect(sandboxes(page)).to_have_count(0)
    press(page, "Run")
    expect(page.locator("evo-own-editor")).to_have_attribute("data-state", "done")
    expect(printed(page)).to_have_text("It ran.")


@pytest.mark.parametrize(
    ("example", "file", "arguments"),
    [
        ("Flappy Bird", "flappy.py", []),
        ("A compiled game", "compiled_flappy.py", []),
        ("A maze", "maze.py", []),
        ("A set of operators", "operators.py", ["xor", "--operators"]),
    ],
)
def test_an_example_gives_the_commands_digest(page, tmp_path, capsys, example, file, arguments):
    page.get_by_label("Start from").select_option(label=example)
    expect(page.get_by_label("Name of the file")).to_have_value(file)
    saved = downloaded(page, "Save")
    assert (saved.suggested_filename, saved.path().read_bytes()) == (file, (EXAMPLES / file).read_bytes())
    press(page, "Run")
    expect(page.get_by_text("These results are from other code")).to_have_count(0)
    expect(status(page)).to_have_text("Finished after generation 3.")
    options = ["--generations", "3", "--set", "population=8", "--workers", "1", "--json"]
    assert command("run", *arguments, EXAMPLES / file, *options, "--out", tmp_path / "run.evo") == 0
    assert digest(page) == json.loads(capsys.readouterr().out.splitlines()[-1])["digest"]
    colours = """canvas => new Set(new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size > 3"""
    page.wait_for_function(colours, arg=page.locator("ui-player canvas").element_handle())
    expect(page.locator("ui-network")).to_be_visible()


def operators(wrong):
    return f"""# The first generation is not bred, so it always finishes.

def crossover(fitter, other, random):
    child = fitter.copy()
    {wrong}
    return child
"""


def saved_generations(page):
    return load(downloaded(page, "Save the run").path()).generation


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ("child.links[99]", "Line 5: IndexError"),
        ("child = 7", "Line 3: crossover must return a genome"),
        ("child.add_link(*child.outputs * 2, 1)", "Line 5: .* loop"),
    ],
)
def test_a_faulty_operator_gets_a_message_and_loses_nothing(page, wrong, message):
    press(page, "Operators")
    page.get_by_role("textbox", name="Other settings").fill("population=8; crossover.rate=1")
    run(page, operators(wrong), "It stopped on a fault after generation 1.")
    expect(page.get_by_role("alert")).to_contain_text(re.compile(message))
    expect_code(page, operators(wrong))
    assert saved_generations(page) == 1


def test_an_operator_that_never_returns_says_so_and_stop_names_its_line(page):
    run(page, operators("print('Here I go.', end='')\n    while True: pass"), "generation 2")
    expect(printed(page)).to_have_text("Here I go.")
    expect(page.get_by_text("The code has not returned for a few seconds")).to_be_visible()
    page.get_by_label("Seed", exact=True).fill("refused")
    press(page, "Stop")
    expect(status(page)).to_have_text("Stopped after generation 1.")
    expect(page.get_by_role("alert").first).to_have_text("Line 6: It was stopped here.")
    expect(page.locator(".faulty")).to_have_text("while True: pass")
    expect(sandboxes(page)).to_have_count(0)
    page.get_by_label("Seed", exact=True).press("Escape")
    assert saved_generations(page) == 1
    page.get_by_role("textbox", name="Other settings").fill("population=8")
    press(page, "A world")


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
    expect(page.get_by_role("alert")).to_contain_text(re.compile(message))
    expect(page.locator(".faulty")).to_have_text(wrong)
    assert printed(page).all_text_contents() == ["<b>hello\n"] * ("print" in wrong)


PRYING = """from pyodide.code import run_js

def attempt(script):
    try:
        return run_js(script)
    except Exception:
        return "refused"

request = "{ const r = new XMLHttpRequest(); r.open('GET', 'URL', false); r.send() }"
print(*map(attempt, ["origin", "indexedDB.open('evolarium-figures')", "caches.keys()", request]))
run_js("fetch('URL', {mode: 'no-cors', credentials: 'include'}).catch(() => {})")
"""


def test_code_reaches_neither_the_stored_runs_nor_a_server(page, site, open_module_page):
    asked = []

    class Noting(SiteHandler):
        def do_GET(self):
            asked.append(self.path)
            super().do_GET()

    with serving(site.folder, Noting) as server:
        run(page, PRYING.replace("URL", f"{server.url}licences.txt") + TINY, "Finished")
    assert asked == []
    expect(printed(page)).to_have_text("null refused refused refused")
    assert all("Content Security Policy" in fault for fault in open_module_page.take_faults())


def world(score):
    return "calls = []\n" + TINY.replace("pen.circle(x, 0, 1)", "calls.append(x)").replace(
        "return x", f"return {score}"
    )


def test_invalid_scores_are_counted_and_never_shown_as_numbers(page):
    run(page, world("float('nan')"), "It stopped on a fault")
    expect(page.get_by_role("alert")).to_contain_text("no score was a number")
    run(page, world("-1 if len(calls) <= 3 else float('-inf')"), "Finished")
    expect(fitness(page)).to_have_text("\N{EN DASH}")
    expect(page.get_by_text("22 of 24 scores were invalid")).to_be_visible()


def test_results_are_never_taken_for_those_of_edited_code(page):
    run(page, world(8e307), "Finished")
    expect(fitness(page)).to_have_text("8e307")
    write(page, world(2.5e-12))
    expect(page.get_by_text("These results are from other code")).to_be_visible()
    box(page).press("ControlOrMeta+Enter")
    expect(fitness(page)).to_have_text("2.5e\N{MINUS SIGN}12")
    expect(page.get_by_text("These results are from other code")).to_have_count(0)
    expect(status(page)).to_contain_text("Finished")


def test_a_formula_is_the_fitness_of_a_built_in_world(page):
    press(page, "A fitness formula")
    run(page, "# A comment\ncorect", "on a fault")
    expect(page.get_by_role("alert")).to_contain_text("Line 2: NameError")
    run(page, "777 + 0 * correct * links", "Finished after generation 3")
    expect(fitness(page)).to_have_text("777")


def test_run_goes_on_with_an_unfinished_run(page):
    run(page, "print('Scored.') or correct", "Finished after generation 3")
    expect(printed(page)).to_be_visible()
    in_three = printed(page).text_content().count("Scored.")
    page.get_by_role("textbox", name="Generations").fill("4")
    press(page, "Run")
    expect(status(page)).to_have_text("Finished after generation 4.")
    assert 0 < printed(page).text_content().count("Scored.") < in_three
