"""What the creatures chapter rests on, checked without a browser."""

import html
import json
import math
import re
from collections import Counter
from urllib.parse import parse_qsl

import numpy as np
import pytest

from evolarium.browser.chapters.creatures import champions, chase, generations, operators, pair
from evolarium.browser.chapters.creatures.exploits import Broken
from evolarium.browser.engine import session
from evolarium.browser.engine.open_run import find
from evolarium.browser.source import listings
from evolarium.errors import InputError
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.run import Run
from evolarium.worlds.pellets.settings import Control
from support import same_bits
from support.pages import SITE, markup

PAGE = markup("creatures")
CHOICE = champions.Choice((SITE / "data" / "pellets.showcase").read_bytes())


def middles(recording):
    return recording["positions"].mean(axis=1)[:, ::2]


def test_recordings_join_into_the_episode_that_was_scored():
    whole, handle = CHOICE.exhibit().replay(2).frames["positions"], chase.start(CHOICE, 2)
    chase.go_on(handle, 70)
    assert (chase.go_on(handle, 130)["positions"] == whole[200 : 200 + chase.RECORDING_FRAMES + 1]).all()


def test_python_takes_over_from_the_recording_without_a_jump():
    recording = json.loads((SITE / "data" / "pellets.json").read_text("utf-8"))
    live = chase.go_on(chase.start(CHOICE, recording["showcase"]["episode"]), 0)["positions"].ravel()
    assert live == pytest.approx(recording["frames"]["positions"]["data"][: len(live)], abs=0.006)


@pytest.mark.parametrize("offset", [(7, 0), (-7, 0), (0, 7), (0, -7)])
def test_the_champion_eats_a_pellet_dropped_on_any_side(offset):
    handle = chase.start(CHOICE, 0)
    spot = middles(chase.go_on(handle, 60))[0] + offset
    first = chase.go_on(handle, 0, tuple(spot.tolist()))
    assert first["pellet"][0, ::2] == pytest.approx(spot, abs=1e-4)
    assert chase.go_on(handle, chase.RECORDING_FRAMES)["pellets"][-1] > first["pellets"][0]


def test_a_pellet_dropped_at_the_horizon_lands_within_a_short_walk():
    recording = chase.go_on(chase.start(CHOICE, 0), 0, (3000.0, -4000.0))
    assert recording["pellet"][0, ::2] == pytest.approx(np.array([0.6, -0.8]) * chase.FARTHEST_DROP, abs=1e-3)


def test_a_generation_that_was_not_shipped_is_refused_with_those_that_were():
    with pytest.raises(InputError, match=r"no champion of generation 99999; try \d"):
        champions.Choice(CHOICE.showcase, 99999).exhibit()


def test_commands_compile_to_the_same_bits():
    with same_bits("evolarium.browser.chapters.creatures"):
        champions._commands(np.linspace(-1, 1, 9, dtype=np.float32), Control(dead_zone=0.3, smoothing=0.4))


def test_each_broken_rule_changes_the_score_in_its_own_way():
    champion, stage, seeds = CHOICE.exhibit()
    trials = stage.world.examine([stage.player(champion)], seeds[:4])

    def scores(rule):
        return stage.world.named(Broken(stage.settings, rule).play(trials)[0])

    real = stage.world.named(stage.world.play(trials)[0])
    assert scores("none") == real
    assert real["pellets"] > 0
    assert scores("meal") == real | {"fitness": pytest.approx(real["fitness"] - 100 * real["pellets"])}
    assert scores("travel")["travel"] > real["travel"] == 20
    near = Broken(stage.settings, "distance").replay(trials[0])
    assert 0.1 <= np.hypot(*near.frames["pellet"][0, ::2]) - near.scene["edge"] <= 2.1
    assert scores("step") != real


def test_every_link_to_the_lab_is_a_run_whose_settings_are_all_in_use():
    links = [dict(parse_qsl(html.unescape(link))) for link in re.findall(r'lab/#([^"]+)"', PAGE)]
    assert links
    for given in links:
        run = Run.start(given.pop("world"), given.pop("seed"), given.pop("preset", "default"), given)
        assert given.keys() <= set(catalogue("pellets").in_use(run.settings))


