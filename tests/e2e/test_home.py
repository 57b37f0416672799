"""The home page, its chase and <evo-run>, on the real Python."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from evolarium.runs.run import Run
from support.widgets import press, ready

RATE = "mutation.weight_rate"


@pytest.fixture(scope="module")
def home(open_module_page):
    page = open_module_page("", viewport={"width": 1280, "height": 1100}, reduced_motion="reduce", warm=True)
    expect(page.locator("#run")).to_have_attribute("data-state", "ready")
    return page


@pytest.fixture
def chase(home):
    """The champion at the top of the page, live but standing still."""
    widget = ready(home, "evo-creatures-chase")
    yield widget
    press(widget, "Stop the creature")


@pytest.fixture
def run(home):
    """The page's run, at generation 0 with its first settings."""
    widget = home.locator("#run")
    yield widget
    if widget.get_attribute("data-state") != "ready":
        press(widget, "Reset")
    expect(widget).to_have_attribute("data-state", "ready")
    for button in widget.get_by_role("button", name=re.compile("^Reset ."), disabled=False).all()[::-1]:
        button.click()
    expect(widget.get_by_text("Changed.")).to_have_count(0)


def step_to(widget, generation):
    press(widget, "Step")
    expect(widget).to_have_attribute("data-generation", str(generation))


def reach(widget, generation):
    script = "([run, least]) => run.dataset.generation >= least"
    widget.page.wait_for_function(script, arg=[widget.element_handle(), generation], polling=50)


def type_in(widget, key, text):
    box = widget.locator(f'input[name="{key}"]')
    box.fill(text)
    box.press("Enter")
    return box


def first_digests(count, **settings):
    run = Run.start("pellets", 1, overrides=settings)
    return [run.step().digest for _ in range(count)]


def pause(widget):
    """Gives the generation at which it has stopped."""
    press(widget, "Pause")
    expect(widget).to_have_attribute("data-state", "paused")
    return int(widget.get_attribute("data-generation"))


def without_python(page):
    page.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript", body=""))


def test_evolving_while_python_loads_puts_no_autostart_in_the_snippet(open_page):
    page = open_page("", before=without_python, reduced_motion="reduce")
    page.get_by_role("link", name="Evolve one from nothing").click()
    press(page.locator("#run"), "Embed")
    snippet = page.get_by_role("textbox", name="HTML to paste").input_value()
    assert "widget=evo-run" in snippet
    assert "autostart" not in snippet


def test_a_creature_moves_within_300_kb_and_before_python(open_page):
    responses = []

    def listen(page):
        without_python(page)
        page.on("response", lambda response: responses.append(response))

    page = open_page("", before=listen, viewport={"width": 360, "height": 740})
    expect(page.locator(".chase .stats")).to_contain_text("Pellets")
    picture = page.locator(".chase canvas")
    still = picture.evaluate("canvas => canvas.toDataURL()")
    moved = "([canvas, still]) => canvas.toDataURL() !== still"
    page.wait_for_function(moved, arg=[picture.element_handle(), still], polling=100)
    expect(page.get_by_role("progressbar").first).to_be_visible()
    # GitHub Pages compresses text, and fonts come compressed.
    assert sum(len(gzip.compress(response.body(), 6)) for response in responses) < 300_000


def test_a_click_drops_the_pellet_on_the_ground_under_it_and_the_hint_covers_nothing(chase):
    picture, hint = chase.get_by_role("img"), chase.get_by_role("status")
    expect(hint).to_contain_text("Click or tap the ground")
    box = picture.bounding_box()
    assert hint.bounding_box()["y"] >= box["y"] + box["height"] - 1
    picture.click(position={"x": box["width"] - 10, "y": box["height"] / 2})
    expect(hint).to_contain_text("on the right")


@pytest.mark.parametrize(("button", "side"), [("Left", "left"), ("Far", "far side")])
def test_the_keyboard_drops_a_pellet_beside_the_creature(chase, button, side):
    chase.get_by_role("button", name=button).press("Enter")
    expect(chase.get_by_role("status")).to_have_text(f"Dropped 6 units away, on the {side}")


