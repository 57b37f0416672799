"""Whatever ends a run, its finished generations are saved; and what is written replaces nothing else."""

import csv
import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from evolarium.runs.file import from_bytes, load, to_bytes
from evolarium.runs.own import load_world
from evolarium.runs.run import Run
from support.own_worlds import GUESS, write_world

COMMAND = f"{shlex.quote(sys.executable)} -m evolarium"
XOR = "run xor --set population=8 --set neat.split=0"
posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs a POSIX shell or signals.")


def shell(line, folder):
    return subprocess.run(["bash", "-o", "pipefail", "-c", line], cwd=folder, capture_output=True, text=True)


def failing_once(path, call, failure):
    """A world that runs `failure` in this call of its episode."""
    body = f"{GUESS}calls.append(1)\nif len(calls) == {call}: {failure}\nreturn -miss"
    return write_world(path, body, "import os, signal, time\ncalls = []")


@posix_only
@pytest.mark.parametrize(
    ("failure", "status"),
    [
        ("raise RuntimeError('rare')", 2),
        ("os.kill(os.getpid(), signal.SIGHUP)", 129),
        ("os.kill(os.getpid(), signal.SIGINT)", 130),
        ("os.kill(os.getpid(), signal.SIGQUIT)", 131),
        ("[(os.kill(os.getpid(), signal.SIGINT), time.sleep(0.01)) for _ in range(9999)]", 130),
    ],
    ids=["error", "hang-up", "Ctrl-C", "quit", "second Ctrl-C"],
)
def test_every_generation_that_was_printed_is_saved(evolarium, tmp_path, failure, status):
    world = failing_once(tmp_path / "w.py", 600, failure)
    result = evolarium("run w.py --generations 900 --json --out w.evo")
    printed = [json.loads(line)["digest"] for line in result.out.splitlines()]
    load_world(world)
    assert (result.status, len(printed) > 20) == (status, True)
    assert [record.digest for record in load(tmp_path / "w.evo").history] == printed


@pytest.mark.parametrize("strategy", ["genetic", "species", "cloud", "cma"])
def test_a_generation_that_fails_at_any_point_is_undone_and_the_run_goes_on_the_same(tmp_path, strategy):
    def started(call):
        world = load_world(failing_once(tmp_path / "w.py", call, "raise KeyboardInterrupt"))
        return Run.start(world, overrides={"strategy": strategy, "novelty.weight": 0.5})

    unbroken = started(0)
    expected = [unbroken.step() for _ in range(5)]
    for call in range(20, 66, 5):  # In selection's episodes and in the champion's.
        run = started(call)
        with pytest.raises(KeyboardInterrupt):
            while run.generation < 5:
                run.step()
        for one in (from_bytes(to_bytes(run)), run):
            while one.generation < 5:
                one.step()
            assert list(one.history) == expected


def test_a_run_whose_file_can_no_longer_be_written_is_saved_to_another(evolarium):
    Path("runs").mkdir()
    world = failing_once("w.py", 200, "os.rename('runs', 'moved')")
    status, out, err = evolarium("run w.py --generations 30 --out runs/w.evo")
    assert (status, "saved as w-1.evo instead" in err) == (2, True)
    load_world(world)
    assert load("w-1.evo").generation >= len(out.splitlines()) > 5


def test_a_run_that_starts_while_another_has_not_yet_saved_takes_another_name(evolarium):
    other = f"{COMMAND} run w.py --generations 1 --set population=5"
    failing_once("w.py", 1, f"os.path.exists('once') or (open('once', 'w').close(), os.system({other!r}))")
    assert evolarium("run w.py --generations 1").status == 0
    assert [load(name).history[0].population for name in ("w-1.evo", "w-1-2.evo")] == [8, 5]


def test_a_run_that_fails_at_once_leaves_no_file(evolarium):
    write_world("w.py", "return 1 / 0")
    assert (evolarium("run w.py").status, list(Path().glob("*.evo"))) == (2, [])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has files with no name.")
def test_a_kill_during_a_save_leaves_the_old_file_and_no_other(evolarium, tmp_path):
    evolarium(f"{XOR} --generations 2 --out a.evo")
    program = (
        "import os; os.fsync = lambda _: os.kill(os.getpid(), 9);"
        "from evolarium.cli import main; main(['resume', 'a.evo', '--generations', '1'])"
    )
    assert subprocess.call([sys.executable, "-c", program]) == -signal.SIGKILL
    assert ([path.name for path in tmp_path.iterdir()], load("a.evo").generation) == (["a.evo"], 2)


