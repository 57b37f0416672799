"""A reader's operators in the figures: what the sandbox gives, and what the page's Python makes of it."""

import json
from pathlib import Path

import pytest

from evolarium.browser import rpc
from evolarium.browser.chapters.creatures import operators as creatures
from evolarium.browser.chapters.neat import mutants, parents
from evolarium.browser.engine import session
from evolarium.browser.own import code, figures, race
from evolarium.errors import InputError, ScriptError

EXAMPLES = Path(__file__).parents[3] / "examples/figures"
STEPS, PAPER = [(1, mutants.Chances(0, 0, 0, 0, 0))], ("", "")


@pytest.fixture
def load():
    yield lambda text: code.load([code.File("operators", "operators.py", text)])
    code.load([])


def example(name):
    return (EXAMPLES / f"my_{name}.py").read_text()


def test_each_change_that_a_mutate_made_is_named(load):
    load("""def mutate(genome, random):
    first, second, third, fourth, *_, spare = genome.links
    first.weight, second.enabled, spare.enabled = 2, False, True
    genome.add_link(*genome.open_pairs()[0], 1)
    genome.split(third)
    genome.links.remove(fourth)""")
    found = mutants.descend(STEPS, own=figures.mutate(STEPS))
    changed = {"weight": 1, "disable": 2, "split": 3, "remove": 4, "enable": 10, "newLink": 11}
    assert {name: step.genes for name, step in found["steps"].items()} == {k: [n] for k, n in changed.items()}
    assert found["halves"] == [12, 13]


def test_a_kept_child_is_the_next_parent_with_or_without_the_code(load):
    load(example("mutate"))
    kept = mutants.Kept()
    for generation in range(1, 4):
        found = mutants.descend(STEPS, kept, figures.mutate(STEPS, kept))
        kept = mutants.Kept(found["own"], generation)
        parent, child = found["graphs"]
        assert parent.links != child.links == mutants.descend(STEPS, kept)["graphs"][0].links


def test_the_example_crossover_mixes_the_weights_in_the_fitter_parents_shape(load):
    load(example("crossover"))
    origins = parents.mate([], -1, 0, 1, own=figures.crossover(PAPER, [], -1, 1))["origins"]
    assert list(origins) == [1, 2, 3, 4, 5, 6, 7, 9, 10]
    assert {tuple(origins[number]) for number in range(1, 6)} == {(0,), (1,)}


def test_the_example_distance_is_the_built_in_one_and_the_readers_decides(load):
    load(example("distance"))
    own = figures.distance(PAPER, [])
    found = [parents.measure([], 1, 0.5, 0.25, 0.6, True, own=gap) for gap in (own, 0.61)]
    assert own == pytest.approx(found[0]["distance"])
    assert [one["together"] for one in found] == [True, False]


def test_select_is_offered_the_generation_that_the_figure_shows(load):
    load(example("select"))
    slices = (fitness := creatures.select(0.5, 1).fitness) - fitness[-1] + 0.01
    assert figures.select(1) == pytest.approx(slices / slices.sum(), abs=0.025)


def test_code_without_the_figures_function_is_told_what_to_write(load):
    load(example("mutate"))
    with pytest.raises(ScriptError, match=r"needs def distance\(a, b\)"):
        figures.distance(PAPER, [])


@pytest.mark.parametrize(
    "own",
    [
        *("<b>", [[1, 1, -5, "red", True]], [[1, 1, -5, 1e9, True]], [[1, 1, 2**40, 1, True]]),
        *([[1, 77, -5, 1, True]], [[1, 1, -5, 1, True]] * 2, [[1, 2**30 + 1, 2**30 + 1, 1, True]]),
    ],
)
def test_a_child_that_does_not_hold_together_is_refused(own):
    keywords = {"edits": [], "lead": 0, "stay_off": 0, "seed": 1, "own": own}
    assert "refusal" in json.loads(rpc.answer("chapters.neat.parents.mate", json.dumps(keywords), [])[0])


def test_a_race_has_no_verdict_until_its_end_and_a_mutate_that_does_nothing_loses(load, monkeypatch):
    monkeypatch.setattr(race, "SEEDS", 4)
    # With links from birth, selection alone gets so far that it takes more seeds to tell.
    monkeypatch.setitem(race.SETTINGS, "neat.wiring", "none")
    load("def mutate(genome, random): pass")
    while (report := race.advance())["done"] < report["total"]:
        assert report["recipes"][1].verdict == ""
    built_in, yours = report["recipes"]
    assert (len(built_in.runs), len(yours.runs), yours.verdict) == (4, 4, "lower")
    assert yours.effect.low < yours.mean.mean - built_in.mean.mean < yours.effect.high < 0


def test_a_mutate_that_only_changes_weights_has_links_to_change_in_the_race(load, monkeypatch, capsys):
    monkeypatch.setattr(race, "SEEDS", 3)
    load("def mutate(genome, random): random.choice(genome.links).weight += random.gauss(0, 0.5)")
    while (report := race.advance())["done"] < report["total"]:
        pass
    assert report["recipes"][1].mean.mean > 4
    assert capsys.readouterr().err == ""


def test_a_figures_run_keeps_its_settings_and_offers_none_that_the_code_replaces(load):
    load(example("mutate"))
    base = {"population": 20, "neat.split": 0.5}
    run = session.start("snake", 1, base=base)
    settings = {one["key"]: one for one in session.flush(run)["info"]["settings"]}
    assert (settings["population"]["value"], settings["neat.split"]["used"]) == (20, False)
    with pytest.raises(InputError, match="no effect with your own mutate"):
        session.start("snake", 1, settings=base)
