"""What a lowered episode calls, in the kernel subset. All of it gives exactly what Python gives.

The heap is two arrays with one numbering of cells, `ints` and `floats`. It holds the random generators, then
the constants, and then what the episode makes. A list is three cells: its length, its room, and the place of
its items.
"""

import math
from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from ..brains.network import Network, forward
from ..kernel import Doubles, Ints, floor, zeros
from .maths import exact_product

Longs = Annotated[np.ndarray[Any, np.dtype[np.int64]], int, np.int64]
WORDS = 624
GENERATOR_CELLS = WORDS + 1
"""The Mersenne Twister's words, and the place of the next."""
CONSTANTS_START = 2 * GENERATOR_CELLS
FUEL = 3_000_000_000
"""About as many simple operations as an episode may take. Ctrl-C is not heard until a kernel returns."""


def next_word(ints: Longs, start: int) -> int:
    """MT19937 (Matsumoto & Nishimura 1998), with each word renewed just before it is used."""
    at: int = ints[start + WORDS]
    following = at + 1 if at < WORDS - 1 else 0
    ints[start + WORDS] = following
    y: int = ints[start + at] & 0x80000000 | ints[start + following] & 0x7FFFFFFF
    y = ints[start + (at + 397 if at < 227 else at - 227)] ^ y >> 1 ^ (y & 1) * 0x9908B0DF
    ints[start + at] = y
    y ^= y >> 11
    y ^= y << 7 & 0x9D2C5680
    y ^= y << 15 & 0xEFC60000
    return int(y ^ y >> 18)


def next_float(ints: Longs, start: int) -> float:
    bits = 0
    for dropped in range(5, 7):
        bits = bits << 26 | next_word(ints, start) >> dropped
    return bits / 9007199254740992.0


def fmod(a: float, b: float) -> float:
    """Long division, in which each subtraction is exact."""
    rest, part = abs(a), abs(b)
    while part + part <= rest:
        part += part
    while rest >= abs(b):
        if rest >= part:
            rest -= part
        part *= 0.5
    return math.copysign(rest, a)


def modulo(a: float, b: float) -> float:
    rest = fmod(a, b)
    if rest == 0.0:
        return math.copysign(0.0, b)
    return rest + b if (rest < 0.0) != (b < 0.0) else rest


def floor_divide(a: float, b: float) -> float:
    rest = fmod(a, b)
    quotient = (a - rest) / b
    if rest != 0.0 and (rest < 0.0) != (b < 0.0):
        quotient -= 1.0
    if quotient == 0.0:
        return math.copysign(0.0, a / b)
    whole = floor(quotient)
    return whole + 1.0 if quotient - whole > 0.5 else whole


def nearest(x: float, excess: float) -> float:
    """The whole number nearest to x plus a far smaller excess. A tie goes to the even one."""
    whole = floor(abs(x))
    rest, excess = abs(x) - whole, excess if x > 0.0 else -excess
    if rest > 0.5 or (
        rest == 0.5 and (excess > 0.0 or (excess == 0.0 and whole != 2.0 * floor(0.5 * whole)))
    ):
        whole += 1.0
    return math.copysign(whole, x)


def round_to(x: float, digits: float) -> float:
    """Not a number where a float is too short for this way of rounding."""
    if not 0.0 <= digits <= 22.0:
        return math.nan
    scale = 1.0
    for _ in range(int(digits)):
        scale *= 10.0
    scaled, excess = exact_product(x, scale)
    if abs(scaled) < 4e15:
        return nearest(scaled, excess) / scale
    return x if abs(scaled) > 4e16 else math.nan


def move_items(ints: Longs, floats: Doubles, items: int, width: int, room: int, to: int) -> None:
    for cell in range(ints[items] * width):
        ints[to + cell] = ints[ints[items + 2] + cell]
        floats[to + cell] = floats[ints[items + 2] + cell]
    ints[items + 1] = room
    ints[items + 2] = to


def reset(network: Network, state: Doubles) -> None:
    for slot in range(len(state)):
        state[slot] = 0.0
    state[network.inputs] = 1.0


def think(network: Network, state: Doubles) -> int:
    """Gives the fuel that it took."""
    forward(network, state, float)
    return 5 * len(network.sources) + 40 * len(state)


def play_all(
    episode: Callable[..., tuple[int, int]],
    networks: list[Network],
    jobs: Ints,
    generators: list[Longs],
    constants: tuple[Longs, Doubles],
    cells: int,
    width: int,
) -> Doubles:
    """A job is three numbers: its network, and where its two generators start from, or -1 for one not used.

    Gives a row for each job until the fuel is spent: how it ended, whether it drew, and then its scores.
    """
    rows, done, spent = zeros(Doubles, len(jobs) // 3 * width), 0, 0
    whole, real = constants
    for _ in range(1):  # What a loop makes is freed, so the heap is not copied out with the result.
        ints, floats = zeros(Longs, cells), zeros(Doubles, cells)
        for cell in range(len(whole)):
            ints[CONSTANTS_START + cell], floats[CONSTANTS_START + cell] = whole[cell], real[cell]
        while 3 * done < len(jobs) and spent < FUEL // 4:
            job = jobs[3 * done :]
            for stream in range(2):
                if job[1 + stream] >= 0:
                    words = generators[job[1 + stream]]
                    for cell in range(GENERATOR_CELLS):
                        ints[stream * GENERATOR_CELLS + cell] = words[cell]
            network = networks[job[0]]
            state = zeros(Doubles, network.inputs + 1 + len(network.activations) + len(network.plastic_rates))
            reset(network, state)
            row = rows[done * width :]
            row[0], left = episode(network, state, ints, floats, CONSTANTS_START + len(whole), FUEL, row)
            for stream in range(2):  # The first draw renews the first word.
                if job[1 + stream] >= 0 and ints[stream * GENERATOR_CELLS] != generators[job[1 + stream]][0]:
                    row[1] = 1.0
            done, spent = done + 1, spent + FUEL - left
    return rows[: done * width]