def test_a_save_clears_away_what_a_killed_one_left_long_ago(evolarium):
    for name in (".a.evo.11.partial", ".a.evo.12.partial"):
        Path(name).write_text("PK")
    os.utime(".a.evo.11.partial", (0, 0))
    evolarium(f"{XOR} --generations 1 --out a.evo")
    assert [path.name for path in Path().glob(".*")] == [".a.evo.12.partial"]


@posix_only
@pytest.mark.parametrize(
    ("line", "status"),
    [
        (f"{XOR} --generations 3 >&- 2>&-", 0),
        (f"{XOR} --generations 99999 | head -1", 141),
        (f"{XOR} --generations 99999 2>&1 | head -1", 141),
    ],
)
def test_with_no_reader_a_run_is_saved_and_ends_quietly(tmp_path, line, status):
    done = shell(f"{COMMAND} {line}", tmp_path)
    assert (done.returncode, "Error" in done.stderr) == (status, False)
    assert load(tmp_path / "xor-1.evo").generation >= 2


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux keeps to a limit on addresses.")
def test_a_limit_on_address_space_changes_nothing(evolarium, tmp_path):
    line = "run pellets --set population=8 --generations 2 --json"
    limited = shell(f"ulimit -v 8000000; OPENBLAS_NUM_THREADS=1 {COMMAND} {line}", tmp_path)
    assert (limited.returncode, limited.stdout) == (0, evolarium(line).out)


def test_resume_records_a_changed_setting_as_python_does(evolarium):
    evolarium(f"{XOR} --generations 2 --out a.evo")
    expected = load("a.evo")
    expected.change({"population": 11})
    (line,) = evolarium("resume a.evo --generations 1 --set population=11 --json").records
    assert (line["population"], line["digest"]) == (11, expected.step().digest)
    assert load("a.evo").recipe == expected.recipe
    assert evolarium("resume a.evo --generations 1 --json").records[0]["population"] == 11


@pytest.mark.parametrize("assignment", ["brain.kind=layered", "population=1", "populaton=9"])
def test_resume_refuses_a_change_that_cannot_take_effect(evolarium, assignment):
    evolarium(f"{XOR} --generations 1 --out a.evo")
    before = Path("a.evo").read_bytes()
    status, _, err = evolarium(f"resume a.evo --generations 1 --set {assignment}")
    assert (status, assignment.split("=")[0] in err, Path("a.evo").read_bytes()) == (2, True, before)


def test_a_changed_run_does_not_replace_a_file_that_went_further_unchanged(evolarium):
    evolarium(f"{XOR} --generations 2 --out short.evo")
    evolarium(f"{XOR} --generations 4 --out long.evo")
    status, out, err = evolarium("resume short.evo --generations 9 --set population=11 --out long.evo")
    assert (status, out, "a different run" in err) == (2, "", True)


def test_export_gives_the_history_as_csv(evolarium):
    lines = evolarium(f"{XOR} --generations 3 --json --out a.evo").records
    assert evolarium("export a.evo --as csv --out a.csv") == (0, "", "")
    rows = list(csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines()))
    assert [(float(row["mean"]), row["digest"][1:]) for row in rows] == [
        (one["mean"], one["digest"]) for one in lines
    ]


@pytest.mark.parametrize("form", ["python", "json", "csv"])
def test_export_writes_what_it_would_print_and_replaces_only_an_earlier_export(evolarium, form):
    evolarium(f"{XOR} --generations 1 --out a.evo")
    for _ in range(2):
        evolarium("resume a.evo --generations 5")
        assert evolarium(f"export a.evo --as {form} --out out").status == 0
        assert Path("out").read_bytes().decode() == evolarium(f"export a.evo --as {form}").out
    Path("mine.py").write_text("print('mine')")
    for kept in ("a.evo", "mine.py"):
        before = Path(kept).read_bytes()
        assert (evolarium(f"export a.evo --as {form} --out {kept}").status, Path(kept).read_bytes()) == (
            2,
            before,
        )
