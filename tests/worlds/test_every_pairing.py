"""What holds for every world with every genome kind and every strategy."""

import math
import zlib
from collections import Counter
from itertools import product
from unittest import mock

import pytest

from evolarium.brains.kind import KINDS
from evolarium.brains.network import trace
from evolarium.errors import InputError
from evolarium.evolution.strategy import STRATEGIES
from evolarium.randomness import Random
from evolarium.runs import championship
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.own import load_world
from evolarium.runs.run import Run
from evolarium.worlds.pellets.heredity import Plan
from evolarium.worlds.world import CHAMPIONSHIP, SEEDS_A_USE, WORLDS, Episodes
from support import small

OWN_WORLD = """
INPUTS = ["a", "b"]
OUTPUTS = ["left", "right"]
SETTINGS = {"population": 10, "episodes.count": 1, "episodes.unseen": 1}
def episode(brain, random, pen):
    left, right = brain([random.uniform(-1, 1), 0.5])
    return -abs(left - 0.3) - abs(right + 0.2)
"""
ALL_WORLDS = [*WORLDS, "own"]
FROM_ZERO = ("poles", "snake", "walker", "xor")  # The other worlds' outputs are from -1 to 1.
FIXED_WIRING = ("hybrid", "layered", "masked", "oscillator")
GENERATIONS = 5
# A chance that is above 0 by default is raised to this, so that a gene that can change does so within
# a few births. A chance of 0 is left alone, since that is how a gene comes to be frozen.
CHANCES = ("mutation.weight_rate", "mutation.body_rate", "neat.weights", "masked.flip")
LIKELY, BIRTHS = 0.95, 8


def on_offer(world, kind, strategy="genetic"):
    if kind == "oscillator" and world in ("poles", "xor"):
        return False
    if (world, strategy) == ("own", "map"):
        return False
    return strategy != "cma" or (kind in FIXED_WIRING and world != "pellets")


PAIRINGS = list(product(ALL_WORLDS, KINDS, STRATEGIES))


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    path = tmp_path_factory.mktemp("pairings") / "aim.py"
    path.write_text(OWN_WORLD)
    own = load_world(path)

    def started(world, kind, strategy):
        name, given = (own, {}) if world == "own" else (world, small(world))
        given |= {"brain.kind": kind, "strategy": strategy}
        if world == "volleyball" and kind in ("hybrid", "layered"):
            given["brain.hidden"] = 32  # More weights than the cloud learns a shape for.
        if kind != "modular":
            given.pop("brain.max_depth", None)
        run = Run.start(name, 1, overrides=given)
        return Run.start(name, 1, overrides=given | raised_chances(run))

    return started


def raised_chances(run):
    used = catalogue(run.recipe.world).in_use(run.settings)
    return {key: LIKELY for key in CHANCES if key in used and run.settings[key]}


def genes_of(one, kind):
    """Each real-valued gene of an individual, by a name that lasts from parent to child."""
    names, values = kind.weights(one.genome)
    genes = dict(zip(names.tolist(), values.tolist(), strict=True))
    if one.body is not None:
        plan = Plan(one.body)
        parts = plan.nodes | {id: muscle.genes for id, muscle in plan.muscles.items()} | {0: [plan.clock]}
        genes |= {(id, n): gene for id, part in parts.items() for n, gene in enumerate(part)}
    return genes


def invalid_score(world, network, seeds):
    """For a third of the networks in selection, and for half on unseen episodes. For the rest it is None."""
    use = seeds[0] // SEEDS_A_USE if Episodes in world.sections else 0  # Without luck, all are the same.
    luck = zlib.crc32(network.weights.tobytes() + bytes([use])) % (6 if use == CHAMPIONSHIP else 9)
    return (math.nan, math.inf, -math.inf)[luck] if luck < 3 else None


def spoiling(world, contenders):
    """Make some of a world's scores invalid, and note of each contender whether its score was valid."""
    play = type(world).play

    def spoiled(self, trials):
        rows = play(self, trials).copy()
        scored = [(one, trial.seeds) for trial in trials for one in trial.players[: len(trial.scored)]]
        for row, (player, seeds) in zip(rows, scored, strict=True):
            if (score := invalid_score(world, player.network, seeds)) is not None:
                row[0] = score
            if seeds[0] // SEEDS_A_USE == CHAMPIONSHIP:
                contenders.append(score is None)
        return rows

    return mock.patch.object(type(world), "play", spoiled)


@pytest.mark.parametrize(("world", "kind", "strategy"), [one for one in PAIRINGS if on_offer(*one)])
def test_every_gene_can_change_and_the_champion_is_valid_if_a_contender_is(start, world, kind, strategy):
    run = start(world, kind, strategy)
    contenders, previous, inherited, changed = [], {}, Counter(), set()
    with spoiling(run.stage.world, contenders):
        while run.generation < GENERATIONS or not any(contenders) or max(inherited.values()) < BIRTHS:
            assert run.step().generation < 30
            if run.stage.world.repeats_scores:  # Its contenders do not play again.
                for network, _ in run.stage.players(championship.contenders(run, None)):
                    contenders.append(invalid_score(run.stage.world, network, run.unseen_seeds) is None)
            if any(contenders):
                assert math.isfinite(run.champion.scores["fitness"])
                network = run.stage.players([run.champion.individual])[0].network
                assert invalid_score(run.stage.world, network, run.unseen_seeds) is None
            living = {
                one.id: previous.get(one.id) or genes_of(one, run.stage.kind) for one in run.individuals
            }
            for one in run.individuals:
                if one.parents and one.id not in previous:
                    genes, parents = living[one.id], [previous[id] for id in one.parents]
                    kept = genes.keys() & parents[0].keys()
                    inherited.update(kept)
                    changed |= {n for n in kept - changed if all(genes[n] != p.get(n) for p in parents)}
            previous |= living
    assert {name for name, births in inherited.items() if births >= BIRTHS} <= changed


@pytest.mark.parametrize(("world", "kind"), [one for one in product(ALL_WORLDS, KINDS) if on_offer(*one)])
def test_outputs_span_their_documented_range(start, world, kind):
    run, rng = start(world, kind, "genetic"), Random(1, "test")
    run.step()
    low, least, most = 0.0 if world in FROM_ZERO else -1.0, math.inf, -math.inf
    crowd = run.individuals
    for round in range(60):
        for one in crowd:
            network = run.stage.player(one).network
            inputs = 2 * rng.uniforms(40 * network.inputs).reshape(40, -1) - 1
            outputs = trace(network, inputs)[:, network.outputs]
            least, most = min(least, outputs.min()), max(most, outputs.max())
        assert low - 1e-6 <= least and most <= 1 + 1e-6
        if round >= 2 and least < low + 0.05 and most > 0.95:
            return
        crowd = [one._replace(genome=run.stage.kind.mutate(one.genome, 5.0, rng)) for one in crowd]
    pytest.fail(f"outputs reach only from {least} to {most}")


@pytest.mark.parametrize(("world", "kind", "strategy"), [one for one in PAIRINGS if not on_offer(*one)])
def test_a_pairing_that_cannot_work_is_refused_with_the_reason(start, world, kind, strategy):
    with pytest.raises(
        InputError, match=r"needs fixed wiring|cannot evolve bodies|has no senses|has only fitness"
    ):
        start(world, kind, strategy)
