import numpy as np
import pytest

from evolarium.brains.kinds.neat.expression import express
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.brains.network import trace
from evolarium.errors import InputError
from evolarium.settings import Settings
from evolarium.worlds.snake import Snake, rules
from evolarium.worlds.snake.board import arrange, body_of, inputs_of, new_game, turn_toward
from evolarium.worlds.snake.design import hand_design
from evolarium.worlds.snake.rules import EAST, LEFT, NORTH, RIGHT, SOUTH, STRAIGHT, WEST, move, steer
from evolarium.worlds.world import Player, Trial
from support import same_bits, small_run


def designed(side):
    return Snake(Settings({"world.board": side})), express(hand_design(side, Innovations()))


def seeds(count):
    return np.arange(count, dtype=np.int32)


def test_the_hand_design_has_its_known_mean():
    world, network = designed(10)
    assert (len(network.weights), len(designed(6)[1].weights)) == (12, 8)
    assert world.games(network, seeds(5000))[:, 0].mean() == pytest.approx(27.35, abs=0.25)


@pytest.mark.parametrize(
    ("heading", "apple", "neck"),
    [(EAST, (1, -1), (0, 1)), (SOUTH, (-1, -1), (1, 0)), (WEST, (-1, 1), (0, -1)), (NORTH, (1, 1), (-1, 0))],
)
def test_inputs_are_in_the_snakes_own_frame_and_wrap(heading, apple, neck):
    """The head is in the top right corner, with a body cell south of it and the apple north-east."""
    expected = np.zeros((5, 5))
    expected[2, 2] = expected[2 + neck[0], 2 + neck[1]] = -1
    expected[2 + apple[0], 2 + apple[1]] = 1
    assert (inputs_of(*arrange(5, [4, 9], heading, 20)) == expected.ravel()).all()


def test_an_apple_grows_the_snake_at_once_and_otherwise_the_tail_follows():
    game, trail = arrange(5, [4, 3], EAST, 0)
    game = move(game, trail, STRAIGHT)
    assert body_of(game, trail) == [0, 4, 3]
    game = move(game._replace(apple=12), trail, LEFT)
    assert body_of(game, trail) == [20, 0, 4]


def test_the_tails_cell_kills_and_a_finished_game_stays_as_it_is():
    game, trail = arrange(5, [6, 5, 0, 1], EAST, 20)
    bitten = move(game, trail, LEFT)
    assert (bitten.ending, bitten.length) == (rules.BITTEN, 4)
    assert move(bitten, trail, RIGHT) == bitten


def test_a_new_apple_never_lands_on_the_snake_not_even_the_head():
    for seed in range(50):
        game, trail = arrange(3, [1, 2, 3, 4, 5, 6], WEST, 0, seed)
        assert move(game, trail, STRAIGHT).apple in (7, 8)
        game, trail = new_game(3, seed)
        assert game.heading == EAST and [game.apple] != body_of(game, trail) == [game.y * 3 + game.x]


@pytest.mark.parametrize(
    ("turn", "moves", "ending"), [(STRAIGHT, 60, rules.IDLE), (LEFT, 100, rules.STARVED)]
)
def test_games_that_go_nowhere_end(turn, moves, ending):
    game, trail = arrange(6, [0], EAST, 21)
    for _ in range(200):
        game = move(game, trail, turn)
    assert (game.moves, game.ending) == (moves, ending)


def test_a_game_ends_on_a_full_board_and_at_the_limit_of_moves():
    assert move(*arrange(3, [1, 2, 3, 4, 5, 6, 7], WEST, 0), STRAIGHT).ending == rules.FULL
    game, trail = arrange(6, [0], EAST, 21)
    assert move(game._replace(moves=9998), trail, RIGHT).ending == rules.PLAYING
    assert move(game._replace(moves=9999), trail, LEFT).ending == rules.TIMED_OUT


def test_outputs_and_compass_keys_give_turns():
    outputs = [(0.5, 0.5), (0.6, 0.55), (0.6, 0.6), (0.0, 0.6)]
    assert [steer(*pair) for pair in outputs] == [STRAIGHT, LEFT, RIGHT, RIGHT]
    game, _ = arrange(5, [0], NORTH, 1)
    assert [turn_toward(game, way) for way in (NORTH, EAST, SOUTH, WEST)] == [STRAIGHT, RIGHT, STRAIGHT, LEFT]


@pytest.mark.parametrize(
    ("body", "apple"), [([], 0), ([9], 0), ([1, 1], 0), ([1], 1), ([1], 9), (range(8), 8)]
)
def test_an_impossible_board_is_refused(body, apple):
    with pytest.raises(InputError):
        arrange(3, body, EAST, apple)


def test_a_game_a_move_at_a_time_is_the_kernels_game_and_the_replays():
    world, network = designed(6)
    results = world.games(network, seeds(6))
    for seed in (0, 3, 5):
        replay = world.replay(Trial([Player(network, None)], seeds(6), (0,)), seed)
        heads, lengths = replay.frames["head"].tolist(), replay.frames["length"]
        game, trail = new_game(6, seed)
        while not game.ending:
            assert body_of(game, trail) == heads[game.moves :: -1][: lengths[game.moves]]
            state = trace(network, [inputs_of(game, trail)])[0]
            assert (state == replay.frames["neurons"][game.moves]).all()
            game = move(game, trail, steer(*state[network.outputs]))
        assert [game.length, game.moves, game.ending] == results[seed].tolist()
        assert replay.scores["length"] == lengths[-1] == game.length


def test_a_game_with_memory_does_not_depend_on_its_lane():
    run = small_run("snake", 12, {"neat.recurrent": True, "neat.split": 0.5})
    for one in run.individuals:
        world, network = run.stage.world, run.stage.player(one).network
        assert (world.games(network, seeds(9))[3:] == world.games(network, seeds(9)[3:])).all()


def test_compiled_and_plain_agree():
    world, network = designed(4)
    trial = Trial([Player(network, None)], seeds(5), (0,))
    with same_bits("evolarium.worlds.snake"):
        world.play([trial])
        world.replay(trial)


def test_evolution_learns_from_no_links():
    run = small_run("snake", 25, {"population": 60, "world.board": 6, "episodes.unseen": 32})
    assert run.champions[0].individual.genome.size == 0
    assert run.champion.scores["length"] > 8
