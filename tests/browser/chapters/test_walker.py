"""What the walker chapter asks of Python, called directly."""

from pathlib import Path

import numpy as np
import pytest

from evolarium.browser.chapters import walker
from evolarium.browser.engine import session
from evolarium.browser.engine.open_run import find
from evolarium.errors import InputError
from support import small

DATA = Path(__file__).parents[3] / "site/data"
CALM, SHOVED = ((DATA / f"{name}.showcase").read_bytes() for name in ("walker", "walker-shoved"))


def test_a_race_shows_the_episodes_that_gave_the_scores():
    run = session.start("walker", settings=small("walker") | {"episodes.count": 1, "population": 24})
    before = walker.race(run)
    assert find(run).generation == 0
    find(run).step()
    race = walker.race(run)
    assert race.replay.scores == before.replay.scores
    fitness = sorted(find(run).scores[:, 0], reverse=True)[:20]
    shown = [one["distance"][-1] + 2 * one["upright"][1:].sum() / 70 for one in race.replay.scene["field"]]
    assert shown == pytest.approx(fitness, abs=1e-5)


def test_a_race_refuses_another_world():
    with pytest.raises(InputError, match="cannot show the world pellets"):
        walker.race(session.start("pellets", settings=small("pellets")))


def test_a_champion_walks_on_past_the_end_of_an_episode_and_a_replaced_one_is_gone():
    live = walker.release(CALM)
    first, second = walker.go(live, 600), walker.go(live, 600)
    assert np.array_equal(first.frames["positions"][-1], second.frames["positions"][0])
    assert second.scores["upright"] == 1
    assert second.scores["distance"] > first.scores["distance"] + 10
    walker.release(CALM, replacing=live)
    with pytest.raises(InputError, match="replaced"):
        walker.go(live, 1)


def test_the_champion_raised_with_shoves_is_the_tougher_and_the_slower():
    (calm, calm_shoved), (tough, tough_shoved) = (walker.toughness(one, [0, 8]) for one in (CALM, SHOVED))
    assert calm["distance"] > tough["distance"]
    assert tough_shoved["upright"] > calm_shoved["upright"] + 0.2


def test_a_study_is_of_the_last_champion_unless_another_that_was_kept_is_named():
    first, last = walker.study(CALM, 1), walker.study(CALM)
    assert (first.generation, last.generation, last.generations) == (1, 100, [1, 10, 30, 100])
    assert first.gait.footfalls_a_second < 1 < last.gait.footfalls_a_second
    with pytest.raises(InputError, match="try 1, 10, 30, 100"):
        walker.study(CALM, 50)
