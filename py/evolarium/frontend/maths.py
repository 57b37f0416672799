"""`math`'s functions in the kernel subset, so that they round in the same way on every platform.

Each takes finite floats, and is within a few units in the last place. Where `math` raises an error, the
result is not finite. They are slower than those of kernel/maths.py, which give up digits for speed.
"""

import math
from collections.abc import Callable

from ..kernel import clamp, floor, maximum, sqrt

# A constant in parts has more digits than a float. A short part times a small whole number is exact.
LN2_HIGH, LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
HALF_PI_HIGH, HALF_PI_MIDDLE, HALF_PI_LOW = 1.5707963267341256, 6.077100506303966e-11, 2.0222662487959506e-21
LOG2_E, LOG2_E_LOW = 1.4426950408889634, 2.0355273740931033e-17
LOG10_E, LOG10_E_LOW = 0.4342944819032518, 1.098319650216765e-17
PI_LOW = 1.2246467991473532e-16
TWO_TO_60 = float(1 << 60)


def _halves(x: float) -> tuple[float, float]:
    spread = 134217729.0 * x
    high = spread - (spread - x)
    return high, x - high


def exact_product(a: float, b: float) -> tuple[float, float]:
    """The rounded product, and what rounding took from it (Dekker 1971)."""
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    product = a * b
    return product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2


def _exact_sum(a: float, b: float) -> tuple[float, float]:
    total = a + b
    share = total - a
    return total, (a - (total - share)) + (b - share)


def _exp_tail(r: float) -> float:
    """exp(r) - 1 - r, for r within 0.35 of zero."""
    p = 1 / 3628800 + r * (1 / 39916800 + r * (1 / 479001600 + r * (1 / 6227020800 + r / 87178291200)))
    p = 1 / 120 + r * (1 / 720 + r * (1 / 5040 + r * (1 / 40320 + r * (1 / 362880 + r * p))))
    return r * r * (0.5 + r * (1 / 6 + r * (1 / 24 + r * p)))


def _exp_of_sum(x: float, low: float) -> float:
    if abs(x) > 750.0:
        return math.inf if x > 0.0 else 0.0
    k = floor(x * LOG2_E + 0.5)
    r, low = _exact_sum(x - k * LN2_HIGH, low - k * LN2_LOW)
    y = 1.0 + r
    y += ((1.0 - y) + r) + (_exp_tail(r) + low * y)
    doublings = int(abs(k))
    scale = float(1 << doublings % 60)
    y = y * scale if k > 0.0 else y / scale
    for _ in range(doublings // 60):
        y = y * TWO_TO_60 if k > 0.0 else y / TWO_TO_60
    return y


def exp(x: float) -> float:
    return _exp_of_sum(x, 0.0)


def expm1(x: float) -> float:
    return x + _exp_tail(x) if abs(x) < 0.35 else exp(x) - 1.0


def _log_in_parts(x: float) -> tuple[float, float]:
    """k ln 2 + 2 artanh((m - 1) / (m + 1)), for x = 2^k m."""
    if x <= 0.0:
        return math.nan, math.nan
    k = 0.0
    while x > 256.0:
        x, k = x / 256.0, k + 8.0
    while x < 0.7071:
        x, k = x * 256.0, k - 8.0
    while x > 1.4143:
        x, k = x * 0.5, k + 1.0
    below, below_low = _exact_sum(x, 1.0)
    t = (x - 1.0) / below
    back, back_low = exact_product(t, below)
    t_low = ((x - 1.0 - back) - back_low - t * below_low) / below
    s = t * t
    p = 1 / 13 + s * (1 / 15 + s * (1 / 17 + s * (1 / 19 + s * (1 / 21 + s * (1 / 23)))))
    p = s * (1 / 3 + s * (1 / 5 + s * (1 / 7 + s * (1 / 9 + s * (1 / 11 + s * p)))))
    high, low = _exact_sum(k * LN2_HIGH, 2.0 * t)
    return _exact_sum(high, low + (2.0 * (t * p + t_low * (1.0 + s)) + k * LN2_LOW))


def log(x: float) -> float:
    high, _ = _log_in_parts(x)
    return high


def _log_times(x: float, factor: float, factor_low: float) -> tuple[float, float]:
    high, low = _log_in_parts(x)
    product, error = exact_product(high, factor)
    return product, error + (low * factor + high * factor_low)


def log2(x: float) -> float:
    high, low = _log_times(x, LOG2_E, LOG2_E_LOW)
    return high + low


def log10(x: float) -> float:
    high, low = _log_times(x, LOG10_E, LOG10_E_LOW)
    return high + low


def log1p(x: float) -> float:
    whole, rest = _exact_sum(1.0, x)
    high, low = _log_in_parts(whole)
    return high + (low + rest / whole) if whole > 0.0 else math.nan


def square(x: float) -> float:
    return x * x


def root(x: float) -> float:
    return math.nan if x < 0.0 else sqrt(abs(x))


def power(x: float, y: float) -> float:
    if y == 2.0:
        return square(x)
    if y == 0.5:
        return root(x)
    if y == 0.0:
        return 1.0
    if (x < 0.0 and y != floor(y)) or (x == 0.0 and y < 0.0):
        return math.nan
    size = 0.0
    if x != 0.0:
        high, low = _log_times(abs(x), clamp(y, -1e200, 1e200), 0.0)
        size = _exp_of_sum(high, low)
    return math.copysign(size, x) if y - 2.0 * floor(0.5 * y) == 1.0 else size


def _sine(x: float, quarters: float) -> float:
    """Of x plus so many quarter turns. Past a million, the error grows to that of rounding x itself."""
    if abs(x) > 0.785:
        n = floor(x * (2.0 / math.pi) + 0.5)
        x = clamp(x - n * HALF_PI_HIGH - n * HALF_PI_MIDDLE - n * HALF_PI_LOW, -0.8, 0.8)
        quarters += n
        quarters -= 4.0 * floor(0.25 * quarters)
    s = x * x
    if quarters == 0.0 or quarters == 2.0:
        p = -1 / 39916800 + s * (1 / 6227020800 + s * (-1 / 1307674368000 + s * (1 / 355687428096000)))
        y = math.copysign(
            x + x * s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * (1 / 362880 + s * p)))), x
        )
    else:
        p = -1 / 3628800 + s * (1 / 479001600 + s * (-1 / 87178291200 + s * (1 / 20922789888000)))
        y = 1.0 + s * (-0.5 + s * (1 / 24 + s * (-1 / 720 + s * (1 / 40320 + s * p))))
    return -y if quarters >= 2.0 else y


