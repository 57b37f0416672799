import json
import runpy

import nbclient
import nbformat

from support.docs import ROOT

EXAMPLES = ROOT / "examples"


def test_the_flock_learns_to_fly():
    names = runpy.run_path(str(EXAMPLES / "flappy_flock.py"))
    best = names["population"].table()["best"]
    assert best[0] < best[-1] == names["ENOUGH"]


def test_the_pole_stays_up():
    names = runpy.run_path(str(EXAMPLES / "cart_pole.py"))
    assert names["run"].solved and names["total"] >= 475


def test_the_notebook_shows_a_bar_the_network_and_one_plot_and_its_function_reaches_workers(tmp_path):
    notebook = nbformat.read(EXAMPLES / "boat.ipynb", 4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=120)
    _, first, second, last = (
        [one["data"] for one in cell.outputs] for cell in notebook.cells if "outputs" in cell
    )
    assert '<progress value="5" max="5">' in first[0]["text/html"] and "<svg" in first[1]["text/html"]
    assert ["image/png" in shown for shown in second] == [False, True] and "8/8" in second[0]["text/plain"]
    rudder, _ = json.loads(last[0]["text/plain"])
    assert rudder > 0
