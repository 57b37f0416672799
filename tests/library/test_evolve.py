"""`evolarium.evolve` and `load`, on functions."""

import functools
import inspect
import pickle
import re
import subprocess
import sys
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import numpy as np
import pandas
import pytest

import evolarium
from evolarium import InputError
from support.own_worlds import write_world

SMALL = {"population": 12}


def guess(brain, random):
    a = random.uniform(-1, 1)
    miss = abs(brain([a, 1])[0] - a / 2)
    return {"fitness": -miss, "miss": miss}


def evolved(episode=guess, generations=3, settings=SMALL, **options):
    return evolarium.evolve(
        episode, inputs=2, outputs=1, generations=generations, settings=settings, **options
    )


def digests(run):
    return run.table()["digest"]


def test_importing_loads_nothing_heavy_and_evolving_no_extra():
    program = (
        "import sys, evolarium; assert 'numpy' not in sys.modules;"
        "evolarium.evolve(lambda brain: brain([1])[0], inputs=1, outputs=1, generations=1);"
        "print(list({'rich', 'matplotlib', 'gymnasium', 'loky', 'optuna'} & sys.modules.keys()))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[]\n", "")


def test_a_target_ends_the_run_with_a_champion_that_reaches_it_on_other_episodes():
    run = evolved(generations=200, settings=None, target=-0.05)
    assert run.solved and run.table()["solved"].count(True) == 1 and run.generation < 200
    assert np.mean([guess(run.brain(), Random(seed))["fitness"] for seed in range(300)]) > -0.05
    assert run.score(300)["fitness"] > -0.05
    assert run.evolve(2).table()["solved"][-3:] == [True] * 3
    assert not run.evolve(1, target=1).solved


def test_lucky_episodes_do_not_end_a_run():
    run = evolved(lambda brain, random: random.random() < 0.6, 30, target=0.7)
    assert (max(run.table()["best"]) > 0.7, run.generation, run.solved) == (True, 30, False)


def test_a_built_in_world_stops_at_a_target_and_has_brains_too():
    run = evolarium.evolve("xor", target=12, settings={"population": 50})
    assert run.table()["unseen"][-1] >= 12 > max(run.table()["unseen"][:-1], default=0)
    assert len(run.brain()([0, 1])) == 1


@pytest.mark.parametrize("preset", ["neat", "recurrent", "layered", "cma"])
def test_each_preset_learns(preset):
    run = evolved(generations=12, settings=None, preset=preset)
    assert run.history[-1].mean > run.history[0].mean and run.champion.scores["miss"] < 0.15


@pytest.mark.parametrize(
    ("settings", "kind", "strategy"),
    [
        ({}, "neat", "species"),
        ({"brain.hidden": [4]}, "layered", "genetic"),
        ({"selection": {"survival": 0.5}}, "layered", "genetic"),
        ({"strategy": "cma"}, "layered", "cma"),
        ({"strategy": "genetic", "neat.split": 0.2}, "neat", "genetic"),
    ],
)
def test_neat_is_the_default_unless_a_setting_asks_for_something_else(settings, kind, strategy):
    run = evolved(generations=1, settings=SMALL | settings)
    assert (run.settings["brain.kind"], run.settings["strategy"]) == (kind, strategy)


class Game:
    def __call__(self, brain, random):
        return guess(brain, random)

    def play(self, brain, random, pen=None, show=False):
        pen.circle(0, 0, 1)
        return None if show else guess(brain, random)


def test_any_callable_and_a_file_give_the_same_run(tmp_path):
    body = "".join(line[4:] for line in inspect.getsourcelines(guess)[0][1:])
    path = write_world(tmp_path / "guess.py", body, 'MEASURES = ["miss"]; SETTINGS = {}')
    forms = [Game(), Game().play, functools.partial(lambda _, *given: guess(*given[:2]), 0)]
    runs = [*map(evolved, forms), evolarium.evolve(path, generations=3, settings=SMALL)]
    assert [digests(run) for run in runs] == [digests(evolved())] * 4


