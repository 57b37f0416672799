"""What the chapter's Python does with input that it cannot take."""

import pytest

from evolarium.browser.chapters.ecosystem import arena as ecosystem
from evolarium.browser.chapters.ecosystem import brains
from evolarium.errors import InputError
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
