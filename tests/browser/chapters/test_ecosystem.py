"""What the ecosystem chapter asks of Python, called directly."""

import numpy as np
import pytest

from evolarium.browser.chapters.ecosystem import arena as ecosystem
from evolarium.browser.chapters.ecosystem import brains, watching
from evolarium.browser.engine import session
from evolarium.browser.engine.open_run import find
from evolarium.errors import InputError
from evolarium.runs.interventions import WorldEvent
from evolarium.runs.recipe import Change
from support import bits, small
from support.hexagons import SMALL_WILD
from support.pages import SITE

SHIPPED = (SITE / "data" / "ecosystem.showcase").read_bytes()


def test_a_link_to_a_generation_that_was_not_kept_names_those_that_were():
    with pytest.raises(InputError, match="there are 1 and 100"):
        ecosystem.open_arena(SHIPPED, 50, 1)


def test_drops_stay_inside_the_walls_and_end_at_their_limit_with_the_arena_unharmed():
    arena = ecosystem.open_arena(SHIPPED, 100, 1)
    for _ in range(ecosystem.MAX_DROPS):
        ecosystem.drop(arena, "plant", -5.0, 99.0)
    with pytest.raises(InputError, match="room for 300"):
        ecosystem.drop(arena, "rock", 1.0, 1.0)
    things = ecosystem.advance(arena, 1, 0, None, {})["frames"]["things"]
    assert things.shape == (2, 96 + 300, 3)
    assert things[0, -1].tolist() == pytest.approx([0.35, 31.65, 4])


@pytest.mark.parametrize(
    ("edits", "cause"), [(["grow"], "no mutation 'grow'"), (["add_layer"] * 201, "at most 200")]
)
def test_a_bad_list_of_mutations_is_refused(edits, cause):
    with pytest.raises(InputError, match=cause):
        brains.mutant(1, edits)


def test_a_reader_turns_the_creature_in_focus_at_its_full_rate():
    arena = ecosystem.open_arena(SHIPPED, 100, 1)
    before, after = ecosystem.advance(arena, 1, 7, (0.0, 1.0), {})["frames"]["facing"][:, 7] @ [1, 1j]
    assert np.angle(after / before, deg=True) == pytest.approx(18, abs=0.01)


def test_a_runs_shape_is_the_mean_of_its_brains():
    run = session.start("ecosystem", settings=small("ecosystem"))
    find(run).step()
    layers = [one.genome.blueprint.widths for one in find(run).individuals]
    shape = brains.shape(run)
    assert shape["depth"] == pytest.approx(np.mean([len(widths) for widths in layers]))
    assert sum(shape["widths"]) == pytest.approx(np.mean([sum(widths) for widths in layers]))


def test_the_film_ahead_and_the_still_show_what_the_run_comes_to_with_its_scheduled_events():
    handle = session.start("ecosystem", 1, "wild", SMALL_WILD)
    session.schedule(handle, [Change(2, {"world.regrowth": 3})], [WorldEvent(1, "wall", 40)])
    run, ahead = find(handle), watching.film_ahead(handle)
    assert run.generation == 0
    run.step()
    assert bits(list(ahead.frames.values())) == bits(list(run.film(run.recipe).frames.values()))
    assert run.settings["world.regrowth"] == 3

    still, count = watching.still(handle), len(run.individuals)
    filmed = ahead.frames["things"][0, :count] * ahead.scene["units"]["things"]
    assert still.frames["things"][0, :count] == pytest.approx(filmed, abs=0.01)
    assert still.frames["wall"][0] == ahead.frames["wall"][0] > 0
    assert still.scene["first_step"] == ahead.scene["first_step"] > 0
    with pytest.raises(InputError, match="generation 1 is over"):
        session.schedule(handle, [], [WorldEvent(1, "drought")])
