import pytest

from evolarium.runs.parallel.batches import chunks, joined, play_batch, to_batch
from evolarium.runs.parallel.processes import Processes
from evolarium.worlds.world import WORLDS
from support import small_run


@pytest.mark.parametrize("world", WORLDS)
def test_trials_that_travel_as_batches_give_the_same_run(world):
    run = small_run(world)
    for workers in (2, 3, 50):
        shares = chunks(run.ask(), workers)
        run.tell(joined(run.stage.world, [play_batch(to_batch(run.stage, share)) for share in shares]))
    assert run.history == small_run(world, 3).history


@pytest.mark.parametrize("pace", [0.5, 1, 2])
def test_workers_of_unequal_speed_finish_nearly_in_processes(pace):
    paces, clocks = (1, pace), [0, 0]
    for chunk in chunks(list(range(200)), 2):
        free = clocks.index(min(clocks))
        clocks[free] += len(chunk) / paces[free]
    assert max(clocks) < 1.07 * 200 / sum(paces)


@pytest.mark.parametrize(("trials", "workers"), [(1, 2), (2, 2), (7, 3), (200, 2), (10_000, 64)])
def test_chunks_hold_every_trial_once_and_leave_no_worker_out(trials, workers):
    cut = chunks(list(range(trials)), workers)
    assert [trial for chunk in cut for trial in chunk] == list(range(trials))
    assert all(cut) and min(trials, workers) <= len(cut) <= 4 * workers


def test_a_process_that_dies_is_replaced_and_changes_nothing():
    run, children = small_run("pellets"), []
    with Processes(2) as processes:
        for generation in range(4):
            run.step(lambda trials: processes.play(run.stage, trials))
            children += [worker.process for worker in processes.children]
            if generation == 1:
                processes.children[0].kill()
        assert children[-1].is_alive()
    assert (len(set(children)), children[-1].is_alive()) == (2, False)
    assert run.history == small_run("pellets", 4).history
