"""A fitness formula can use sizes, is stored as text, and runs only when the person gives it."""

import pytest

import evolarium
from evolarium.brains.network import size_of
from evolarium.errors import InputError
from evolarium.runs.export.links import link_to_run

GROWING = {"population": 10, "neat.split": 1, "neat.disable": 1}


def game(brain):
    return {"fitness": brain([1.0])[0], "jumps": 7}


def test_sizes_are_those_of_the_whole_network_in_scoring_and_in_a_replay():
    run = evolarium.evolve("xor", formula="1000 * neurons + links", generations=6, settings=GROWING)
    sizes = [size_of(player.network) for player in run.whole_players]
    assert run.scores[:, 0].tolist() == [1000 * neurons + links for neurons, links, _ in sizes]
    assert run.replay().scores["fitness"] == run.champion.scores["fitness"] > 2000


def test_a_body_has_nodes_and_muscles_and_a_mistake_lists_the_names():
    short = {"population": 4, "world.seconds": 1, "episodes.count": 1, "episodes.unseen": 1}
    run = evolarium.evolve("pellets", formula="100 * nodes + muscles", generations=1, settings=short)
    bodies = [one.body for one in run.individuals]
    assert run.scores[:, 0].tolist() == [100 * len(one.node_ids) + len(one.muscle_ids) for one in bodies]
    with pytest.raises(
        InputError, match="'nodes' is not defined; there are fitness, correct, error, neurons"
    ):
        evolarium.evolve("xor", formula="nodes")


@pytest.mark.parametrize(("world", "ports"), [("xor", {}), (game, {"inputs": 1, "outputs": 1})])
def test_a_file_opens_without_running_it_and_goes_on_when_it_is_given(tmp_path, capfd, world, ports):
    path, formula = tmp_path / "a.evo", "print('ran') or fitness - links"
    run = evolarium.evolve(
        world, formula=formula, generations=2, settings={"population": 6}, out=path, **ports
    )
    assert "ran" in capfd.readouterr().err
    bare = evolarium.load(path)
    bare.save(path)
    assert (bare.formula, bare.table(), bare.brain().svg()) == (formula, run.table(), run.brain().svg())
    with pytest.raises(InputError, match=r"fitness - links.*has not been run"):
        evolarium.load(path, world).evolve(1)
    assert "ran" not in capfd.readouterr().err
    same = evolarium.load(path, world, formula=bare.formula).evolve(1)
    assert (same.digest, same.cutoff) == (run.step().digest, None)
    edited = evolarium.load(path, world, formula="3").evolve(1)
    assert (edited.cutoff.generation, edited.formula, edited.champion.scores["fitness"]) == (2, "3", 3)
    assert "cannot repeat" in link_to_run(run).caveat
