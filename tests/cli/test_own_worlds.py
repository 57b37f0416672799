from pathlib import Path

import pytest

from evolarium.runs.config.catalogue import OWN_WORLDS

MAZE = Path(__file__).parents[2] / "examples" / "maze.py"
SMALL = "--set population=6"
GOOD = """\
INPUTS = ["target"]
OUTPUTS = ["guess"]
MEASURES = ["miss"]
SETTINGS = {"population": 6}

def episode(brain, random, pen):
    target = random.uniform(-1, 1)
    (guess,) = brain([target])
    return {"fitness": -abs(guess - target), "miss": abs(guess - target)}
"""


@pytest.fixture
def evolarium(evolarium):
    """Each command starts with no world loaded, as in a process of its own."""

    def run(line):
        try:
            return evolarium(line)
        finally:
            OWN_WORLDS.clear()

    return run


def test_the_example_runs_resumes_scores_and_exports(evolarium):
    whole = evolarium(f"run {MAZE} {SMALL} --generations 3 --json").records
    assert evolarium(f"run {MAZE} {SMALL} --generations 2").status == 0
    resumed = evolarium(f"resume maze-1.evo --world {MAZE} --generations 1 --json")
    assert (resumed.records, "fork" in resumed.err) == (whole[2:], False)
    (scores,) = evolarium(f"score maze-1.evo --world {MAZE} --episodes 1 --json").records
    assert scores["champion"]["fitness"] == whole[-1]["unseen"] == -scores["champion"]["distance"]
    brain = {}
    exec(evolarium("export maze-1.evo --as python").out, brain)
    assert (len(brain["Brain"]()([0] * 6)), brain["OUTPUTS"]) == (2, ["go east", "go south"])
    assert "novelty.weight = 1.0" in evolarium(f"settings {MAZE}").out


@pytest.mark.parametrize("command", ["resume --generations 1", "score"])
def test_opening_a_run_never_runs_its_world_and_says_what_to_pass(evolarium, command):
    Path("guess.py").write_text(f"{GOOD}\nopen('ran', 'w').close()")
    evolarium("run guess.py --generations 1")
    Path("ran").unlink()
    status, _, err = evolarium(f"{command} guess-1.evo")
    assert (status, Path("ran").exists()) == (2, False)
    assert "'guess.py'" in err
    assert "--world FILE" in err


def test_an_edited_world_goes_on_as_a_fork_only_if_it_plays_differently(evolarium):
    Path("guess.py").write_text(GOOD)
    evolarium("run guess.py --generations 1")
    resume = "resume guess-1.evo --world guess.py --generations 1"
    for source, status, remark in [
        (f"# A comment\n{GOOD}", 0, "Finished generation 2"),
        (GOOD.replace("-1, 1", "0, 1"), 0, "fork, marked at generation 2: guess.py no longer gives"),
        (GOOD.replace("miss", "gap"), 2, "guess.py, line 3: a run's measures cannot change"),
        (GOOD.replace('["guess"]', '["a", "b"]'), 2, "does not fit"),
    ]:
        Path("guess.py").write_text(source)
        result = evolarium(resume)
        assert (result.status, remark in result.err, "fork" in result.err) == (status, True, "fork" in remark)


def test_a_run_of_another_world_is_refused(evolarium):
    evolarium("run xor --generations 1")
    assert "is a run of xor, not of maze.py" in evolarium(f"score xor-1.evo --world {MAZE}").err


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("(-1, 1)", "(-1, 1", ", line 7: SyntaxError"),
        ("INPUTS =", "import no_such_module\nINPUTS =", ", line 1: ModuleNotFoundError"),
        ("random.uniform(-1, 1)", "1 / 0", ", line 7: ZeroDivisionError"),
        ("random.uniform(-1, 1)", "random.choice([])", ", line 7: IndexError"),
        ("random.uniform(-1, 1)", "episode(brain, random, pen)", ", line 7: RecursionError"),
        ("random.uniform(-1, 1)", "__import__('sys').exit(0)", ", line 7: SystemExit"),
        ("random.uniform(-1, 1)", "pen.line(0, 0, 1, 1, 'red')", ", line 7: a colour must be one of ink"),
        ("[target]", "[target, 1]", ", line 8: the brain takes 1 input, and was given 2"),
        ("brain, random, pen", "brain, random, pen, level", ", line 6: an episode takes (brain), "),
        ("return {", "_ = {", ", line 6: episode must return a number for fitness, and it returned None"),
        ('"miss": abs', '"mis": abs', ", line 6: episode must return a number for miss"),
        ('["miss"]', "[]", ", line 6: episode returned 'miss', which is not in MEASURES"),
        ('["miss"]', '["best"]', ", line 3: a measure cannot be called best"),
        ('["miss"]', '["miss"]; BEHAVIOUR = ["x"]', ", line 3: BEHAVIOUR has x, which is not in MEASURES"),
        ('["target"]', '"target"', ", line 1: INPUTS must be a list of names"),
        ('["target"]', '{"target"}', ", line 1: INPUTS must be a list, since a set has no order"),
        ('["guess"]', '["a", "a"]', ", line 2: OUTPUTS has a name twice"),
        ("OUTPUTS", "OUTS", ": a world needs OUTPUTS"),
        ("def episode", "def play", ": a world needs a function episode(brain, random, pen)"),
        ('"population"', '"populaton"', ", line 4: there is no guess.py setting 'populaton'; did you mean"),
        (": 6}", ": 1}", ", line 4: population must be from 2"),
        ("\ndef", "def solved(scores): return scores['hit']\ndef", ", line 5: KeyError: 'hit'"),
        ("\ndef", "#" * 200_000, ": it is over 200,000 bytes"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_in_the_code_is_reported_with_its_file_and_line(evolarium, good, bad, message):
    Path("guess.py").write_text(GOOD.replace(good, bad))
    status, out, err = evolarium("run guess.py")
    assert (status, out, "Traceback" in err) == (2, "", False)
    assert err.splitlines()[-1].startswith(f"evolarium: guess.py{message}")


def test_a_missing_file_is_named(evolarium):
    assert evolarium("run absent.py")[::2] == (
        2,
        "evolarium: cannot read absent.py: No such file or directory\n",
    )


def test_a_file_as_windows_saves_it_gives_the_same_run_and_printing_spoils_no_json(evolarium):
    Path("guess.py").write_text(GOOD)
    noisy = GOOD.replace("    return", "    print('é')\n    return")
    Path('My "guess".PY').write_bytes(noisy.replace("\n", "\r\n").encode("utf-8-sig"))
    clean, saved = (
        evolarium(f"run {name} --generations 2 --json") for name in ("guess.py", "'My \"guess\".PY'")
    )
    assert saved.records == clean.records
    assert "é" in saved.err


def test_workers_report_a_fault_once(evolarium, start):

    Path("guess.py").write_text(GOOD.replace("random.uniform(-1, 1)", "1 / 0"))
    process = start("run guess.py --workers 2")
    assert (process.communicate()[1].count("ZeroDivisionError"), process.returncode) == (1, 2)


def test_a_sound_run_of_an_unloaded_world_is_kept_and_not_called_broken(evolarium):
    assert evolarium(f"run {MAZE} {SMALL} --generations 1 --out maze.evo").status == 0
    before = Path("maze.evo").read_bytes()
    status, _, err = evolarium("run xor --out maze.evo")
    assert status == 2 and "maze.evo already holds something other than this run" in err
    assert Path("maze.evo").read_bytes() == before
