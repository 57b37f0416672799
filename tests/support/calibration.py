"""Synthetic comparisons, whose truth is known."""

import numpy as np

from evolarium.experiments.inference import difference

COMPARISONS, SEEDS = 2000, 10
# Each draws scores of mean 0 and deviation 1 (in the last, the root mean square of the sides' deviations).
SHAPES = {
    "normal": lambda rng, size: rng.standard_normal(size),
    "skewed": lambda rng, size: rng.exponential(1, size) - 1,
    "two humps": lambda rng, size: rng.choice([-0.96, 0.96], size) + 0.28 * rng.standard_normal(size),
    "one side thrice as spread": lambda rng, size: rng.standard_normal(size) * [[0.2**0.5], [1.8**0.5]],
}


def share_claimed(shape, gap, rivals=1):
    """With no gap, the share that claim any difference; with one, the share that find it."""
    scores = SHAPES[shape](np.random.default_rng(1001), (COMPARISONS, 1 + rivals, SEEDS))
    scores[:, 1:] += gap
    signs = [
        [difference(first, other, rivals).sign for other in others] for first, *others in scores.tolist()
    ]
    return float(np.mean([any(sign > 0 if gap else sign for sign in one) for one in signs]))
