"""What the exercises of the NEAT chapter say to expect."""

from statistics import fmean

from benchmarks.harness import Row
from benchmarks.neat_runs import seeds, xor_seeds
from evolarium.runs.run import Run

SECONDS = 70
SNAKE_SEEDS, XOR_SEEDS = seeds(3), xor_seeds(10)


def evolved(world, seed, generations, settings, preset="default"):
    """The record of the last generation."""
    run = Run.start(world, seed, preset, settings)
    while run.generation < generations and not run.solved:
        run.step()
    return run.history[-1]


def snakes(name, generations, settings, preset="default"):
    records = [evolved("snake", seed, generations, settings, preset) for seed in SNAKE_SEEDS]
    yield Row(f"{name}: best in generation {generations}", fmean(record.best for record in records))
    yield Row(f"{name}: champion on unseen games", fmean(record.unseen for record in records))
    yield Row(f"{name}: species", fmean(record.species for record in records))


def xors(name, generations, settings):
    records = [evolved("xor", seed, generations, settings) for seed in XOR_SEEDS]
    yield Row(f"{name}: solved in {generations} generations", sum(r.solved for r in records), "of 10")
    yield Row(f"{name}: generations run", fmean(record.generation for record in records))


def measure(bench):
    yield from snakes("No new links", 20, {"neat.new_link": 0})
    yield from snakes("Board 6", 10, {"world.board": 6})
    yield from snakes("Board 16", 10, {"world.board": 16})
    yield from snakes("One game each", 30, {"world.board": 6, "episodes.count": 1})
    yield from snakes("The post's settings", 100, {}, "original")
    yield from xors("XOR", 100, {})
    yield from xors("XOR with no splits", 30, {"neat.split": 0})
    yield from xors("XOR in one species", 100, {"species.target": 0, "species.threshold": 1000})