def test_a_saved_run_gives_its_brain_and_table_without_the_code_and_goes_on_with_it(tmp_path, capsys):
    whole, path = evolved(generations=5), tmp_path / "a.evo"
    first = evolved(out=path)
    bare = evolarium.load(path)
    assert (bare.table(), bare.brain()([0.3, 1])) == (first.table(), first.brain()([0.3, 1]))
    with pytest.raises(InputError, match=r"'guess\(\)' is a function.*evolarium.load\(path, world\)"):
        bare.evolve(1)
    bare.save(path)
    again = evolarium.load(path, Game()).evolve(2, out=path)
    assert digests(again) == digests(evolarium.load(path)) == digests(whole) and again.cutoff is None
    with pytest.raises(InputError, match="already holds a different run; delete it or choose another out="):
        evolved(out=path, seed=2)
    with pytest.raises(InputError, match="generation 5, which is further; go on from that file"):
        evolved(out=path)
    evolved(generations=6, out=path)
    assert "holds generation 5, and keeps it while this run catches up" in capsys.readouterr().err


def test_a_changed_function_goes_on_as_a_fork(tmp_path, capsys):
    evolved(lambda brain: 7).save(tmp_path / "a.evo")
    run = evolarium.load(tmp_path / "a.evo", lambda brain: 6).evolve(1)
    assert (run.table()["unseen"], "fork" in capsys.readouterr().err) == ([7, 7, 7, 6], True)


def failing_after(generations, fault):
    """An episode, and an `on_generation` that makes it fail from then on."""
    faults = []

    def episode(brain, random):
        return faults[0](brain) if faults else guess(brain, random)

    return episode, lambda run: faults.append(fault) if run.generation == generations else None, faults


def interrupt(brain):
    raise KeyboardInterrupt


def test_ctrl_c_returns_a_whole_run_that_can_go_on(tmp_path, capsys):
    episode, arm, faults = failing_after(2, interrupt)
    run = evolved(episode, 9, on_generation=arm, out=tmp_path / "a.evo")
    assert (run.generation, evolarium.load(tmp_path / "a.evo").generation) == (2, 2)
    assert "Interrupted after generation 2" in capsys.readouterr().err
    faults.clear()
    assert digests(run.evolve(1)) == digests(evolved())


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda brain: brain([1, 2, 3]), "the brain takes 2 inputs, and was given 3"),
        (lambda brain: brain([1, None]), "the brain takes a list of numbers, and was given None"),
        (lambda brain: brain({"a": 1, "b": 2}), "the brain takes a list of numbers"),
        (lambda brain: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_fault_names_its_line_and_keeps_the_run(fault, cause):
    episode, arm, _ = failing_after(2, fault)
    with pytest.raises(
        InputError, match=f"test_evolve.py, line {fault.__code__.co_firstlineno}: {cause}"
    ) as caught:
        evolved(episode, 9, on_generation=arm)
    assert digests(caught.value.run) == digests(evolved())[:2]
    assert len(caught.traceback) <= 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            {"world": lambda brain: None},
            r"line \d+: episode must return a number for fitness, and it returned None",
        ),
        ({"world": lambda brain: {"score": 1}}, 'A dict needs the key "fitness"'),
        ({"world": lambda brain: {"fitness": 1, "best": 1}}, "a measure cannot be called best"),
        ({"world": lambda: 1}, r"line \d+: an episode takes \(brain\)"),
        ({"world": Game}, "must be a Python function"),
        ({"world": 5}, "a world is a function"),
        ({"world": "Acrobot-v1"}, "write gym:Acrobot-v1"),
        ({"settings": {"pop_size": 5}}, "did you mean population"),
        ({"world": "xor"}, "inputs= and outputs= are for a function"),
        ({"inputs": None}, "a world needs inputs="),
        ({"outputs": 0}, "outputs= must be from 1 to 1000"),
        ({"generations": 0}, "generations must be from 1"),
        ({"target": float("nan")}, "target must be from"),
        ({"settings": {"populaton": 5}}, "did you mean population"),
        ({"settings": ["population"]}, "settings must be a dict"),
        ({"preset": "recurent"}, "did you mean recurrent"),
        ({"executor": 4}, "executor must be"),
    ],
)
def test_a_bad_argument_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        evolarium.evolve(**{"world": guess, "inputs": 2, "outputs": 1, "generations": 1} | options)


