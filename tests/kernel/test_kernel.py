import re
import textwrap
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import numpy as np
import pytest

from evolarium.kernel import Bytes, Doubles, Floats, Ints, KernelError, LaneArray, kernel, view, zeros
from kernel.programs import define
from support import bits, kernels_under


class Bag(NamedTuple):
    scale: float
    items: Floats

    @property
    def size(self):
        return len(self.items)


class Options(msgspec.Struct):
    mode: Literal["sum", "count"]
    skip: bool


@kernel
def weigh(shelves: list[list[Bag]], options: Options) -> Doubles:
    totals = zeros(Doubles, len(shelves))
    for store in range(len(shelves)):
        for bag in shelves[store]:
            if options.mode == "count":
                totals[store] += bag.size
                continue
            for item in bag.items[int(options.skip) :]:
                totals[store] += bag.scale * item
    return totals


def bag(scale, *items):
    return Bag(scale, np.array(items, np.float32))


@pytest.mark.parametrize("run", [weigh, weigh.plain])
def test_ragged_lists_of_records_and_settings_arrive_whole(run):
    shelves = [[bag(2, 1, 2, 3), bag(0.5, 8)], [], [bag(-1, 4, 5)]]
    assert run(shelves, Options("sum", False)).tolist() == [16, 0, -9]
    assert run(shelves, options=Options("sum", True)).tolist() == [10, 0, -5]
    assert run(shelves, Options("count", False)).tolist() == [4, 0, 2]
    assert run([], Options("sum", False)).tolist() == []


@kernel
def round_and_flip(numbers: Floats) -> tuple[Ints, Floats]:
    rounded, content = zeros(Ints, len(numbers)), view(numbers, Bytes)
    for n in range(len(numbers)):
        rounded[n] = round(numbers[n])
        content[4 * n + 3] ^= 0x80
    return rounded, numbers


@pytest.mark.parametrize("run", [round_and_flip, round_and_flip.plain])
def test_halves_round_to_even_and_a_view_shares_its_memory(run):
    rounded, flipped = run(np.array([0.5, 1.5, -2.5, 2.75], np.float32))
    assert (rounded.tolist(), flipped.tolist()) == ([0, 2, -2, 3], [-0.5, -1.5, 2.5, -2.75])


@kernel
def churn(turns: int, size: int) -> int:
    total = 0
    for turn in range(turns):
        scratch = zeros(Ints, size)
        scratch[size - 1] += turn
        total += scratch[size - 1]
    return total


def test_memory_grows_as_needed_and_each_turn_of_a_loop_reuses_it_zeroed():
    assert churn(2500, 250_000) == sum(range(2500))  # 2.5 GB if it were not reused.


@pytest.mark.parametrize("size", [-1, 2**40])
def test_an_impossible_array_stops_the_kernel_and_not_python(size):
    with pytest.raises(KernelError, match=r"test_kernel\.py:\d+: churn: stopped"):
        churn(1, size)
    assert churn(3, 1) == 3


@kernel
def peek(rows: LaneArray, index: int) -> float:
    rows[0] += 1.0
    return rows[index, 0]


def test_a_kernel_changes_only_its_own_copy():
    rows = np.zeros((2, 4), np.float32)
    assert peek(rows, 0) == peek.plain(rows, 0) == 1.0
    assert not rows.any()


@pytest.mark.parametrize("index", [-1, 2])
def test_plain_mode_finds_a_stray_index(index):
    with pytest.raises(IndexError):
        peek.plain(np.zeros((2, 4), np.float32), index)


@pytest.mark.parametrize("rows", [np.zeros((2, 4), np.float64), np.zeros(8, np.float32)])
@pytest.mark.parametrize("run", [peek, peek.plain])
def test_an_array_of_the_wrong_dtype_or_shape_is_never_reinterpreted(run, rows):
    with pytest.raises((TypeError, ValueError)):
        run(rows, 0)


