"""The search's logic, on made-up outcomes whose truth is known. tests/cli has it on real runs."""

import random

import pytest

from evolarium.errors import InputError
from evolarium.experiments.jobs import Outcome, Point, Result
from evolarium.experiments.plan import Plan
from evolarium.experiments.search import Search
from evolarium.experiments.space import Dimension, read_space
from evolarium.experiments.storage import journal_at

OVER = ["neat.split=0..1", "neat.new_link=0..1"]


def search_in(folder, over=OVER, **options):
    options = {"objective": "champion", "trials": 30, "generations": 5} | options
    return Search(Plan("xor", over, given={"population": 4}, **options), journal_at(folder / "study"))


def result_of(task, champion, population=None):
    job = task[1]
    scores = [{"fitness": judge(job)} for judge in (champion, population or champion)]
    return Result(*task, Outcome(5, 20, False, job.key, *scores, (Point(5, 20, job.key, *scores),)))


def finish(search, *judges):
    jobs = []
    while task := search.ask():
        jobs.append(task[1])
        search.tell(result_of(task, *judges))
    return search.report(), jobs


def luck(job):
    return random.Random(job.key).gauss(0, 1)


def peak(job):
    return 0.02 * luck(job) - abs(job.settings["neat.split"] - 0.8)


def test_it_finds_the_peak_prunes_the_hopeless_and_names_the_setting_that_matters(tmp_path):
    findings, jobs = finish(search_in(tmp_path), peak)
    assert findings.winner.values["neat.split"] == pytest.approx(0.8, abs=0.05)
    assert findings.importances["neat.split"] > 0.7
    pruned = [trial for trial in findings.trials if trial.state == "pruned"]
    assert len(pruned) >= 5 and all(trial.seeds < 3 for trial in pruned)
    assert len(jobs) == sum(trial.seeds for trial in findings.trials) + 4 * 10


def test_a_trial_that_shone_only_on_the_search_seeds_is_not_named(tmp_path):
    findings, _ = finish(
        search_in(tmp_path, trials=12), lambda job: peak(job) if job.seed < 1000 else luck(job)
    )
    assert findings.winner is None
    assert [dot.seed for dot in findings.final.recipes[1].runs] == list(range(1001, 1011))


@pytest.mark.parametrize(("objective", "best"), [("champion", "0.9"), ("population", "0.5")])
def test_the_objective_decides_the_winner_and_no_recipe_is_run_twice(tmp_path, objective, best):
    search = search_in(tmp_path, ["neat.split=0.5/0.9"], objective=objective, trials=8)
    findings, jobs = finish(search, peak, lambda job: -abs(job.settings["neat.split"] - 0.5))
    assert findings.winner.recipe == f"population=4 neat.split={best}"
    assert len({job.key for job in jobs}) == len(jobs)


def test_solving_sooner_is_better(tmp_path):
    search = search_in(tmp_path, ["neat.split=0.1/0.9"], objective="solving", trials=6)
    while task := search.ask():
        spent, scores = 4 if task[1].settings["neat.split"] == 0.9 else 16, {"fitness": 0.0}
        search.tell(
            Result(*task, Outcome(1, spent, True, "", scores, scores, (Point(1, 4, "", scores, scores),)))
        )
    findings = search.report()
    assert (findings.winner.recipe, findings.final.recipes[1].verdict) == (
        "population=4 neat.split=0.9",
        "sooner",
    )


def test_more_trials_go_on_with_the_study_as_if_it_had_never_stopped(tmp_path):
    finish(search_in(tmp_path, trials=11), peak)
    resumed, jobs = finish(search_in(tmp_path, trials=14), peak)
    assert sum(job.seed < 1000 for job in jobs) <= 9
    (tmp_path / "study").unlink()
    assert resumed == finish(search_in(tmp_path, trials=14), peak)[0]


def test_a_trial_that_two_finish_counts_once_and_one_never_proposed_not_at_all(tmp_path):
    slow, quick = (search_in(tmp_path, trials=3) for _ in range(2))
    slow.study.ask()
    slow.tell(result_of(slow.ask(), peak))
    held = slow.ask()
    findings, jobs = finish(quick, peak)
    assert [job.seed for job in jobs if job.settings == held[1].settings and job.seed < 1000] == [2, 3]
    slow.tell(result_of(held, peak))
    assert finish(slow, peak) == (findings, [])
    assert [trial.state for trial in findings.trials] == ["complete"] * 3


def test_settings_that_cannot_run_are_reported_and_the_search_goes_on(tmp_path):
    findings, _ = finish(search_in(tmp_path, ["population=5/500"], trials=8), luck)
    assert {(trial.recipe, trial.state) for trial in findings.trials} == {
        ("population=5", "complete"),
        ("population=500", "refused"),
    }
    assert "takes 500 episodes, and the budget is 20" in findings.warnings[0]


@pytest.mark.parametrize(
    ("typed", "dimension"),
    [
        (" neat.split = 10% .. 0,5", Dimension("neat.split", (), 0.1, 0.5)),
        ("population=10..20", Dimension("population", (), 10, 20, True)),
        ("neat.recurrent", Dimension("neat.recurrent", ("false", "true"))),
        ("brain.hidden=none / 8, 4", Dimension("brain.hidden", ("none", "8,4"))),
    ],
)
def test_what_to_vary_is_read_as_people_type_it(typed, dimension):
    assert read_space("pellets" if "brain" in typed else "xor", [typed]) == (dimension,)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("neat.split=0.5..0.1", "from a lower number"),
        ("neat.split=0..7", "from 0 to 1"),
        ("neat.split=0...5", "two dots"),
        ("neat.split=0.1,0.2", "THIS/THAT"),
        ("neat.split=0.1/10%", "THIS/THAT"),
        ("brain.hidden", "list its values"),
        ("neat.splitt", "did you mean neat.split"),
    ],
)
def test_an_unclear_range_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_space("xor", [typed])
