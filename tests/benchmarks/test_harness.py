import math
import types

import pytest

from benchmarks import __main__ as command
from benchmarks.harness import Row


@pytest.mark.parametrize(
    ("row", "met"),
    [
        (Row("", 3, at_least=3), True),
        (Row("", 2.9999, at_least=3), False),
        (Row("", 0.1, at_most=0), False),
        (Row("", 5, at_least=1, at_most=4), False),
        (Row("", math.nan, at_most=1), False),
        (Row("", 5), None),
    ],
)
def test_a_target_is_met_only_within_all_its_bounds(row, met):
    assert row.met is met


def test_a_missed_target_is_shown_and_fails_the_run(monkeypatch, capsys):
    module = types.ModuleType("bench_dice", "Rolls dice.")
    module.measure = lambda bench: [Row("Rolls", 12345.6, "a second"), Row("Gain", 2, "times", at_least=3)]
    monkeypatch.setattr(command, "load", lambda name: module)
    assert command.run("dice") is False
    words = " ".join(capsys.readouterr().out.split())
    assert "Rolls 12,346 a second Gain 2 times at least 3 MISSED" in words
