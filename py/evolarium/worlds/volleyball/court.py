"""Two networks in four matches at once. The rules take a match at a time, and a brain all four."""

from __future__ import annotations

from typing import NamedTuple

from ...brains.network import Network, forward, initial_state
from ...kernel import LANES, Doubles, Floats, Ints, LaneArray, Lanes, Mask, kernel, minimum, where, zeros
from .drills import begin_drill, served_at_once
from .rules import FENCE_TOP, GROUND, RUN_SPEED, SERVE_DELAY, Buttons, Disc, Match, begin, is_over, step
from .weather import Weather, blown, renew_noise

SENSE_SCALE = 10.0
MATCH_SIZE = 16
"""A Match as a row of numbers: x, y, vx and vy of its three discs, then its four counts."""
DELAY = 12
LEAST_BOUNCE = 1.0  # Only a slime or the top of the fence adds this much to the ball's upward speed.
TALLY = ("won", "lost", "returns", "pressure", "missed_by", "airborne", "steps", "squeezed")
"""What is counted for each player. `pressure` is the ball's bounces on the opponent's side, less the
opponent's returns. `missed_by` sums how far the player stood from each ball that it lost, and
`airborne` counts its steps off the ground. `squeezed` counts points that it won through the fence,
which `won` and `lost` leave out."""
WON, LOST, RETURNS, PRESSURE, MISSED_BY, AIRBORNE, STEPS, SQUEEZED = range(len(TALLY))
TALLY_SIZE = len(TALLY)


class Pairing(NamedTuple):
    right: Network
    left: Network
    seeds: Ints
    weather: Weather = Weather()
    drill_steps: int = 0
    """The length of a drill, or 0 for whole matches."""
    left_speed: float = RUN_SPEED


class Court(NamedTuple):
    """Its arrays change in place."""

    right_state: LaneArray
    left_state: LaneArray
    matches: Doubles
    """(4 * MATCH_SIZE,) A row for each lane."""
    tallies: Doubles
    """(4 * 2 * TALLY_SIZE,) For each lane, the right's and then the left's."""
    noise: LaneArray
    """(4,) Added to what each player senses of the other."""
    through: Ints
    """(4,) 1 where the ball last changed sides through the fence, and not over it."""


def _read_disc(row: Doubles) -> Disc:
    return Disc(row[0], row[1], row[2], row[3])


def _read(row: Doubles) -> Match:
    left, right, ball = _read_disc(row), _read_disc(row[4:]), _read_disc(row[8:])
    return Match(left, right, ball, int(row[12]), int(row[13]), int(row[14]), int(row[15]))


def _write(row: Doubles, match: Match) -> None:
    row[0], row[1], row[2], row[3] = match.left
    row[4], row[5], row[6], row[7] = match.right
    row[8], row[9], row[10], row[11] = match.ball
    _, _, _, row[12], row[13], row[14], row[15] = match


def _across(matches: Doubles, column: int) -> Lanes:
    """One number of all four matches."""
    rest = matches[column:]
    return Lanes(rest[0], rest[MATCH_SIZE], rest[2 * MATCH_SIZE], rest[3 * MATCH_SIZE])


def observe(court: Court, fresh: Mask) -> None:
    """Each player senses x, y, vx and vy of itself, the ball and its opponent, as if it were on the right.

    The opponent is mirrored the other way, so that its x is positive too. Only `fresh` lanes change.
    """
    right, left, matches, _, noise, _ = court
    for n in range(4):
        mirror = Lanes(where(n & 1 == 0, -1.0, 1.0))
        right_slime = where(fresh, _across(matches, 4 + n) / SENSE_SCALE, right[n])
        ball = where(fresh, _across(matches, 8 + n) / SENSE_SCALE, right[4 + n])
        left_slime = where(fresh, _across(matches, n) / SENSE_SCALE * mirror, left[n])
        right[n], right[4 + n], right[8 + n] = right_slime, ball, left_slime + noise[n]
        left[n], left[4 + n], left[8 + n] = left_slime, ball * mirror, right_slime + noise[n]


def _pressed(network: Network, state: LaneArray, lane: int) -> Buttons:
    slots = network.outputs
    return Buttons(state[slots[0], lane] > 0.0, state[slots[1], lane] > 0.0, state[slots[2], lane] > 0.0)


def _crossed(before: Match, after: Match) -> bool:
    """Whether the ball changed sides. A serve starts at x = 0, and so does not count."""
    return before.ball.x * after.ball.x < 0.0


def _count_point(winner: Doubles, loser: Doubles, missed_by: float, squeezed: bool) -> None:
    if squeezed:
        winner[SQUEEZED] += 1.0
    else:
        winner[WON] += 1.0
        loser[LOST] += 1.0
        loser[MISSED_BY] += missed_by


