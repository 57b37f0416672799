"""The Lab as a person uses it, checked against the same runs on CPython."""

import base64
import json
import re
import subprocess
from itertools import groupby
from unittest import mock

import pytest
from playwright.sync_api import expect

from evolarium.runs import family
from evolarium.runs.export.links import follow
from evolarium.runs.file import from_bytes, to_bytes
from evolarium.runs.past import Recomputation
from evolarium.runs.run import Run
from evolarium.runs.storage.codec import encode
from evolarium.worlds.pellets.drawing import to_drawing
from evolarium.worlds.world import WORLDS
from support import small, small_run
from support.lab import WIDE, LabPage
from support.pages import SITE

RATE = "mutation.weight_rate"
AXE = SITE / "node_modules/axe-core/axe.min.js"
PANES = ("Population", "Charts", "Family", "Race", "Play god", "Runs")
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
    return LabPage(open_module_page("lab/", warm=True, **WIDE))


def name_of(id):
    return "#{}-{}".format(*divmod(id, 100_000))


def read(text):
    return float(text.replace("\N{MINUS SIGN}", "-").replace(",", ""))


def fittest(run, generation):
    return run.history[generation - 1].fittest


def test_a_whole_visit_ends_on_the_digest_of_the_same_run_without_a_break(lab):
    page, unbroken = lab.page, small_run("pellets", 5)
    lab.unfold("Presets and files")
    lab.upload("Load a file", "small.json", json.dumps(small("pellets")).encode())
    expect(lab.toast).to_contain_text("Applied the settings")
    lab.run_past(8)

    expect(page.get_by_label("Generation", exact=True)).to_have_value(str(lab.generation))
    page.get_by_role("option", name="age 0").first.click()
    expect(lab.inspector.get_by_text("as selection saw it")).to_be_visible()
    lab.press("Family tree")
    title = lab.inspector.get_by_role("heading").first
    child = title.inner_text().removeprefix("Individual ")
    parent = page.get_by_role("button", name=re.compile("(Only|Fitter) parent"))
    elder = parent.locator("b").inner_text()
    parent.click()
    expect(title).to_have_text(f"Individual {elder}")
    page.get_by_role("button", name=f"Child {child} ").click()
    expect(title).to_have_text(f"Individual {child}")
    family = page.get_by_role("heading", name="The family of")
    expect(family).to_have_text(f"The family of {child}")
    oldest = page.locator(".lab-pedigree g").last
    ancestor = oldest.text_content().split(",")[0].strip()
    oldest.click()
    expect(family).to_have_text(f"The family of {ancestor}")

    lab.tab("Population")
    lab.go_to(5)
    expect(lab.cells.first).to_have_attribute("title", re.compile(f"^{name_of(fittest(unbroken, 5))},"))
    lab.press("Fork")
    lab.rests_at(5)
    assert lab.digest == unbroken.history[-1].digest
    expect(lab.set(RATE, "50%").locator("input").first).to_have_value("0.5")
    lab.advance(1)

    expect(lab.name).to_have_value("Pellets, seed 1 (from 5)")
    elsewhere = from_bytes(lab.export())
    elsewhere.step()
    lab.tab("Runs")
    lab.upload("Import a run", "visit.evo", to_bytes(elsewhere))
    lab.rests_at(7)
    lab.advance(1)

    unbroken.change({RATE: 0.5})
    assert lab.digest == [unbroken.step() for _ in range(3)][-1].digest


def test_a_recorded_creature_moves_while_python_has_not_arrived(open_page):
    page = open_page("lab/", before=lambda page: page.route("**/worker.js", lambda route: None))
    has_moved = "canvas => (window.pictures ??= new Set()).add(canvas.toDataURL()).size > 4"
    page.wait_for_function(has_moved, arg=page.locator("ui-player canvas").element_handle(), polling=100)
    expect(page.get_by_role("progressbar", name="Loading Python")).to_be_visible()


