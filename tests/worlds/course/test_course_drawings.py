"""A body as settings: reading it, refusing it, carrying it about, and editing it during a run."""

import numpy as np
import pytest

from evolarium.brains.kind import KINDS
from evolarium.brains.network import trace
from evolarium.errors import InputError
from evolarium.evolution.strategy import STRATEGIES
from evolarium.randomness import Random
from evolarium.runs import file
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.config.choices import defaults_with
from evolarium.runs.config.settings_file import read_settings
from evolarium.runs.export.links import follow, link_to_run
from evolarium.runs.past import Recomputation
from evolarium.runs.run import Run
from evolarium.runs.score import score
from evolarium.worlds.course.animals import ANIMALS
from evolarium.worlds.course.drawing import ids_after
from evolarium.worlds.course.settings import Drawing
from support import small_run

TOML = b"""
[world]
nodes = [[0, 0], [1, 0], [0.2, 0.7], [0.8, 0.700]]
bones = [[0, 2], [2, 3], [3, 1]]
muscles = [[0, 3], [1, 2]]
ground = [[-5, 0], [6, 0], [9, 0.6]]
"""
TABLE = read_settings(TOML, "table.toml")
DOG = ANIMALS["dog"]
TAILED = {
    "world.nodes": (*DOG["world.nodes"], (-0.4, 0.8)),
    "world.bones": (*DOG["world.bones"], (0, 8)),
    "world.muscles": ((2, 8), *DOG["world.muscles"]),
}
HEADLESS = {
    "world.nodes": DOG["world.nodes"][:3] + DOG["world.nodes"][4:],
    **{
        key: [(a - (a > 3), b - (b > 3)) for a, b in DOG[key] if 3 not in (a, b)]
        for key in ("world.bones", "world.muscles")
    },
}


@pytest.mark.parametrize(
    "given",
    [
        "0,0 -1.5,0.125",
        " 0, 0;  -1.5, .125; ",
        "[[0, 0], [-1.5, 0.125]]",
        "(0,0) (-1.5,125e-3)",
        "0,0\n-1.5,0.125",
        [[0, 0], [-1.5, 0.125]],
        np.array([[0, 0], [-1.5, 0.125]]),
    ],
)
def test_pairs_are_read_however_they_are_written(given):
    assert catalogue("course").read({"world.ground": given}) == {"world.ground": ((0, 0), (-1.5, 0.125))}


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"world.muscles": []}, "has no muscle"),
        (
            {"world.bones": [[0, 2]], "world.muscles": [[1, 3]]},
            "two pieces; join node 1 to the piece that has node 0",
        ),
        ({"world.nodes": "0,0 1,0 0.2,0.7 0.8,0.7 5,5"}, "two pieces; join node 4"),
        ({"world.nodes": "0,0 1,0 0.2,0.7 0.2,0.7"}, "nodes 2 and 3 are on one spot"),
        ({"world.nodes": "0,0 1,0 0.2,0.7"}, "a bone ends at node 3, but there are 3 nodes"),
        ({"world.nodes": "0,0 30,0 2,7 8,7"}, "30 m long.*draw it smaller"),
        ({"world.nodes": "0,0 .1,0 .02,.07 .08,.07"}, "draw it larger"),
        ({"world.nodes": [(n, 0) for n in range(25)]}, "at most 24 points, not 25"),
        ({"world.bones": [(0, 1)] * 47}, "49 bones and muscles, and can have 48"),
        ({"world.muscles": "0,3 3,0"}, "nodes 3 and 0 are joined by two muscles"),
        ({"world.muscles": "2,0"}, "nodes 2 and 0 are joined by a bone and a muscle"),
        ({"world.muscles": "1,1"}, "joins node 1 to itself"),
        ({"world.muscles": "0,2.5"}, "whole number"),
        ({"world.ground": "0,0 2,0 1,1"}, "goes backward at point 2"),
        ({"world.ground": [[0, float("nan")]]}, "must be from -1000 to 1000"),
        ({"world.ids": "1,1"}, "a number twice"),
        *(({"world.nodes": bad}, "list of pairs") for bad in ("0,0,0 1,1", "0 0 1 1", [0, 1], 3, {"a": 1})),
    ],
)
def test_a_bad_drawing_is_refused_with_what_to_mend(values, words):
    with pytest.raises(InputError, match=words) as refusal:
        Run.start("course", overrides=TABLE | values)
    assert refusal.value.key.startswith("world.")


