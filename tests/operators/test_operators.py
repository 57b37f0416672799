"""A person's own operators in the library."""

import functools
import importlib.util
import os
import random as global_random
import signal
import threading
import types
import zipfile

import pytest

import evolarium
from evolarium.errors import InputError
from evolarium.operators import load_operators, operators_from_source, watch
from evolarium.runs.export.links import follow, link_to_run
from evolarium.runs.own import ScriptError
from evolarium.runs.past import Recomputation
from support.docs import ROOT

EXAMPLE = ROOT / "examples/operators.py"
SMALL = {"population": 12}
MUTATE, CROSSOVER = "def mutate(genome, random):\n", "def crossover(fitter, other, random):\n"
DISTANCE, SELECT = "def distance(a, b):\n", "def select(ranked, random):\n"


def evolve(operators, generations=3, settings=None, **options):
    given = SMALL | (settings or {})
    return evolarium.evolve("xor", operators=operators, generations=generations, settings=given, **options)


def by(step):
    def mutate(genome, random):
        for link in genome.links:
            link.weight += step

    return mutate


def test_a_file_its_text_its_module_and_its_functions_give_one_run():
    spec = importlib.util.spec_from_file_location("mine", EXAMPLE)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    functions = {name: getattr(module, name) for name in ("mutate", "crossover", "distance", "select")}
    text = operators_from_source(EXAMPLE.read_text("utf-8").replace("\n", "\r\n"))
    assert len({evolve(given).digest for given in (EXAMPLE, str(EXAMPLE), text, module, functions)}) == 1
    assert text == load_operators(EXAMPLE)
    alone = [evolve({name: function}).digest for name, function in functions.items()]
    assert len({*alone, evolve(None).digest, evolve(EXAMPLE, seed=2).digest}) == 6


@pytest.mark.parametrize("strategy", ["species", "genetic"])
def test_select_sees_everyone_fittest_first_and_mutate_makes_the_children(strategy):
    seen = []

    def select(ranked, random):
        seen.append(ranked)
        return ranked[-1]

    settings = {"strategy": strategy, "crossover.rate": 0} | (
        {"species.target": 0} if strategy == "species" else {}
    )
    run = evolve({"select": select, "mutate": by(1)}, 1, settings)
    worst, scores = run.individuals[run.scores[:, 0].argmin()], run.scores
    run.step()
    assert [[one.fitness, *one.measures.values()] for one in seen[0]] == sorted(scores.tolist(), reverse=True)
    children = [one for one in run.individuals if one.born == 2]
    assert {one.parents for one in children} == {(worst.id,)}
    assert children[0].genome.weights == pytest.approx(worst.genome.weights + 1)


def test_the_random_module_repeats_too_and_is_left_as_it_was():
    def mutate(genome, random):
        genome.links[0].weight = global_random.random()

    first = evolve({"mutate": mutate}).digest
    global_random.seed(5)
    before = global_random.getstate()
    assert (evolve({"mutate": mutate}).digest, global_random.getstate()) == (first, before)


def test_a_file_holds_no_code_opens_without_it_and_needs_it_to_go_on(tmp_path):
    evolve(EXAMPLE, 2, out=(path := tmp_path / "a.evo"))
    header = zipfile.ZipFile(path).read("evolarium.json").decode()
    assert ("mutate+crossover+distance+select:" in header, "gauss" in header) == (True, False)
    bare = evolarium.load(path)
    assert (len(bare.brain()([0, 1])), bare.table()["generation"]) == (1, [1, 2])
    with pytest.raises(InputError, match="operators="):
        bare.evolve(1)
    same = evolarium.load(path, operators=EXAMPLE).evolve(2)
    assert (same.digest, same.cutoff) == (evolve(EXAMPLE, 4).digest, None)
    assert Recomputation(same, 3).finish().fork().evolve(1).digest == same.digest
    evolarium.load(path, operators={"mutate": by(1)}).evolve(1, out=path)
    assert (evolarium.load(path).cutoff.generation, evolarium.load(path).generation) == (2, 3)
    with pytest.raises(InputError, match="a different run"):
        evolve(EXAMPLE, 4, out=path)
    link = link_to_run(same)
    assert "digest" not in link.fragment
    assert "cannot repeat" in follow(link.fragment).caveat


def test_a_population_breeds_with_them(tmp_path):
    def zero(genome, random):
        genome.links.clear()

    population = evolarium.Population(inputs=1, outputs=1, settings=SMALL, operators={"mutate": zero})
    population.tell(range(len(population.ask())))
    population.save(tmp_path / "a.evo")
    for one in (population, evolarium.Population.load(tmp_path / "a.evo", {"mutate": zero})):
        assert [brain([1]) for brain in one.ask()].count([0]) >= 9