def test_before_the_start_each_world_has_a_picture_and_can_be_picked(lab):
    lab.start()
    expect(lab.page.locator(".lab-world canvas")).to_have_count(len(WORLDS))
    stop_when_solved = lab.page.get_by_label("Stop when solved")
    expect(stop_when_solved).to_have_count(0)
    lab.page.locator(".lab-world", has_text="XOR").click()
    expect(lab.name).to_have_value("XOR, seed 1")
    expect(stop_when_solved).to_be_checked()


@pytest.mark.parametrize("world", WORLDS)
def test_every_world_runs_and_shows_its_individuals(lab, world):
    lab.start(world, 2)
    run = small_run(world, 2)
    assert lab.digest == run.history[-1].digest
    pictures = lab.page.get_by_role("group", name="Picture").get_by_role("button")
    for picture in pictures.all():
        picture.click()
        expect(lab.cells.first.locator("canvas")).to_be_visible()
    lab.cells.first.click()
    expect(lab.inspector.get_by_role("heading").first).to_have_text(f"Individual {name_of(fittest(run, 2))}")
    best = lab.inspector.get_by_role("row", name="Fitness").get_by_role("cell").last.inner_text()
    assert read(best) == pytest.approx(run.history[-1].best, abs=0.0051)
    for part, sign in {"Senses": ".lab-bars li", "Brain": "ui-network", "Genes": "h3:text('Brain')"}.items():
        lab.press(part, lab.inspector)
        expect(lab.inspector.locator(sign).first).to_be_visible()
    expect(lab.page.get_by_role("alert")).to_have_count(0)


def test_a_limb_is_typed_into_a_run_on_the_course_as_a_node_and_then_its_muscle(lab):
    lab.start("course", 1)
    lab.unfold("World")
    for label, pair, problems in (("Nodes", "-0.4,0.8", 1), ("Muscles", "0,8", 0)):
        box = lab.page.get_by_role("textbox", name=label)
        box.fill(f"{box.input_value()} {pair}")
        box.blur()
        expect(lab.page.get_by_role("alert").filter(has_text="join node 8")).to_have_count(problems)
    lab.advance(1)
    run = small_run("course", 1)
    nodes, muscles = run.settings["world.nodes"], run.settings["world.muscles"]
    run.change({"world.nodes": [*nodes, (-0.4, 0.8)], "world.muscles": [*muscles, (0, 8)]})
    assert lab.digest == run.step().digest


def test_the_grid_sorts_by_species(lab):
    settings = {"species.threshold": 0.2}
    lab.start("xor", 2, **settings)
    lab.press("By species")
    sizes = small_run("xor", 2, settings).history[-1].shares
    expect(lab.cells).to_have_count(sum(sizes.values()))
    badges = map(int, lab.cells.locator("u").all_inner_texts())
    assert sorted((id, len(list(same))) for id, same in groupby(badges)) == sorted(sizes.items())
    assert len(sizes) > 1


def test_a_record_opens_its_holder_with_its_genes_and_its_founder_beside_it(lab):
    lab.start(generations=6)
    run = small_run("pellets", 6)
    best, line = run.records.best, family.line(run, run.records.best.id, 100)
    holder = next(
        one for one in Recomputation(run, best.generation).finish().individuals if one.id == best.id
    )
    lab.tab("Charts")
    lab.page.get_by_role("button", name="Best ever").click()
    expect(lab.inspector.get_by_role("heading").first).to_have_text(f"Individual {name_of(best.id)}")
    lab.press("Genes", lab.inspector)
    muscle = to_drawing(holder.body).muscles[0]
    ends = lab.inspector.locator("table", has_text="Muscles").locator(
        "tbody tr:first-child td:nth-child(-n+3)"
    )
    expect(ends).to_have_text([str(muscle.a + 1), str(muscle.b + 1)])
    lab.tab("Family")
    expect(lab.page.get_by_role("heading", name="born in generation")).to_have_text(
        [f"{name_of(one.id)}, born in generation {one.born}" for one in (line[-1], line[0])]
    )


