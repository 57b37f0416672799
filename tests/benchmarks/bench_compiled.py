"""A compiled game's steps a second beside neat-python's on the same game, by turns and in processor time."""

import random
from statistics import fmean
from time import process_time

import neat

import evolarium
from benchmarks.games import flappy
from benchmarks.harness import Row
from benchmarks.neat_python import usual_config
from evolarium.brains.network import Activation, Neuron, assemble
from evolarium.frontend import Compiled
from support.hobby_games import GAMES

SECONDS = 110
SEEDS = range(1, 4)
POPULATION, EPISODES, GENERATIONS = 150, 8, 30
INPUTS = 4


def steps_of(scores):
    """The game's score is the steps that were survived. A crash is one more."""
    return sum(min(score + 1, 1000) for score in scores)


def as_ours(network):
    """The same neurons and links, so that both sides play much the same episodes. Their tanh is of 2.5 x."""
    slots, neurons = {key: slot for slot, key in enumerate(network.input_nodes)}, []
    for key, _, _, bias, _, links in network.node_evals:
        weights = [(slots[source], 2.5 * weight) for source, weight in links]
        slots[key] = INPUTS + 1 + len(neurons)
        neurons.append(Neuron(Activation.TANH, [(INPUTS, 2.5 * bias), *weights]))
    if 0 not in slots:
        slots[0] = INPUTS + 1 + len(neurons)
        neurons.append(Neuron(Activation.TANH, []))
    return assemble(INPUTS, neurons, [slots[0]])


class Tally:
    def __init__(self):
        self.steps = self.seconds = 0

    def time(self, play):
        start = process_time()
        scores = play()
        self.seconds += process_time() - start
        self.steps += steps_of(scores)
        return scores

    @property
    def rate(self):
        return self.steps / self.seconds


class Counted(Compiled):
    steps = 0

    def play(self, *arguments):
        scores = super().play(*arguments)
        self.steps += steps_of(scores)
        return scores


def their_run(seed, theirs, ours):
    """Each of its generations is also played compiled. Gives the seconds of the run without those."""
    episode, rng, aside = evolarium.compiled(flappy), random.Random(seed), [0.0]

    def score(genomes, config):
        networks = [neat.nn.FeedForwardNetwork.create(genome, config) for _, genome in genomes]
        seeds = [rng.randrange(2**30) for _ in range(EPISODES)]
        scores = theirs.time(
            lambda: [flappy(one.activate, random.Random(n)) for one in networks for n in seeds]
        )
        for place, (_, genome) in enumerate(genomes):
            genome.fitness = fmean(scores[place * EPISODES : (place + 1) * EPISODES])
        start, same = process_time(), list(map(as_ours, networks))
        episode.probe(same[0], 0)  # The first compiles it.
        ours.time(lambda: episode.play(same, [seeds] * len(same), None))
        aside[0] += process_time() - start

    start = process_time()
    neat.Population(usual_config(INPUTS, 1, POPULATION), seed=seed).run(score, GENERATIONS)
    return process_time() - start - aside[0]


def our_run(seed, settings):
    episode, start = Counted(flappy), process_time()
    ports = {"inputs": INPUTS, "outputs": 1}
    evolarium.evolve(episode, **ports, generations=GENERATIONS, seed=seed, settings=settings, progress=False)
    return episode.steps, process_time() - start


def seconds_to_compile(game, inputs, outputs):
    network = assemble(inputs, [Neuron(Activation.TANH, [])], [inputs + 1] * outputs)
    start = process_time()
    evolarium.compiled(game).probe(network, 1)
    return process_time() - start


def measure(bench):
    yield Row(
        "Compiling the game, with loading the compiler", seconds_to_compile(flappy, INPUTS, 1), "s", at_most=1
    )
    slowest = max(seconds_to_compile(game, *ports) for game, ports in GAMES.items())
    yield Row("Compiling the slowest of five larger games", slowest, "s", at_most=1)
    alike = {"population": POPULATION, "episodes.count": EPISODES}
    theirs, ours, their_seconds, runs = Tally(), Tally(), 0, {"as theirs": [], "default": []}
    for seed in SEEDS:
        their_seconds += their_run(seed, theirs, ours)
        runs["as theirs"].append(our_run(seed, alike))
        runs["default"].append(our_run(seed, {}))
    yield Row("Steps of an episode", theirs.steps / (len(SEEDS) * GENERATIONS * POPULATION * EPISODES))
    yield Row("The same networks: neat-python", theirs.rate, "steps/s")
    yield Row("The same networks: compiled", ours.rate, "steps/s")
    yield Row("The same networks: ours over theirs", ours.rate / theirs.rate, "times", at_least=30)
    yield Row("A whole run: neat-python", theirs.steps / their_seconds, "steps/s")
    for name, outcomes in runs.items():
        steps, seconds = map(sum, zip(*outcomes, strict=True))
        yield Row(f"A whole run, settings {name}: compiled", steps / seconds, "steps/s")
        yield Row(
            f"A whole run, settings {name}: ours over theirs",
            steps / seconds * their_seconds / theirs.steps,
            "times",
        )