def sin(x: float) -> float:
    return _sine(x, 0.0)


def cos(x: float) -> float:
    return _sine(x, 1.0)


def tan(x: float) -> float:
    below = cos(x)
    return sin(x) / below if below != 0.0 else math.nan


def atan2(y: float, x: float) -> float:
    """The nearest eighth of a turn, plus Gregory's series for the rest."""
    rise, run = abs(y), abs(x)
    if rise <= 0.4142 * run:
        eighths, t = 0.0, rise / run if run > 0.0 else 0.0
    elif run <= 0.4142 * rise:
        eighths, t = 2.0, -run / rise
    else:
        scale = 0.5 if run > 1.0 else 1.0
        eighths, t = 1.0, (scale * rise - scale * run) / (scale * rise + scale * run)
    if math.copysign(1.0, x) < 0.0:
        eighths, t = 4.0 - eighths, -t
    s, p = t * t, 0.0
    for n in range(43, 1, -2):
        p = s * (1.0 / n - p)
    return math.copysign(eighths * (math.pi / 4) + (t - (t * p - eighths * (PI_LOW / 4))), y)


def atan(x: float) -> float:
    return atan2(x, 1.0)


def asin(x: float) -> float:
    return atan2(x, sqrt((1.0 - x) * (1.0 + x))) if abs(x) <= 1.0 else math.nan


def acos(x: float) -> float:
    return atan2(sqrt((1.0 - x) * (1.0 + x)), x) if abs(x) <= 1.0 else math.nan


def tanh(x: float) -> float:
    t = expm1(2.0 * clamp(abs(x), 0.0, 25.0))
    return math.copysign(t / (t + 2.0), x)


def sinh(x: float) -> float:
    t = expm1(abs(x))
    return math.copysign(0.5 * (t + t / (t + 1.0)), x)


def cosh(x: float) -> float:
    t = exp(abs(x))
    return 0.5 * (t + 1.0 / t)


def hypot(x: float, y: float) -> float:
    size = maximum(abs(x), abs(y))
    if size == 0.0 or 1e-150 < size < 1e150:
        return sqrt(x * x + y * y)
    return size * sqrt(square(x / size) + square(y / size))


_NAMESAKES: list[Callable[..., float]] = [exp, expm1, log, log2, log10, log1p, hypot]
_NAMESAKES += [sin, cos, tan, asin, acos, atan, atan2, sinh, cosh, tanh]
_BY_NAME = {"pow": power, **{function.__name__: function for function in _NAMESAKES}}
PORTABLE: dict[object, Callable[..., float]] = {getattr(math, name): one for name, one in _BY_NAME.items()}
"""What stands in for each of `math`'s functions."""