def test_whatever_changes_a_function_changes_its_hash():
    class Stepper:
        def __init__(self, step):
            self.step, self.itself = step, self

        def __call__(self, genome, random):
            by(self.step)(genome, random)

    def scaled(genome, random, step=0):
        by(step)(genome, random)

    def in_notebook(step, sign="+"):
        cell = f"def helper(): return {sign}S.step\ndef mutate(genome, random): helper()"
        exec(cell, names := {"S": types.SimpleNamespace(step=step)})
        return names["mutate"]

    makers = [by, Stepper, lambda step: functools.partial(scaled, step=step), in_notebook]
    makers.append(lambda step: in_notebook(0, "+-"[step - 1]))
    for make in makers:
        first, again, edited = (load_operators({"mutate": make(step)}) for step in (1, 1, 2))
        assert first == again != edited


def test_a_race_is_the_same_with_workers_and_an_edit_is_not_answered_from_the_journal(tmp_path):
    def digests(step, **options):
        recipes = ["default", {"operators": {"mutate": by(step)}}, f"operators={EXAMPLE} crossover.rate=1"]
        report = evolarium.compare("xor", recipes, seeds=3, generations=2, settings=SMALL, **options)
        assert [bool(one.runs[0].link) for one in report.recipes] == [True, False, False]
        return [one.runs[0].digest for one in report.recipes]

    first = digests(1, workers=2, journal=tmp_path / "journal")
    edited = digests(2, journal=tmp_path / "journal")
    assert (len(set(first)), first) == (3, digests(1))
    assert [a == b for a, b in zip(first, edited, strict=True)] == [True, False, True]
    assert len((tmp_path / "journal").read_text().splitlines()) == 12


@pytest.mark.parametrize(
    ("name", "settings", "refusal"),
    [
        ("crossover", {"crossover.rate": 0}, "while crossover.rate is 0; set"),
        ("distance", {"strategy": "genetic"}, "while strategy is genetic; set that to species"),
        ("mutate", {"strategy": "cma", "brain.kind": "layered"}, "while strategy is cma"),
        ("select", {"strategy": "cloud"}, "while strategy is cloud"),
        ("select", {"strategy": "genetic", "selection.sharing_radius": 1}, "sharing_radius"),
        ("mutate", {"brain.kind": "hyperneat"}, "while brain.kind is hyperneat"),
        ("mutate", {"neat.new_link": 0.9}, "neat.new_link has no effect with your own mutate"),
        ("mutate", {"mutation.decay": 0.1}, "mutation.decay has no effect"),
        ("select", {"species.selection": "rank"}, "has no effect with your own select"),
    ],
)
def test_what_could_not_take_effect_is_refused(name, settings, refusal):
    operators = {name: load_operators(EXAMPLE).functions[name]}
    with pytest.raises(InputError, match=refusal):
        evolve(operators, settings=settings)
    with pytest.raises(InputError, match=refusal):
        evolarium.compare("xor", ["default", {"operators": operators, **settings}])