def test_a_muscle_swings_at_the_textbook_rate():
    released = pair.release(rest=2.5, stiffness=150, damping=2, held=3.5)
    stretch, mass = released.replay.frames["lengths"] - 2.5, 10 * math.pi * 0.6**3 / 6
    (before,) = np.nonzero(stretch[:-1] * stretch[1:] < 0)
    crossings = (before + stretch[before] / (stretch[before] - stretch[before + 1])) / 30
    period = 2 * math.pi / math.sqrt(150 / mass - (2 / (2 * mass)) ** 2)
    assert crossings[4] - crossings[0] == pytest.approx(2 * period, rel=0.02)


def test_an_oscillator_moves_the_target_along_its_sine():
    targets = pair.oscillate(0.2, 0.25, 180).frames["targets"][1::2, 0]  # The frames on which the brain ran.
    seconds = np.arange(len(targets)) / 15
    assert targets == pytest.approx(2 * (1 - 0.2 * np.sin(2 * np.pi * 0.25 * seconds + np.pi)), abs=1e-3)


def test_commands_are_outputs_through_the_dead_zone_and_smoothing():
    choice = champions.Choice(CHOICE.showcase, 0, {"world.dead_zone": 0.5, "world.smoothing": 0.25})
    signal, expected = champions.signal(choice, 0, 8, 6), [0.0]
    for output in signal.outputs:
        expected.append(0.75 * expected[-1] + 0.25 * output * (abs(output) >= 0.5))
    assert any(expected)
    assert signal.commands == pytest.approx(expected[1:], abs=1e-5)


def test_a_muscle_that_the_champion_lacks_is_refused():
    with pytest.raises(InputError, match="from 1 to 15, not 16"):
        champions.signal(CHOICE, 0, 16, 6)


def test_the_main_beat_is_the_sine_that_fits_the_outputs_best():
    replay = CHOICE.exhibit().replay(1)
    outputs = replay.frames["neurons"][1:, replay.network.outputs]
    waves = {k / 20: np.exp(2j * np.pi * k * np.arange(600) / 600) for k in range(1, 100)}
    best = max(waves, key=lambda hertz: (abs(waves[hertz] @ outputs) ** 2).sum())
    assert champions.rhythm(CHOICE, 1).dominant == pytest.approx(best)


def test_sharing_divides_fitness_by_the_crowd():
    last = operators.climb(0.2, 1, 5, seed=1).generations[-1]
    crowds = [sum(max(0, 1 - abs(gene - other) / 0.2) for other in last.genes) for gene in last.genes]
    assert last.shared == pytest.approx(last.fitness / crowds, rel=1e-3)


@pytest.mark.parametrize(("lost", "coefficient"), [(6, 0), (4, 0.05), (3, 0.1), (2, 0.2), (1, 0.5)])
def test_a_child_exactly_at_the_threshold_is_within_it(lost, coefficient):
    at, beyond = (operators.kinship(lost, coefficient, threshold, 1) for threshold in (0.6, 0.599))
    assert (at.total, at.together, beyond.together) == (pytest.approx(0.6), True, False)


def test_families_are_counted_by_founder():
    handle, parent = session.start("pellets", 1, settings={"population": 20, "selection.survival": 0.4}), {}
    run = find(handle)
    for _ in range(3):
        run.step()
        parent |= {one.id: one.parents[0] for one in run.individuals if one.parents}

    def founder(id):
        return founder(parent[id]) if id in parent else id

    sizes = Counter(founder(one.id) for one in run.individuals)
    assert sorted(generations.families(handle).sizes[-1].values()) == sorted(sizes.values())


def test_the_python_that_each_figure_shows_exists():
    scripts = "".join(path.read_text("utf-8") for path in (SITE / "chapters" / "creatures").glob("*.js"))
    names = re.findall(r'"([\w.]+)"', "".join(re.findall(r"static sources = (\[[^]]*\]);", scripts)))
    assert len(listings(names)) == len(names) > 30
