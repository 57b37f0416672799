import numpy as np

from evolarium.randomness import Random, draw


def test_streams_are_pinned_since_numpy_does_not_promise_them():
    rng = Random(1, "test", 2)
    drawn = [rng.uniform(), rng.below(1000), rng.uniforms(2).tolist(), rng.normals(2).tolist()]
    assert [*drawn, rng.permutation(5).tolist(), draw(7, 3)] == [
        0.3602642959070046,
        715,
        [0.2508789896965027, 0.20045137405395508],
        [0.8256829380989075, 0.6374894380569458],
        [3, 2, 4, 0, 1],
        0.11332019907422364,
    ]


def test_seed_purpose_and_generation_each_give_another_stream():
    keys = [(1, "a", 1), (2, "a", 1), (1, "b", 1), (1, "a", 2), (11, "a", 0), (1, "a", 10)]
    assert len({Random(*key).uniform() for key in keys}) == len(keys)


def test_draws_of_neighbouring_episodes_are_uniform_and_unrelated():
    table = np.array([[draw(episode, count) for count in range(4)] for episode in range(20_000)])
    assert abs(np.histogram(table, 10, (0, 1))[0] / table.size - 0.1).max() < 0.005
    neighbours = np.hstack([table[1:], table[:-1]])
    assert abs(np.corrcoef(neighbours.T) - np.eye(8)).max() < 0.03
