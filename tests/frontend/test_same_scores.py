"""The decorator changes nothing but speed."""

import math
import random
import textwrap

import numpy as np
import pytest

from evolarium import compiled
from evolarium.frontend.maths import PORTABLE
from frontend.programs import program
from support.compiled import defined, in_kernel, network, plain
from support.hobby_games import GAMES

SEEDS = [0, 1, 2**31 - 1]


def never(place, seed):
    pytest.fail("the kernel gave the episode up")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.__name__)
def test_a_game_as_people_write_it_scores_the_same_with_every_activation(game):
    episode, networks = compiled(game), [network(*GAMES[game], seed) for seed in range(9)]
    scores = in_kernel(episode, networks, SEEDS[1:], never)
    assert scores == [plain(episode, one, seed) for one in networks for seed in SEEDS[1:]]
    assert scores[-2:] == [pytest.approx(plain(game, networks[-1], seed)) for seed in SEEDS[1:]]
    assert len(set(map(str, scores))) > 2


def outcome(play):
    try:
        return repr(play())
    except (ArithmeticError, IndexError, ValueError) as error:
        return type(error)


def check_program(seed):
    """Gives how many of its episodes the kernel finished. It may give up only those that Python does."""
    episode, brain = compiled(defined(program(seed))), network(2, 1, seed)
    expected = [outcome(lambda seed=seed: plain(episode, brain, seed)) for seed in range(6)]
    found = [
        outcome(lambda seed=seed: in_kernel(episode, [brain], [seed], lambda *_: "given up")[0])
        for seed in range(6)
    ]
    assert found == [one if isinstance(one, str) else "'given up'" for one in expected], program(seed)
    return sum(isinstance(one, str) for one in expected)


@pytest.mark.filterwarnings("ignore:.*played in plain Python")
def test_generated_programs_score_the_same():
    assert sum(map(check_program, range(6))) > 18


OPENING = """\
import enum, itertools, math
from dataclasses import dataclass
class Way(enum.Enum):
    UP, DOWN = 5, 7
@dataclass
class Spot:
    x: float
    y: float = 2.0
    def __mul__(self, k):
        return Spot(math.exp(self.x * k), self.y)
HOME, WALLS = Spot(0.3), {(0, 1), (2, 2)}
TABLE = [{"cost": 1, "name": "a"}, {"cost": 2.5, "name": "b"}]
def scaled(factor):
    return lambda x: x * factor
double = scaled(2)
def episode(brain, random):
    x, n = random.uniform(-9, 9), random.randint(-9, 9)
"""
FEATURES = {
    "draws": """
        items = list(range(30))
        random.shuffle(items)
        return dict(a=sum(random.sample(items, 4)), b=sum(random.sample(items[:9], 7)),
            c=random.getrandbits(40), d=random.choices(items[:3], [1, 0.5, 2], k=2)[1],
            e=random.normalvariate(), f=random.expovariate(2),
            g=random.randrange(20, 3, -4), h=sum(random.random() for _ in range(700)))""",
    "rounding": """
        return dict(a=round(n / 2), b=round(n / 8, 2), c=round(n * 0.005 + 2.675, 2), d=x % -0.7, e=x // 0.3,
            f=n // -4, g=n % -4, h=math.fmod(x, 2), i=2 ** n, j=(n * 1103515245 + 2**60) % 2**31, k=~n << 40,
            l=math.copysign(1, -(0 if n else 0.0)), m=math.log(abs(x), 3), n=math.isclose(x, x + 1e-12))""",
    "lists": """
        a = [1, 2]
        b, grid = a, [[0] * 3 for _ in range(2)]
        b += [x, n]
        grid[n % 2][-1] = x
        first, *rest = a
        del a[1]
        a.reverse()
        rest.sort(reverse=True)
        return dict(a=len(a) + first, b=rest[0], c=sum(map(sum, grid)), d=a == b[:], e=a.count(1),
            f=sum(i * v for i, v in zip(range(9, 0, -2), reversed(a))), g=brain([a[:1], (n,)])[0],
            h=min(filter(None, grid[0]), default=-1), i=next((v for v in a if v < 0), 99))""",
    "loops": """
        for i in range(4):
            for j in range(n, 3):
                if j == i:
                    break
                if j < -4:
                    continue
                x += j
            else:
                if i % 2:
                    continue
                break
            x /= 2
        return x + i""",
    "dicts": """
        visits, squares = {}, {k: k * k for k in range(n, n + 3)}
        for step in itertools.product((0, 1), [1, n % 2], repeat=2):
            cell = tuple(a + b for a, b in zip(step, (n, 1)))
            visits[cell] = visits.get(cell, 0) + 1
        del visits[cell]
        row = list(visits.values())
        row[1:n] = [x, *squares]
        return dict(a=len(visits), b=max(visits, key=visits.get)[1],
            c=sum(k[0] * v for k, v in visits.items()), d=squares.pop(0, x), e=1 in squares,
            f=sum(row) + row[-1], g=math.hypot(*(v for v in (x, n))))""",
    "functions": """
        from math import tanh
        total = 0
        def add(*amounts, scale=n):
            nonlocal total
            total += sum(amounts) * scale
        def push(items, think, rng):
            items.append(think([rng.random(), total])[0])
        seen = []
        for _ in range(3):
            add(x, 1)
            push(seen, brain, random)
        brain.reset()
        push(seen, brain, random)
        return double(tanh(total / 99)) + scaled(x)(3) + seen[-1] + seen[-2]""",
    "objects": """
        way, counts, best = random.choice(list(Way)), {"a": 0, "b": 0}, None
        counts[TABLE[n % 2]["name"]] += TABLE[n % 2]["cost"]
        for name, count in counts.items():
            if best is None or count > counts[best]:
                best = name
        return dict(a=way.value, b=way is Way.UP, c=best == "a", d=(HOME * x).x,
            e=Spot(0.3 * (n > 0)) == HOME, f=(n % 3, 2) in WALLS, g={0: x, 1: 4}.get(n % 3, -1))""",
}


