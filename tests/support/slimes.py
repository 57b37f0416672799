"""slimevolleygym as an oracle: its game on our serves, and its baseline player as one of our networks."""

import itertools

from slimevolleygym.slimevolley import BaselinePolicy, Game, SlimeVolleyEnv

from evolarium.brains.network import Activation, Neuron, assemble
from evolarium.randomness import draw

SENSES, SEEN, PRESS = 12, 8, 0.75


class Serves:
    """Stands in for the package's generator, so that it draws the numbers of one of our episodes."""

    def __init__(self, seed):
        self.seed, self.counts = seed, itertools.count()

    def uniform(self, low, high):
        count = next(self.counts)
        value = low + (high - low) * draw(self.seed // 2, count)
        return -value if self.seed % 2 and count % 2 == 0 else value


def environment(seed):
    env = SlimeVolleyEnv()
    env.game = Game(np_random=Serves(seed))
    return env


def baseline():
    """Its recurrent layer, the three thresholds, and copies that hold the layer for the next step."""
    policy, bias = BaselinePolicy(), SENSES
    layer = range(bias + 1, bias + 1 + len(policy.bias))
    buttons = range(layer.stop, layer.stop + 3)
    sources = [*range(SEEN), *range(buttons.stop, buttons.stop + len(layer)), bias]
    neurons = [
        Neuron(Activation.TANH, list(zip(sources, [*weights, offset], strict=True)))
        for weights, offset in zip(policy.weight, policy.bias, strict=True)
    ]
    neurons += [Neuron(Activation.IDENTITY, [(slot, 1.0), (bias, -PRESS)]) for slot in layer[:3]]
    neurons += [Neuron(Activation.IDENTITY, [(slot, 1.0)]) for slot in layer]
    return assemble(SENSES, neurons, buttons)