def test_stepping_by_phase_is_one_generation_and_shows_who_breeds(lab):
    lab.start(generations=2)
    run = small_run("pellets", 3)
    lab.press("Next phase: Select")
    expect(lab.page.locator("[aria-current=step]")).to_have_text("Select")
    bright = lab.page.locator(".lab-cell:not([data-faded])").evaluate_all("all => all.map(one => one.title)")
    lasting = {id for one in run.individuals for id in (one.parents if one.born == 3 else [one.id])}
    assert {title.split(",")[0] for title in bright} == set(map(name_of, lasting))
    for phase in ("Breed", "Simulate", "Sort"):
        lab.press(f"Next phase: {phase}")
        expect(lab.page.locator("[aria-current=step]")).to_have_text(phase)
        expect(lab.cells.last.locator("canvas")).to_be_visible()
        assert lab.generation == (2 if phase == "Breed" else 3)
    assert lab.digest == run.history[-1].digest


def test_a_run_stops_when_solved_unless_told_not_to(lab):
    run = small_run("poles", 1, {"population": 150})
    while not run.history[-1].solved:
        run.step()
    lab.start("poles", population=150)
    lab.press("Run")
    lab.rests_at(run.generation)
    expect(lab.page.get_by_text("Solved, generation")).to_be_visible()
    lab.start("poles", population=150, seed=1)
    lab.page.get_by_label("Stop when solved").uncheck()
    lab.run_past(run.generation)
    lab.page.get_by_label("Stop when solved").check()


def test_invalid_scores_rank_last_and_are_counted(lab):
    play = WORLDS["xor"].play

    def spoiling(world, trials):
        rows = play(world, trials)
        if len(trials) == 20:
            rows[:3], rows[3:5] = float("inf"), float("nan")
        return rows

    with mock.patch.object(WORLDS["xor"], "play", spoiling):
        content = to_bytes(small_run("xor", 1))
    lab.tab("Runs")
    lab.upload("Import a run", "odd.evo", content)
    expect(lab.page.get_by_text("5 with an invalid score")).to_be_visible()
    for rank in (1, 15, 16, 20):
        fitness = "invalid" if rank > 15 else "[0-9]"
        expect(lab.cells.nth(rank - 1)).to_have_attribute(
            "title", re.compile(f"rank {rank}, fitness {fitness}")
        )
    lab.cells.last.click()
    expect(lab.inspector).to_contain_text("Fitness invalid")
    lab.tab("Charts")
    expect(lab.page.get_by_role("figure").filter(has_text="Invalid scores")).to_contain_text("Individuals 5")
    expect(lab.root).not_to_contain_text(re.compile("NaN|Infinity|∞"))


def test_the_readout_of_a_brain_is_in_view_when_the_brains_foot_is_not(lab):
    lab.start(generations=1)
    lab.press("Brain", lab.inspector)
    brain = lab.inspector.locator("ui-network")
    brain.evaluate("brain => scrollTo({ top: 0, behavior: 'instant' })")
    box = brain.bounding_box()
    lab.page.set_viewport_size({"width": 1440, "height": round(box["y"] + box["height"] / 2)})
    box = brain.bounding_box()
    lab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 3)
    expect(brain.get_by_role("status")).to_contain_text(":")
    expect(brain.get_by_role("status")).to_be_in_viewport(ratio=1)
    lab.page.set_viewport_size(WIDE["viewport"])


def test_a_link_repeats_changes_culls_and_bursts_and_says_when_it_cannot(lab):
    lab.start(generations=2)
    lab.cells.first.click()
    lab.press("Cull")
    expect(lab.toast).to_contain_text("is culled")
    lab.set(RATE, "0,3")
    lab.tab("Play god")
    lab.press("Fire")
    expect(lab.page.locator(".lab-journal li")).to_have_count(3)
    lab.advance(10)
    digest, (fragment, words) = lab.digest, lab.share()
    assert digest != small_run("pellets", 12).history[-1].digest
    assert "this very run" in words

    lab.start()
    lab.visit(fragment)
    lab.rests_at(12)
    assert lab.digest == digest
    lab.visit(re.sub("release=[^&]*", "release=0.0.1", fragment))
    expect(lab.banners).to_contain_text("This link is from Evolarium 0.0.1")
    lab.rests_at(12)


