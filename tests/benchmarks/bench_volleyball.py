"""Volleyball champions, exported as Python and played inside slimevolleygym against its baseline."""

import statistics
import time
from typing import NamedTuple

from benchmarks.harness import Row
from evolarium.runs.export import as_python
from evolarium.runs.run import Run
from evolarium.worlds.volleyball.court import SENSE_SCALE
from evolarium.worlds.volleyball.rules import DT, FENCE_RADIUS, FENCE_TOP
from support.slimes import SlimeVolleyEnv, baseline

SECONDS = 1500
SEEDS = (2001, 2002, 2003)
MATCHES = 500
SELF_PLAY_GENERATIONS, BASELINE_GENERATIONS = 1000, 1700
PUBLISHED_SELF_PLAY, PUBLISHED_CMA_ES = 0.353, 1.148
MOST_SECONDS = 600


class Trained(NamedTuple):
    source: str
    steps: float
    seconds: float
    hidden: int
    links: int


def train(run, generations):
    """Steps count each training match once. CPU time also covers breeding and the choice of champion."""
    steps, began = 0.0, time.process_time()
    for _ in range(generations):
        trials = run.ask()
        rows, row = run.stage.world.play(trials), 0
        for trial in trials:
            steps += run.stage.world.named(rows[row])["seconds"] / DT * len(trial.seeds)
            row += len(trial.scored)
        run.tell(rows)
    seconds, champion = time.process_time() - began, run.champion.individual
    network = run.stage.player(champion).network
    hidden = len(network.activations) - len(network.outputs)
    return Trained(as_python(run), steps, seconds, hidden, len(network.weights))


def by_self_play(seed):
    return train(Run.start("volleyball", seed), SELF_PLAY_GENERATIONS)


def against_baseline(seed):
    run = Run.start("volleyball", seed, "sparring")
    run.stage.world.face(baseline())
    return train(run, BASELINE_GENERATIONS)


def score_in_slimevolleygym(source, seed):
    """On the package's own serves: the mean, its deviation, and the share of wins from inside the fence."""
    names, env, scores, squeezed = {}, SlimeVolleyEnv(), [], []
    exec(source, names)
    env.seed(seed)
    for _ in range(MATCHES):
        brain, senses, total, done = names["Brain"](), env.reset(), 0, False
        while not done:
            ball_x, ball_y = SENSE_SCALE * senses[4:6]
            senses, reward, done, _ = env.step(brain(senses.tolist()))
            total += reward
            if reward > 0:
                squeezed.append(ball_x > -FENCE_RADIUS and ball_y < FENCE_TOP)
        scores.append(total)
    return statistics.fmean(scores), statistics.stdev(scores), statistics.fmean(squeezed)


def measure(bench):
    methods = (
        ("Self-play", by_self_play, PUBLISHED_SELF_PLAY),
        ("Against the baseline", against_baseline, PUBLISHED_CMA_ES),
    )
    for name, method, published in methods:
        champions = bench.map(method, SEEDS)
        scores = bench.map(score_in_slimevolleygym, [one.source for one in champions], SEEDS)
        for seed, one, (mean, deviation, squeezed) in zip(SEEDS, champions, scores, strict=True):
            yield Row(f"{name}, seed {seed}: score", mean, f"± {deviation:.2f}")
            yield Row(f"{name}, seed {seed}: points won through the fence", 100 * squeezed, "%")
            yield Row(f"{name}, seed {seed}: steps", one.steps / 1e6, "million")
            yield Row(f"{name}, seed {seed}: CPU time", one.seconds, "s", at_most=MOST_SECONDS)
            yield Row(f"{name}, seed {seed}: champion", one.links, f"links, {one.hidden} hidden neurons")
        yield Row(f"{name}: median score", statistics.median(mean for mean, *_ in scores), at_least=published)
