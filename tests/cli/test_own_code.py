"""A run holds its own world, whatever is loaded or edited later, and code runs as Python runs it."""

import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from evolarium.errors import InputError
from evolarium.experiments.arms import Arm
from evolarium.experiments.compare import Comparison, seed_range
from evolarium.experiments.crew import carry_out
from evolarium.experiments.journal import Journal
from evolarium.experiments.terms import Terms
from evolarium.runs.file import from_bytes, to_bytes
from evolarium.runs.own import load_formula, load_world
from evolarium.runs.parallel.processes import Processes
from evolarium.runs.run import Run
from support.own_worlds import GUESS, write_world

SMALL = {"population": 6}
COMPARE = "compare w.py default population=7 --seeds 3 --generations 1 --workers 1 --json"


@pytest.fixture(autouse=True)
def forget_modules():
    yield
    for name in ("rules", "numbers_of_mine"):
        sys.modules.pop(name, None)


def test_each_run_keeps_its_formula_through_a_change_a_file_and_workers():
    runs = [Run.start(world, overrides=SMALL) for world in [load_formula("xor", text) for text in "12"]]
    assert [run.step().best for run in runs] == [1, 2]
    runs = [from_bytes(to_bytes(run)) for run in runs]
    with Processes(2) as workers:
        for value, run in enumerate(runs, 1):
            run.change({"population": 7})
            record = run.step(lambda trials, run=run: workers.play(run.stage, trials))
            assert (record.best, record.worst, len(workers.children)) == (value, value, 1)


def test_a_run_does_not_open_under_another_formula(tmp_path):
    program = "run = Run.start(load_formula('xor', '3')); run.step(); save(run, 'a.evo')"
    imports = "; ".join(f"from evolarium.runs.{module} import *" for module in ("run", "own", "file"))
    subprocess.run([sys.executable, "-c", f"{imports}; {program}"], cwd=tmp_path, check=True)
    load_formula("xor", "4")
    with pytest.raises(InputError, match="same formula"):
        from_bytes((tmp_path / "a.evo").read_bytes())
    load_formula("xor", "3")
    assert from_bytes((tmp_path / "a.evo").read_bytes()).step().best == 3


@pytest.mark.parametrize("workers", [1, 2])
def test_comparisons_of_two_formulas_share_no_runs(tmp_path, workers):
    comparisons = []
    for text in "12":
        world = load_formula("xor", text)
        arms = [Arm.read(world, recipe) for recipe in ("population=6", "population=5")]
        terms, journal = Terms.of(world, arms[0], 1), Journal(tmp_path / "journal")
        comparisons.append(Comparison(terms, arms, seed_range(3), journal))
    for value, comparison in enumerate(comparisons, 1):
        carry_out(comparison, workers)
        assert comparison.report().recipes[0].mean.mean == value


def test_two_worlds_of_one_name_each_import_the_module_beside_them(tmp_path):
    worlds = []
    for value in (1, 2):
        (folder := tmp_path / str(value)).mkdir()
        (folder / "rules.py").write_text(f"SCORE = {value}")
        worlds.append(load_world(write_world(folder / "w.py", "return rules.SCORE", "import rules")))
    assert [Run.start(world).step().best for world in worlds] == [1, 2]


def test_a_fault_in_an_imported_module_is_reported_at_its_line_there(evolarium):
    Path("game").mkdir()
    Path("game/rules.py").write_text("import random\ndef bonus():\n    return random.choice([])")
    write_world("game/w.py", "return rules.bonus()", "import rules")
    message = evolarium("run game/w.py").err.splitlines()[-1]
    assert message.startswith(f"evolarium: {Path('game/rules.py')}, line 3: IndexError")
    assert message.endswith("(reached from game/w.py, line 6)")


def test_a_settings_file_can_be_shared_by_the_recipes_of_a_comparison(evolarium):
    Path("mine.toml").write_text("population = 7\nneat.split = 0.5")
    line = "compare xor default {} --seeds 3 --generations 1 --workers 1 --json"
    runs = evolarium(line.format("neat.split=0.1 --settings mine.toml")).records[0]["runs"]
    settings = {(run["job"]["settings"]["population"], run["job"]["settings"]["neat.split"]) for run in runs}
    assert settings == {(7, 0.5), (7, 0.1)}
    assert "--settings" in evolarium(line.format("'mine.toml neat.split=0.1'")).err


def test_workers_import_the_module_beside_a_world_in_another_folder(evolarium):
    Path("game").mkdir()
    Path("game/rules.py").write_text("SCORE = 5")
    write_world("game/w.py", "import rules\nreturn rules.SCORE")
    report = evolarium(COMPARE.replace("w.py", "game/w.py").replace("workers 1", "workers 2")).records[0]
    assert {run["outcome"]["champion"]["fitness"] for run in report["runs"]} == {5}


