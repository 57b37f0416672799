"""neat-python with the values of its own examples, and on our XOR task."""

import configparser
import tempfile
from pathlib import Path

import neat

CASES = [((0.0, 0.0), 0.0), ((0.0, 1.0), 1.0), ((1.0, 0.0), 1.0), ((1.0, 1.0), 0.0)]


def _number(name, mean, deviation, power, rate, replace):
    keys = (
        "init_mean",
        "init_stdev",
        "mutate_power",
        "mutate_rate",
        "replace_rate",
        "min_value",
        "max_value",
    )
    values = (mean, deviation, power, rate, replace, -30, 30)
    return {f"{name}_{key}": value for key, value in zip(keys, values, strict=True)}


def _fixed(name, choice):
    return {f"{name}_default": choice, f"{name}_options": choice, f"{name}_mutate_rate": 0}


def _config(population, inputs=2, outputs=1, activation="sigmoid", restart=False):
    run = {"pop_size": population, "fitness_criterion": "max", "fitness_threshold": 1e9}
    genome = {"num_inputs": inputs, "num_outputs": outputs, "num_hidden": 0, "feed_forward": True}
    genome |= {"initial_connection": "full_direct", "enabled_default": True, "enabled_mutate_rate": 0.01}
    genome |= {"conn_add_prob": 0.5, "conn_delete_prob": 0.5, "node_add_prob": 0.2, "node_delete_prob": 0.2}
    genome |= {"compatibility_disjoint_coefficient": 1.0, "compatibility_weight_coefficient": 0.5}
    genome |= _fixed("activation", activation) | _fixed("aggregation", "sum")
    genome |= _number("weight", 0, 1, 0.5, 0.8, 0.1) | _number("bias", 0, 1, 0.5, 0.7, 0.1)
    parser = configparser.ConfigParser()
    parser["NEAT"] = run | {"reset_on_extinction": restart, "no_fitness_termination": False}
    parser["DefaultGenome"] = genome | _number("response", 1, 0, 0, 0, 0)
    parser["DefaultSpeciesSet"] = {"compatibility_threshold": 3.0}
    parser["DefaultStagnation"] = {"species_fitness_func": "max", "max_stagnation": 20, "species_elitism": 2}
    parser["DefaultReproduction"] = {"elitism": 2, "survival_threshold": 0.2, "min_species_size": 2}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "neat.ini")
        with path.open("w") as file:
            parser.write(file)
        parts = (neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation)
        return neat.Config(*parts, str(path))


def usual_config(inputs, outputs, population=150):
    """The values that are usual in its examples, with outputs from -1 to 1 like ours."""
    return _config(population, inputs, outputs, "tanh", restart=True)


class TheirRun:
    """It keeps the example's fitness, but stops at our test of success, which is the easier."""

    def __init__(self, seed, population=150):
        self.population = neat.Population(_config(population), seed=seed)
        self.solved = False

    def step(self):
        self.population.run(self._score, 1)

    def _score(self, genomes, config):
        for _, genome in genomes:
            network = neat.nn.FeedForwardNetwork.create(genome, config)
            answers = [(network.activate(inputs)[0], wanted) for inputs, wanted in CASES]
            genome.fitness = 4.0 - sum((given - wanted) ** 2 for given, wanted in answers)
            self.solved |= all((given >= 0.5) == wanted for given, wanted in answers)