def _count(tallies: Doubles, through: Ints, before: Match, after: Match) -> None:
    """Add one step to the two players' tallies. `through[0]` is this match's flag of `Court.through`."""
    right, left, x = tallies[:TALLY_SIZE], tallies[TALLY_SIZE:], before.ball.x
    right[STEPS] += 1.0
    left[STEPS] += 1.0
    right[AIRBORNE] += float(after.right.y > GROUND)
    left[AIRBORNE] += float(after.left.y > GROUND)
    # A ball that lands on the other side than it was on a step ago has also gone through.
    if after.left_points > before.left_points:
        _count_point(left, right, abs(before.right.x - x), x < 0.0 or through[0] == 1)
        through[0] = 0
    elif after.right_points > before.right_points:
        _count_point(right, left, abs(before.left.x - x), x > 0.0 or through[0] == 1)
        through[0] = 0
    else:
        near = TALLY_SIZE * int(x < 0.0)
        far = TALLY_SIZE - near
        if after.ball.vy > before.ball.vy + LEAST_BOUNCE:
            tallies[far + PRESSURE] += 1.0
        if _crossed(before, after):
            through[0] = int(after.ball.y < FENCE_TOP)
            tallies[near + RETURNS] += 1 - through[0]
            tallies[far + PRESSURE] -= 1.0


def set_up(pairing: Pairing) -> Court:
    matches = zeros(Doubles, LANES * MATCH_SIZE)
    tallies = zeros(Doubles, LANES * 2 * TALLY_SIZE)
    right, left = initial_state(pairing.right), initial_state(pairing.left)
    court = Court(right, left, matches, tallies, zeros(LaneArray, 4), zeros(Ints, LANES))
    for lane in range(len(pairing.seeds)):
        match = begin(pairing.seeds[lane])
        if pairing.drill_steps > 0:
            match = begin_drill(pairing.seeds[lane], pairing.drill_steps)
        _write(matches[lane * MATCH_SIZE :], match)
    observe(court, Lanes(1.0) > 0.0)
    return court


def advance(pairing: Pairing, court: Court) -> bool:
    """One step of every match that is not over. Gives whether there was one."""
    forward(pairing.right, court.right_state)
    forward(pairing.left, court.left_state)
    steps = 0
    for lane in range(len(pairing.seeds)):
        row = court.matches[lane * MATCH_SIZE :]
        match = _read(row)
        if not is_over(match):
            steps = match.steps + 1
            left = _pressed(pairing.left, court.left_state, lane)
            right = _pressed(pairing.right, court.right_state, lane)
            after = step(match, left, right, pairing.seeds[lane], pairing.left_speed)
            _count(court.tallies[lane * 2 * TALLY_SIZE :], court.through[lane:], match, after)
            if pairing.weather.gust > 0.0 and _crossed(match, after):
                after = blown(after, pairing.weather.gust, pairing.seeds[lane])
            if pairing.drill_steps > 0 and after.delay > 0:
                after = served_at_once(after, pairing.seeds[lane])
            _write(row, after)
    renew_noise(court.noise, pairing.weather.blur, pairing.seeds, steps)
    # As in slimevolleygym, the step that ends a rally leaves both players with their old senses.
    observe(court, _across(court.matches, DELAY) < SERVE_DELAY)
    return steps > 0


def finished(court: Court) -> bool:
    """Whether its first match is over."""
    return is_over(_read(court.matches))


@kernel
def play(pairings: list[Pairing]) -> Doubles:
    """The means of the tallies over each pairing's matches: (pairings, 2, TALLY_SIZE), flattened."""
    means = zeros(Doubles, len(pairings) * 2 * TALLY_SIZE)
    for place in range(len(pairings)):
        right, left, seeds, weather, drill_steps, left_speed = pairings[place]
        totals = means[place * 2 * TALLY_SIZE :]
        for first in range(0, len(seeds), LANES):
            some = seeds[first : minimum(first + LANES, len(seeds))]
            four = Pairing(right, left, some, weather, drill_steps, left_speed)
            court = set_up(four)
            while advance(four, court):
                pass
            for n in range(len(four.seeds) * 2 * TALLY_SIZE):
                totals[n % (2 * TALLY_SIZE)] += court.tallies[n]
        for n in range(2 * TALLY_SIZE):
            totals[n] /= len(seeds)
    return means


@kernel
def start(pairing: Pairing) -> Court:
    """The opening of a pairing with one seed, for `record`."""
    return set_up(pairing)


@kernel
def record(pairing: Pairing, court: Court, steps: int) -> tuple[Court, Doubles, Floats]:
    """Go on for some steps, or to the end. Gives the match and the right's state, now and after each."""
    slots, frame_count = len(court.right_state), 0
    matches, states = zeros(Doubles, (steps + 1) * MATCH_SIZE), zeros(Floats, (steps + 1) * slots)
    while frame_count == 0 or (frame_count <= steps and advance(pairing, court)):
        _write(matches[frame_count * MATCH_SIZE :], _read(court.matches))
        for slot in range(slots):
            states[frame_count * slots + slot] = court.right_state[slot, 0]
        frame_count += 1
    return court, matches[: frame_count * MATCH_SIZE], states[: frame_count * slots]
