"""What "Show the Python" shows."""

import inspect

import pytest

from evolarium.browser.source import listings
from evolarium.errors import InputError
from evolarium.worlds.pellets import world


def test_a_kernel_is_listed_as_it_is_written():
    (listing,) = listings(["worlds.pellets.world.play"])
    text = "".join(text for _, text in listing["spans"])
    from_its_line = "".join(inspect.getsourcelines(world)[0][listing["line"] - 1 :])
    assert text.startswith("@kernel\ndef play(")
    assert from_its_line.startswith(text)
    assert ("keyword", "def") in listing["spans"]


def test_a_name_that_does_not_exist_is_refused():
    with pytest.raises(InputError, match=r"nothing called runs\.nowhere"):
        listings(["runs.nowhere"])