def test_a_body_drawn_by_pointer_and_keys_joins_the_next_generation(lab):
    lab.start(generations=1)
    lab.tab("Play god")
    lab.press("Draw a new one")
    side = lab.page.get_by_role("group", name="From the side")
    side.get_by_role("button", name="Node 1,").drag_to(side.locator("rect"))
    lab.press("Add a node")
    side.get_by_role("button", name="Node 4,").press("ArrowUp")
    joins = lab.page.get_by_role("group", name="Muscles to other nodes")
    for other in "123":
        lab.press(other, joins)
    expect(lab.page.get_by_role("alert")).to_contain_text("the body must be in one piece")
    lab.press("2", joins)
    # What is typed goes to the node that it was typed for, though another is picked at once.
    lab.page.locator("input[name=friction]").fill("0.9")
    side.get_by_role("button", name="Node 2,").click()
    expect(lab.page.get_by_role("alert")).to_have_count(0)
    lab.page.get_by_label("Name", exact=True).fill("<b>Rex")
    lab.press("Put it in")
    expect(lab.toast).to_contain_text("joins generation 2")
    lab.advance(1)

    drawn = to_drawing(from_bytes(lab.export()).individuals[-1].body)
    first, *_, added = drawn.nodes
    assert (len(drawn.nodes), len(drawn.muscles)) == (4, 4)
    assert (first.x, first.y, added.y, added.friction) == pytest.approx((1.5, 1.5, 2.35, 0.9), abs=0.03)
    lab.tab("Population")
    lab.cells.filter(has_text="<b>Rex").click()
    expect(lab.inspector.get_by_role("heading").first).to_have_text("<b>Rex")
    assert "2:put=" in lab.share()[0]


def test_a_body_with_all_its_nodes_founds_a_run_that_its_link_repeats(lab):
    lab.start(generations=1)
    lab.tab("Play god")
    lab.press("Draw a new one")
    for _ in range(5):
        lab.press("Add a node")
    expect(lab.page.get_by_text("Nodes: 8 of 8. Muscles: 15 of 15.")).to_be_visible()
    lab.press("Evolve this body")
    expect(lab.name).to_have_value("Hand-made")
    expect(lab.cells.first).to_be_visible()
    lab.press("Pause")
    expect(lab.page.locator("evo-lab-page")).to_have_attribute("data-state", "paused")
    run = from_bytes(lab.export())
    (body,) = {encode(one.body): one.body for one in run.individuals}.values()
    assert len({(node.x, node.y, node.z) for node in to_drawing(body).nodes}) == 8
    assert Run(follow(lab.share()[0]).recipe).step() == run.history[0]


def test_individuals_are_kept_raced_and_shared(lab):
    lab.start(generations=3, seed=7)
    lab.cells.last.click()
    expect(lab.inspector.get_by_text("as selection saw it")).to_be_visible()
    title = lab.inspector.get_by_role("heading").first.inner_text()
    assert re.fullmatch(r"Individual #\d-\d+", title)
    lab.press("Keep", lab.inspector)
    fragment, _ = lab.share("Link")
    lab.tab("Race")
    lab.press("Keep the champion")
    finishers = lab.page.locator(".lab-results tbody tr")
    expect(finishers).to_have_count(2)
    raced = finishers.filter(has_not_text="champion").get_by_role("cell").first.inner_text()

    lab.tab("Play god")
    lab.press("Put in", lab.page.get_by_role("listitem").filter(has_text="champion"))
    expect(lab.toast).to_contain_text("joins generation 4")

    lab.start("xor")
    lab.visit(fragment)
    expect(lab.inspector.get_by_role("heading").first).to_have_text(f"Pellets, seed 7: {title.lower()}")
    alone = lab.inspector.get_by_role("row", name="Fitness").get_by_role("cell").last.inner_text()
    assert read(alone) == pytest.approx(read(raced), rel=0.01, abs=0.01)


