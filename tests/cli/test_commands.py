import json
import os
import re
import signal
from pathlib import Path
from urllib.request import urlopen

import pytest

from evolarium.errors import InputError
from evolarium.runs import destination
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.config.settings_file import read_settings
from evolarium.runs.destination import Destination
from evolarium.runs.file import load, save, to_bytes
from evolarium.runs.run import Run
from evolarium.worlds.pellets.world import Pellets
from evolarium.worlds.world import WORLDS

SMALL = {"population": 8, "world.seconds": 1, "episodes.unseen": 4}
RUN = "run pellets " + " ".join(f"--set {key}={value}" for key, value in SMALL.items())
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and files")


@pytest.fixture(scope="module")
def two():
    """The file of RUN after two generations."""
    run = Run.start("pellets", overrides=SMALL)
    run.step(), run.step()
    return to_bytes(run)


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def test_json_is_a_line_a_generation_with_progress_kept_off_it(evolarium):
    result = evolarium(f"{RUN} --seed 7 --generations 3 --json")
    run = Run.start("pellets", 7, overrides=SMALL)
    assert result.records == [run.step().flat() for _ in range(3)]
    assert [(line["generation"], line["evaluations"]) for line in result.records] == [
        (1, 8),
        (2, 16),
        (3, 24),
    ]
    assert {"population", "best", "mean", "worst", "species", "solved", "digest", "pellets"} < {
        *result.records[0]
    }
    assert "3/3" in result.err
    assert files() == {}


def test_resuming_gives_the_same_file_as_never_stopping(evolarium):
    whole = evolarium(f"{RUN} --generations 5 --json --out whole.evo").records
    evolarium(f"{RUN} --generations 2 --out part.evo")
    assert evolarium("resume part.evo --generations 3 --json --out copy.evo").records == whole[2:]
    assert load("part.evo").generation == 2
    evolarium("resume part.evo --generations 3")
    assert files()["part.evo"] == files()["copy.evo"] == files()["whole.evo"]


def test_workers_change_no_result(evolarium):
    alone = evolarium(f"{RUN} --generations 4 --json").records
    assert evolarium(f"{RUN} --generations 2 --workers 2 --json --out a.evo").records == alone[:2]
    assert evolarium("resume a.evo --generations 2 --workers 2 --json").records == alone[2:]
    assert evolarium("score a.evo --workers 2 --json").out == evolarium("score a.evo --json").out


def test_a_run_of_another_release_goes_on_as_a_marked_fork(evolarium, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("evolarium.runs.storage.stored.__version__", "0.0.1")
        evolarium(f"{RUN} --generations 2 --out a.evo")
    assert (
        "marked at generation 2: it was made by Evolarium 0.0.1"
        in evolarium("resume a.evo --generations 1").err
    )
    assert (load("a.evo").generation, load("a.evo").cutoff.generation) == (3, 2)


def test_a_run_that_reaches_its_limit_is_saved_whole(evolarium, monkeypatch):
    monkeypatch.setattr("evolarium.runs.run.MAX_GENERATIONS", 3)
    status, _, err = evolarium(f"{RUN} --out a.evo")
    assert (status, load("a.evo").generation) == (2, 3)
    assert "reached the limit" in err


def test_without_out_each_run_gets_a_new_file(evolarium):
    evolarium(f"{RUN} --generations 1")
    assert "pellets-1-2.evo holds" in evolarium(f"{RUN} --generations 2").err
    assert [load(name).generation for name in ("pellets-1.evo", "pellets-1-2.evo")] == [1, 2]


def test_set_is_laid_over_the_file_and_the_file_over_the_preset(evolarium):
    Path("mine.toml").write_bytes(b"\xef\xbb\xbfpopulation = 50\r\n[world]\r\nsubsteps = 7\r\n")
    evolarium(
        f"{RUN} --preset original --settings mine.toml --set ' population = 6' --generations 1 --out a.evo"
    )
    expected = catalogue("pellets").resolve(SMALL | {"population": 6, "world.substeps": 7}, "original")
    assert dict(load("a.evo").settings) == dict(expected)


def test_a_run_stops_when_solved_and_goes_on_if_resumed(evolarium, monkeypatch):
    verdicts = iter([None])
    monkeypatch.setattr(Pellets, "solver", lambda *_: next(verdicts, 0))
    result = evolarium(f"{RUN} --generations 9 --json --out a.evo")
    assert [line["solved"] for line in result.records] == [False, True]
    assert "Solved in generation 2" in result.err
    assert len(evolarium("resume a.evo --generations 2 --json").records) == 2


def test_score_repeats_and_follows_its_options(evolarium):
    evolarium(f"{RUN} --generations 1 --out a.evo")
    options = ("", "", "--seed 1", "--episodes 5", "--set world.substeps=8")
    first, again, *others = (evolarium(f"score a.evo --json {option}").records[0] for option in options)
    assert list(first) == ["champion", "population"]
    assert {"fitness", "pellets"} <= {*first["champion"]}
    assert first == again
    assert first not in others
    assert f"{first['champion']['fitness']:.3f}" in evolarium("score a.evo").out


def test_export_prints_the_champion_and_nothing_else(evolarium):
    evolarium(f"{RUN} --generations 1 --out a.evo")
    facts = json.loads(evolarium("export a.evo --as json").out)
    module = {}
    exec(evolarium("export a.evo --as python").out, module)
    assert len(module["Brain"]()([0.5] * len(facts["inputs"]))) == len(facts["outputs"])


@pytest.mark.parametrize("world", WORLDS)
def test_the_list_of_settings_is_a_settings_file_of_the_defaults(evolarium, world):
    uncommented = re.sub(r"(?m)^#(?! )", "", evolarium(f"settings {world}").out)
    listed = read_settings(uncommented.encode(), "listed.toml")
    assert catalogue(world).read(listed) == dict(catalogue(world).resolve({}))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run pelets", "did you mean pellets"),
        ("settings moon", "no world 'moon'"),
        ("run", "WORLD"),
        ("walk", "walk"),
        ("run pellets --sed 3", "--sed"),
        ("run pellets --preset best", "preset 'best'"),
        ("run pellets --seed -1", "seed must be from 0"),
        ("run pellets --generations 0", "--generations"),
        ("run pellets --generations many", "--generations"),
        ("run pellets --set population", "KEY=VALUE"),
        ("run pellets --set populaton=5", "did you mean population"),
        ("run pellets --set population=1 --out two.evo", "population must be from"),
        ("run pellets --settings missing.toml", "missing.toml: No such file"),
        ("run pellets --settings notes.txt", "notes.txt is not valid TOML"),
        ("run pellets --out .", "it is a folder"),
        ("run pellets --out missing/a.evo", "cannot write missing/a.evo"),
        ("run pellets --out notes.txt/a.evo", "cannot write notes.txt/a.evo"),
        ("run pellets --out notes.txt", "notes.txt already holds something other"),
        (f"{RUN} --out cut.evo", "cut.evo already holds something other"),
        (f"{RUN} --seed 2 --out two.evo", "two.evo already holds a different run"),
        (f"{RUN} --generations 1 --out two.evo", "up to generation 2"),
        ("resume two.evo", "--generations"),
        ("resume two.evo --generations 1 --out notes.txt", "notes.txt already holds"),
        ("resume cut.evo --generations 1", "cut.evo is damaged"),
        ("resume missing.evo --generations 1", "cannot read missing.evo"),
        ("score notes.txt", "not an Evolarium run file"),
        ("score two.evo --episodes 0", "episodes must be from 1"),
        ("score two.evo --set world.substeps=lots", "world.substeps must be a number"),
        ("export two.evo", "--as"),
        ("export two.evo --as pickle", "pickle"),
        ("build --out notes.txt", "notes.txt"),
        ("serve --port 70000", "--port"),
    ],
)
def test_bad_input_gets_one_line_before_any_work_and_changes_nothing(
    evolarium, monkeypatch, two, line, cause
):
    Path("two.evo").write_bytes(two)
    Path("cut.evo").write_bytes(Path("two.evo").read_bytes()[:-100])
    Path("notes.txt").write_text("my notes")
    before = files()
    monkeypatch.setattr(Run, "step", lambda *_: pytest.fail("the work began"))
    status, out, err = evolarium(line)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err
    assert files() == before


