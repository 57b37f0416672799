import pytest

from evolarium.brains.kind import KINDS
from evolarium.browser.lab.bodies.pellets import build, sketch
from evolarium.errors import InputError
from evolarium.evolution.strategy import STRATEGIES
from evolarium.randomness import Random
from evolarium.runs.export.champion import plain
from evolarium.runs.export.links import follow, link_to_run
from evolarium.runs.file import from_bytes, to_bytes
from evolarium.runs.interventions import PROTECTED_GENERATIONS, family_of
from evolarium.runs.past import Recomputation
from evolarium.runs.run import Run
from evolarium.runs.specimen import Specimen
from evolarium.runs.storage.codec import encode
from evolarium.worlds.world import WORLDS
from support import bits, small_run

NEAT = {"brain.kind": "neat", "strategy": "species"}


def champion_of(run):
    return Specimen.from_bytes(Specimen(run.stage, *run.champion.individual[2:], "Guest").to_bytes())


@pytest.mark.parametrize(
    ("world", "settings"),
    [(world, {}) for world in WORLDS]
    + [("pellets", {"brain.kind": kind}) for kind in KINDS]
    + [("xor", {"brain.kind": "layered", "strategy": strategy}) for strategy in STRATEGIES],
    ids=str,
)
def test_interventions_replay_exactly_from_the_file(world, settings):
    run, guest = small_run(world, 2, settings), champion_of(small_run(world, 1, settings, seed=2))
    run.cull(run.history[-1].fittest)
    run.burst(5)
    run.put(guest)
    records = [run.step() for _ in range(2)]
    reopened = from_bytes(to_bytes(run))
    assert (
        Recomputation(reopened, 3).finish().digest
        == records[0].digest
        != small_run(world, 3, settings).digest
    )
    assert reopened.step() == run.step()


@pytest.mark.parametrize("settings", [{"selection.survival": 1}, NEAT | {"species.threshold": 0.01}])
@pytest.mark.parametrize("count", [1, 11, 12])
def test_the_culled_neither_live_on_nor_breed_even_where_all_may(settings, count):
    run = small_run("pellets", 1, settings | {"crossover.rate": 0.5})
    culled = {run.individuals[place].id for place in (-run.scores[:, 0]).argsort()[:count]}
    for id in culled:
        run.cull(id)
    run.step()
    assert len(run.individuals) == 12
    assert culled.isdisjoint(id for one in run.individuals for id in (one.id, *one.parents))


def test_a_burst_changes_the_newborn_and_spares_the_elite():
    calm, burst = small_run("pellets", 2), small_run("pellets", 1)
    burst.burst("10")
    burst.step()
    same = [bits(a) == bits(b) for a, b in zip(calm.individuals, burst.individuals, strict=True)]
    assert same == [one.born == 1 for one in calm.individuals]
    assert any(same)


def test_an_individual_that_is_put_in_plays_as_it_did_at_home():
    home, run = small_run("pellets", 3, seed=2), small_run("pellets", 1)
    run.put(champion_of(home))
    run.step()
    guest = run.individuals[-1]
    assert (guest.born, guest.parents) == (2, ())
    assert run.stage.examine([guest], home.unseen_seeds)[0, 0] == home.champion.scores["fitness"]


def test_a_neat_genome_that_is_put_in_takes_the_innovation_numbers_of_its_new_run():
    run = small_run("pellets", 2, NEAT)
    run.put(champion_of(small_run("pellets", 3, NEAT, seed=2)))
    run.step()
    genes, table = run.individuals[-1].genome.genes(), run.stage.kind.memory.links
    assert genes
    assert [table[gene.innovation - 1] for gene in genes] == [(gene.source, gene.target) for gene in genes]