def test_on_generation_can_stop_the_run_and_the_bar_shows_only_when_wanted(capsys):
    assert evolved(generations=9, on_generation=lambda run: run.generation == 2).generation == 2
    assert capsys.readouterr() == ("", "")
    evolved(progress=True)
    assert re.search(r"champion .* 3/3", capsys.readouterr().err)


def test_a_brain_takes_any_sequence_and_agrees_with_its_batch_its_export_and_its_pickle():
    brain = evolved(preset="recurrent", settings=SMALL | {"neat.new_link": 1, "neat.split": 1}).brain()
    exec(brain.to_python(), exported := {})
    for _ in range(200):  # It is compiled on the way.
        answers = []
        for inputs in (
            [0.5, 1],
            (0.5, True),
            np.float32([[0.5], [1]]),
            [np.float32(0.5), [1]],
            iter([0.5, 1]),
        ):
            brain.reset()
            answers.append(brain(inputs))
        assert answers == [exported["Brain"]()([0.5, 1])] * 5 and type(answers[3][0]) is float
    assert pickle.loads(pickle.dumps(brain))([0.2, 1]) == brain([0.2, 1])
    rows = np.linspace(-1, 1, 14).reshape(7, 2)
    assert brain.batch(rows) == pytest.approx(
        np.array([brain.reset() or brain(row) for row in rows]), abs=1e-4
    )
    assert brain.batch([]).shape == (0, 1)
    with pytest.raises(InputError, match=r"rows of 2 numbers each, and was given shape \(2,\)"):
        brain.batch([1, 2])


def test_a_run_shows_itself_and_names_stay_text(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    run = evolarium.evolve(guess, inputs=["<b>&", "one"], outputs=["y"], generations=3, settings=SMALL)
    drawing = ElementTree.fromstring(run.brain().svg())
    assert [text.text for text in drawing.findall("{*}text")][:4] == ["<b>&", "one", "bias", "y"]
    assert len(drawing.findall("{*}path")) == len(run.brain().network.weights)
    assert "<b>" not in run._repr_html_() and "generation 3" in repr(run)
    table = pandas.DataFrame(run.table())
    assert table["miss"].tolist() == [record.measures["miss"] for record in run.history]
    fitness, species, size = run.plot().axes
    drawn = [line.get_ydata().tolist() for line in (fitness.lines[0], species.lines[0], size.lines[0])]
    assert drawn == [table[column].tolist() for column in ("best", "species", "links")]


def test_a_missing_extra_is_named(monkeypatch):
    for module in ("matplotlib", "matplotlib.pyplot", "gymnasium"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError, match=r"pip install matplotlib"):
        evolved(generations=1).plot()
    with pytest.raises(InputError, match=r"pip install gymnasium"):
        evolarium.evolve("gym:CartPole-v1")


def test_a_comparison_is_the_commands_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recipes = ["default", {"neat.weights": 0, "neat.new_link": 0, "neat.split": 0, "crossover.rate": 0}]
    found = evolarium.compare(guess, recipes, inputs=2, outputs=1, seeds=3, generations=2, settings=SMALL)
    assert found.table()["seed"] == [1001, 1002, 1003] * 2 and "baseline" in repr(found)
    assert found.recipes[0].runs[0].digest in digests(evolved(seed=1001))
    assert list(Path().iterdir()) == []