@posix_only
def test_a_special_file_is_not_replaced(evolarium):
    os.mkfifo("pipe")
    assert "it is not a file" in evolarium(f"{RUN} --out pipe").err
    assert Path("pipe").is_fifo()


def test_an_empty_file_or_the_start_of_the_same_run_may_be_replaced(evolarium):
    Path("a.evo").touch()
    for generations in (2, 2, 4):
        assert evolarium(f"{RUN} --generations {generations} --out a.evo").status == 0
        assert load("a.evo").generation == generations


def test_a_run_that_went_differently_in_another_release_is_kept(evolarium):
    old = Run.start("pellets", overrides=SMALL)
    for _ in range(2):
        old.step(lambda trials: old.stage.world.play(trials) + 1.0)
    save(old, "old.evo")
    before = files()
    assert "went differently" in evolarium(f"{RUN} --generations 3 --out old.evo").err
    assert files() == before


def test_a_file_that_another_program_writes_meanwhile_is_kept(tmp_path):
    run = Run.start("pellets", overrides=SMALL)
    destination = Destination(tmp_path / "a.evo", run, 5)
    run.step()
    destination.path.write_text("theirs")
    with pytest.raises(InputError, match="already holds"):
        destination.save()
    assert destination.path.read_text() == "theirs"


def test_a_long_run_saves_as_it_goes(evolarium, monkeypatch):
    monkeypatch.setattr(destination, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(destination, "WORK_PER_SAVE", 0)
    step = Run.step
    monkeypatch.setattr(Run, "step", lambda run, play: step(run, play) if run.generation < 3 else 1 / 0)
    with pytest.raises(ZeroDivisionError):
        evolarium(f"{RUN} --out a.evo")
    assert load("a.evo").generation == 3


@posix_only
def test_an_interrupted_run_saves_every_generation_that_it_printed(start, tmp_path):
    process = start(f"{RUN} --generations 100000 --json --out a.evo")
    lines = [process.stdout.readline() for _ in range(3)]
    process.send_signal(signal.SIGTERM)
    lines += process.stdout.readlines()
    assert process.wait() == 143
    assert "Interrupted after" in process.stderr.read()
    assert [record.flat() for record in load(tmp_path / "a.evo").history] == [*map(json.loads, lines)]


@posix_only
def test_serve_prints_a_local_address_that_works_until_ctrl_c(start):
    process = start("serve --port 0")
    (address,) = re.findall(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())
    with urlopen(address) as response:
        assert b"Evolarium" in response.read()
    process.send_signal(signal.SIGINT)
    assert process.wait() == 0