@pytest.mark.parametrize(
    ("world", "settings", "cause"),
    [
        ("xor", {}, "of the xor world"),
        ("pellets", NEAT, "brain is neat"),
        ("pellets", {"brain.hidden": 3}, "its brain.hidden is"),
    ],
)
def test_an_individual_that_does_not_fit_is_refused(world, settings, cause):
    run = small_run("pellets", 1)
    with pytest.raises(InputError, match=cause):
        run.put(champion_of(small_run(world, 1, settings)))
    assert run.recipe.interventions == ()


@pytest.mark.parametrize("settings", [{}, NEAT])
def test_genes_typed_as_plain_data_make_the_same_individual(settings):
    run = small_run("pellets", 2, settings)
    genome, body = run.champion.individual[2:]
    made = Specimen.make(run.stage, plain(genome), plain(body), "", Random(1, "test")).individual
    assert bits([made.body, run.stage.player(made).network]) == bits(
        [body, run.stage.player(run.champion.individual).network]
    )


@pytest.mark.parametrize(
    ("part", "field", "value"),
    [
        ("body", "ends", 99),
        ("body", "ends", 0.5),
        ("body", "genes", float("nan")),
        ("genome", "values", float("inf")),
        ("genome", "values", "1"),
    ],
)
def test_hand_made_genes_are_checked(part, field, value):
    run = small_run("pellets", 1)
    genes = plain(run.champion.individual)
    genes[part][field][0] = value
    with pytest.raises(InputError):
        Specimen.make(run.stage, genes["genome"], genes["body"], "", Random(1, "test"))


def test_acts_out_of_range_are_refused():
    run = Run.start("xor")
    with pytest.raises(InputError, match="no individual 7"):
        run.cull(7)
    with pytest.raises(InputError, match="strength must be from 1 to 10"):
        run.burst(11)


@pytest.mark.parametrize("settings", [{}, NEAT, {"strategy": "cloud"}], ids=str)
def test_the_least_fit_newcomer_has_children_and_its_family_lasts_while_it_is_protected(settings):
    run = small_run("pellets", 3, settings)
    run.put(Specimen.make(run.stage, None, build(sketch().drawing, {}), "Rex", Random(1, "test")))
    run.step()
    guest = run.individuals[-1]
    run.step()
    assert any(one.parents == (guest.id,) for one in run.individuals)
    while run.generation < guest.born + PROTECTED_GENERATIONS:
        run.step()
    assert any(family_of(one.id) == 0 and one.born == run.generation for one in run.individuals)
    run.step()
    assert not any(family_of(one.id) == 0 and one.born == run.generation for one in run.individuals)


def test_a_newcomer_that_is_culled_leaves_no_family():
    run = small_run("pellets", 1)
    run.put(champion_of(run))
    run.step()
    run.cull(run.individuals[-1].id)
    run.step()
    assert {family_of(one.id) for one in run.individuals} == {None}


@pytest.mark.parametrize("settings", [{}, NEAT, {"strategy": "cloud"}], ids=str)
@pytest.mark.parametrize("keeps_brain", [False, True])
def test_a_run_founded_on_one_body_repeats_from_its_file_and_its_link(settings, keeps_brain):
    home = small_run("pellets", 1, settings, seed=2)
    founder = champion_of(home)
    run = Run(founder.founding(small_run("pellets", 0, settings | sketch().fixed).recipe, keeps_brain))
    run.step()
    assert len({encode(one.genome) for one in run.individuals}) > 6
    first = run.stage.examine(run.individuals[:1], home.unseen_seeds)[0, 0]
    assert (first == home.champion.scores["fitness"]) == keeps_brain
    run.step()
    assert {encode(one.body) for one in run.individuals} == {encode(founder.individual.body)}
    linked = Run(follow(link_to_run(run).fragment).recipe)
    assert [linked.step(), linked.step()] == list(run.history)
    assert from_bytes(to_bytes(run)).step() == run.step()


def test_a_founder_must_have_a_body_of_the_runs_world():
    with pytest.raises(InputError):
        champion_of(small_run("xor", 1)).founding(Run.start("pellets").recipe, keeps_brain=False)