def test_a_click_on_a_chart_goes_to_that_generation_and_everything_exports(lab):
    lab.start(generations=11)
    lab.tab("Charts")
    lab.page.locator(".u-over").first.click()
    image = lab.download(lab.page.get_by_label("Save Fitness as PNG"))
    assert image.path().read_bytes().startswith(b"\x89PNG")
    lab.press("See its population")
    expect(lab.page.get_by_label("Generation", exact=True)).to_have_value("6")
    best = lab.page.locator(".legend li", has_text="Best").locator("b")
    history = small_run("pellets", 11).history
    assert history[5].best != pytest.approx(history[10].best, rel=0.02)
    assert read(best.inner_text()) == pytest.approx(history[5].best, rel=0.01)
    assert lab.export("History").decode().count("\n") == 1 + 11
    assert json.loads(lab.export("Champion as JSON"))
    assert b"class Brain" in lab.export("Champion as Python")


def test_a_large_grid_holds_only_the_rows_in_view_and_works_by_keys(lab):
    lab.start("xor", 1, population=1200)
    expect(lab.cells.first).to_have_attribute("aria-setsize", "1200")
    assert lab.cells.count() < 150
    for key in ("End", "ArrowLeft", "Enter"):
        lab.page.get_by_role("listbox").press(key)
    expect(lab.inspector).to_contain_text("rank 1,199 of 1,200")
    expect(lab.page.get_by_role("option", selected=True).and_(lab.cells)).to_be_in_viewport()


def test_a_video_has_every_frame_however_seldom_the_page_is_drawn(lab):
    lab.start(generations=1)
    lab.page.evaluate(
        """() => {
            window.realRequest = requestAnimationFrame;
            window.requestAnimationFrame = (draw) => setTimeout(draw, 400, performance.now());
        }"""
    )
    path = lab.download(lab.page.get_by_role("button", name="Video")).path()
    lab.page.evaluate("() => { window.requestAnimationFrame = realRequest; }")
    command = ["node", "--input-type=module", "--eval", TIMES_OF_FRAMES, path]
    times = json.loads(subprocess.check_output(command, cwd=SITE))
    # An episode of 2 s, and 1 s for which its end is held.
    assert sorted(times) == pytest.approx([frame / 30 for frame in range(90)], abs=0.001)
    content = base64.b64encode(path.read_bytes()).decode()
    assert lab.page.evaluate(DURATION_WHEN_PLAYED, content) == pytest.approx(3, abs=0.04)


@pytest.mark.parametrize(("width", "scheme"), [(1440, "light"), (360, "dark")])
def test_every_pane_is_accessible_and_fits(lab, width, scheme):
    page = lab.page
    lab.start(generations=4)
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.evaluate(AXE.read_text("utf-8"))
    lab.cells.first.click()
    expect(lab.inspector.get_by_text("as selection saw it")).to_be_visible()
    violations = """async (within) => (await axe.run(within, { resultTypes: ["violations"] })).violations
        .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`))"""
    faults = []
    for pane in PANES + (("Settings", "Individual") if width == 360 else ()):
        lab.tab(pane)
        if pane == "Play god":
            lab.press("Edit the inspected one")
            expect(page.get_by_role("button", name="Put it in")).to_be_enabled()
        within = "main" if pane == PANES[0] else f"section[aria-label='{pane}']"
        faults += [f"{pane}, {fault}" for fault in page.evaluate(violations, within)]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append(f"{pane} scrolls sideways")
    page.set_viewport_size(WIDE["viewport"])
    assert not faults, "\n".join(faults)


def test_roll_picks_another_seed(lab):
    lab.start("xor", seed=100_000)
    lab.press("Roll")
    expect(lab.page.get_by_role("textbox", name="Seed", exact=True)).not_to_have_value("100000")