def test_the_chase_goes_on_past_the_end_of_a_recording(chase):
    """A recording lasts 10 s, in which the champion eats at most two pellets."""
    pellets = chase.get_by_role("definition")
    more = int(pellets.inner_text()) + 3
    # The page's clock runs five times as fast, to save waiting.
    chase.page.evaluate("""() => {
        window.realFrame = requestAnimationFrame;
        window.requestAnimationFrame = (tick) => realFrame((time) => tick(5 * time));
    }""")
    press(chase, "Let the creature go on")
    expect(pellets).to_have_text(str(more))
    chase.page.evaluate("() => { window.requestAnimationFrame = realFrame; }")


def test_one_link_starts_evolution_pause_holds_and_reset_begins_the_same_run_again(run):
    expect(run.locator(".stage")).to_contain_text("Typical of generation")
    run.page.get_by_role("link", name="Evolve one from nothing").click()
    reach(run, 2)
    generation = pause(run)
    expect(run.locator(".stage dd").first).to_have_text(str(generation))
    digests = first_digests(generation)
    assert run.get_attribute("data-digest") == digests[-1]

    press(run, "Newborn")
    expect(run.locator(".stage")).to_contain_text("Typical of generation")
    press(run, "Reset")
    expect(run).to_have_attribute("data-generation", "0")
    step_to(run, 1)
    assert run.get_attribute("data-digest") == digests[0]


def test_a_mid_run_edit_takes_effect_as_in_python_and_a_bad_one_changes_nothing(run):
    step_to(run, 1)
    box = type_in(run, RATE, "50%")
    expect(box).to_have_value("0.5")
    type_in(run, RATE, "1.5")
    field = run.locator("ui-field", has=run.page.locator(f'[name="{RATE}"]'))
    expect(field.get_by_role("alert")).to_contain_text("must be from 0 to 1")
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(box).to_have_value("1.5")
    box.press("Escape")
    expect(box).to_have_value("0.5")
    step_to(run, 2)

    edited = Run.start("pellets", 1)
    edited.step()
    edited.change({RATE: 0.5})
    assert run.get_attribute("data-digest") == edited.step().digest
    field.get_by_role("button").click()
    expect(field.get_by_role("alert")).to_have_count(0)


def test_typing_a_setting_and_clicking_start_does_both(run):
    run.locator(f'input[name="{RATE}"]').fill("0,25")
    press(run, "Start")
    reach(run, 2)
    expect(run).to_have_attribute("data-digest", first_digests(pause(run), **{RATE: 0.25})[-1])


def test_a_number_typed_into_an_input_is_read_by_python(run):
    expect(type_in(run, "seed", "1,000")).to_have_value("1000")
    type_in(run, "seed", "1.000")
    expect(run.get_by_role("alert")).to_contain_text("must be written as 1000 or as 1")
    expect(type_in(run, "seed", " 1 ")).to_have_value("1")
    expect(run.get_by_role("alert")).to_have_count(0)


def test_the_page_keeps_drawing_while_a_generation_is_computed(run):
    press(run, "Flat out")
    script = """async (run) => {
        let frames = 0;
        run.querySelector("button.primary").click();
        while (run.dataset.generation < 3) {
            await new Promise(requestAnimationFrame);
            frames += 1;
        }
        return frames;
    }"""
    # Were evolution on the page's thread, there would be at most one frame a generation.
    assert run.evaluate(script) > 9
    press(run, "Flat out")


def test_a_hidden_tab_with_no_frames_or_timers_goes_on_evolving_to_the_digest_that_cpython_gives(home):
    script = """async () => {
        const { requestAnimationFrame, setTimeout } = window;
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        window.requestAnimationFrame = window.setTimeout = () => 0;
        const tag = '<evo-run world="pellets" seed="1" generations="3" pace="0.1" autostart></evo-run>';
        document.body.insertAdjacentHTML("beforeend", tag);
        const run = document.body.lastElementChild;
        await new Promise((done) => {
            const check = () => run.dataset.state === "done" && done();
            new MutationObserver(check).observe(run, { attributes: true });
            setTimeout(done, 60_000);
        });
        delete document.hidden;
        Object.assign(window, { requestAnimationFrame, setTimeout });
        run.remove();
        return run.dataset.digest;
    }"""
    assert home.evaluate(script) == first_digests(3)[-1]


def test_show_the_python_opens_the_code_that_runs(run):
    press(run, "Show the Python")
    expect(run.page.get_by_role("dialog").locator("pre").first).to_contain_text("def step(self")
    run.page.keyboard.press("Escape")
