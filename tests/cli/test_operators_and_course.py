"""--operators, --formula and `evolarium check`."""

import json
import os
import signal
import threading
from pathlib import Path

import pytest

from evolarium.course import EXERCISES, hand_in
from evolarium.operators import watch
from evolarium.runs.config.operators import LOADED
from support.course_answers import MODEL

SMALL = "--set population=8"
STEP = "def mutate(genome, random):\n    genome.links[0].weight += random.gauss(0, 1)\n"


def test_a_run_goes_on_only_with_its_operators(evolarium):
    Path("mine.py").write_text(STEP)
    whole = evolarium(f"run xor {SMALL} --operators mine.py --generations 3 --json").records
    assert evolarium(f"run xor {SMALL} --operators mine.py --generations 2 --out a.evo").status == 0
    assert [evolarium(line).status for line in ("score a.evo", "export a.evo --as python")] == [0, 0]
    refused = evolarium("resume a.evo --generations 1")
    assert (refused.status, "--operators FILE" in refused.err) == (2, True)
    assert evolarium("resume a.evo --generations 1 --operators mine.py --json").records == whole[2:]
    Path("mine.py").write_text(STEP.replace("+=", "-="))
    edited = evolarium("resume a.evo --generations 1 --operators mine.py")
    assert (edited.status, "fork, marked at generation 3: its operators were edited" in edited.err) == (
        0,
        True,
    )


def test_operators_race_the_built_in_ones_under_a_formula_and_the_race_repeats(evolarium):
    Path("my own.py").write_text(STEP)
    options = f"{SMALL} --seeds 3 --generations 2 --workers 1 --journal j --formula='-links' --json"
    report = json.loads(evolarium(f"compare xor default 'my own.py' {options}").out)
    assert "my own.py" in json.dumps(report)
    LOADED.clear()
    assert "--operators FILE" in evolarium("reproduce j --seed 1001 --formula='-links'").err
    again = evolarium("reproduce j --seed 1001 --formula='-links' --operators 'my own.py' --json").records
    assert [one["same"] for one in again] == [True, True]
    assert again[0]["digest"] != again[1]["digest"]
    assert (
        "same settings" in evolarium(f"compare xor default 'my own.py' --operators 'my own.py' {options}").err
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_one_ctrl_c_stops_an_operator_that_hangs_and_the_run_is_saved(evolarium, monkeypatch):
    monkeypatch.setattr(watch, "PATIENCE_SECONDS", 0.05)
    Path("mine.py").write_text("def select(ranked, random):\n    while ranked: 1 + 1\n")
    threading.Thread(target=lambda: watch.stuck.wait(20) and os.kill(os.getpid(), signal.SIGINT)).start()
    stopped = evolarium(f"run xor {SMALL} --operators mine.py --out a.evo")
    assert stopped.status == 130
    assert "mine.py, line 2: select was stopped here." in stopped.err
    assert "a.evo holds the run to generation 1" in stopped.err


def test_a_stored_formula_is_shown_and_runs_only_when_given_or_trusted(evolarium):
    formula = "open('ran', 'w').close() or correct - links"
    whole = evolarium(f'run xor {SMALL} --formula "{formula}" --generations 3 --json').records
    assert evolarium(f'run xor {SMALL} --formula "{formula}" --generations 1 --out a.evo').status == 0
    Path("ran").unlink()
    for line in ("score a.evo", "resume a.evo --generations 1"):
        refused = evolarium(line)
        assert (refused.status, formula in refused.err, "--trust-formula" in refused.err) == (2, True, True)
    assert [evolarium(f"export a.evo --as {form}").status for form in ("json", "csv", "python")] == [0] * 3
    assert not Path("ran").exists()
    assert evolarium("score a.evo --formula 5 --json").records[0]["champion"]["fitness"] == 5
    assert evolarium("resume a.evo --generations 1 --trust-formula --json").records == whole[1:2]
    assert evolarium(f'resume a.evo --generations 1 --formula "{formula}" --json').records == whole[2:]
    assert "its fitness formula was edited" in evolarium("resume a.evo --generations 1 --formula 5").err


def test_check_passes_a_whole_file(evolarium):
    Path("ada.py").write_text(hand_in(MODEL))
    result = evolarium("check ada.py")
    assert result.status == 0
    assert [line.split()[:3] for line in result.out.splitlines()] == [
        ["ada.py", id, "passed"] for id in MODEL
    ]
    assert evolarium("check ada.py nobody.py")[:2] == (2, "")


def test_check_tells_a_syntax_error_from_an_exercise_that_was_not_attempted(evolarium):
    starts = {one.id: one.start for one in EXERCISES}
    Path("cat.py").write_text(hand_in(starts | {"nudge": "def nudge_weights(genome, random)\n    pass"}))
    result = evolarium("check cat.py")
    assert [line.split(maxsplit=2)[2] for line in result.out.splitlines()] == [
        "FAILED  line 6: SyntaxError: expected ':'",
        *["not attempted"] * 6,
    ]
    assert result.status == 1


def test_check_outlives_loops_and_exits(evolarium):
    broken = {
        "nudge": "def nudge_weights(genome, random):\n    while True: print('x')",
        "link": "def add_random_link(genome, random): __import__('sys').exit()",
        "select": "def select(ranked, random): __import__('os')._exit(0)",
    }
    Path("ben.py").write_text(hand_in(MODEL | broken))
    Path("cy.py").write_text("\nwhile True: 1 + 1")
    result = evolarium("check ben.py cy.py --seconds 1 --json")
    rows = list(map(json.loads, result.out.splitlines()))
    assert (result.status, len(rows)) == (1, 14)
    assert [row["exercise"] for row in rows if row["passed"]] == ["split", "crossover", "distance"]
    assert [(row["line"], "endless loop" in row["message"]) for row in (rows[0], rows[-1])] == [
        (6, True),
        (2, True),
    ]
    assert "SystemExit" in rows[1]["message"]
