"""Python's own functions and methods, in Python that can be lowered. Each takes the steps that Python takes.

An error here only gives the episode up, so it needs no message.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple


def present(value: Any) -> Any:
    """Tells the lowering that this is not None."""
    return value


def drop_last(items: Any) -> None:
    del items[-1]


def extreme(items: Any, key: Any, default: Any, largest: bool) -> Any:
    best = top = None
    for item in items:
        rank = item if key is None else key(item)
        if top is None or (rank > top if largest else rank < top):
            best, top = item, rank
    return default[0] if top is None and default else present(best)


def contains(items: Any, wanted: Any) -> bool:
    return any(item == wanted for item in items)


def equal_lists(a: Any, b: Any) -> bool:
    return len(a) == len(b) and all(a[i] == b[i] for i in range(len(a)))


def equal_sets(a: Any, b: Any) -> bool:
    return len(a) == len(b) and all(item in b for item in a)


def repeated(items: Any, times: int) -> Any:
    return [item for _ in range(times) for item in items]


def joined(a: Any, b: Any) -> Any:
    return [*a, *b]


def _bound(given: Any, default: int, length: int, step: int) -> Any:
    if given is None:
        return default
    return max(given + length, -1 if step < 0 else 0) if given < 0 else min(given, length - (step < 0))


def sliced(items: Any, start: Any, stop: Any, step: Any) -> Any:
    length, step = len(items), 1 if step is None else step
    start = _bound(start, length - 1 if step < 0 else 0, length, step)
    return [items[i] for i in range(start, _bound(stop, -1 if step < 0 else length, length, step), step)]


def replace_slice(items: Any, start: Any, stop: Any, others: Any) -> None:
    others, start = list(others), _bound(start, 0, len(items), 1)
    others += items[max(start, _bound(stop, len(items), len(items), 1)) :]
    while len(items) > start:
        drop_last(items)
    items += others


def whole_power(base: int, exponent: int) -> int:
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if exponent:
            base *= base
    return result


def look_up(keys: Any, values: Any, key: Any, default: Any) -> Any:
    for place, one in enumerate(keys):
        if one == key:
            return values[place]
    return default[0]


class Builtins:
    @staticmethod
    def sum(items: Any, /, start: Any = 0) -> Any:
        for item in items:
            start = start + item
        return start

    @staticmethod
    def any(items: Any, /) -> bool:
        for item in items:  # noqa: SIM110
            if item:
                return True
        return False

    @staticmethod
    def all(items: Any, /) -> bool:
        return not any(not item for item in items)

    @staticmethod
    def sorted(items: Any, /, *, key: Any = None, reverse: bool = False) -> Any:
        result = list(items)
        result.sort(key=key, reverse=reverse)
        return result

    @staticmethod
    def map(function: Any, items: Any, /) -> Any:
        return (function(item) for item in items)

    @staticmethod
    def filter(function: Any, items: Any, /) -> Any:
        return (item for item in items if (item if function is None else function(item)))

    @staticmethod
    def next(items: Any, /, *default: Any) -> Any:
        for item in items:
            return item
        return default[0]

    @staticmethod
    def divmod(a: Any, b: Any, /) -> Any:
        return a // b, a % b

    @staticmethod
    def pow(base: Any, exp: Any) -> Any:
        return base**exp


class Math:
    @staticmethod
    def radians(x: float, /) -> float:
        return x * (math.pi / 180.0)

    @staticmethod
    def degrees(x: float, /) -> float:
        return x * (180.0 / math.pi)

    @staticmethod
    def fabs(x: float, /) -> float:
        return abs(float(x))

    @staticmethod
    def isnan(x: float, /) -> bool:
        return x != x

    @staticmethod
    def isinf(x: float, /) -> bool:
        return abs(x) == math.inf

    @staticmethod
    def isfinite(x: float, /) -> bool:
        return abs(x) < math.inf

    @staticmethod
    def isclose(a: float, b: float, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
        return a == b or math.inf > abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol)

    @staticmethod
    def prod(items: Any, /, *, start: Any = 1) -> Any:
        for item in items:
            start = start * item
        return start

    @staticmethod
    def dist(p: Any, q: Any, /) -> float:
        if len(p) != len(q):
            raise ValueError("both points must have the same number of dimensions")
        length = 0.0
        for i in range(len(p)):
            length = math.hypot(length, p[i] - q[i])
        return length


class Sequence:
    def index(self: Any, wanted: Any, /) -> int:
        for place, item in enumerate(self):
            if item == wanted:
                return place
        raise ValueError

    def count(self: Any, wanted: Any, /) -> int:
        return sum(item == wanted for item in self)


class List(Sequence):
    def copy(self: Any) -> Any:
        return list(self)

    def extend(self: Any, items: Any, /) -> None:
        for item in list(items):
            self.append(item)

    def pop(self: Any, place: int = -1, /) -> Any:
        item = self[place]
        for i in range(place + len(self) if place < 0 else place, len(self) - 1):
            self[i] = self[i + 1]
        drop_last(self)
        return item

    def insert(self: Any, place: int, item: Any, /) -> None:
        place = _bound(place, 0, len(self), 1)
        self.append(item)
        for i in range(len(self) - 1, place, -1):
            self[i] = self[i - 1]
        self[place] = item

    def remove(self: Any, item: Any, /) -> None:
        List.pop(self, Sequence.index(self, item))

    def clear(self: Any) -> None:
        while self:
            drop_last(self)

    def reverse(self: Any) -> None:
        for i in range(len(self) // 2):
            self[i], self[-1 - i] = self[-1 - i], self[i]

    def sort(self: Any, *, key: Any = None, reverse: bool = False) -> None:
        ranks = [item if key is None else key(item) for item in self]
        for i in range(len(self)):
            item, rank = self[i], ranks[i]
            if rank != rank:  # Where NaN ends up depends on the way of sorting.
                raise ValueError
            while i > 0 and (ranks[i - 1] < rank if reverse else rank < ranks[i - 1]):
                self[i], ranks[i] = self[i - 1], ranks[i - 1]
                i -= 1
            self[i], ranks[i] = item, rank


class Set:
    """A set is kept as a list with no item twice."""

    remove, clear = List.remove, List.clear

    def add(self: Any, item: Any, /) -> None:
        if item not in self:
            self.append(item)

    def discard(self: Any, item: Any, /) -> None:
        if item in self:
            self.remove(item)

    def update(self: Any, items: Any, /) -> None:
        for item in items:
            self.add(item)

    def copy(self: Any) -> Any:
        return set(self)


class GrowingDict(NamedTuple):
    """A dict that starts empty, or comes from a comprehension."""

    key_list: Any
    value_list: Any

    def __len__(self) -> int:
        return len(self.key_list)

    def __contains__(self, key: Any) -> bool:
        return key in self.key_list

    def __getitem__(self, key: Any) -> Any:
        return self.value_list[self.key_list.index(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        if key in self.key_list:
            self.value_list[self.key_list.index(key)] = value
        else:
            self.key_list.append(key)
            self.value_list.append(value)

    def get(self, key: Any, default: Any = None, /) -> Any:
        return look_up(self.key_list, self.value_list, key, (default,))

    def pop(self, key: Any, /, *default: Any) -> Any:
        if key not in self.key_list:
            return default[0]
        place = self.key_list.index(key)
        self.key_list.pop(place)
        return self.value_list.pop(place)

    def keys(self) -> Any:
        return self.key_list

    def values(self) -> Any:
        return self.value_list

    def items(self) -> Any:
        return zip(self.key_list, self.value_list, strict=True)


def _below(random: Any, limit: int) -> Any:
    if limit <= 0:
        raise ValueError
    bits = 1
    while limit >> bits:
        bits += 1
    while True:
        drawn = random.getrandbits(bits)
        if drawn < limit:
            return drawn


class Random:
    """The draws of `random.Random`. The lowering itself gives `random`, `word` and `gauss_next`."""

    def getrandbits(self: Any, bits: int, /) -> Any:
        if bits <= 0:
            raise ValueError
        word = self.word()
        return word >> 32 - bits if bits <= 32 else word | self.word() >> 64 - bits << 32

    def uniform(self: Any, a: float, b: float) -> Any:
        return a + (b - a) * self.random()

    def randrange(self: Any, start: int, stop: Any = None, step: int = 1) -> Any:
        choices = range(start) if stop is None else range(start, stop, step)
        return (0 if stop is None else start) + step * _below(self, len(choices))

    def randint(self: Any, a: int, b: int) -> Any:
        return self.randrange(a, b + 1)

    def choice(self: Any, seq: Any) -> Any:
        return seq[_below(self, len(seq))]

    def shuffle(self: Any, x: Any) -> None:
        for i in range(len(x) - 1, 0, -1):
            j = _below(self, i + 1)
            x[i], x[j] = x[j], x[i]

    def sample(self: Any, population: Any, k: int) -> Any:
        count, table = len(population), 1
        if not 0 <= k <= count:
            raise ValueError
        while table < 3 * k:
            table *= 4
        places: list[int] = []
        if count <= 21 + (table if k > 5 else 0):
            left = list(range(count))
            for i in range(k):
                j = _below(self, count - i)
                places.append(left[j])
                left[j] = left[count - i - 1]
        while len(places) < k:
            j = _below(self, count)
            if j not in places:
                places.append(j)
        return [population[place] for place in places]

    def choices(self: Any, population: Any, weights: Any = None, *, k: int = 1) -> Any:
        if weights is None:
            return [population[math.floor(self.random() * len(population))] for _ in range(k)]
        if len(weights) != len(population) or min(weights) < 0 or not 0 < sum(weights) < math.inf:
            raise ValueError
        chosen = []
        for _ in range(k):
            drawn, place, reached = self.random() * sum(weights), 0, weights[0]
            while reached <= drawn and place < len(weights) - 1:
                place += 1
                reached += weights[place]
            chosen.append(population[place])
        return chosen

    def gauss(self: Any, mu: float = 0.0, sigma: float = 1.0) -> Any:
        z, self.gauss_next = self.gauss_next, None
        if z is None:
            angle = self.random() * math.tau
            radius = math.sqrt(-2.0 * math.log(1.0 - self.random()))
            z, self.gauss_next = math.cos(angle) * radius, math.sin(angle) * radius
        return mu + z * sigma

    def normalvariate(self: Any, mu: float = 0.0, sigma: float = 1.0) -> Any:
        """Kinderman & Monahan 1977. The constant is 4 exp(-1/2) / sqrt(2)."""
        while True:
            u, v = self.random(), 1.0 - self.random()
            z = 1.7155277699214135 * (u - 0.5) / v
            if z * z / 4.0 <= -math.log(v):
                return mu + z * sigma

    def expovariate(self: Any, lambd: float = 1.0) -> Any:
        return -math.log(1.0 - self.random()) / lambd
