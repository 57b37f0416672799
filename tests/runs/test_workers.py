import pytest

from evolarium.runs.batches import Balance, joined, play_batch, to_batch
from evolarium.runs.processes import Processes
from evolarium.worlds.world import WORLDS
from support import small_run


@pytest.mark.parametrize("world", WORLDS)
def test_trials_that_travel_as_batches_give_the_same_run(world):
    run = small_run(world)
    for workers in (2, 3, 50):
        shares = Balance().split(run.ask(), workers)
        run.tell(joined(run.stage.world, [play_batch(to_batch(run.stage, share)) for share in shares]))
    assert run.history == small_run(world, 3).history


def test_a_slow_worker_is_given_less_until_all_finish_together():
    balance = Balance()
    for _ in range(30):
        quick, slow = balance.split(list(range(200)), 2)
        balance.learn([len(quick) * 0.001, len(slow) * 0.003])
    assert (len(quick), len(slow)) == (150, 50)


def test_a_process_that_dies_is_replaced_and_changes_nothing():
    run, helpers = small_run("pellets"), []
    with Processes(2) as processes:
        for generation in range(4):
            run.step(lambda trials: processes.play(run.stage, trials))
            helpers += [helper.process for helper in processes.helpers]
            if generation == 1:
                helpers[0].kill()
        assert helpers[-1].is_alive()
    assert (len(set(helpers)), helpers[-1].is_alive()) == (2, False)
    assert run.history == small_run("pellets", 4).history
