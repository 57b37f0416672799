"""Nothing that was made in the Lab is lost: to another tab, a reload, a failure or a slow machine."""

import base64
import json
import subprocess

import pytest
from playwright.sync_api import expect

from evolarium.runs.file import from_bytes
from support import small_run
from support.lab import WIDE, LabPage, link
from support.pages import SITE

RATE = "mutation.weight_rate"
# What WebKit does to a page that goes into the back/forward cache.
LOSE_LOCKS = """async () => {
    for (const { name } of (await navigator.locks.query()).held)
        if (name.startsWith("evolarium-lab/")) await navigator.locks.request(name, { steal: true }, () => {});
}"""
CACHE_EVENT = "name => dispatchEvent(new PageTransitionEvent(name, { persisted: true }))"
FAIL_IN_GENERATION_7 = """
    from evolarium.runs.run import Run
    step = Run.step
    def failing(run, *arguments):
        if run.generation == 6:
            raise MemoryError("generation 7")
        return step(run, *arguments)
    PATCH = Run, "step", failing
"""
TIMES_OF_FRAMES = """
    import { ALL_FORMATS, EncodedPacketSink, FilePathSource, Input } from "mediabunny";
    const input = new Input({ source: new FilePathSource(process.argv[1]), formats: ALL_FORMATS });
    const times = [];
    for await (const packet of new EncodedPacketSink(await input.getPrimaryVideoTrack()).packets())
        times.push(packet.timestamp);
    console.log(JSON.stringify(times));
    input.dispose();
"""
DURATION_WHEN_PLAYED = """async (bytes) => {
    const video = document.createElement("video");
    video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))]));
    await new Promise((loaded, failed) => Object.assign(video, { onloadeddata: loaded, onerror: failed }));
    return video.duration;
}"""


@pytest.fixture(scope="module")
def lab(open_module_page):
    return LabPage(open_module_page(f"lab/{link()}", **WIDE))


@pytest.fixture(scope="module")
def other(lab, site):
    """A second tab of the same browser."""
    page = lab.page.context.new_page()
    page.goto(f"{site.url}lab/{link()}")
    return LabPage(page)


def digests(run):
    return [record.digest for record in run.history]


def test_two_tabs_that_both_believe_that_they_own_a_run_each_keep_their_work(lab, other):
    lab.start("xor", 23, seed=2)
    lab.page.evaluate(LOSE_LOCKS)
    other.press("Open", other.stored("XOR, seed 2"))
    other.rests_at(23)
    other.set(RATE, "0.1")
    other.advance(10)
    lab.advance(1)
    expect(lab.banners).to_contain_text("Another tab has taken over this run")
    other.advance(1)

    changed = small_run("xor", 23, seed=2)
    changed.change({RATE: 0.1})
    for _ in range(11):
        changed.step()
    for tab in (lab, other):
        tab.start()
    for name, run in {"XOR, seed 2": changed, "XOR, seed 2 (fork)": small_run("xor", 24, seed=2)}.items():
        lab.press("Open", lab.stored(name))
        lab.rests_at(run.generation)
        assert digests(from_bytes(lab.export())) == digests(run)


def test_a_page_that_comes_back_from_the_cache_has_its_run_again_unless_another_tab_took_it(lab, other):
    def leave():
        lab.page.evaluate(CACHE_EVENT, "pagehide")
        lab.page.evaluate(LOSE_LOCKS)

    lab.start("xor", 2, seed=3)
    leave()
    lab.page.evaluate(CACHE_EVENT, "pageshow")
    lab.advance(1)
    other.press("Open", other.stored("XOR, seed 3"))
    expect(other.banners).to_contain_text("This run is open in another tab")

    other.start()
    leave()
    other.press("Open", other.stored("XOR, seed 3"))
    other.rests_at(3)
    lab.page.evaluate(CACHE_EVENT, "pageshow")
    expect(lab.banners).to_contain_text("Another tab has taken over this run")
    lab.advance(1)
    other.advance(10)
    expect(lab.stored("XOR, seed 3")).to_contain_text("13 generations")
    expect(lab.stored("XOR, seed 3 (fork)")).to_contain_text("4 generations")


