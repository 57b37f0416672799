"""A fixed trial of the wild's hunters against its grazers, in which either side can be swapped or blinded."""

import numpy as np

from evolarium.randomness import Random
from evolarium.runs.stage import Stage
from evolarium.settings import Settings
from evolarium.worlds.ecosystem.body import sight_inputs
from evolarium.worlds.ecosystem.wild import GRAZER_BELOW, HUNTER_ABOVE
from evolarium.worlds.world import SCORING, Player, Trial, episode_seeds

GRAZERS, HUNTERS, SECONDS = 24, 6, 20
"""About as crowded as the wild, and too short for anyone to starve."""


def sides(run):
    """The living grazers, and hunters. Their diets are set to 0 and 1, so that only their brains differ."""
    players = run.players
    return (
        [Player(one.network, 0.0) for one in players if one.body < GRAZER_BELOW],
        [Player(one.network, 1.0) for one in players if one.body > HUNTER_ABOVE],
    )


def blinded(players, world):
    """With no weight on any input of sight, which is the same as `world.sight=false` for them alone."""
    seen = sight_inputs(world.rules.senses)
    return [
        Player(network._replace(weights=network.weights * (network.sources >= seen)), diet)
        for network, diet in players
    ]


def caught(world, grazers, hunters, episodes):
    """The percentage of the grazers that are killed. Every call has the same arenas."""
    rng, trials = Random(0, "trial"), []
    for seed in episode_seeds(SCORING, episodes, rng):
        players = [rng.pick(grazers) for _ in range(GRAZERS)] + [rng.pick(hunters) for _ in range(HUNTERS)]
        trials.append(Trial(players, np.array([seed], np.int32), tuple(range(GRAZERS))))
    return 100 * float((world.play(trials)[:, 0] == 0).mean())


def trial(run, early, late, episodes=40):
    """Late against late; and then with one side early, or blinded."""
    world = Stage("ecosystem", Settings({**run.settings, "world.seconds": SECONDS})).world
    matches = {
        "late": late,
        "early grazers": (early[0], late[1]),
        "blind grazers": (blinded(late[0], world), late[1]),
        "early hunters": (late[0], early[1]),
        "blind hunters": (late[0], blinded(late[1], world)),
    }
    return {name: caught(world, *match, episodes) for name, match in matches.items()}
