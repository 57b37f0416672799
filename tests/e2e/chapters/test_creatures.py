"""Each widget of the creatures chapter: change a control, and check against a value worked out here."""

import json
import math
from collections import Counter

import numpy as np
import pytest
from playwright.sync_api import expect

from evolarium.runs.run import Run
from evolarium.runs.stage import Stage
from evolarium.runs.storage.showcase import Showcase
from evolarium.settings import Settings
from support import widgets
from support.pages import SITE
from support.widgets import finger_on, until

DATA = SITE / "data"
# A hidden widget neither loads nor works, so each test pays for its own alone.
HIDE_FIGURES = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("figure:not([data-shown]) { display: none }");
    document.adoptedStyleSheets = [sheet];
}"""


@pytest.fixture(scope="module")
def chapter(open_module_page):
    return open_module_page(
        "creatures/",
        before=lambda page: page.add_init_script(HIDE_FIGURES),
        viewport={"width": 360, "height": 1000},
        reduced_motion="reduce",
    )


@pytest.fixture
def show(chapter):
    """`show("noise", size=0.1)` loads that widget with those attributes."""
    shown = []

    def reveal(name, **attributes):
        widget = chapter.locator(f"evo-creatures-{name}")
        script = """(widget, attributes) => {
            for (const [name, text] of Object.entries(attributes)) widget.setAttribute(name, text);
            widget.parentElement.dataset.shown = "";
            widget.scrollIntoView();
        }"""
        widget.evaluate(script, attributes)
        expect(widget).to_have_attribute("data-state", "ready")
        shown.append(widget)
        return widget

    yield reveal
    for widget in shown:
        assert chapter.evaluate("document.documentElement.scrollWidth") == 360
        assert widget.evaluate("w => w.call('source.listings', {names: w.constructor.sources})")
        widget.evaluate("widget => delete widget.parentElement.dataset.shown")


@pytest.fixture(scope="module")
def shipped():
    return Showcase.from_bytes((DATA / "pellets.showcase").read_bytes())


def settle(widget):
    expect(widget).not_to_have_attribute("aria-busy", "true")
    expect(widget.get_by_role("alert")).to_have_count(0)


def enter(widget, name, value):
    """Type a number, and wait until the widget has taken it."""
    box = widget.locator(f'input[name="{name}"]')
    box.fill(str(value))
    box.press("Enter")
    taken = (
        "([w, name, value]) => !w.ariaBusy && Number(w.values[name] ?? w.values.settings?.[name]) === value"
    )
    widget.page.wait_for_function(taken, arg=[widget.element_handle(), name, value], polling=50)
    settle(widget)


def press(widget, name):
    widgets.press(widget, name)
    settle(widget)


def figure(scope, label):
    return scope.locator(f'.stats > div:has(> dt:text-is("{label}")) > dd')


def number(locator):
    return float(locator.inner_text().split()[0].replace("\N{MINUS SIGN}", "-").replace(",", "").rstrip("%"))


def array(widget, path):
    return np.array(widget.evaluate(f"widget => Array.from(widget.{path})"))


def finish(widget):
    expect(widget).to_have_attribute("data-progress", "done")


def evolved(generations, seed=1, preset="default", **settings):
    run = Run.start("pellets", seed, preset, settings)
    for _ in range(generations):
        run.step()
    return run


def ball_mass(diameter):
    return max(0.5, 10 * math.pi * diameter**3 / 6)


def test_a_muscle_obeys_hookes_law_and_swings_at_the_textbook_rate(show):
    muscle = show("muscle")
    enter(muscle, "stiffness", 150)
    expect(figure(muscle, "Tension when held")).to_have_text("150.0")
    stretch = array(muscle, "result.replay.frames.lengths") - 2.5
    (before,) = np.nonzero(stretch[:-1] * stretch[1:] < 0)
    crossings = (before + stretch[before] / (stretch[before] - stretch[before + 1])) / 30
    mass = ball_mass(0.6)
    period = 2 * math.pi / math.sqrt(150 / mass - (2 / (2 * mass)) ** 2)
    assert crossings[4] - crossings[0] == pytest.approx(2 * period, rel=0.02)

    bench = muscle.locator(".bench")
    with finger_on(bench, (200, 60), (160, 60), (120, 60)):
        until(muscle, "widget.values.held < 2")
    settle(muscle)
    held = muscle.evaluate("muscle => muscle.values.held")
    assert number(figure(muscle, "Tension when held")) == pytest.approx(150 * (held - 2.5), abs=0.06)
    bench.press("ArrowRight")
    assert muscle.evaluate("muscle => muscle.values.held") == pytest.approx(held + 0.05)


def test_the_node_with_less_grip_slides_and_equal_nodes_slide_alike(show):
    nodes = show("nodes")
    left, right = (nodes.get_by_role("group", name=f"{side} node") for side in ("Left", "Right"))
    assert number(figure(right, "Slides in 6 s")) > 10 * number(figure(left, "Slides in 6 s"))
    enter(nodes, "rightFriction", 0.9)
    assert number(figure(right, "Grip")) == pytest.approx(0.9 * ball_mass(0.5) * 9.8, abs=0.006)
    assert number(figure(right, "Slides in 6 s")) == number(figure(left, "Slides in 6 s")) > 1


def test_a_cheaper_pellet_lowers_the_sum_and_makes_eating_a_loss(show, shipped):
    fitness = show("fitness")
    scores = shipped.stage.replay(shipped.latest[0], shipped.seeds).scores
    total = fitness.locator("[data-term=fitness] dd")
    fitness.get_by_role("slider", name="Time in the replay").press("End")
    assert number(total) == pytest.approx(scores["fitness"], abs=0.06)
    expect(fitness.get_by_role("status")).to_contain_text("never lowers")
    enter(fitness, "pellet", 30)
    assert number(total) == pytest.approx(scores["fitness"] - 70 * scores["pellets"], abs=0.06)
    expect(fitness.get_by_role("status")).to_contain_text("Eating costs it")


def test_an_oscillator_moves_the_target_along_its_sine(show):
    oscillator = show("oscillator", hertz=0.25, amplitude=0.2)
    enter(oscillator, "degrees", 180)
    expect(figure(oscillator, "Target")).to_have_text("1.60 to 2.40")
    targets = array(oscillator, "result.frames.targets")[1::2]  # The frames on which the brain ran.
    seconds = np.arange(len(targets)) / 15
    assert targets == pytest.approx(2 * (1 - 0.2 * np.sin(2 * np.pi * 0.25 * seconds + np.pi)), abs=1e-3)


def test_brainless_evolution_is_a_run_of_the_oscillator_preset(show):
    brainless = show("brainless", settings='{"population": 12}')
    enter(brainless, "world.travel_cap", 1000)
    press(brainless, "Step")
    run = evolved(1, preset="oscillator", **{"population": 12, "world.travel_cap": 1000})
    expect(brainless).to_have_attribute("data-digest", run.history[-1].digest)
    expect(brainless.locator(".stage")).to_contain_text("Champion of generation")
    assert array(brainless, "replay.scene.hertz") == pytest.approx(
        3 * run.champion.individual.genome.values[1::3], abs=1e-5
    )


def test_the_network_goes_back_to_the_start_with_a_new_episode(show):
    brain = show("brain")
    brain.locator("ui-player").evaluate("player => player.seek(200)")
    brain.locator("ui-network").evaluate(
        "view => Object.defineProperty(view, 'values', { set(values) { this.given = values; } })"
    )
    press(brain, "Another episode")
    given = array(brain, "querySelector('ui-network').given")
    assert given.tolist() == array(brain, "result.replay.frames.neurons")[: len(given)].tolist() != []


def test_the_loop_sorts_culls_and_refills(show):
    loop = show("loop")
    enter(loop, "survivors", 3)
    for phase in ("Simulate", "Sort", "Select"):
        press(loop, phase)
    expect(loop.get_by_role("button", name="ends here")).to_have_count(21)
    best = sorted(evolved(1, population=24).scores[:, 0], reverse=True)[:3]
    leaders = loop.locator(".population > button > span").all()[:3]
    assert [number(leader) for leader in leaders] == pytest.approx(best, abs=0.5)
    press(loop, "Breed")
    expect(figure(loop, "Generation")).to_have_text("2")
    expect(loop.get_by_text("kept")).to_have_count(3)
    expect(loop.locator("[data-child]")).to_have_count(21)


def test_commands_are_outputs_through_the_dead_zone_and_smoothing(show, shipped):
    brain = show("brain")
    enter(brain, "world.dead_zone", 0.5)
    enter(brain, "world.smoothing", 0.25)
    expected = [0.0]
    for output in array(brain, "result.signal.outputs"):
        expected.append(0.75 * expected[-1] + 0.25 * output * (abs(output) >= 0.5))
    assert array(brain, "result.signal.commands") == pytest.approx(expected[1:], abs=1e-5)
    assert any(expected)
    settings = Settings({**shipped.stage.settings, "world.dead_zone": 0.5, "world.smoothing": 0.25})
    pellets = Stage("pellets", settings).examine(shipped.latest, shipped.seeds)[0, 1]
    shown = figure(brain, f"Pellets, mean of {shipped.episodes} episodes")
    assert number(shown) == pytest.approx(pellets, abs=0.006)


def test_the_dominant_frequency_is_the_sine_that_fits_the_outputs_best(show, shipped):
    rhythm = show("rhythm")
    press(rhythm, "Another episode")
    replay = shipped.stage.replay(shipped.latest[0], shipped.seeds, 1)
    outputs = replay.frames["neurons"][1:, replay.network.outputs]
    waves = {k / 20: np.exp(2j * np.pi * k * np.arange(600) / 600) for k in range(1, 100)}
    best = max(waves, key=lambda hertz: (abs(waves[hertz] @ outputs) ** 2).sum())
    expect(figure(rhythm, "Dominant frequency")).to_have_text(f"{best:.2f} Hz")
    assert rhythm.evaluate("rhythm => rhythm.result.replay.scores.fitness") == replay.scores["fitness"]


def test_a_single_point_child_has_one_cut_and_an_interpolated_one_lies_between(show):
    crossover = show("crossover")
    press(crossover, "Single point")
    origins = "".join(crossover.get_by_role("list", name="Child").inner_text().split())
    cut = origins.count("A")
    assert 0 < cut < 20
    assert origins == "A" * cut + "B" * (20 - cut)
    expect(figure(crossover, "From A")).to_have_text(str(cut))
    press(crossover, "Interpolation")
    a, b, children = (array(crossover, f"result.{name}") for name in ("a", "b", "children"))
    along = (children[0] - a[0]) / (b[0] - a[0])
    assert 0 < along < 1
    assert children[:20] == pytest.approx(a + along * (b - a), abs=1e-5)


def test_noise_moves_a_genome_by_sigma_root_n_and_less_of_it_spares_the_children(show):
    noise = show("noise")
    expect(figure(noise, "Predicted jump")).to_have_text("4.24")
    wrecked = number(figure(noise, "Children\N{RIGHT SINGLE QUOTATION MARK}s pellets"))
    enter(noise, "size", 0.05)
    expect(figure(noise, "Predicted jump")).to_have_text("0.71")
    assert number(figure(noise, "Measured jump")) == pytest.approx(0.05 * math.sqrt(200), abs=0.02)
    assert number(figure(noise, "Children\N{RIGHT SINGLE QUOTATION MARK}s pellets")) > wrecked


def test_each_selection_method_gives_the_fittest_its_due(show):
    selection = show("selection")
    enter(selection, "survival", 0.25)
    for method, due in {"truncation": 1 / 5, "rank": 5 / 15, "tournament": 1 - (4 / 5) ** 3}.items():
        shown = figure(selection.locator(f"[data-method={method}]"), "The fittest gets")
        assert number(shown) == pytest.approx(100 * due, abs=3)
        assert not array(selection, f"result.shares.{method}")[5:].any()


def test_sharing_divides_fitness_by_the_crowd_and_keeps_every_hill_alive(show):
    sharing = show("sharing")
    hills = [figure(sharing, f"{name} hill") for name in ("High", "Middle", "Low")]
    assert [number(hill) for hill in hills] == [40, 0, 0]
    enter(sharing, "radius", 0.2)
    high, middle, low = map(number, hills)
    assert high > middle > low > 0
    genes, fitness, shared = (
        array(sharing, f"result.generations.at(-1).{name}") for name in ("genes", "fitness", "shared")
    )
    crowds = [sum(max(0, 1 - abs(gene - other) / 0.2) for other in genes) for gene in genes]
    assert shared == pytest.approx(fitness / crowds, rel=1e-3)


def test_the_output_count_term_decides_whether_a_lame_child_is_another_species(show):
    kinship = show("kinship")
    enter(kinship, "lost", 4)
    # Every output has as many links, so losing 4 muscles of 10 leaves 0.4 of the genes unshared.
    expect(kinship.locator(".moral")).to_contain_text(f"{0.4 + 0.15 * 4:.2f} is beyond")
    enter(kinship, "coefficient", 0)
    expect(kinship.locator(".moral")).to_contain_text("0.40 is within")


def test_luck_rescores_the_best_of_six_seeds_on_unseen_episodes(show):
    luck = show("luck", generations=2, population=10)
    enter(luck, "episodes", 2)
    finish(luck)
    settings = {"population": 10, "episodes.count": 2, "episodes.shared": False}
    runs = [evolved(2, seed, **settings) for seed in range(1, 7)]
    seen = np.mean([run.scores[:, 0].max() for run in runs])
    best = [run.individuals[run.scores[:, 0].argmax()] for run in runs]
    again = np.mean(
        [run.stage.examine([one], run.unseen_seeds)[0, 0] for run, one in zip(runs, best, strict=True)]
    )
    assert number(figure(luck, "Best score seen, mean of the runs")) == pytest.approx(seen, abs=0.5)
    assert number(figure(luck, "The same creatures, rescored")) == pytest.approx(again, abs=0.5)


def test_a_lever_shows_its_mean_and_runs_with_all_the_levers_before_it(show):
    levers = show("levers")
    steps = json.loads((DATA / "levers.json").read_text())["steps"][:3]
    row = levers.locator(".lever").nth(2)
    row.click()
    settle(levers)
    assert number(row.locator("> b")) == pytest.approx(np.mean(steps[2]["pellets"]), abs=0.006)
    press(levers, "Run this step")
    expect(levers).to_contain_text("Your run")
    press(levers, "Pause")
    settings = steps[0]["settings"] | steps[1]["settings"] | steps[2]["settings"]
    digest = evolved(1, preset="original", **settings).history[0].digest
    assert levers.evaluate("levers => levers.runs[0].records[0].digest") == digest
    link = levers.get_by_role("link", name="Open in the Lab").get_attribute("href")
    assert all(f"&{key}=" in link for key in settings)


def test_families_are_counted_by_founder(show):
    diversity = show("diversity", generations=3, settings='{"population": 20}')
    enter(diversity, "selection.survival", 0.4)
    finish(diversity)
    settings = {"population": 20, "selection.survival": 0.4, "selection.elites": 8}
    run, parent = Run.start("pellets", 1, overrides=settings), {}
    for _ in range(3):
        record = run.step()
        parent |= {one.id: one.parents[0] for one in run.individuals if one.parents}

    def founder(id):
        return founder(parent[id]) if id in parent else id

    sizes = Counter(founder(one.id) for one in run.individuals)
    expect(figure(diversity, "Families left")).to_have_text(str(len(sizes)))
    shown = diversity.evaluate("widget => Object.values(widget.runs[0].findings.sizes.at(-1))")
    assert sorted(shown) == sorted(sizes.values())
    assert number(figure(diversity, "Diversity")) == pytest.approx(record.diversity, abs=0.006)


def test_a_broken_rule_steers_one_run_and_leaves_the_other_alone(show):
    exploits = show("exploits", generations=3, population=12)
    press(exploits, "Pellets close by")
    finish(exploits)
    broken, real = evolved(3, **{"population": 12, "world.pellet_distance": 0.1}), evolved(3, population=12)
    digests = exploits.evaluate("widget => widget.runs.map(({records}) => records.at(-1).digest)")
    assert digests == [broken.history[-1].digest, real.history[-1].digest]
    winner = [broken.individuals[broken.scores[:, 0].argmax()]]
    for label, run in {"Pellets there": broken, "Pellets under the real rules": real}.items():
        pellets = run.stage.examine(winner, run.unseen_seeds)[0, 1]
        assert number(figure(exploits, label)) == pytest.approx(pellets, abs=0.006)