@pytest.mark.parametrize("change", [{"crossover.rate": 0}, {"neat.split": 0.9}])
def test_so_is_such_a_change_during_a_run(change):
    with pytest.raises(InputError, match="your"):
        evolve(EXAMPLE, 1).change(change)


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (MUTATE + " pass\n 1 / 0", 3, "ZeroDivisionError"),
        (MUTATE + " raise SystemExit", 2, "SystemExit"),
        (MUTATE + " return [link.weight for link in genome.links]", 1, "returns nothing, not ["),
        (MUTATE + " genome.links[0].weight = float('nan')", 2, "finite number, not nan"),
        (MUTATE + " genome.links[0].weight = '1'", 2, "finite number, not '1'"),
        (MUTATE + " genome.links[0].wieght = 1", 2, "wieght"),
        (MUTATE + " n = genome.split(genome.links[0])\n genome.add_link(n, n, 1)", 3, "close a loop"),
        (
            MUTATE + " a = genome.split(genome.links[0]); b = genome.split(genome.links[1])\n"
            " back = genome.copy().add_link(b, a, 1); genome.add_link(a, b, 1)\n genome.links.append(back)",
            4,
            "close a loop",
        ),
        (
            "kept = []\n" + MUTATE + " kept.append(genome)\n kept[0].links[0].weight = 1",
            4,
            "kept from an earlier",
        ),
        (CROSSOVER + " child = fitter.copy()", 1, "must return a genome, not None"),
        (CROSSOVER + " child = fitter\n child.links[0].weight = 1", 3, "this is a parent"),
        (CROSSOVER + " other.links.pop()", 2, "this is a parent"),
        (CROSSOVER + " child = fitter.copy()\n child.links += other.links\n return child", 3, "link 1 twice"),
        (
            "kept = []\n" + CROSSOVER + " kept.append(fitter.copy())\n return kept[0]",
            2,
            "kept from an earlier",
        ),
        (DISTANCE + " return 'far'", 1, "number of 0 or more, not 'far'"),
        (DISTANCE + " return a.links[0].weight - b.links[0].weight", 1, "number of 0 or more, not -"),
        (DISTANCE + " return 5", 1, "to itself must be 0"),
        (SELECT + " return 0", 1, "one of ranked, such as ranked[0], not 0"),
        (SELECT + " ranked[0].fitness = 1", 2, "AttributeError"),
    ],
)
def test_a_fault_names_its_line_and_loses_nothing(source, line, cause):
    run = evolve(EXAMPLE, 1, {"crossover.rate": 1})
    run.use_operators(operators_from_source(source))
    with pytest.raises(ScriptError) as fault:
        run.evolve(2)
    assert (fault.value.file, fault.value.line, fault.value.run.generation) == ("operators.py", line, 1)
    assert cause in fault.value.cause
    run.use_operators(load_operators(EXAMPLE))
    assert run.step().digest == evolve(EXAMPLE, 2, {"crossover.rate": 1}).digest


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (SELECT + " pass\ndef mutation(genome, random): pass", 3, "did you mean mutate?"),
        ("def Cross_over(a, b, random): pass", 1, "did you mean crossover?"),
        ("def select_parent(ranked, random): pass", 1, "did you mean select?"),
        ("x = 1", None, "defines no operator"),
        ("\ndef mutate(genome): pass", 2, "write def mutate(genome, random)"),
        ("\ndistance = 3", 2, "must be a function"),
        ("\ndef mutate(:", 2, "SyntaxError"),
    ],
)
def test_a_fault_in_the_file_is_found_before_the_run(source, line, cause):
    with pytest.raises(ScriptError) as fault:
        operators_from_source(source)
    assert (fault.value.line, cause in fault.value.cause) == (line, True)


def test_a_mutate_that_changes_only_a_copy_is_told_so_once(capsys):
    evolve(EXAMPLE)
    assert capsys.readouterr().err == ""
    evolve(operators_from_source(MUTATE + " genome.copy().links[0].weight = 1"), settings={"population": 30})
    (warning,) = capsys.readouterr().err.splitlines()
    assert warning.startswith("operators.py, line 1: mutate changed none of")
    assert warning.endswith("not a copy.")


def test_a_mutate_that_needs_links_is_told_when_there_are_none(capsys):
    bare = {"population": 30, "neat.wiring": "none", "neat.bias": "none"}
    evolve(operators_from_source(MUTATE + " for link in genome.links: link.weight += 1"), settings=bare)
    assert "They have no links yet" in capsys.readouterr().err
    with pytest.raises(ScriptError, match=r"line 2: IndexError.*this genome has no links yet"):
        evolve(operators_from_source(MUTATE + " random.choice(genome.links)"), settings=bare)


def test_a_helper_may_be_named_like_an_operator_and_a_dict_may_not():
    source = "import select\ndef select_link(genome): pass\n" + MUTATE + " select_link(genome)"
    assert operators_from_source(source).startswith("mutate:")
    for given, cause in (
        ({"mutation": by(1)}, "did you mean mutate"),
        (by(1), "a dict such as"),
        ({}, "a dict"),
    ):
        with pytest.raises(InputError, match=cause):
            load_operators(given)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_one_that_hangs_says_where_and_ctrl_c_leaves_a_whole_run(monkeypatch):
    monkeypatch.setattr(watch, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(watch, "say", lambda text: (lines.append(text), said.set()))
    lines, said = [], threading.Event()
    threading.Thread(target=lambda: said.wait(20) and os.kill(os.getpid(), signal.SIGINT)).start()
    run = evolve(operators_from_source(MUTATE + " pass\n while genome: 1 + 1"))
    assert run.generation == 1
    assert lines == [
        "operators.py, line 3: mutate has not returned after 0.05 s. Ctrl-C stops it.",
        "operators.py, line 3: mutate was stopped here.",
    ]
