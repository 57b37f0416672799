"""How often compare is right, in 2,000 synthetic comparisons of 10 seeds a side."""

from benchmarks.harness import Row
from support.calibration import SHAPES, share_claimed

SECONDS = 2


def measure(bench):
    for shape in SHAPES:
        yield Row(f"{shape}: claims a false difference", 100 * share_claimed(shape, 0), "%", at_most=6.5)
        yield Row(f"{shape}: finds 1.5 deviations", 100 * share_claimed(shape, 1.5), "%", at_least=80)
    yield Row("5 rivals: claims any false difference", 100 * share_claimed("normal", 0, 5), "%", at_most=6.5)