@pytest.mark.parametrize("edited", ["numbers_of_mine.py", "level.txt"])
def test_a_comparison_is_done_again_after_an_edit_to_what_its_world_imports_or_reads(evolarium, edited):
    Path("numbers_of_mine.py").write_text("SCORE = 1")
    Path("level.txt").write_text("1")
    Path("rules.py").write_text("from numbers_of_mine import SCORE")
    top = "import rules; LEVEL = int(open('level.txt').read())"
    write_world("w.py", "return rules.SCORE * LEVEL", top)
    means, lines = [], []
    for edit in (False, False, True):
        if edit:
            Path(edited).write_text(Path(edited).read_text().replace("1", "2"))
        means.append(evolarium(COMPARE).records[0]["report"]["recipes"][0]["mean"]["mean"])
        lines.append(len(Path("w-compare.journal").read_text().splitlines()))
    assert (means, lines) == ([1, 1, 2], [6, 6, 12])


def test_from_python_too_an_edited_world_goes_on_as_a_fork(tmp_path):
    program = (
        "from evolarium.runs import file, own, run; one = run.Run.start(own.load_world('edited.py'));"
        "one.step(); file.save(one, 'a.evo')"
    )
    write_world(tmp_path / "edited.py", "return 7")
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    load_world(write_world(tmp_path / "edited.py", "return 6"))
    run = from_bytes((tmp_path / "a.evo").read_bytes())
    assert (run.step().unseen, run.cutoff.generation) == (6, 1)


def test_a_world_that_draws_from_the_global_generators_repeats(evolarium):
    top = "import random as R, numpy as np\nLEVEL = R.random() + np.random.rand()"
    write_world("w.py", "return LEVEL - abs(brain([R.random(), np.random.rand()])[0])", top)
    random.seed(5), np.random.seed(5)
    whole = evolarium("run w.py --generations 3 --json").records
    assert (random.random(), np.random.rand()) == (random.Random(5).random(), np.random.RandomState(5).rand())
    evolarium("run w.py --generations 2")
    resumed = evolarium("resume w-1.evo --world w.py --generations 1 --json")
    assert (resumed.records, "fork" in resumed.err) == (whole[2:], False)


def test_a_world_that_keeps_state_between_episodes_is_told_that_it_does_not_repeat(
    evolarium, start, tmp_path
):
    write_world(tmp_path / "w.py", GUESS + "played.append(1)\nreturn len(played) - miss", "played = []")
    assert start("run w.py --generations 2 --workers 2").communicate()[1].count("scores do not repeat") == 1
    with pytest.warns(RuntimeWarning, match="scores do not repeat"):
        err = evolarium("resume w-1.evo --world w.py --generations 1").err
    assert "w.py is unchanged, but its scores do not repeat" in err


@pytest.mark.parametrize("grid", ["np.array([[a], [1]])", "[[a, 1]]", "[np.array([a, 1])]"])
def test_a_grid_of_inputs_is_flattened(evolarium, grid):
    write_world("flat.py", GUESS + "return -miss")
    write_world("grid.py", GUESS.replace("[a, 1]", grid) + "return -miss", "import numpy as np")
    flat, grid = (evolarium(f"run {name}.py --generations 1 --json").records for name in ("flat", "grid"))
    assert grid == flat
    write_world("grid.py", "return brain(np.zeros((2, 3)))[0]", "import numpy as np")
    assert "takes 2 inputs, and was given 6" in evolarium("run grid.py").err


@pytest.mark.parametrize(
    "work",
    [
        "run = Run.start('xor')\nwith Processes(2) as pool:\n"
        "    for _ in range(3): run.step(lambda trials: pool.play(run.stage, trials))\nprint(run.generation)",
        "arms = [Arm.read('xor', f'population={n}') for n in (5, 6)]\n"
        "all = Comparison(Terms.of('xor', arms[0], 2), arms, seed_range(3), Journal(Path('journal')))\n"
        "carry_out(all, 2)\nprint(len(all.report().recipes[1].runs))",
    ],
    ids=["run", "comparison"],
)
def test_a_program_with_no_main_guard_runs_once(tmp_path, work):
    imports = [line for line in Path(__file__).read_text().splitlines() if line.startswith("from evolarium")]
    (tmp_path / "program.py").write_text("\n".join(["from pathlib import Path", *imports, work]))
    done = subprocess.run([sys.executable, "program.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "3\n", "")
