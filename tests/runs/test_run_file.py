import os
import zipfile
import zlib

import pytest

from evolarium.errors import InputError
from evolarium.runs import file
from evolarium.runs.file import from_bytes, load, save, to_bytes
from evolarium.runs.past import Recomputation
from evolarium.runs.run import Run
from evolarium.runs.storage import checkpoints, codec
from evolarium.runs.storage.parts import Log, TemporaryStore
from evolarium.runs.storage.stored import LAST
from support import bits, small_run
from support.parts import unzipped, with_header, zipped


@pytest.fixture(scope="module")
def content():
    return to_bytes(small_run("pellets", 12))


def test_a_run_that_is_reopened_at_the_ends_of_pages_gives_the_file_of_one_that_never_was():
    settings = {"population": 4, "world.seconds": 1}
    whole, broken = small_run("pellets", 102, settings), small_run("pellets", 0, settings)
    for generation in range(102):
        if generation in (0, 1, 10, 24, 25, 26, 99, 100, 101):
            broken = from_bytes(to_bytes(broken))
        broken.step()
    assert to_bytes(broken) == to_bytes(whole)
    assert broken.records == whole.records
    assert bits(list(broken.champions)) == bits(list(whole.champions))


@pytest.mark.parametrize("name", ['<img src=x onerror="1">', "=1+1", " 雪 \0\n", ""])
def test_a_name_is_kept_as_it_was_typed(name):
    run = small_run("pellets")
    run.name = name
    assert from_bytes(to_bytes(run)).name == name


def test_a_file_that_was_unzipped_and_zipped_again_opens(content):
    parts = unzipped(content) | {"history/": b"", "__MACOSX/._last": b"junk"}
    assert to_bytes(from_bytes(zipped(parts, zipfile.ZIP_DEFLATED))) == content


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _: b"", "is empty"),
        (lambda _: b"\x89PNG", "is not an Evolarium run file"),
        (lambda _: zipped({"word/document.xml": ""}), "a zip archive, but not"),
        (lambda good: good[:-1], "damaged or cut off"),
        (lambda good: with_header(good, format=2, recipe="all new"), "from a newer Evolarium"),
        (lambda good: with_header(good, generations=11), "wrong length"),
        (lambda good: with_header(good, name="x" * 201), "at most 200 characters"),
        (lambda good: with_header(good, lambda r: r["settings"].update(population=1)), "population must be"),
        (lambda good: with_header(good, lambda r: r["settings"].update({"brain.hidden": [3]})), "not fit"),
        (lambda good: zipped(unzipped(good) | {LAST: unzipped(good)["checkpoints/10"]}), "its digest"),
        (lambda good: zipped({k: v for k, v in unzipped(good).items() if k != LAST}), "last is missing"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(content, spoil, cause):
    with pytest.raises(InputError, match=f"^mine.evo.*{cause}"):
        from_bytes(spoil(content), "mine.evo")


def test_a_part_is_not_unpacked_past_the_limit():
    with pytest.raises(InputError, match="unpacks to over 1 MB"):
        codec.unpack(zlib.compress(bytes(5_000_000)), bytes, "it", 1_000_000)
    with pytest.raises(InputError, match="is over 1 MB"):
        codec.pack(bytes(1_000_001), "it", 1_000_000)


def test_the_limit_on_a_file_holds_on_saving_as_on_loading(content, tmp_path, monkeypatch):
    path, run = tmp_path / "a.evo", from_bytes(content)
    path.write_bytes(content)
    monkeypatch.setattr(file, "MAX_FILE_BYTES", len(content) - 1)
    for attempt in (lambda: load(path), lambda: save(run, path)):
        with pytest.raises(InputError, match="the limit for a run file"):
            attempt()
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (content, [path])


def test_a_save_that_fails_halfway_leaves_the_old_file(content, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.evo"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save(from_bytes(content), path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_a_population_too_large_to_save_is_refused_before_it_is_made():
    large = {"brain.hidden": (200, 200), "population": 10}
    with pytest.raises(InputError, match="the limit is 60 MB"):
        Run.start("pellets", overrides=large | {"population": 5000})
    with pytest.raises(InputError, match="the limit is 60 MB"):
        Run.start("pellets", overrides=large).change({"population": 5000})


def test_a_setting_that_the_file_does_not_know_takes_its_default(content):
    run = from_bytes(with_header(content, lambda recipe: recipe["settings"].pop("world.energy")))
    assert (run.cutoff, run.settings["world.energy"]) == (None, 0)
    assert Recomputation(run, 5).finish().digest == run.history[4].digest


def test_a_setting_that_is_gone_or_narrower_does_not_stop_a_file_opening(content):
    def gone(recipe):
        recipe["settings"]["world.wind"] = 3
        recipe["changes"] = [{"generation": 3, "values": {"world.wind": 4}}]

    run = from_bytes(with_header(content, gone))
    assert "lacks: world.wind" in run.cutoff.reason
    older = with_header(
        content, lambda recipe: recipe["settings"].update({"world.energy": -1}), release="0.0.1"
    )
    assert [run.step().generation, from_bytes(older).step().generation] == [13, 13]


def test_checkpoints_stay_few_and_even_however_long_the_run(monkeypatch):
    monkeypatch.setattr(checkpoints, "MOST", 3)
    run = small_run("pellets", 130, {"population": 2, "world.seconds": 1})
    assert run.checkpoints.generations == [40, 80, 120]
    assert sum(name.startswith("checkpoints") for name in run.store.sizes) == 3


def test_a_log_reads_like_a_list_though_its_store_has_spilled_and_closed_its_gaps():
    store, items = TemporaryStore(), [os.urandom(100_000) for _ in range(23)]
    log = Log(store, "history", 10, bytes)
    for item in items:
        log.append(item)
        log.flush()
    assert log == items
    assert (log[-1], log[3], log[8:12]) == (items[-1], items[3], items[8:12])
    assert store._file.seek(0, os.SEEK_END) < 3 * store.total_bytes
