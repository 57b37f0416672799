"""Whether the default ecosystem learns to forage by sight in 100 generations, and its brains' shapes."""

from statistics import fmean

from benchmarks.harness import Row
from evolarium.randomness import Random
from evolarium.runs.run import Run
from evolarium.runs.score import score
from evolarium.runs.statistics import column_means
from evolarium.worlds.world import SCORING, Player, episode_seeds
from support.hexagons import robot

SECONDS = 200
SEEDS = range(1001, 1006)
GENERATIONS, EPISODES = 100, 32


def widths(run):
    return [one.genome.blueprint.widths for one in run.individuals]


def outcome(seed):
    run = Run.start("ecosystem", seed)
    run.step()
    first, first_widths = score(run, EPISODES)["population"], widths(run)
    while run.generation < GENERATIONS:
        run.step()
    world, seeds = run.stage.world, episode_seeds(SCORING, EPISODES, Random(0, "score"))
    return {
        "first": first,
        "last": score(run, EPISODES)["population"],
        "blind": score(run, EPISODES, overrides={"world.sight": False})["population"],
        "still": world.named(column_means(world.play(world.examine([Player(robot(), None)], seeds)))),
        "widths": (first_widths, widths(run)),
    }


def measure(bench):
    passes = {"eaten": 0, "plants": 0}
    for seed, found in zip(SEEDS, bench.map(outcome, SEEDS), strict=True):
        first, last, blind, still = (found[key] for key in ("first", "last", "blind", "still"))
        # Two creatures that bite each other both eat and neither gains, so plants are judged alone too.
        for food in passes:
            lost = (last[food] - blind[food]) / (last[food] - first[food])
            passes[food] += (
                last[food] >= 3 * first[food] and lost >= 0.5 and last["fitness"] > still["fitness"]
            )
            yield Row(f"Seed {seed}, {food}: generation 1", first[food], "J")
            yield Row(f"Seed {seed}, {food}: generation {GENERATIONS}", last[food], "J")
            yield Row(f"Seed {seed}, {food}: gain lost when blinded", 100 * lost, "%")
        yield Row(f"Seed {seed}: energy left", last["fitness"], "J")
        yield Row(f"Seed {seed}: energy left by standing still", still["fitness"], "J")
        before, after = found["widths"]
        usual = max(after, key=after.count)
        yield Row(f"Seed {seed}: mean depth in generation 1", fmean(map(len, before)), "layers")
        yield Row(f"Seed {seed}: mean depth at the end (mostly {usual})", fmean(map(len, after)), "layers")
    for food, count in passes.items():
        name = f"Seeds that triple `{food}`, beat standing still, and lose half the gain blind"
        yield Row(name, count, f"of {len(SEEDS)}", at_least=4)
