"""Random well-typed programs in the kernel subset, as source text."""

# ruff: noqa: E501

import linecache
from itertools import count

from hypothesis import strategies as st

SIZE = 5  # The length of every array.
HEADER = """\
from evolarium.kernel import *

def pick(c, a, b):
    if c:
        return a
    a = b
    return a

def bump(array, n):
    array[n % len(array)] += 1
    return n + 1

def total(array):
    copy = zeros(Doubles, len(array) + 1)
    for n in range(len(array)):
        copy[n + 1] = copy[n] + array[n]
        if copy[n + 1] > 100.0:
            return copy[n]
    return copy[len(array)]

@kernel
def program(
    i: int, j: int, x: float, y: float, p: bool, u: Lanes, v: Lanes,
    ints: Ints, floats: Floats, doubles: Doubles, rows: LaneArray, points: Vectors,
) -> tuple[int, int, float, float, bool, Lanes, Lanes, Lanes, Vec3, Ints, Floats, Doubles, LaneArray, Vectors]:
    m, w = u < v, points[0]
"""
FOOTER = "    return i, j, x, y, p, u, v, where(m, 1, 0), w, ints, floats, doubles, rows, points\n"

# A form is a template and, between its braces, the types of its holes. Ints are kept well within 64 bits.
LEAVES = {
    "int": ["i", "j", "0", "1", "-3", "7", "2147483647", "-2147483648", "len(ints)"],
    "float": ["x", "y", "0.0", "-0.0", "0.1", "-2.5", "1e-42", "3e38", "1e300", "(1 / 3)"],
    "bool": ["p", "True", "False"],
    "lanes": ["u", "v", "w.y"],
    "mask": ["m"],
    "vec": ["w"],
}
COMPARE = ["<", "<=", ">", ">=", "==", "!="]
FORMS = {
    "int": [
        *(f"({{int}} {op} {{int}})" for op in "+-&|^"),
        *(f"({{int}} {op} ({{int}} | 1))" for op in ("//", "%")),
        "({int} % 65536 * ({int} % 32768))", "({int} % 4096 << ({int} & 15))", "({int} >> ({int} & 31))",
        "(-{int})", "abs({int})", "minimum({int}, {int})", "maximum({int}, {int})", "int({bool})",
        "int(clamp(where(x == x, x, 0.0), -1e9, 1e9))", "ints[{index}]", "bump(floats, {int})",
        "({int} if {bool} else {int})", "len(rows[{index}:])",
    ],
    "float": [
        *(f"({{float}} {op} {{{other}}})" for op in "+-*" for other in ("float", "int")),
        "({float} / pick({bool}, 3.0, -0.7))", "({int} / ({int} | 1))", "(-{float})", "float({int})",
        *(f"{name}({{float}})" for name in ("abs", "sqrt", "floor", "tanh", "sin", "exp", "flush")),
        "minimum({float}, {float})", "maximum({float}, {float})", "where({bool}, {float}, {float})",
        "floats[{index}]", "doubles[{index}]", "rows[{index}, {lane}]", "{lanes}[{lane}]", "{lanes}[2]",
        "total(floats[1:4])", "total(doubles[{index}:])",
    ],
    "bool": [
        *(f"({{{a}}} {op} {{{b}}})" for op in COMPARE for a, b in (("int", "int"), ("float", "float"), ("int", "float"))),
        "({bool} and {bool})", "({bool} or {bool} or {bool})", "(not {bool})", "({bool} != {bool})",
        "({int} < {int} <= {int})", "any({mask})",
    ],
    "lanes": [
        *(f"({{{a}}} {op} {{{b}}})" for op in "+-*/"
          for a, b in (("lanes", "lanes"), ("lanes", "float"), ("float", "lanes"), ("lanes", "int"))),
        *(f"{name}({{lanes}})" for name in ("-", "abs", "sqrt", "floor", "tanh", "cos", "exp", "log", "logistic")),
        "minimum({lanes}, {lanes})", "maximum({lanes}, {float})", "minimum({float}, {lanes})",
        "where({mask}, {lanes}, {float})", "where({mask}, {float}, {int})", "pick({bool}, {lanes}, {lanes})",
        "Lanes({float})", "Lanes({float}, {int}, {float}, {float})", "rows[{index}]", "({lanes} * floats[{index}])",
        "{vec}.dot({vec})", "{vec}.length()", "{vec}.z",
    ],
    "mask": [
        *(f"({{lanes}} {op} {{{other}}})" for op in COMPARE for other in ("lanes", "float")),
        "({float} < {lanes})", "({mask} & {mask})", "({mask} | {mask})", "(~{mask})",
    ],
    "vec": [
        "({vec} + {vec})", "({vec} - {vec})", "({vec} * {lanes})", "({vec} * {float})", "{vec}.unit()",
        "{vec}.cross({vec})", "Vec3({lanes}, z={lanes}, y={lanes})", "points[{index}]", "where({mask}, {vec}, {vec})",
    ],
    "index": [f"{{int}} % {SIZE}"],
    "lane": ["{int} & 3"],
}  # fmt: skip
STATEMENTS = [
    "i = {int} % 4294967296 - 2147483648", "j = {int} % 1000", "x = {float}", "y += {float}", "p = {bool}",
    "u = {lanes}", "v *= {lanes}", "v -= {float}", "m = {mask}", "m &= {mask}", "w = {vec}", "w += {vec}",
    "w = Vec3(w.z, w.x, w.y)", "u, v = v, u", "x, y = y, {float}", "u, _, v = {vec}", "x = y = {float}",
    "ints[{index}] = {int} % 100000", "floats[{index}] = {float}", "floats[{index}] += {int}",
    "doubles[{index}] *= {float}", "doubles[bump(ints, j) % 5] += {float}", "rows[{index}] = {lanes}",
    "rows[{index}] += {lanes}", "rows[{index}] = {float}", "rows[{index}, {lane}] -= {float}",
    "rows[0], rows[1] = rows[1], rows[0]", "points[{index}] -= {vec}", "rows[2:][1] = {lanes}",
]  # fmt: skip
LOOPS = [
    "for j in range({int} % 4):",
    "for i in range(3, {int} % 3 - 2, -2):",
    "for u in rows[1:3]:",
    "for x in floats:",
]