@pytest.mark.parametrize("feature", FEATURES)
def test_each_part_of_python_gives_what_python_gives(feature):
    function = defined(OPENING + textwrap.indent(textwrap.dedent(FEATURES[feature]), "    "))
    episode, brain, seeds = compiled(function), network(2, 1, 1), list(range(40))
    scores = in_kernel(episode, [brain], seeds, never)
    assert scores == [plain(episode, brain, seed) for seed in seeds]
    assert scores == [pytest.approx(plain(function, brain, seed), rel=1e-13) for seed in seeds]


@pytest.mark.parametrize("theirs", PORTABLE, ids=lambda function: function.__name__)
def test_portable_maths_is_within_four_units_in_the_last_place(theirs):
    rng, checked = random.Random(1), 0
    count = 2 if theirs in (math.pow, math.atan2, math.hypot) else 1
    for _ in range(400):
        numbers = [rng.uniform(-1, 1) * 10 ** rng.choice([-9, -1, 0, 0, 1, 2, 5]) for _ in range(count)]
        with np.errstate(all="ignore"):
            ours = PORTABLE[theirs](*numbers)
        try:
            expected = theirs(*numbers)
        except (ValueError, OverflowError):
            assert not math.isfinite(ours), numbers
        else:
            assert abs(ours - expected) <= 4 * math.ulp(expected), numbers
            checked += 1
    assert checked > 100


def test_portable_maths_is_exact_where_the_answer_is_a_short_number():
    power, log2, log10 = PORTABLE[math.pow], PORTABLE[math.log2], PORTABLE[math.log10]
    for n in range(20):
        assert (power(-3.0, n), power(2.0, -n), log2(2.0**n), log10(10.0**n)) == ((-3) ** n, 0.5**n, n, n)


def test_a_constant_that_has_changed_is_read_again():
    function = defined("SPEEDS = [1, 2]\ndef episode(brain):\n    return SPEEDS[1]\n")
    episode, networks = compiled(function), [network(1, 1, 1)]
    assert in_kernel(episode, networks, [1]) == [2]
    function.__globals__["SPEEDS"][1] = 3
    assert in_kernel(episode, networks, [1]) == [3]


def test_the_heap_grows_for_a_long_episode():
    source = "def episode(brain):\n    return sum(brain([step % 7])[0] > 0 for step in range(30_000))\n"
    episode, brain = compiled(defined(source)), network(1, 1, 1)
    assert in_kernel(episode, [brain], [1, 2], never) == [plain(episode.__wrapped__, brain, 1)] * 2
