"""Worlds of one's own from Python. tests/cli/test_own_worlds.py has them in the command, and their faults."""

import re
from pathlib import Path

import pytest

from evolarium.brains.kind import KINDS
from evolarium.runs.config.catalogue import OWN_WORLDS
from evolarium.runs.own import ScriptError, load_formula, load_world
from evolarium.runs.own.loading import load_script
from evolarium.runs.own.recording import BOX, CIRCLE
from evolarium.runs.own.script import Script
from evolarium.runs.parallel.processes import Processes
from evolarium.runs.run import Run
from evolarium.worlds.world import WORLDS
from support import small, small_run

ROOT = Path(__file__).parents[3]
MAZE = ROOT / "examples" / "maze.py"


@pytest.fixture(autouse=True)
def forget_worlds():
    yield
    OWN_WORLDS.clear()


def evolved(world, generations, seed=1, **settings):
    run = Run.start(world, seed, overrides=settings)
    while run.generation < generations and not run.solved:
        run.step()
    return run


@pytest.mark.parametrize("kind", KINDS)
def test_every_genome_kind_plays_the_maze_and_a_replay_ends_on_its_score(kind):
    run = evolved(load_world(MAZE), 2, population=4, **{"brain.kind": kind})
    replay = run.replay()
    assert replay.scores == run.champion.scores
    frame, form, _, x1, y1, x2, y2 = replay.scene["shapes"].T
    assert (set(frame[form == BOX]), form[-1], frame[-1]) == ({-1}, CIRCLE, len(replay.frames["neurons"]) - 1)
    assert [x1[-1] + x2[-1], y1[-1] + y2[-1]] == pytest.approx([2 * replay.scores[axis] for axis in "xy"])


def test_novelty_gets_through_the_maze_where_fitness_presses_against_its_wall():
    maze = load_world(MAZE)
    assert evolved(maze, 12, seed=7).champion.scores["distance"] < 0.5
    assert evolved(maze, 12, seed=7, **{"novelty.weight": 0}).champion.scores["y"] == pytest.approx(
        4, abs=0.2
    )


def test_the_manuals_world_learns():
    source = re.search(
        "```python\n(.*?)```", (ROOT / "docs/how-to/evolve-your-own-world.md").read_text("utf-8"), re.S
    )[1]
    run = evolved(load_script(Script("manual.py", source)), 8, population=20)
    assert run.history[-1].mean > run.history[0].mean / 2


def test_a_worker_process_plays_the_world_itself():
    run = Run.start(load_world(MAZE), overrides={"population": 4})
    with Processes(2) as workers:
        rows = workers.play(run.stage, run.ask())
        assert len(workers.children) == 1
    assert (rows == run.stage.world.play(run.ask())).all()


@pytest.mark.parametrize("world", WORLDS)
def test_a_formula_replaces_fitness_and_nothing_else(world):
    headline = WORLDS[world].measures[0]
    name = load_formula(world, f"  # Indented, and on two lines.\n  sqrt(4) * {headline}\n  - fitness")
    run, plain = evolved(name, 1, **small(world)), small_run(world, 1)
    assert (run.scores[:, 1:] == plain.scores[:, 1:]).all()
    assert run.scores[:, 0] == pytest.approx(2 * plain.scores[:, 1] - plain.scores[:, 0])
    assert run.replay().world == world
    assert run.step().invalid == 0


@pytest.mark.parametrize(
    ("formula", "line", "cause"),
    [
        ("", 1, "this gives nothing"),
        ("1,5 * correct", 1, "must give one number"),
        ("correct +\n* error", 2, "SyntaxError"),
        ("correct\n/ 0", 1, "ZeroDivisionError"),
        ("correct +\npellets", 2, "NameError"),
    ],
)
def test_a_faulty_formula_names_its_line(formula, line, cause):
    with pytest.raises(ScriptError, match=cause) as fault:
        evolved(load_formula("xor", formula), 1)
    assert fault.value.line == line
