"""Ours and neat-python on one game, each until its champion passes the same outside referee."""

import itertools
from random import Random
from statistics import fmean, stdev
from time import process_time

import neat

import evolarium
from benchmarks.neat_python import usual_config

REFEREE_SEEDS = range(2**40, 2**40 + 100)
THEIR_EPISODES = 2
"""For each genome in a game with luck. A generation shares them, and the next has new ones."""
GIVE_UP_SECONDS = 5


def passes(game, brain):
    """Whether its mean over the referee's episodes is enough. One far short is spared the rest."""
    scores = []
    for seed in REFEREE_SEEDS if game.has_luck else [0]:
        scores.append(game.play(brain, Random(seed)))
        if len(scores) % 10 == 0 and fmean(scores) + 4 * stdev(scores) / len(scores) ** 0.5 < game.solved_at:
            return False
    return fmean(scores) >= game.solved_at


class Clock:
    """Processor time, less the referee's."""

    def __init__(self, game, limit):
        self.game, self.limit, self.judged, self.solved = game, limit, set(), False
        self.began, self.seconds = process_time(), 0.0

    def is_over(self, champion, brain_of):
        self.seconds += process_time() - self.began
        if champion not in self.judged and self.seconds < self.limit:
            self.judged.add(champion)
            self.solved = passes(self.game, brain_of())
        self.began = process_time()
        return self.solved or self.seconds >= self.limit

    def outcome(self):
        return self.solved, min(self.seconds, self.limit)


def ours(game, seed, settings=None, limit=GIVE_UP_SECONDS):
    """Whether it was solved, and the seconds until then or until it was given up."""
    clock = Clock(game, limit)
    evolarium.evolve(
        game.episode,
        inputs=game.inputs,
        outputs=game.outputs,
        generations=100_000,
        seed=seed,
        settings=settings,
        progress=False,
        on_generation=lambda run: clock.is_over(run.champion.individual.id, run.brain),
    )
    return clock.outcome()


def theirs(game, seed, population, limit=GIVE_UP_SECONDS):
    """Its champion is the best of the latest generation, since its best of all time can be a lucky one."""
    config = usual_config(game.inputs, game.outputs, population)
    clock, episodes, best = Clock(game, limit), itertools.count(seed * 10**6), {}

    def score(genomes, config):
        seeds = [next(episodes) for _ in range(THEIR_EPISODES)]
        best["fitness"] = float("-inf")
        for key, genome in genomes:
            brain = neat.nn.FeedForwardNetwork.create(genome, config).activate
            if game.has_luck:
                genome.fitness = sum(game.episode(brain, Random(one)) for one in seeds) / len(seeds)
            else:
                genome.fitness = game.episode(brain)
            if genome.fitness > best["fitness"]:
                best.update(fitness=genome.fitness, key=key, brain=brain)

    evolving = neat.Population(config, seed=seed)
    while True:
        evolving.run(score, 1)
        if clock.is_over(best["key"], lambda: best["brain"]):
            return clock.outcome()
