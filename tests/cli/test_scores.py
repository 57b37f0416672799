"""A score that is not a number never counts as one, and the champion is the best under the rules in force."""

import csv
import io
import json
import math
import re
from pathlib import Path

import pytest

from evolarium.runs.file import load
from evolarium.runs.own import load_world
from evolarium.runs.run import Run
from support import small_run
from support.own_worlds import DISQUALIFYING, GUESS, write_world

SOME_UNSEEN_FAIL = GUESS + "return -miss if a < 0.9 else float('nan')"


def strict_json(text):
    return json.loads(text, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))


def test_a_disqualified_champion_has_no_score_and_any_valid_contender_beats_it(evolarium):
    Path("dot.py").write_text(DISQUALIFYING)
    result = evolarium("run dot.py --seed 7 --generations 15 --json --out dot.evo")
    lines = list(map(strict_json, result.out.splitlines()))
    assert [lines[0][key] for key in ("best", "mean", "worst", "unseen", "invalid")] == [*[None] * 4, 40]
    unseen = [line["unseen"] for line in lines if line["unseen"] is not None]
    assert unseen == sorted(unseen)
    assert -2 < unseen[-1] == lines[-1]["unseen"] < 0
    rows = csv.DictReader(io.StringIO(evolarium("export dot.evo --world dot.py --as csv").out))
    assert [row["unseen"] for row in rows] == [str(line["unseen"] or "") for line in lines]


def test_score_and_export_give_null_for_an_invalid_score_and_count_them(evolarium):
    write_world("w.py", SOME_UNSEEN_FAIL, **{"episodes.unseen": 100})
    ran = evolarium("run w.py --generations 2")
    assert re.search(r"unseen +invalid", ran.out)
    assert "the champion has none" in ran.err
    invalid = {"fitness": None, "invalid": 1}
    scores = strict_json(evolarium("score w-1.evo --world w.py --json").out)
    assert 0 < scores["champion"].pop("invalid episodes") < 15
    assert scores == {"champion": invalid, "population": invalid | {"invalid": 8}}
    assert "leave out 8 of 8" in evolarium("score w-1.evo --world w.py").out
    assert strict_json(evolarium("export w-1.evo --world w.py --as json").out)["scores"] == {"fitness": None}


def test_a_comparison_counts_invalid_runs_and_gives_them_no_verdict(evolarium):
    write_world("w.py", SOME_UNSEEN_FAIL)
    line = "compare w.py default population=10 --seeds 6 --generations 5 --workers 1 --json"
    report = strict_json(evolarium(line).out)["report"]
    for recipe in report["recipes"]:
        valid = [run["value"] for run in recipe["runs"] if run["value"] is not None]
        assert 0 < recipe["invalid"] == 6 - len(valid) < 6
        assert recipe["mean"]["mean"] == pytest.approx(sum(valid) / len(valid))
    assert (recipe["effect"], recipe["verdict"]) == (None, "cannot tell")
    assert f"{recipe['invalid']} of 6 runs of population=10" in report["warnings"][1]
    assert strict_json(evolarium(line).out)["report"] == report
    assert evolarium("reproduce w-compare.journal --world w.py").status == 0


def test_a_search_never_ranks_a_trial_with_an_invalid_score(evolarium):
    write_world("w.py", SOME_UNSEEN_FAIL)
    line = "search w.py --over crossover.rate --trials 2 --generations 5 --episodes 200 --workers 1 --json"
    report = strict_json(evolarium(line).out)["report"]
    assert ([trial["value"] for trial in report["trials"]], report["winner"]) == ([None, None], None)
    assert "is not a number" in report["warnings"][0]


@pytest.mark.parametrize(
    "line", ["run w.py", "run w.py --generations 2", "compare w.py default population=9 --workers 1"]
)
@pytest.mark.parametrize("score", ["nan", "inf"])
def test_a_run_with_no_valid_score_is_an_error(evolarium, line, score):
    write_world("w.py", f"return float('{score}')")
    status, out, err = evolarium(line)
    assert (status, "no score was a number" in err, "0.000" in out) == (2, True, False)
    assert len(out.splitlines()) < 20


def test_a_world_with_measures_may_return_an_invalid_score_alone_but_not_a_valid_one(evolarium):
    body = "return {} if brain([1, 1])[0] > 0 else {{'fitness': 1, 'coins': 2}}"
    write_world("w.py", body.format("float('-inf')"), "MEASURES = ['coins']")
    (line,) = evolarium("run w.py --generations 1 --json").records
    assert (line["mean"], line["coins"], line["invalid"] > 0) == (1, 2, True)
    write_world("w.py", body.format(0), "MEASURES = ['coins']")
    assert "must return a dict of fitness, coins" in evolarium("run w.py").err