def fill(form, depth, random):
    text, *holes = form.split("{")
    for hole in holes:
        kind, after = hole.split("}")
        leaf = kind in LEAVES and (depth <= 0 or random.random() < 0.2)
        text += (
            random.choice(LEAVES[kind]) if leaf else fill(random.choice(FORMS[kind]), depth - 1, random)
        ) + after
    return text


def block(depth, random, in_loop=False):
    lines = []

    def nest(head, looping):
        lines.append(fill(head, 2, random))
        lines.extend("    " + line for line in block(depth - 1, random, looping))

    for _ in range(random.randint(1, 2 + 3 * depth)):
        shape = random.randrange(10) if depth else 9
        if shape == 0:
            nest("if {bool}:", in_loop)
            if random.random() < 0.5:
                nest("else:", in_loop)
        elif shape == 1:
            nest(random.choice(LOOPS), True)
        elif shape == 2:
            lines.append(f"n{depth} = 0")
            lines.extend([fill(f"while n{depth} < 3 and {{bool}}:", 1, random), f"    n{depth} += 1"])
            lines.extend("    " + line for line in block(depth - 1, random, True))
        elif in_loop and random.random() < 0.25:
            lines.extend([fill("if {bool}:", 2, random), "    " + random.choice(["break", "continue"])])
        else:
            lines.append(fill(random.choice(STATEMENTS), 3, random))
    return lines


programs = st.randoms(use_true_random=True).map(
    lambda random: HEADER + "".join(f"    {line}\n" for line in block(2, random)) + FOOTER
)
_numbers = count()


def define(source):
    """The names that some source defines, with the source where the compiler can find it."""
    file = f"<program {next(_numbers)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    names = {}
    exec(compile(source, file, "exec"), names)
    return names