def test_bits_tell_apart_what_equality_does_not():
    assert bits(0.0) != bits(-0.0)
    assert bits(1) != bits(True)
    assert bits(np.zeros(2, np.float32)) != bits(np.zeros(2, np.int32))


@pytest.mark.parametrize(
    ("body", "line", "reason"),
    [
        ("x = x ** 2", 1, "Pow is outside"),
        ("x = x // 2.0", 1, "does not work on float and float"),
        ("t = 0\nt = t + x", 2, "`t` is int and cannot become float"),
        ("if n:\n    pass", 1, "expected bool, found int"),
        ("if Lanes(x) > 0:\n    pass", 1, "expected bool, found Mask"),
        ("x = a[-1]", 1, "cannot be negative"),
        ("x = a[:-1][0]", 1, "cannot be negative"),
        ("t = [1, 2]", 1, "outside the kernel subset"),
        ("pass\nassert n > 0", 2, "outside the kernel subset"),
        ("x = math.exp(x)", 1, "cannot call exp"),
        ("x = min(x, 1.0)", 1, "cannot call min"),
        ("x = sqrt(x, x)", 1, "wrong arguments for sqrt"),
        ("x = tanh()", 1, "missing a required argument"),
        ("x = f(x, n, a)", 1, "calls itself"),
        ("x = nowhere", 1, "`nowhere` is not defined"),
        ("x = minimum(x, n)", 1, "expected int, found float"),
        ("for i in range(0, 9, n):\n    pass", 1, "must be a constant"),
        ("while False:\n    pass\nelse:\n    pass", 1, "cannot have an else"),
        ("for i in range(n):\n    b = zeros(Floats, 1)\nx = b[0]", 3, "`b` has no value here"),
        ("for i in range(n):\n    a = zeros(Floats, 1)", 2, "assigned only once"),
        ("if n > 0:\n    return n", 3, "expected int, found float"),
        ("n = 1 << 3\nn = 9223372036854775808", 2, "does not fit in 64 bits"),
    ],
)
def test_code_outside_the_subset_is_refused_with_file_line_and_reason(body, line, reason):
    head = (
        "import math\nfrom evolarium.kernel import *\n@kernel\ndef f(x: float, n: int, a: Floats) -> float:\n"
    )
    function = define(head + textwrap.indent(f"{body}\nreturn x\n", "    "))["f"]
    with pytest.raises(KernelError, match=rf"<program \d+>:{4 + line}: .*{re.escape(reason)}"):
        function(1.0, 1, np.zeros(1, np.float32))


@pytest.mark.parametrize(
    ("definition", "reason"),
    [
        ("def f(x) -> float:\n    return x", "'x' needs a type annotation"),
        ("def f(x: dict) -> float:\n    return 1.0", "cannot pass into or out of a kernel"),
        ("def f(x: float) -> int:\n    return x", "should return int, not float"),
        ("def f(x: float) -> float:\n    if x > 0:\n        return x", "must end with a return"),
        ("def f(x: list[int]) -> list[int]:\n    return x", "cannot hold a list"),
    ],
)
def test_a_signature_outside_the_subset_is_refused(definition, reason):
    with pytest.raises(KernelError, match=rf">:2: .*{reason}"):
        define(f"from evolarium.kernel import kernel\n@kernel\n{definition}\n")["f"](1.0)


def test_every_kernel_in_the_package_has_a_test_of_its_bits():
    tests = "".join(path.read_text() for path in Path(__file__).parents[1].rglob("test_*.py"))
    checked = re.findall(r'"([\w.]+)"', " ".join(re.findall(r"\bsame_bits\((.*?)\)", tests, re.DOTALL)))
    modules = {found.__module__ for found in kernels_under("evolarium")}
    assert {
        module for module in modules if not f"{module}.".startswith(tuple(f"{c}." for c in checked))
    } == set()
