import numpy as np
import pytest

from evolarium.kernel import Doubles, LaneArray, Lanes, cos, exp, flush, kernel, log, logistic, sin, tanh

NEAR = np.linspace(-20, 20, 400_000)
ANGLES = np.concatenate([NEAR, np.linspace(-2000, 2000, 400_000)])


def both_widths(function, xs):
    @kernel
    def apply(doubles: Doubles, rows: LaneArray) -> tuple[Doubles, LaneArray]:
        for i in range(len(doubles)):
            doubles[i] = function(doubles[i])
        for i in range(len(rows)):
            rows[i] = function(rows[i])
        return doubles, rows

    doubles, rows = apply(xs, xs.astype(np.float32).reshape(-1, 4))
    return doubles, rows.ravel()


@pytest.mark.parametrize(
    ("function", "truth", "xs", "bound", "bound_in_lanes"),
    [
        (tanh, np.tanh, NEAR, lambda x: 1e-5, None),
        (logistic, lambda x: 1 / (1 + np.exp(-x)), NEAR, lambda x: 1e-5, None),
        (sin, np.sin, ANGLES, lambda x: 1e-9, lambda x: 3e-7 * (1 + abs(x))),
        (cos, np.cos, ANGLES, lambda x: 1e-9, lambda x: 3e-7 * (1 + abs(x))),
        (exp, np.exp, NEAR * 4, lambda x: 1e-5 * np.exp(x), None),
        (log, np.log, np.geomspace(1e-37, 1e37, 400_000), lambda x: 1e-6 * (1 + abs(np.log(x))), None),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_errors_are_within_the_documented_bounds(function, truth, xs, bound, bound_in_lanes):
    xs = xs.astype(np.float32).astype(np.float64)
    doubles, lanes = both_widths(function, xs)
    assert (abs(doubles - truth(xs)) <= bound(xs)).all()
    assert (abs(lanes - truth(xs)) <= (bound_in_lanes or bound)(xs)).all()


def test_tanh_is_odd_and_saturates():
    for values in both_widths(tanh, np.array([0.0, 0.3, -0.3, 1e30, -np.inf, 7.0, 6.5, 50.0])):
        assert values.tolist() == [0, values[1], -values[1], 1, -1, 1, 1, 1]


def test_flush_removes_only_what_has_all_but_decayed():
    assert flush(Lanes(1e-16, -1e-40, 0.5, -(2.0**-40))).data.tolist() == [0, 0, 0.5, -(2.0**-40)]
