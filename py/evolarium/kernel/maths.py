"""Elementary functions from + - * / and sqrt alone, which round the same way on every platform.

Each takes a float or Lanes. The stated error bounds hold for both, and are tested.
"""

import math

from .values import Number, clamp, floor, sqrt, where

LN2 = 0.6931471805599453
TINY = 1e-15


def flush(x: Number) -> Number:
    """Zero for what has all but decayed: processors are many times slower on denormal numbers."""
    return where(abs(x) < TINY, 0.0, x)


def tanh(x: Number) -> Number:
    """Lambert's continued fraction, cut after nine terms. Within 1e-5, and never outside [-1, 1]."""
    x = clamp(x, -7.0, 7.0)
    s = x * x
    above = (((s + 990.0) * s + 135135.0) * s + 4729725.0) * s + 34459425.0
    below = (((45.0 * s + 13860.0) * s + 945945.0) * s + 16216200.0) * s + 34459425.0
    return clamp(x * above / below, -1.0, 1.0)


def logistic(x: Number) -> Number:
    """1 / (1 + exp(-x)), within 1e-5."""
    return 0.5 + 0.5 * tanh(0.5 * x)


def sin(x: Number) -> Number:
    """Taylor's series within a quarter turn of zero. Within 1e-9 for a float, 3e-7 (1 + |x|) for Lanes."""
    half_turns = floor(x * (1.0 / math.pi) + 0.5)
    x = x - half_turns * math.pi
    x = where(half_turns == 2.0 * floor(0.5 * half_turns), x, -x)
    s = x * x
    tail = 1.0 / 362880 + s * (-1.0 / 39916800 + s * (1.0 / 6227020800))
    return x + x * s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * tail)))


def cos(x: Number) -> Number:
    return sin(x + 0.5 * math.pi)


def exp(x: Number) -> Number:
    """2^k e^r with r small. The relative error is under 1e-5; x is held within [-80, 80]."""
    x = clamp(x, -80.0, 80.0)
    k = floor(abs(x) * (1.0 / LN2) + 0.5)
    r = abs(x) - k * LN2
    y = 1.0 + r * (1.0 + r * (1.0 / 2 + r * (1.0 / 6 + r * (1.0 / 24 + r * (1.0 / 120 + r * (1.0 / 720))))))
    bits, power = 64.0, 18446744073709551616.0
    while bits >= 1.0:
        y = where(k >= bits, y * power, y)
        k = where(k >= bits, k - bits, k)
        bits, power = 0.5 * bits, sqrt(power)
    return where(x < 0.0, 1.0 / y, y)


def log(x: Number) -> Number:
    """k ln 2 + 2 artanh((m - 1) / (m + 1)) for x = 2^k m. Within 1e-6 (1 + |log x|) on [1e-37, 1e37]."""
    m = where(x < 1.0, 1.0 / x, x)
    k = 0.0 * m
    bits, power = 64.0, 18446744073709551616.0
    while bits >= 1.0:
        k = where(m >= power, k + bits, k)
        m = where(m >= power, m / power, m)
        bits, power = 0.5 * bits, sqrt(power)
    t = (m - 1.0) / (m + 1.0)
    s = t * t
    series = 1.0 + s * (1.0 / 3 + s * (1.0 / 5 + s * (1.0 / 7 + s * (1.0 / 9 + s * (1.0 / 11 + s / 13)))))
    y = k * LN2 + 2.0 * t * series
    return where(x < 1.0, -y, y)