@pytest.mark.parametrize(
    "body",
    [
        TABLE,
        {"world.nodes": "0,0 1,0 0,1", "world.muscles": "0,1 1,2"},
        TAILED | {"world.bones": DOG["world.bones"]},
    ],
)
def test_a_link_and_a_file_hold_the_drawing(body):
    run = small_run("course", 1, body)
    linked = Run(follow(link_to_run(run).fragment).recipe)
    assert linked.step().digest == run.history[0].digest
    assert dict(file.from_bytes(file.to_bytes(run)).settings) == dict(linked.settings) == dict(run.settings)


@pytest.mark.parametrize(
    ("nodes", "ids"),
    [
        ("a b c d e", (0, 1, 2, 3, 4)),
        ("a c d", (0, 2, 3)),
        ("a B c d", (0, 1, 2, 3)),
        ("a C d", (0, 2, 3)),
        ("a c d e", (0, 2, 3, 4)),
        ("e a b c d", (4, 0, 1, 2, 3)),
        ("d c b a", (3, 2, 1, 0)),
        ("A B C D", (0, 1, 2, 3)),
    ],
)
def test_nodes_keep_their_ids_through_an_edit(nodes, ids):
    """A capital is the same node, moved."""

    def spots(letters):
        return tuple((ord(letter.lower()), 0.2 * letter.isupper()) for letter in letters.split())

    assert ids_after(Drawing(nodes=spots("a b c d")), spots(nodes)) == ids


def responses(run, individual, signals):
    """Each output's values by its id, for inputs that have these values by theirs and are otherwise 0."""
    ports, network = run.stage.world.ports(None), run.stage.player(individual).network
    rows = np.column_stack([signals.get(id, np.zeros(6)) for id in ports.inputs])
    return dict(zip(ports.outputs, trace(network, rows)[:, network.outputs].T, strict=True))


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "hyperneat"])
@pytest.mark.parametrize("edit", [TAILED, HEADLESS], ids=["added", "removed"])
def test_changing_a_limb_leaves_what_the_other_muscles_do(kind, edit):
    run, rng = small_run("course", 3, {"brain.kind": kind, "strategy": "genetic"}), Random(1, "test")
    signals = {id: rng.normals(6) for id in run.stage.world.ports(None).inputs}
    if edit is HEADLESS:
        del signals[9 + 3]  # The head's contact.
    before = {one.id: responses(run, one, signals) for one in run.individuals}
    run.change(edit)
    run.step()
    inputs = run.stage.world.ports(None).inputs
    assert signals.keys() <= set(inputs)
    signals |= {id: rng.normals(6) for id in inputs if id not in signals}
    elites = [one for one in run.individuals if one.id in before]
    assert elites
    for one in elites:
        after = responses(run, one, signals)
        assert len(after) == len(edit["world.muscles"])
        for muscle, values in before[one.id].items():
            assert after[muscle] == pytest.approx(values, abs=1e-6)


@pytest.mark.parametrize(
    "settings",
    [*({"strategy": name} for name in STRATEGIES), *({"brain.kind": kind} for kind in KINDS)],
    ids=str,
)
def test_a_run_whose_body_was_edited_goes_on_is_stored_and_repeats(settings):
    run = small_run("course", 2, settings)
    for edit in (HEADLESS, TAILED):
        run.change(edit)
        run.step()
        for one in (*run.individuals, run.champion.individual):
            run.stage.checked(one.genome, one.body)
    stored, linked = file.from_bytes(file.to_bytes(run)), Run(follow(link_to_run(run).fragment).recipe)
    assert Recomputation(stored, 3).finish().digest == run.history[2].digest
    assert stored.step().digest == run.step().digest == [linked.step() for _ in range(5)][-1].digest


def test_the_dogs_bones_are_the_default_for_the_dog_alone():
    known = catalogue("course")
    assert defaults_with(known, known.resolve({}))["world.bones"] == DOG["world.bones"]
    assert known.resolve({"world.nodes": "0,0 1,0", "world.muscles": "0,1"})["world.bones"] == ()


def test_a_change_may_say_which_node_is_which():
    run = small_run("course", 1)
    run.change(TAILED | {"world.ids": [*range(8), 77]})
    run.change({"world.nodes": [(2 * x, y) for x, y in TAILED["world.nodes"]]})
    assert run.settings["world.ids"] == (*range(8), 77)


def test_a_champion_can_be_scored_on_other_ground_but_not_with_other_muscles():
    run = small_run("course", 1)
    assert score(run, 4, overrides={"world.ground": "0,0 9,-9"})["champion"] != score(run, 4)["champion"]
    with pytest.raises(InputError, match="other inputs or outputs"):
        score(run, 4, overrides=TAILED)


@pytest.mark.parametrize("animal", ANIMALS)
def test_a_starting_animal_stays_upright_when_dropped(animal):
    dropped = small_run("course", 0, ANIMALS[animal]).stage.world.drop()
    assert dropped.scores["tilt"] < 0.1 and not dropped.frames["contractions"].any()
