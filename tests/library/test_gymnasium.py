import gymnasium
import numpy as np
import pytest
from gymnasium import spaces

import evolarium
from evolarium import InputError
from evolarium.brains.spaces import action_of, inputs_of
from evolarium.cli import main
from evolarium.runs.own import environment

SMALL = {"population": 8, "episodes.unseen": 2}
UNBOUNDED = spaces.Box(-np.inf, np.inf, (2, 2))
CHOICES = [
    spaces.Discrete(3, start=-1),
    spaces.MultiDiscrete([[2, 3], [4, 1]], start=[[0, 5], [-2, 0]]),
    spaces.MultiBinary([2, 3]),
]


class Custom(gymnasium.Env):
    def __init__(self, observations=UNBOUNDED, actions=CHOICES[0], ending=(False, True)):
        self.observation_space, self.action_space, self.ending, self.seeds = observations, actions, ending, []

    def reset(self, *, seed=None, options=None):
        self.seeds.append(seed)
        self.observation_space.seed(seed)
        return self.observation_space.sample(), {}

    def step(self, action):
        assert self.action_space.contains(action), action
        return self.observation_space.sample(), np.float32(1), *self.ending, {}


@pytest.mark.parametrize(
    "space",
    [UNBOUNDED, *CHOICES, spaces.Dict(b=CHOICES[0], a=spaces.Tuple([UNBOUNDED, CHOICES[1]]))],
    ids=str,
)
def test_an_observation_is_flattened_as_gymnasium_does(space):
    observation = space.sample()
    inputs = inputs_of(environment.described(space, "observations"), observation)
    assert inputs == spaces.flatten(space, observation).tolist()


def test_finite_bounds_are_scaled_and_a_choice_is_the_largest_output():
    box = spaces.Box(np.float32([0, 10, 2, -np.inf, -3.4e38]), np.float32([10, 20, 2, 1, 3.4e38]))
    assert inputs_of(environment.described(box, "observations"), np.float32([5, 10, 2, -7, 3])) == [
        0.5,
        -1,
        0,
        -7,
        3,
    ]
    actions = spaces.Tuple([spaces.Box(0, 4, (3,)), CHOICES[0]])
    push, choice = action_of(environment.described(actions, "actions"), iter([-1, 0.5, 1, 0.1, -0.9, 0.2]))
    assert (push.tolist(), choice) == ([0, 3, 4], 1)


def test_bounds_far_wider_than_play_are_narrowed_but_at_most_tenfold():
    game = Custom(spaces.Box(np.float32([-2, -10, -1000, -np.inf]), np.float32([2, 10, 1000, np.inf])))
    game.observation_space.sample = lambda: np.float32([2, 2, 2, 2])
    observations, _ = evolarium.evolve(game, generations=1, settings=SMALL).brain().description.spaces
    assert inputs_of(observations, np.float32([2, 2, 2, 2])) == [1, 0.5, 0.02, 2]


@pytest.mark.parametrize(("later", "solved"), [(1, True), (0.9, False)])
def test_a_champion_at_the_target_has_to_reach_it_again_on_new_episodes(later, solved):
    game = Custom()
    run = evolarium.evolve(game, generations=1, settings=SMALL)
    known = set(run.unseen_seeds.tolist())
    game.step = lambda _: (
        game.observation_space.sample(),
        1 if game.seeds[-1] in known else later,
        True,
        False,
        {},
    )
    run.evolve(3, target=1)
    assert (run.history[-1].unseen, run.solved, run.generation) == (1, solved, 2 if solved else 4)


@pytest.mark.parametrize("ending", [(True, False), (False, True)], ids=["terminated", "truncated"])
def test_every_action_fits_its_space_and_the_export_acts_alike(ending):
    boxes = [spaces.Box(-0.1, 0.7, (2, 2)), spaces.Box(0, 9, (), np.int64)]
    game = Custom(spaces.Tuple(CHOICES), spaces.Dict(a=spaces.Tuple(boxes), b=spaces.Tuple(CHOICES)), ending)
    run = evolarium.evolve(game, generations=2, settings=SMALL)
    assert run.champion.scores == {"fitness": 1, "steps": 1}
    assert set(run.unseen_seeds.tolist()) < set(game.seeds) and None not in game.seeds
    exec(run.brain().to_python(), exported := {})
    seen = game.observation_space.sample()
    assert repr(exported["Brain"]().act(seen)) == repr(run.brain().act(seen))


def test_an_id_an_environment_and_the_command_give_one_run_which_opens_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in (
        "run gym:Acrobot-v1 --set population=3 --set episodes.count=1 --set episodes.unseen=1 "
        "--generations 1",
        "resume Acrobot-v1-1.evo --world gym:Acrobot-v1 --generations 1",
    ):
        with pytest.raises(SystemExit, match="0"):
            main(line.split())
    game, settings = (
        gymnasium.make("Acrobot-v1"),
        {"population": 3, "episodes.count": 1, "episodes.unseen": 1},
    )
    run, stored = evolarium.evolve(game, generations=2, settings=settings), evolarium.load("Acrobot-v1-1.evo")
    assert (stored.table(), stored.settings["target.fitness"]) == (run.table(), -100)
    seen, _ = game.reset(seed=1)
    assert stored.brain().act(seen) == run.brain().act(seen)
    assert evolarium.load("Acrobot-v1-1.evo", game).evolve(1).cutoff is None


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (Custom(observations=spaces.Text(5)), "its observations are a Text space, which is not supported"),
        (Custom(actions=spaces.Sequence(UNBOUNDED)), "its actions are a Sequence space"),
        (Custom(actions=UNBOUNDED), "its actions have no finite bounds"),
        (Custom(observations=spaces.Box(0, 1, (96, 96, 3))), r"have shape \(96, 96, 3\)"),
        (Custom(ending=(False, False)), "has not ended after 50 steps"),
        ("gym:CartPol-v1", "Did you mean: `CartPole`"),
    ],
)
def test_what_cannot_be_played_is_refused(game, message, monkeypatch):
    monkeypatch.setattr(environment, "MOST_STEPS", 50)
    with pytest.raises(InputError, match=message):
        evolarium.evolve(game)