def test_a_tab_that_closes_between_two_saves_loses_no_generation_that_it_showed(lab, other):
    other.start("poles", 1, seed=4)
    # With the clock stopped, the next autosave is never due.
    other.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    other.page.get_by_label("Stop when solved").uncheck()
    other.press("Run")
    for _ in range(2):
        expect(other.root).not_to_have_attribute("data-generation", str(other.generation))
    # A tab that is killed does not even hear that it is hidden.
    other.page.evaluate("addEventListener('visibilitychange', (event) => event.stopPropagation(), true)")
    shown, name = other.generation, other.name.input_value()
    other.page.close()
    lab.press("Open", lab.stored(name))
    expect(lab.name).to_have_value(name)
    assert lab.generation >= shown
    assert lab.digest == small_run("poles", lab.generation, seed=4).history[-1].digest


def test_the_generations_before_one_that_fails_are_saved(lab, site, open_module_page):
    lab.start("xor", 1, seed=5)
    with lab.patched(site, FAIL_IN_GENERATION_7):
        lab.press("+10 generations")
        expect(lab.banners).to_contain_text("The run has stopped")
    assert "MemoryError" in "".join(open_module_page.take_faults())
    assert lab.generation == 6
    expect(lab.stored("XOR, seed 5")).to_contain_text("6 generations")


def test_opening_another_run_saves_the_one_that_is_running(lab):
    lab.start(generations=1, seed=6)
    lab.press("Run")
    expect(lab.root).not_to_have_attribute("data-generation", "1")
    shown = lab.generation
    lab.start("xor")
    lab.press("Open", lab.stored("Pellets, seed 6"))
    expect(lab.name).to_have_value("Pellets, seed 6")
    assert lab.generation >= shown


def test_a_reload_goes_on_to_the_generation_that_the_link_asked_for(lab):
    lab.visit(link("xor", seed=7, generations=400))
    lab.page.wait_for_function("/seed 7 ·\\s+Saved/.test(document.querySelector('main').textContent)")
    lab.page.wait_for_function("history.state?.run && location.hash.includes('digest=')")
    assert 0 < lab.generation < 400
    lab.page.reload()
    lab.rests_at(400)
    expect(lab.stored("XOR, seed 7")).to_contain_text("400 generations")


def test_a_reload_that_has_lost_the_tabs_history_still_goes_on_to_its_target(lab):
    lab.visit(link("xor", seed=9, generations=300))
    lab.page.wait_for_function("history.state?.goal && /generations=(?!300).*seed=9/.test(location.hash)")
    lab.page.evaluate(
        """() => {
            history.replaceState(null, "");
            history.replaceState = Storage.prototype.setItem = () => {};
        }"""
    )
    lab.page.reload()
    lab.rests_at(300)


def test_a_drawing_outlasts_a_fork_a_new_run_another_world_and_a_reload(lab):
    nodes = lab.page.get_by_role("group", name="From the side").get_by_role("button", name="Node ")

    def is_still_there():
        lab.tab("Play god")
        expect(nodes).to_have_count(4)

    lab.start(generations=2, seed=8)
    lab.tab("Play god")
    lab.press("Draw a new one")
    lab.press("Add a node")
    lab.tab("Population")
    lab.press("Fork")
    expect(lab.name).to_have_value("Pellets, seed 8 (from 2)")
    is_still_there()
    lab.press("New run")
    lab.rests_at(0)
    is_still_there()
    lab.press("Edit the inspected one")
    expect(lab.page.get_by_text("It keeps its brain")).to_be_visible()
    lab.start("xor")
    lab.start(generations=1, **{"brain.kind": "neat"})
    lab.page.reload()
    lab.tab("Play god")
    expect(lab.page.get_by_text("Its brain does not fit this run")).to_be_visible()
    lab.press("Undo edit")
    is_still_there()
    lab.press("Put it in")
    expect(lab.toast).to_contain_text("joins generation 2")


def test_a_video_has_every_frame_however_seldom_the_page_is_drawn(lab):
    lab.start(generations=1)
    lab.page.evaluate(
        "() => { window.requestAnimationFrame = (draw) => setTimeout(draw, 400, performance.now()); }"
    )
    path = lab.download(lab.page.get_by_role("button", name="Video")).path()
    command = ["node", "--input-type=module", "--eval", TIMES_OF_FRAMES, path]
    times = json.loads(subprocess.check_output(command, cwd=SITE))
    # An episode of 2 s, and 1 s for which its end is held.
    assert sorted(times) == pytest.approx([frame / 30 for frame in range(90)], abs=0.001)
    content = base64.b64encode(path.read_bytes()).decode()
    assert lab.page.evaluate(DURATION_WHEN_PLAYED, content) == pytest.approx(3, abs=0.04)
