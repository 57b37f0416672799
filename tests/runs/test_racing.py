"""Episodes go only where they decide something."""

import random as global_random
from collections import Counter
from random import Random

import numpy as np
import pytest

import evolarium
from evolarium.library.worlds import world_for
from evolarium.runs.past import Recomputation

SETTINGS = {"population": 27, "episodes.count": 8, "episodes.race": True, "episodes.unseen": 16}


def counted(score, settings=SETTINGS):
    """A run after two generations, and the output of each brain that played an episode in the second."""
    played = []

    def episode(brain, random):
        played.append(brain([0.1, -0.2])[0])
        return score(played[-1], random)

    run = evolarium.evolve(episode, inputs=2, outputs=1, generations=1, settings=settings)
    played.clear()
    return run.evolve(1), played


def test_a_game_with_no_luck_is_played_once_by_each():
    run, played = counted(lambda output, random: output)
    assert 27 <= len(played) <= 29 and run.follow_up_episodes == 0
    assert sorted(run.scores[:, 0]) == sorted(played[:27])


@pytest.mark.parametrize(
    "draw",
    [lambda random: random.random(), lambda _: global_random.random(), lambda _: np.random.rand()],
    ids=["its own", "random", "numpy"],
)
def test_luck_is_noticed_even_before_it_changes_a_score(draw):
    run, _ = counted(lambda output, random: output + 0 * draw(random))
    assert run.follow_up_episodes == 9 * 1 + 3 * 2 + 2 * 4


def test_only_the_best_play_again_and_nobody_gains_by_being_spared():
    run, played = counted(lambda output, random: output + 100 * random.random())
    first, later = played[:27], Counter(played[27 : 27 + run.follow_up_episodes])
    assert set(later) == set(sorted(first)[-9:]) and later[max(first)] >= 7
    assert np.array(first)[np.argsort(run.scores[:, 0], kind="stable")].tolist() == sorted(first)
    assert Recomputation(run, 1).finish().digest == run.history[0].digest


@pytest.mark.parametrize("seed", range(1, 5))
def test_one_that_is_spared_never_scores_more_than_it_earned(seed):
    earned = {}

    def episode(brain, random):
        output, luck = brain([0.1, -0.2])[0], random.random()
        earned.setdefault(output, []).append(output + 100 * luck)
        return output + 100 * luck

    run = evolarium.Run.start(world_for(episode, 2, 1), seed, overrides=SETTINGS)
    earned.clear()
    run.step()
    for one, score in zip(run.individuals, run.scores[:, 0], strict=True):
        assert score <= max(earned[run.brain(one)([0.1, -0.2])[0]])


def test_a_stated_count_of_episodes_is_played_by_all():
    _, played = counted(
        lambda output, random: output + random.random(), {"population": 9, "episodes.count": 3}
    )
    assert played[:27] == [output for output in played[:27:3] for _ in range(3)]


def test_a_contender_that_has_clearly_lost_plays_no_further_and_a_winner_plays_all():
    run, played = counted(lambda output, random: output + 0.001 * random.random())
    world, player = run.stage.world, run.players[0]
    for to_beat, episodes in ((5, 2), (-5, 16)):
        played.clear()
        row = world.contest(player, run.unseen_seeds, to_beat, world.play)
        assert len(played) == episodes
    assert row == pytest.approx(run.stage.examine(run.individuals[:1], run.unseen_seeds)[0])


def test_a_champion_with_a_full_score_gives_way_to_an_equal_once_it_slips():
    failing = set()

    def score(output, random):
        return random.random() >= 0 and output not in failing

    run, _ = counted(score, SETTINGS | {"species.elites": 0})
    first = run.champion.individual.id
    assert run.evolve(2).champion.individual.id == first
    failing.add(run.brain()([0.1, -0.2])[0])
    assert run.evolve(1).champion.individual.id != first and run.history[-1].unseen == 1


def test_a_lucky_champion_is_found_out_as_the_unseen_episodes_double():
    run, _ = counted(
        lambda output, random: Random(output + random.random()).random(), SETTINGS | {"population": 6}
    )
    unseen = run.evolve(126).table()["unseen"]
    assert len(run.unseen_seeds) == 256 and unseen[14] > 0.57 > unseen[-1] > 0.5


def test_hard_opening_episodes_do_not_keep_out_a_better_rival():
    hard = set()

    def score(output, random):
        return output - 100 * (random.random() in hard)

    run = evolarium.evolve(
        lambda brain, random: score(-abs(brain([1])[0] - 0.3), random), inputs=1, outputs=1, generations=1
    )
    hard.update(Random(seed).random() for seed in run.unseen_seeds[:4].tolist())
    run.change({"population": 20})
    first = run.step().unseen
    later = run.evolve(12).history[-1].unseen
    assert -25 > later > first
