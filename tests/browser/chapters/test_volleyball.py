"""What the volleyball chapter asks of Python, called directly."""

import re

from evolarium.browser.chapters.volleyball import matches
from support.pages import SITE

SHIPPED = (SITE / "data" / "volleyball.showcase").read_bytes()


def test_a_reader_who_stands_still_loses_to_the_champion_and_is_told_only_at_the_end():
    game = matches.serve(SHIPPED, 0, seed=1)["game"]
    assert matches.advance(game, [], 30)["verdict"] == ""
    assert re.fullmatch("You lost, [0-4] to 5", matches.advance(game, [], 3000)["verdict"])
