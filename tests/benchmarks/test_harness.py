import math
import types

import pytest

from benchmarks import __main__ as command
from benchmarks import seeds
from benchmarks.chapters import Quote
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


def test_a_learning_figure_is_judged_by_the_mean_of_all_its_seeds():
    row = Row.over_seeds("Score", [0.5, 0.75, -0.5], "points", at_least=0.353)
    assert row.figure == "0.25 points (-0.5 to 0.75, 3 seeds)"
    assert row.met is False


@pytest.mark.parametrize(("passing", "met"), [(17, False), (18, True)])
def test_a_target_for_seeds_that_pass_is_a_share_of_them(passing, met):
    assert Row.seeds_that("Solved", [seed < passing for seed in range(20)], at_least=90).met is met


@pytest.mark.parametrize(
    ("values", "met"), [([1.26, -0.5], True), ([-0.5, 1.26], False), ([0.5], False), ([1.2], False)]
)
def test_a_quote_is_met_only_by_its_whole_numbers_in_order(values, met):
    assert Quote("", values, "From 11.2 it fell to 1.3, then to \N{MINUS SIGN}0.5.", 1).met is met


def test_a_run_in_the_journal_is_not_made_again(monkeypatch, tmp_path):
    monkeypatch.setattr(seeds, "JOURNAL", tmp_path / "journal")
    seeds.JOURNAL.write_text('{"run": "builtins.abs[-1]", "result": "kept"}\n')
    assert seeds.each_run(abs, [(-2,), (-1,)]) == [2, "kept"]
    assert len(seeds.JOURNAL.read_text().splitlines()) == 2
