"""Champions of self-play, exported as Python and played inside slimevolleygym against its baseline."""

import statistics
import time

from benchmarks.chapters import Quote, mean_and_range, section
from benchmarks.harness import Row
from benchmarks.seeds import SLOW_COUNT, each_seed, untuned_seeds
from evolarium.runs.export.champion import as_python
from evolarium.runs.run import Run
from evolarium.worlds.volleyball.court import SENSE_SCALE
from evolarium.worlds.volleyball.rules import DT, FENCE_RADIUS, FENCE_TOP
from support.slimes import SlimeVolleyEnv

SECONDS = 1000
SEEDS = untuned_seeds("volleyball", SLOW_COUNT)
GENERATIONS, MATCHES = 1000, 200
PUBLISHED_SELF_PLAY = 0.353
MOST_SECONDS = 600


def train(run, generations):
    """Steps count each training match once. The time also covers breeding and the choice of champion."""
    steps, began = 0.0, time.process_time()
    for _ in range(generations):
        trials = run.ask()
        rows, row = run.stage.world.play(trials), 0
        for trial in trials:
            steps += run.stage.world.named(rows[row])["seconds"] / DT * len(trial.seeds)
            row += len(trial.scored)
        run.tell(rows)
    return {"steps": steps, "seconds": time.process_time() - began}


def score_in_slimevolleygym(source, seed):
    """On the package's own serves: the score, and the points won, in all and through the fence."""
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
                squeezed.append(bool(ball_x > -FENCE_RADIUS and ball_y < FENCE_TOP))
        scores.append(float(total))
    spread = {"score": statistics.fmean(scores), "deviation": statistics.stdev(scores)}
    return spread | {"won": len(squeezed), "through_fence": sum(squeezed)}


def by_self_play(seed):
    run = Run.start("volleyball", seed)
    return train(run, GENERATIONS) | score_in_slimevolleygym(as_python(run), seed)


def measure(bench):
    found = each_seed(by_self_play, SEEDS)
    scores = found["score"]
    yield Row.over_seeds("Score", scores, "points a match", at_least=PUBLISHED_SELF_PLAY)
    yield Quote("Score", mean_and_range(scores), section("volleyball", "ancestors"), 2)
    yield Row.seeds_that("Beats the baseline", [score > 0 for score in scores])
    yield Row.seeds_that("Reaches the published score", [score >= PUBLISHED_SELF_PLAY for score in scores])
    yield Row.over_seeds(
        "Standard error of a seed's score", [one / MATCHES**0.5 for one in found["deviation"]]
    )
    yield Row("Points won through the fence", 100 * sum(found["through_fence"]) / sum(found["won"]), "%")
    yield Row.over_seeds("Training", [steps / 1e6 for steps in found["steps"]], "million steps")
    yield Row.over_seeds("Processor time", found["seconds"], "s")
    yield Row("Processor time, slowest seed", max(found["seconds"]), "s", at_most=MOST_SECONDS)
