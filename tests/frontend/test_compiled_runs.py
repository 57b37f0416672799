"""Compiled episodes in whole runs: from a file, in workers and in the browser."""

import base64
import inspect
import linecache

import cloudpickle
import pytest

import evolarium
from evolarium.runs.own.loading import load_script
from evolarium.runs.own.script import Script
from evolarium.runs.run import Run
from support.compiled import defined, in_kernel, network
from support.docs import ROOT

EXAMPLE = ROOT / "examples/compiled_flappy.py"


def digests(run):
    return [[record.digest, record.unseen] for record in run.history]


def test_the_example_learns_and_makes_the_same_run_without_its_decorator(tmp_path):
    run = evolarium.evolve(EXAMPLE, generations=60, progress=False)
    assert run.solved
    replay = run.replay()
    assert replay.scores["pipes"] > 10
    assert len(replay.scene["shapes"]) > 1000
    (plain := tmp_path / EXAMPLE.name).write_text(EXAMPLE.read_text().replace("@evolarium.compiled\n", ""))
    assert digests(evolarium.evolve(plain, generations=4, progress=False)) == digests(run)[:4]


@pytest.mark.parametrize("luck", ["0", "random.random()", "0 if x < 2 else random.random()"])
def test_luck_is_noticed_as_it_is_without_the_decorator(luck):
    source = f"import random\ndef episode(brain):\n    x, = brain([1])\n    return x + ({luck})"
    runs = [
        evolarium.evolve(wrap(defined(source)), inputs=1, outputs=1, generations=3, progress=False)
        for wrap in (evolarium.compiled, lambda function: function)
    ]
    assert digests(runs[0]) == digests(runs[1])
    assert runs[0].stage.world.memory.found == (luck == "random.random()")


def test_it_keeps_the_functions_face_and_takes_any_brain():
    function = defined('def episode(brain, random=None):\n    "Doc."\n    return brain([2]) ** 2')
    episode = evolarium.compiled(function)
    assert (episode.__name__, episode.__doc__, episode.__wrapped__) == ("episode", "Doc.", function)
    assert inspect.signature(episode) == inspect.signature(function)
    assert episode(lambda inputs: inputs[0] + 1) == 9


def test_a_pickle_carries_the_source_of_every_cell_that_it_needs():
    helper = defined("class Half:\n    def of(self, x):\n        return x / 2", "Half")
    function = defined("def episode(brain):\n    return Half().of(brain([1])[0])")
    function.__globals__["Half"] = helper
    pickled, networks = cloudpickle.dumps(evolarium.compiled(function)), [network(1, 1, 1)]
    expected = in_kernel(evolarium.compiled(function), networks, [1])
    for one in (function, helper.of):
        del linecache.cache[one.__code__.co_filename]
    assert in_kernel(cloudpickle.loads(pickled), networks, [1]) == expected


def test_workers_make_the_same_run_from_a_function_in_no_file():
    episode = evolarium.compiled(
        defined("def episode(brain, random):\n    return brain([random.random()])[0]")
    )
    one, two = (
        evolarium.evolve(episode, inputs=1, outputs=1, generations=2, workers=workers, progress=False)
        for workers in (1, 2)
    )
    assert digests(one) == digests(two)


IN_WORKER = """
import base64, importlib, io, pathlib, zipfile, zlib
import evolarium
from evolarium.runs.own.loading import load_script
from evolarium.runs.own.script import Script
from evolarium.runs.run import Run

def main(source, archive):
    own_code = zipfile.ZipFile(io.BytesIO(zlib.decompress(base64.b64decode(archive))))
    front_end = [name for name in own_code.namelist() if name.startswith("evolarium/frontend/")]
    own_code.extractall(pathlib.Path(evolarium.__file__).parents[1], front_end)
    importlib.invalidate_caches()
    run = Run.start(load_script(Script("world.py", source)), 1, overrides={"population": 10})
    for _ in range(2):
        run.step()
    return [[record.digest, record.unseen] for record in run.history], run.replay().scores
"""
PENDULUM = """
import math, evolarium
INPUTS, OUTPUTS = ["sine", "speed"], ["push"]

class Pendulum:
    def __init__(self, angle):
        self.angle, self.speed = angle, 0

@evolarium.compiled
def episode(brain, random):
    one, heights = Pendulum(random.gauss(0, 1)), []
    for _ in range(50):
        one.speed += 0.1 * brain([math.sin(one.angle), one.speed])[0] - 0.2 * math.sin(one.angle)
        one.angle += one.speed
        heights.append((1 - math.cos(one.angle)) ** 1.5)
    return sum(heights) + max(heights, key=lambda height: math.exp(-height))
"""


def test_the_browser_makes_the_same_run_and_replay_from_a_string(python, site):
    """The site gives the front end only to an editor's Python, so this one is handed it."""
    archive = base64.b64encode(python.page.request.get(f"{site.assets}own-code.zip.zlib").body()).decode()
    run = Run.start(load_script(Script("world.py", PENDULUM)), 1, overrides={"population": 10})
    for _ in range(2):
        run.step()
    assert python.run(IN_WORKER, source=PENDULUM, archive=archive) == [digests(run), run.replay().scores]
