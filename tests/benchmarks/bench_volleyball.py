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

SECONDS = 1700
SEEDS = untuned_seeds("volleyball", SLOW_COUNT)
HALFWAY, GENERATIONS, MATCHES = 1000, 2000, 200
PUBLISHED_SELF_PLAY = 0.353
LEAST_MEAN, MOST_SECONDS = 0.7, 300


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


def points_of_a_match(env, brain):
    """Each point as +1 or -1, with whether it came through the fence. The senses alone tell that."""
    senses, done, through = env.reset(), False, False
    while not done:
        x, y = SENSE_SCALE * senses[4:6]
        senses, reward, done, _ = env.step(brain(senses.tolist()))
        if reward:
            yield reward, bool(through or (reward * x > -FENCE_RADIUS and y < FENCE_TOP))
            through = False
        elif x * senses[4] < 0:
            through = SENSE_SCALE * senses[5] < FENCE_TOP


def score_in_slimevolleygym(source, seed):
    """On the package's own serves. A point won through the fence is void, and one lost through it counts."""
    names, env = {}, SlimeVolleyEnv()
    exec(source, names)
    env.seed(seed)
    played = [list(points_of_a_match(env, names["Brain"]())) for _ in range(MATCHES)]
    scores = [float(sum(sign for sign, through in match if sign < 0 or not through)) for match in played]
    won = [through for match in played for sign, through in match if sign > 0]
    spread = {"score": statistics.fmean(scores), "deviation": statistics.stdev(scores)}
    return spread | {"won": len(won), "through_fence": sum(won)}


def rows(found):
    """What is reported beside the score."""
    errors = [one / MATCHES**0.5 for one in found["deviation"]]
    yield Row.over_seeds("Standard error of a seed's score", errors)
    yield Row("Void points, of those won", 100 * sum(found["through_fence"]) / sum(found["won"]), "%")
    yield Row.over_seeds("Training", [steps / 1e6 for steps in found["steps"]], "million steps")
    yield Row.over_seeds("Processor time", found["seconds"], "s")
    yield Row("Processor time, slowest seed", max(found["seconds"]), "s", at_most=MOST_SECONDS)


def by_self_play(seed):
    run = Run.start("volleyball", seed)
    first = train(run, HALFWAY)
    halfway = score_in_slimevolleygym(as_python(run), seed)["score"]
    costs = {key: first[key] + more for key, more in train(run, GENERATIONS - HALFWAY).items()}
    return costs | {"halfway": halfway} | score_in_slimevolleygym(as_python(run), seed)


def measure(bench):
    found = each_seed(by_self_play, SEEDS)
    scores = found["score"]
    yield Row.over_seeds("Score", scores, "points a match", at_least=LEAST_MEAN)
    yield Row("Score, worst seed", min(scores), "points a match", at_least=PUBLISHED_SELF_PLAY)
    yield Row.over_seeds(f"Score at generation {HALFWAY}", found["halfway"], "points a match")
    yield Quote("Score", mean_and_range(scores), section("volleyball", "ancestors"), 2)
    yield from rows(found)
