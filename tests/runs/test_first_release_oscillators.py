"""Oscillators from 0.1.0 swung by at most 0.5. Those that it stored still do."""

from pathlib import Path

import pytest

from evolarium.runs.export.links import follow
from evolarium.runs.file import load


@pytest.mark.parametrize("kind", ["oscillator", "hybrid"])
def test_a_stored_champion_scores_what_it_did(kind):
    run = load(Path(__file__).with_name("released") / f"0.1.0-pellets-{kind}.evo")
    scores = run.stage.examine([run.champion.individual], run.unseen_seeds)
    assert scores[0, 0] == run.champion.scores["fitness"]


@pytest.mark.parametrize("world", ["volleyball", "xor"])
def test_a_link_opens_with_the_amplitude_of_its_release(world):
    link = follow(f"world={world}&release=0.1.0&brain.kind=oscillator&seed=1")
    assert link.recipe.settings["oscillator.amplitude"] == 0.5
