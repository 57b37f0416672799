"""One digest, however the episodes are shared out."""

import os
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client

import evolarium


def closure(folder, slope=0.5):
    """It has no name to import, draws from the global generator, and notes each process that plays it."""
    return lambda brain: (
        (folder / str(os.getpid())).touch() or -abs(brain([a := random.random()])[0] - slope * a)
    )


def with_own_generator(folder):
    """For Dask, whose workers draw from the global generator in threads of their own."""
    return lambda brain, random: (
        (folder / str(os.getpid())).touch() or -abs(brain([a := random.random()])[0] - a / 2)
    )


def digests(episode, **options):
    run = evolarium.evolve(
        episode, inputs=1, outputs=1, generations=4, settings={"population": 12}, **options
    )
    return run.table()["digest"], run.table()["unseen"]


def test_two_workers_and_threads(tmp_path):
    alone = digests(closure(tmp_path))
    assert digests(closure(tmp_path), workers=2) == alone
    assert len(list(tmp_path.iterdir())) == 2
    with ThreadPoolExecutor(3) as threads:
        assert digests(closure(tmp_path), executor=threads) == alone
        assert digests(closure(tmp_path, 0.1), executor=threads) == digests(closure(tmp_path, 0.1)) != alone
        with pytest.raises(evolarium.InputError, match=r"test_workers.py, line \d+: ZeroDivisionError"):
            digests(lambda brain, random: 1 / (random.random() > 0.3), executor=threads)


def test_a_dask_cluster_even_when_one_of_its_workers_is_killed(tmp_path):
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with Client(**options, local_directory=str(tmp_path / "dask")) as client:
        (folder := tmp_path / "played").mkdir()
        victim = next(iter(client.run(os.getpid).values()))

        def kill(run):
            if run.generation == 2:
                os.kill(victim, signal.SIGKILL)

        episode = with_own_generator(folder)
        found = digests(episode, executor=client.get_executor(), workers=2, on_generation=kill)
    assert len(list(folder.iterdir())) >= 3
    assert found == digests(episode)


def test_what_cannot_be_sent_to_a_worker_is_named():
    lock = threading.Lock()
    with pytest.raises(evolarium.InputError, match=r"cannot be sent to workers .*lock"):
        digests(lambda brain: lock.locked(), workers=2)
