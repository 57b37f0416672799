"""Random episodes in ordinary Python. Any variable may hold a bool, an int or a float."""

import random

NAMES = "abcd"
FORMS = [
    *(f"(@ {sign} @)" for sign in ("+", "-", "*", "+", "-", "<", ">=", "==", "and", "or")),
    *(f"(@ {sign} (@ or 3))" for sign in ("/", "//", "%")),
    *("(-@)", "(not @)", "(@ < @ <= @)", "(@ if @ else @)", "abs(@)", "int(@)", "float(@)", "round(@)"),
    *("round(@, 2)", "min(@, @)", "max(@, @, @)", "(@ ** 2)", "(abs(@) ** 0.3)", "(int(@) ^ int(@) >> 1)"),
    *("math.floor(@)", "math.ceil(@)", "math.sin(@)", "math.atan2(@, @)", "math.sqrt(abs(@))"),
    *("items[int(@) % len(items)]", "items[-1]", "sum(items)", "max(items)", "(@ in items)", "items[int(@)]"),
    *("sum(x * @ for x in items[::-2] if x > @)", "sorted(items)[1]", "(@, @)[@ > 0]", "divmod(@, 7)[1]"),
    *("random.uniform(@, @)", "random.randrange(-4, 9)", "random.choice(items)", "random.gauss(@, 2)"),
    *("helper(@)", "helper(y=@, x=@)", "brain([@, @])[0]", "((@, @) < (@, @))"),
]
LEAVES = [*NAMES, *NAMES, "0", "1", "-3", "7", "0.5", "-2.25", "True", "SCALE", "random.random()"]
OPENING = """\
import math
SCALE = 1.5
def helper(x, y=2):
    for n in range(3):
        if x > n + y:
            return n
    return x / 2
def episode(brain, random):
    a, b, c, d = 0, 1.5, random.randint(-5, 5), False
    items = [0] * 2 + [random.random(), 3]
"""


def expression(rng, depth=2):
    if not depth or rng.random() < 0.15:
        return rng.choice(LEAVES)
    first, *rest = rng.choice(FORMS).split("@")
    return first + "".join(expression(rng, depth - 1) + piece for piece in rest)


def block(rng, depth, in_loop):
    for _ in range(rng.randint(2, 3)):
        name, other, value = *rng.sample(NAMES, 2), expression(rng)
        simple = [
            *[f"{name} = {value}"] * 3,
            f"{name} {rng.choice('+-')}= {value}",
            f"{name}, {other} = {other}, {name}",
            f"items[{rng.randint(-4, 3)}] += {value}",
            f"items = items[-5:] + [{value}]",
            "random.shuffle(items)",
            *[f"if {value}: {jump}" for jump in ("break", "continue") if in_loop],
        ]
        heads = [
            f"if {value}:",
            f"for {name} in range({rng.randint(-3, 3)}, 2, random.choice([-2, 1, 2])):",
            f"for {name}, {other} in enumerate(items[:3]):",
            "while random.random() < 0.6:",
        ]
        if depth and rng.random() < 0.5:
            yield (head := rng.choice(heads))
            yield from (f"    {line}" for line in block(rng, depth - 1, in_loop or head != heads[0]))
            if rng.random() < 0.4:
                yield "else:"
                yield from (f"    {line}" for line in block(rng, 0, in_loop))
        else:
            yield rng.choice(simple)


def program(seed):
    rng = random.Random(seed)
    ending = "return {'fitness': a, 'b': b, 'c': c, 'd': d, 'items': sum(items), 'next': random.random()}"
    return OPENING + "".join(f"    {line}\n" for line in [*block(rng, 2, False), ending])
