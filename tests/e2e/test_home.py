"""The home page, its chase and <evo-run>, on the real Python."""

import gzip
import math

import pytest
from playwright.sync_api import expect

from evolarium.runs.run import Run
from support.widgets import press

RATE = "mutation.weight_rate"


@pytest.fixture(scope="module")
def home(open_module_page):
    page = open_module_page("", viewport={"width": 1280, "height": 1100})
    page.get_by_role("button", name="Stop the creature").click()
    expect(page.locator("#run")).to_have_attribute("data-state", "ready")
    return page


@pytest.fixture
def chase(home):
    """The champion at the top of the page, live but standing still."""
    widget = home.locator("evo-creatures-chase")
    expect(widget).to_have_attribute("data-state", "ready")
    yield widget
    widget.locator("ui-player").evaluate("player => player.play(false)")


@pytest.fixture
def run(home):
    """The page's run, at generation 0 with its first settings."""
    widget = home.locator("#run")
    widget.evaluate("run => run.set({settings: {}}).then(() => run.reset())")
    expect(widget).to_have_attribute("data-state", "ready")
    return widget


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


def pellet_after(chase, act):
    """Where the pellet lies once `act` has moved it, as (x, z), and where the creature is then."""
    old = chase.evaluate_handle("chase => chase.replay.frames")
    act()
    script = """([chase, old]) => {
        const { frames } = chase.replay;
        if (frames === old) return false;
        const { frame, painter } = chase.querySelector("ui-player");
        const [x, , z] = frames.pellet.subarray(3 * Math.floor(frame));
        return [[x, z], [painter.spot[0], painter.spot[2]]];
    }"""
    return chase.page.wait_for_function(script, arg=[chase.element_handle(), old], polling=50).json_value()


def test_a_creature_moves_within_300_kb_and_before_python(open_page):
    responses = []

    def without_python(page):
        page.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
        page.on("response", lambda response: responses.append(response))

    page = open_page("", before=without_python, viewport={"width": 360, "height": 740})
    page.wait_for_function("document.querySelector('.chase ui-player')?.frame > 10", polling=50)
    expect(page.locator(".chase .stats")).to_contain_text("Pellets")
    expect(page.get_by_role("progressbar").first).to_be_visible()
    # GitHub Pages compresses text, and fonts come compressed.
    assert sum(len(gzip.compress(response.body(), 6)) for response in responses) < 300_000


def test_a_click_drops_the_pellet_on_the_ground_under_it(chase):
    at = {"x": 300, "y": 300}
    x, _, z = chase.locator("ui-player").evaluate("(player, at) => player.painter.groundAt(at)", at)
    pellet, _ = pellet_after(chase, lambda: chase.locator("ui-canvas").click(position=at))
    assert pellet == pytest.approx([x, z], abs=0.1)


def test_the_keyboard_drops_a_pellet_to_the_left_in_the_picture(chase):
    pellet, creature = pellet_after(chase, lambda: chase.get_by_role("button", name="Left").press("Enter"))
    assert math.dist(pellet, creature) == pytest.approx(6, abs=1.5)
    see = "(player, points) => points.map(([x, z]) => player.painter.camera.see([x, 0, z]).x)"
    left, right = chase.locator("ui-player").evaluate(see, [pellet, creature])
    assert left < right


def test_the_chase_goes_on_past_the_end_of_a_recording(chase):
    script = """player => {
        const frames = player.replay.frames;
        player.seek(player.lastFrame - 5);
        return frames;
    }"""
    player = chase.locator("ui-player")
    old = player.evaluate_handle(script)
    renewed = "([player, old]) => player.replay.frames !== old && player.lastFrame - player.frame > 200"
    chase.page.wait_for_function(renewed, arg=[player.element_handle(), old], polling=50)


def test_one_button_starts_evolution_from_nothing(run):
    run.page.get_by_role("link", name="Evolve one from nothing").click()
    reach(run, 1)
    expect(run).to_have_attribute("data-state", "running")


def test_start_runs_pause_holds_and_reset_begins_the_same_run_again(run):
    expect(run.locator(".stage")).to_contain_text("Typical of generation")
    press(run, "Start")
    reach(run, 2)
    press(run, "Pause")
    expect(run).to_have_attribute("data-state", "paused")
    generation = run.get_attribute("data-generation")
    expect(run.locator(".stage dd").first).to_have_text(generation)
    run.page.wait_for_timeout(600)
    assert run.get_attribute("data-generation") == generation
    first_digest = run.evaluate("run => run.records[0].digest")

    press(run, "Newborn")
    expect(run.locator(".stage")).to_contain_text("Typical of generation")
    press(run, "Reset")
    expect(run).to_have_attribute("data-generation", "0")
    step_to(run, 1)
    assert run.get_attribute("data-digest") == first_digest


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
    expected = Run.start("pellets", 1, overrides={RATE: 0.25}).step().digest
    assert run.evaluate("run => run.records[0].digest") == expected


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
        run.start();
        while (run.generation < 3) {
            await new Promise(requestAnimationFrame);
            frames += 1;
        }
        return frames;
    }"""
    # Were evolution on the page's thread, there would be at most one frame a generation.
    assert run.evaluate(script) > 9
    press(run, "Flat out")


def test_a_hidden_tab_with_no_frames_or_timers_goes_on_evolving(run):
    script = """async (run) => {
        const { requestAnimationFrame, setTimeout } = window;
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        window.requestAnimationFrame = window.setTimeout = () => 0;
        await run.set({ pace: 0.1 });
        run.start();
        await new Promise((done) => {
            run.addEventListener("run-generation", () => run.generation >= 3 && done());
            setTimeout(done, 60_000);
        });
        const reached = run.generation;
        await run.set({ pace: 20 });
        delete document.hidden;
        Object.assign(window, { requestAnimationFrame, setTimeout });
        return reached;
    }"""
    assert run.evaluate(script) == 3


def test_ten_generations_give_the_digest_that_cpython_gives(run):
    tag = '<evo-run id="other" world="pellets" seed="1" generations="10" autostart></evo-run>'
    run.page.evaluate("tag => document.body.insertAdjacentHTML('beforeend', tag)", tag)
    reference = Run.start("pellets", 1)
    digests = [reference.step().digest for _ in range(10)]
    other = run.page.locator("#other")
    expect(other).to_have_attribute("data-state", "done")
    assert other.get_attribute("data-generation") == "10"
    assert other.get_attribute("data-digest") == digests[-1]
    other.evaluate("element => element.remove()")


def test_show_the_python_opens_the_code_that_runs(run):
    press(run, "Show the Python")
    expect(run.page.get_by_role("dialog").locator("pre").first).to_contain_text("def step(self")
    run.page.keyboard.press("Escape")


def test_nothing_scrolls_sideways_on_a_phone(run):
    size = run.page.viewport_size
    run.page.set_viewport_size({"width": 360, "height": 740})
    assert run.page.evaluate("document.documentElement.scrollWidth") == 360
    run.page.set_viewport_size(size)
