import csv
import json
import signal
import socket
import time

import optuna
import pytest
from sqlalchemy.exc import IntegrityError, OperationalError

from evolarium.runs.file import load

SMALL = "--set population=12 --set episodes.unseen=4 --generations 3 --workers 1"
COMPARE = f"compare snake default neat.new_link=0.9 --seeds 3 {SMALL}"
SEARCH = f"search snake --over neat.new_link --trials 3 --seeds 2 --winners 1 --fresh-seeds 3 {SMALL}"
SECRET = "hunter2"
TINY_SEARCH = (
    "search xor --over neat.split --trials 2 --seeds 2 --winners 1 --fresh-seeds 3"
    " --set population=6 --generations 2 --workers 1 --json"
)


def wait_for(path, text, count=1):
    deadline = time.monotonic() + 120
    while not (path.exists() and path.read_text().count(text) >= count):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_compare_prints_a_verdict_and_exports_every_run(evolarium, tmp_path):
    (tmp_path / "=[mine].toml").write_text("[neat]\nnew_link = 0.9\n")
    line = f"compare snake default =[mine].toml --seeds 3 {SMALL} --csv runs.csv"
    table = evolarium(line).out
    assert "=[mine].toml" in table and "cannot tell" in table and "Seeds 1001 to 1003" in table
    (export,) = evolarium(f"{line} --json").records
    rows = list(csv.DictReader((tmp_path / "runs.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["recipe"], row["neat.new_link"]) for row in rows[1::2]] == [("'=[mine].toml", "0.9")] * 3
    assert [row["digest"] for row in rows] == [f"#{run['outcome']['digest']}" for run in export["runs"]]
    dots = export["report"]["recipes"][0]["runs"]
    assert [float(row["champion fitness"]) for row in rows[::2]] == [dot["value"] for dot in dots]


def test_an_interrupted_comparison_goes_on_where_it_was(evolarium, start, tmp_path):
    line, journal = COMPARE.replace("--seeds 3", "--seeds 15") + " --json", tmp_path / "snake-compare.journal"
    process = start(line)
    wait_for(journal, "\n")
    process.send_signal(signal.SIGTERM)
    assert "give the same command" in process.communicate()[1] and process.returncode == 143
    before = journal.read_text()
    assert before.count("\n") < 29
    assert len(evolarium(line).records[0]["runs"]) == 30
    assert journal.read_text().startswith(before) and journal.read_text().count("\n") == 29


@pytest.mark.parametrize(
    ("line", "source", "which"),
    [
        (COMPARE, "snake-compare.journal", "--recipe neat.new_link=0.9 --seed 1002"),
        (SEARCH, "snake-search.journal", "--trial 1 --seed 2"),
        (SEARCH, "export.json", "--trial 1 --seed 2"),
        (f"{SEARCH} --storage sqlite:///study.db", "sqlite:///study.db", "--trial 1 --seed 2"),
    ],
)
def test_any_run_repeats_and_can_be_saved_for_the_lab(evolarium, tmp_path, line, source, which):
    export = evolarium(f"{line} --json").out
    (tmp_path / "export.json").write_text(json.dumps(json.loads(export), indent=2), "utf-8-sig")
    repeats = evolarium(f"reproduce {source} --json").records
    stored = [run["outcome"]["digest"] for run in json.loads(export)["runs"]]
    assert sorted(one["digest"] for one in repeats if one["same"]) == sorted(stored)
    (one,) = evolarium(f"reproduce {source} {which} --out one.evo --json").records
    assert load(tmp_path / "one.evo").history[-1].digest == one["digest"]


def test_an_own_world_can_be_searched_and_is_run_afresh_after_an_edit(evolarium, tmp_path):
    source = 'INPUTS, OUTPUTS = ["a"], ["b"]\n'
    source += 'def episode(brain, random, pen):\n    return {"fitness": brain([1])[0] + 10}\n'
    options = "--generations 2 --episodes 1 --set population=4 --workers 1 --json"
    means = []
    for bonus in ("10", "20"):
        (tmp_path / "mine.py").write_text(source.replace("10", bonus))
        (export,) = evolarium(f"compare mine.py default population=2 --seeds 3 {options}").records
        means.append(export["report"]["recipes"][0]["mean"]["mean"])
    assert means[1] == pytest.approx(means[0] + 10)
    (export,) = evolarium(f"search mine.py --over brain.spread --trials 2 --minimise {options}").records
    best = min(export["report"]["trials"], key=lambda trial: trial["value"])
    assert export["report"]["final"]["recipes"][1]["name"] == f"trial {best['number']}"
    assert evolarium("reproduce mine-search.journal --world mine.py --seed 1").out.count("the same") == 2


def test_a_run_that_does_not_repeat_fails(evolarium, tmp_path):
    (export,) = evolarium(f"{COMPARE} --json").records
    export["runs"][0]["job"]["settings"]["neat.new_link"] = 0.01
    (tmp_path / "export.json").write_text(json.dumps(export))
    status, out, _ = evolarium("reproduce export.json --seed 1001")
    assert (status, out.count("DIFFERS"), out.count("the same")) == (1, 1, 1)


def test_a_shared_study_is_finished_though_one_process_is_killed_mid_trial(evolarium, start, tmp_path):
    line = SEARCH.replace("--seeds 2", "--seeds 12") + " --json"
    journal = tmp_path / "snake-search.journal"
    victim = start(line)
    wait_for(journal, '"seed 2"')
    victim.kill()
    victim.wait()
    assert '"seed 12"' not in journal.read_text()
    survivors = [start(line) for _ in range(2)]
    first, second = (json.loads(process.communicate()[0]) for process in survivors)
    assert first["runs"] == second["runs"]
    assert {(trial["state"], trial["seeds"]) for trial in first["report"]["trials"]} == {("complete", 12)}
    assert journal.read_text().count('"seed 1"') <= len(first["report"]["trials"]) + 1
    assert all(one["same"] for one in evolarium("reproduce snake-search.journal --trial 0 --json").records)


@pytest.mark.parametrize("kept", [0.002, 0.3, 0.99])
def test_a_search_goes_on_from_a_journal_that_was_cut_off_mid_line(evolarium, tmp_path, kept):
    journal = tmp_path / "xor-search.journal"
    (whole,) = evolarium(TINY_SEARCH).records
    content = journal.read_bytes()
    cut = content[: int(kept * len(content))].rstrip()
    journal.write_bytes(cut)
    (mended,) = evolarium(TINY_SEARCH).records
    assert journal.read_bytes().startswith(cut.rpartition(b"\n")[0])
    assert mended["runs"] == whole["runs"]
    assert [one["same"] for one in evolarium("reproduce xor-search.journal --json").records] == [True] * 10


def test_a_damaged_search_journal_is_named_and_loses_nothing(evolarium, tmp_path):
    journal = tmp_path / "xor-search.journal"
    (whole,) = evolarium(TINY_SEARCH).records
    lines = journal.read_text().splitlines(keepends=True)
    for content, cause in [
        ("".join([*lines[:9], "{\n", *lines[10:]]), "damaged at line 10;"),
        ("".join([*lines[:9], "{\n"]), "damaged at line 10;"),
        ("".join(lines).replace('"digest"', '"digist"'), "is damaged (Object missing"),
    ]:
        journal.write_text(content)
        status, out, err = evolarium(TINY_SEARCH)
        assert (status, out) == (2, "") and cause in err.splitlines()[-1]
        assert journal.read_text().startswith(content)
    journal.write_text("".join(lines[:9]))
    assert evolarium(TINY_SEARCH).records[0]["runs"] == whole["runs"]


@pytest.mark.parametrize(
    ("error", "status", "attempts"),
    [
        (IntegrityError("CREATE TABLE alembic_version", None, Exception()), 0, 4),
        (OperationalError(None, None, Exception()), 2, 2),
    ],
)
def test_lost_races_to_make_the_tables_are_retried_for_longer_than_a_dead_server(
    evolarium, monkeypatch, error, status, attempts
):
    real, urls = optuna.storages.get_storage, []

    def get_storage(storage):
        if isinstance(storage, str):
            urls.append(storage)
            if len(urls) <= 3:
                raise error
        return real(storage)

    monkeypatch.setattr(optuna.storages, "get_storage", get_storage)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    assert (evolarium(f"{TINY_SEARCH} --storage sqlite:///study.db").status, len(urls)) == (status, attempts)


def test_reproduce_says_that_a_run_file_is_not_an_experiment(evolarium):
    evolarium("run xor --generations 1 --set population=6 --out one.evo")
    status, _, err = evolarium("reproduce one.evo")
    assert status == 2 and "one.evo is a run file" in err


@pytest.mark.parametrize("damage", [b"", b'\xff"}'])
def test_reproduce_names_the_damaged_line_that_it_cannot_check(evolarium, tmp_path, damage):
    evolarium(COMPARE)
    journal = tmp_path / "snake-compare.journal"
    lines = journal.read_bytes().splitlines()
    lines[1] = lines[1][:12] + damage
    journal.write_bytes(b"\n".join(lines))
    status, out, err = evolarium(f"reproduce {journal.name}")
    assert (status, out.count("the same")) == (0, 5) and "1, the first at line 2" in err


def test_a_database_url_is_neither_printed_nor_stored(evolarium, tmp_path, monkeypatch):
    monkeypatch.setenv("EVOLARIUM_STORAGE", f"sqlite:///{SECRET}.db")
    results = [
        evolarium(line) for line in (f"{SEARCH} --json --csv runs.csv", SEARCH, "reproduce", "search -h")
    ]
    assert [result.status for result in results] == [0] * 4
    assert SECRET not in str(results)
    assert sorted(path.name for path in tmp_path.iterdir()) == [f"{SECRET}.db", "runs.csv"]
    assert not any(SECRET.encode() in path.read_bytes() for path in tmp_path.iterdir())


@pytest.mark.parametrize(
    "line",
    [
        f"{SEARCH} --storage postgresql://me:{SECRET}@ADDRESS/lab",
        f"{SEARCH} --storage postgresql:/me:{SECRET}@ADDRESS/lab",
        f"{SEARCH} --storage me:{SECRET}@ADDRESS",
        f"{SEARCH} --storage nosuch://me:{SECRET}@ADDRESS/lab",
        f"{SEARCH} --storage sqlite:///{SECRET}/absent.db",
        f"{SEARCH} postgresql://me:{SECRET}@ADDRESS/lab",
        f"{COMPARE} --journal postgresql://me:{SECRET}@ADDRESS/lab",
        f"reproduce postgresql://me:{SECRET}@ADDRESS/lab",
    ],
)
def test_a_refusal_never_quotes_a_password(evolarium, tmp_path, line):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = evolarium(line.replace("ADDRESS", f"127.0.0.1:{deaf.getsockname()[1]}"))
    assert result.status == 2 and SECRET not in str(result)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("compare xor default", "from 2 to 12 recipes"),
        ("compare xor default population=150", "same settings as default"),
        ("compare xor default papers", "did you mean paper"),
        ("compare xor default paper --seeds 2", "seeds must be from 3"),
        ("compare xor default paper --budget 10", "takes 150 episodes"),
        ("compare xor default paper --measure eror", "did you mean error"),
        ("compare snake default population=9 --objective solving", "no success test"),
        ("compare xor default paper --journal notes.txt", "not the journal"),
        ("compare xor default paper --csv notes.txt", "already holds something else"),
        ("compare xor default paper --csv absent/runs.csv", "No such file"),
        ("compare xor default paper --csv new.csv --journal notes.txt", "not the journal"),
        ("search xor --over neat.split --storage nosuch://lab", "look like postgresql://HOST/NAME, with any"),
        ("search xor --over neat.split --storage notes.txt", "not the journal"),
        ("search xor --over neat.split --trials 99999999", "trials must be from 1"),
        ("reproduce notes.txt", "neither the journal nor the JSON"),
        ("reproduce absent.journal", "No such file"),
        ("reproduce sqlite:///absent.db", "file does not exist"),
    ],
)
def test_bad_input_is_refused_in_a_line_and_harms_nothing(evolarium, tmp_path, line, cause):
    (tmp_path / "notes.txt").write_text("mine")
    status, out, err = evolarium(line)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
