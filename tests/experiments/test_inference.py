import numpy as np
import pytest

from evolarium.experiments.inference import critical_t, difference, mean_of
from support.calibration import SHAPES, share_claimed


@pytest.mark.parametrize(
    ("freedom", "risk", "tabled"),
    [
        (1, 0.05, 12.706),
        (2, 0.05, 4.303),
        (9, 0.05, 2.262),
        (18, 0.05, 2.101),
        (5, 0.01, 4.032),
        (120, 0.01, 2.617),
    ],
)
def test_critical_values_are_those_of_the_tables(freedom, risk, tabled):
    assert critical_t(freedom, risk) == pytest.approx(tabled, abs=6e-4)


def test_intervals_are_as_worked_by_hand():
    assert mean_of([1, 2, 3]).high == pytest.approx(2 + 4.303 / np.sqrt(3), abs=1e-3)
    # The means' variances are 1/3 and 4/3, which gives 2.94 degrees of freedom, rounded down.
    assert difference([1, 2, 3], [3, 5, 7]).low == pytest.approx(3 - 4.303 * np.sqrt(5 / 3), abs=1e-3)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_false_difference_is_rare(shape):
    assert share_claimed(shape, gap=0) <= 0.065


@pytest.mark.parametrize("shape", SHAPES)
def test_a_difference_of_one_and_a_half_deviations_is_found(shape):
    assert share_claimed(shape, gap=1.5) >= 0.8


def test_many_rivals_make_a_false_difference_no_likelier():
    assert share_claimed("normal", gap=0, rivals=5) <= 0.065


def test_runs_without_spread_differ_only_if_their_values_do():
    assert [difference([2.0] * 3, [other] * 3).sign for other in (1.0, 2.0, 3.0)] == [-1, 0, 1]
