"""Volleyball champions, exported as Python and played inside slimevolleygym against its baseline."""

import statistics
import time
from typing import NamedTuple

from evolarium.runs.export import as_python
from evolarium.worlds.volleyball.rules import DT
from support.slimes import SlimeVolleyEnv

SECONDS = 600
SEEDS = (1001, 1002, 1003)
MATCHES = 500
SELF_PLAY_GENERATIONS, BASELINE_GENERATIONS = 600, 600
PUBLISHED_SELF_PLAY, PUBLISHED_CMA_ES, PUBLISHED_PPO = 0.353, 1.148, 1.377


class Trained(NamedTuple):
    source: str
    steps: float
    seconds: float


def train(run, generations, before=(0.0, 0.0)):
    """Steps count each training match once. CPU time also covers breeding and the choice of champion."""
    steps, began = before[0], time.process_time()
    for _ in range(generations):
        trials = run.ask()
        rows, row = run.stage.world.play(trials), 0
        for trial in trials:
            steps += run.stage.world.named(rows[row])["seconds"] / DT * len(trial.seeds)
            row += len(trial.scored)
        run.tell(rows)
    return Trained(as_python(run), steps, before[1] + time.process_time() - began)


def score_in_slimevolleygym(source, seed):
    """The mean and the standard deviation, on the package's own serves."""
    names, env, scores = {}, SlimeVolleyEnv(), []
    exec(source, names)
    env.seed(seed)
    for _ in range(MATCHES):
        brain, senses, total, done = names["Brain"](), env.reset(), 0, False
        while not done:
            senses, reward, done, _ = env.step(brain(senses.tolist()))
            total += reward
        scores.append(total)
    return statistics.fmean(scores), statistics.stdev(scores)
