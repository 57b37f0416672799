import pytest

from evolarium.errors import InputError
from evolarium.experiments import crew
from evolarium.experiments.arms import Arm, read_recipe
from evolarium.experiments.compare import Comparison, seed_range
from evolarium.experiments.jobs import Outcome, Point, Result, RunningJob
from evolarium.experiments.journal import Journal
from evolarium.experiments.terms import Terms
from evolarium.runs.export.links import follow
from evolarium.runs.run import Run
from evolarium.runs.score import score

SMALL = {"population": 12, "episodes.count": 4, "episodes.unseen": 4}


def small(path, *recipes, seeds=3, **terms):
    arms = [Arm.read("snake", recipe, SMALL) for recipe in recipes]
    return Comparison(Terms.of("snake", arms[0], 4, **terms), arms, seed_range(seeds), Journal(path / "j"))


def told(comparison, value):
    """Hand in made-up outcomes, so that the truth is known."""
    while task := comparison.ask():
        scores = {"fitness": value(task[0], task[1].seed - 1000)}
        curve = (Point(4, 192, "", scores, scores),)
        comparison.tell(Result(*task, Outcome(4, 192, False, "", scores, scores, curve)))
        yield comparison.report()


def test_each_recipe_gets_the_same_episodes_and_not_the_same_generations(tmp_path):
    comparison = small(tmp_path, "default", "population=6", "episodes.count=8", "population=10")
    crew.carry_out(comparison, 1)
    used = {one.name: (one.outcome.generations, one.outcome.spent) for one in comparison.results()}
    assert list(used.values()) == [(4, 192), (8, 192), (2, 192), (4, 160)]


def test_a_job_is_an_ordinary_run_scored_on_unseen_episodes_and_its_link_repeats_it(tmp_path):
    comparison = small(tmp_path, "default", "neat.new_link=0.9")
    crew.carry_out(comparison, 1)
    result, dot = comparison.results()[1], comparison.report().recipes[1].runs[0]
    run = Run.start("snake", 1001, overrides=SMALL | {"neat.new_link": 0.9})
    digest = [run.step().digest for _ in range(4)][-1]
    scores = score(run, 20, 1001)
    assert (result.outcome.population, dot.value) == (scores["population"], scores["champion"]["fitness"])
    assert follow(dot.link)[:3] == (run.recipe, 4, digest)


def test_verdicts_come_only_with_the_last_run(tmp_path):
    comparison = small(tmp_path, "default", "population=6", "population=7", "population=8", seeds=5)
    offsets = {"default": 0, "population=6": 10, "population=7": -10, "population=8": 1}
    *early, last = told(comparison, lambda name, seed: offsets[name] + seed)
    assert {one.verdict for report in early for one in report.recipes} == {""}
    assert [one.verdict for one in last.recipes] == ["", "higher", "lower", "cannot tell"]
    # Three rivals split the risk: t is 3.016 at 8 degrees of freedom, not 2.306.
    assert last.recipes[1].effect.high == pytest.approx(10 + 3.016, abs=1e-3)
    assert last.recipes[1].curve[-1] == last.recipes[1].mean


def test_a_journal_spares_finished_runs_even_after_a_line_was_cut_short(tmp_path):
    list(told(small(tmp_path, "default", "population=6"), lambda *_: 1.0))
    (tmp_path / "j").write_bytes((tmp_path / "j").read_bytes()[:-30])
    again = small(tmp_path, "population=12", "population=6", "population=7")
    assert again.progress() == (5, 9)
    list(told(again, lambda *_: 1.0))
    assert small(tmp_path, "default", "population=6", "population=7").progress() == (9, 9)


def test_an_unsolved_run_counts_as_the_whole_budget_and_a_solved_one_stops():
    arm = Arm.read("xor", "default")
    terms = Terms.of("xor", arm, 20)
    hopeless = Arm.read("xor", "neat.split=0")
    solved, unsolved = (RunningJob(terms.job(one.settings, 1002)).advance(1e9) for one in (arm, hopeless))
    assert terms.value(solved) == 150 * solved.generations < terms.value(unsolved) == 3000


def test_processes_give_the_same_results_even_if_one_is_killed(tmp_path, monkeypatch):
    alone = small(tmp_path, "default", "population=6")
    crew.carry_out(alone, 1)
    (tmp_path / "j").unlink()
    together, children = small(tmp_path, "default", "population=6"), []

    class Mortal(crew.Worker):
        def send(self, batch):
            super().send(batch)
            if not children:
                children.append(self)
                self.kill()

    monkeypatch.setattr(crew, "Worker", Mortal)
    crew.carry_out(together, 2)
    assert children[0].process.exitcode == -9
    assert together.results() == alone.results()


@pytest.mark.parametrize(
    "typed",
    [
        "original population=50 brain.hidden=8,4",
        " ORIGINAL, population = 50; brain.hidden=8, 4,",
        "original\tpopulation=50\nbrain.hidden=[8, 4]",
    ],
)
def test_a_recipe_may_be_typed_in_any_usual_way(typed):
    settings = Arm.read("pellets", typed).settings
    assert [settings[key] for key in ("world.frame", "population", "brain.hidden")] == ["world", 50, (8, 4)]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("population", "needs a value"), ("population=5 population=6", "twice"), (" " * 3000, "at most")],
)
def test_a_recipe_that_is_unclear_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_recipe("xor", typed)
