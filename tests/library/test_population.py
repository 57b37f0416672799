import pytest

import evolarium
from evolarium import InputError, Population


def score(brain):
    return -abs(brain([0.5, 1])[0] - 0.3)


def small():
    return Population(inputs=2, outputs=1, settings={"population": 12})


def played(population, generations):
    for _ in range(generations):
        population.tell(map(score, population.ask()))
    return population


def test_it_evolves_as_evolve_does_and_its_brain_is_the_best():
    population = played(small(), 6)
    run = evolarium.evolve(score, inputs=2, outputs=1, generations=6, settings={"population": 12})
    assert population.table()["digest"] == run.table()["digest"]
    assert score(population.brain()) == max(population.table()["best"]) > population.table()["best"][0]


def test_one_lucky_score_does_not_stay_champion():
    population = small()
    population.tell([99, *map(score, population.ask()[1:])])
    played(population, 1)
    assert score(population.brain()) == population.table()["best"][-1]


def test_it_goes_on_from_its_file_even_if_saved_between_ask_and_tell(tmp_path):
    population = played(small(), 2)
    population.ask()
    population.save(tmp_path / "a.evo")
    assert played(Population.load(tmp_path / "a.evo"), 2).table() == played(small(), 4).table()
    assert evolarium.load(tmp_path / "a.evo").brain()([0, 1]) == population.brain()([0, 1])


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ([1] * 11, "a score for each of 12 brains, and was given 11"),
        ([1] * 11 + [None], "that of brain 11 is None"),
        (5, "takes a list of 12 scores, not 5"),
    ],
)
def test_bad_scores_are_refused_and_the_generation_can_still_be_told(scores, message):
    population = played(small(), 1)
    brains = population.ask()
    with pytest.raises(InputError, match=message) as caught:
        population.tell(scores)
    assert len(caught.traceback) <= 3
    population.tell([score(brain) for brain in brains])
    assert population.table() == played(small(), 2).table()


def test_with_measures_it_takes_dicts_and_keeps_a_map_across_a_save(tmp_path):
    def scores(brain):
        return {"fitness": score(brain), "left": brain([1, 0])[0], "right": brain([0, 1])[0]}

    settings = {"population": 12, "strategy": "map"}
    population = Population(inputs=2, outputs=1, measures=["left", "right"], settings=settings)
    brains = population.ask()
    for bad in (1, {"fitness": 1, "left": 2}):
        with pytest.raises(InputError, match="a dict with numbers for fitness, left, right"):
            population.tell([bad] * 12)
    population.tell(map(scores, brains))
    population.save(tmp_path / "a.evo")
    population = Population.load(tmp_path / "a.evo")
    population.tell(map(scores, population.ask()))
    run = population.run
    assert len(run.elites()) > 12
    assert all(scores(run.brain(elite.individual)) == elite.scores for elite in run.elites())


def test_tell_needs_an_ask_and_settings_of_episodes_are_refused():
    for population in (small(), played(small(), 1)):
        with pytest.raises(InputError, match=r"call ask\(\) first"):
            population.tell([1] * 12)
    with pytest.raises(InputError, match=r"no Population setting 'episodes\.count'"):
        Population(inputs=2, outputs=1, settings={"episodes.count": 2})
