"""What the creatures chapter rests on, checked without a browser."""

import html
import json
import re
from urllib.parse import parse_qsl

import numpy as np
import pytest

from evolarium.browser.chapters.creatures import champions, chase
from evolarium.browser.chapters.creatures.exploits import Broken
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


def test_every_term_is_in_the_glossary():
    known = re.findall(r'id="([^"]+)"', markup("glossary"))
    terms = set(re.findall(r'glossary/#([^"]+)"', PAGE))
    assert terms
    assert terms <= set(known)
