"""Ecosystem arenas that are laid out by hand, with creatures whose motors are fixed."""

import math

import numpy as np

from evolarium.brains.network import Activation, Neuron, assemble
from evolarium.runs.config.catalogue import catalogue
from evolarium.worlds.ecosystem import Ecosystem
from evolarium.worlds.ecosystem.arena import begin, with_thing
from evolarium.worlds.ecosystem.body import PLANT, PORTS, ROCK, Point
from evolarium.worlds.ecosystem.episode import Focus, initial_states, record

INPUTS = len(PORTS.inputs)
SMALL_WILD = {
    "population": 30,
    "world.size": 26,
    "world.plants": 50,
    "world.regrowth": 5,
    "world.start_energy": 90,
    "world.diet_redraw": 0.2,
    "world.bite_rate": 40,
}
"""Hunters are common in it, but too weak to eat everything."""


def world(**settings):
    return Ecosystem(catalogue("ecosystem").resolve({f"world.{key}": v for key, v in settings.items()}))


def robot(thrust=0.0, turn=0.0, inputs=INPUTS):
    neurons = [Neuron(Activation.IDENTITY, [(inputs, motor)]) for motor in (thrust, turn)]
    return assemble(inputs, neurons, [inputs + 1, inputs + 2])


class Scene:
    """Creatures are (x, y, degrees, *motors), plants (x, y) and rocks (x, y, radius). All call at once."""

    def __init__(self, *creatures, plants=(), rocks=(), diets=(), **settings):
        self.world = world(plants=0, rocks=0, **settings)
        rules = self.world.rules
        self.names = self.world.port_names(None)[:-2]
        self.networks = [robot(*creature[3:], inputs=len(self.names)) for creature in creatures]
        self.states = initial_states(self.networks)
        self.arena = begin(1, len(creatures), rules)
        for number, (x, y, degrees, *_) in enumerate(creatures):
            self.arena.things.centre.put(number, Point(x, y))
            angle = math.radians(degrees)
            self.arena.creatures.facing.put(number, Point(math.cos(angle), math.sin(angle)))
        self.arena.creatures.call_age[:] = -1
        self.arena.things.diet[: len(diets)] = diets
        for plant in plants:
            self.arena = with_thing(self.arena, PLANT, Point(*plant), rules)
        for x, y, radius in rocks:
            self.arena = with_thing(self.arena, ROCK, Point(x, y), rules)
            self.arena.things.radius[-1] = radius

    def step(self, count=1, creature=0):
        """Gives the inputs, by name, that a creature's brain had for the last of these steps."""
        self.arena, self.states, recording = record(
            [self.arena], self.networks, self.states, self.world.rules, count, Focus(creature)
        )
        self.scores = [self.world.named(row) for row in self.world.rows(recording.scores, self.arena)]
        return dict(zip(self.names, recording.neurons.reshape(count + 1, -1)[-1].tolist(), strict=False))

    def place(self, thing=0):
        return np.array(self.arena.things.centre.at(thing))


def active(inputs, word):
    """The inputs with this word in their name that are not 0."""
    return {name: value for name, value in inputs.items() if word in name and value}