def test_an_export_scores_the_champion_again_if_its_world_was_edited(evolarium):
    evolarium(f"run {write_world('w.py', 'return 1e9 + 1')} --generations 1")
    write_world("w.py", "return 1e9 + 2")
    assert evolarium("export w-1.evo --world w.py --as json").records[0]["scores"] == {"fitness": 1e9 + 2}
    assert "1,000,000,002" in evolarium("score w-1.evo --world w.py").out


def test_an_invalid_measure_does_not_take_a_valid_fitness_out_of_the_mean(evolarium):
    write_world("w.py", "return {'fitness': -3, 'ratio': float('nan')}", "MEASURES = ['ratio']")
    line = strict_json(evolarium("run w.py --generations 1 --json").out)
    assert (line["mean"], line["unseen"], line["ratio"], line["invalid"]) == (-3, -3, None, 0)


@pytest.mark.parametrize("scale", [4e307, 1e-9, 1e-200])
def test_scores_of_any_size_give_the_same_run_and_can_be_read(evolarium, scale):
    write_world("plain.py", GUESS + "return 2 - miss")
    write_world("scaled.py", GUESS + f"return (2 - miss) * {scale}")
    expected = evolarium("run plain.py --generations 3 --json").records[-1]
    printed = evolarium("run scaled.py --generations 3").out.splitlines()[-1].split()
    for key in ("best", "mean", "unseen"):
        assert float(printed[printed.index(key) + 1]) / scale == pytest.approx(expected[key], rel=0.01)
    line = "compare {}.py default population=10 --seeds 3 --generations 2 --workers 1 --json"
    plain, scaled = (
        evolarium(line.format(name)).records[0]["report"]["recipes"][1] for name in ("plain", "scaled")
    )
    assert {key: end / scale for key, end in scaled["effect"].items()} == pytest.approx(plain["effect"])


def test_a_solved_run_goes_on_improving_and_is_judged_by_its_edited_test(evolarium):
    test = "def solved(scores): return scores['fitness'] > {}"
    write_world("w.py", GUESS + "return -miss", test.format(-0.8), population=20)
    solved = evolarium("run w.py --json --out w.evo").records[-1]
    assert solved["solved"]
    write_world("w.py", GUESS + "return -miss", test.format(1), population=20)
    later = evolarium("resume w.evo --world w.py --generations 20 --json").records
    assert later[-1]["unseen"] > solved["unseen"] / 2
    assert not any(line["solved"] for line in later)
    write_world("w.py", GUESS + "return -10 - miss", test.format(1), population=20)
    assert evolarium("resume w.evo --world w.py --generations 1 --json").records[0]["unseen"] <= -10


def test_passing_the_success_test_by_luck_does_not_displace_a_better_champion(tmp_path):
    test = "def solved(scores): return scores['fitness'] > -0.01"
    path = write_world(tmp_path / "w.py", GUESS + "return -miss", test, **{"episodes.count": 1})
    run = Run.start(load_world(path))
    unseen = [run.step().unseen for _ in range(40)]
    assert run.solved
    assert unseen == sorted(unseen)


def test_in_a_world_with_no_luck_the_champion_is_as_fit_as_any_so_far(evolarium):
    line = "run xor --set brain.kind=masked --set strategy=cloud --set population=30 --generations 6 --json"
    for seed in (1, 2, 3):
        record = -math.inf
        for generation in evolarium(f"{line} --seed {seed}").records:
            record = max(record, generation["best"])
            assert generation["unseen"] == record or generation["solved"]


@pytest.mark.parametrize("generations", [6, 9, 12])
def test_facing_a_new_rival_has_the_champion_scored_against_it(generations):
    run = small_run("volleyball", generations)
    run.stage.world.face(run.replay().network)
    run.step()
    again = run.stage.examine([run.champion.individual], run.unseen_seeds)
    assert run.champion.scores["fitness"] == again[0, 0]


def test_the_winner_of_a_search_is_a_whole_recipe(evolarium):
    line = "search xor --preset paper --set population=12 --over neat.split=0.1/0.5 --trials 2 --seeds 1"
    found = evolarium(f"{line} --fresh-seeds 3 --generations 2 --workers 1 --json").records[0]
    recipe, tried = found["report"]["trials"][0]["recipe"], found["runs"][0]["job"]["settings"]
    line = f"compare xor default '{recipe}' --seeds 3 --generations 1 --workers 1 --json"
    assert evolarium(line).records[0]["runs"][1]["job"]["settings"] == tried


def test_zeros_that_release_one_stored_for_invalid_scores_open_as_invalid(tmp_path):
    (tmp_path / "dot.py").write_text(DISQUALIFYING)
    load_world(tmp_path / "dot.py")
    run = load(Path(__file__).parents[1] / "runs/released/own/0.1.0-dot.evo")
    assert (run.generation, run.history[0].invalid, math.isnan(run.history[0].best)) == (15, 40, True)
    assert not run.step().unseen >= 0
