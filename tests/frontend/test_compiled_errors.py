"""What is refused, and what goes wrong while playing, each at the person's own line."""

import os
import signal
import threading
import warnings

import pytest

import evolarium
from evolarium.frontend import CompileError, runtime
from evolarium.frontend.episode import PlayedPlainly
from evolarium.runs.own import ScriptError
from support.compiled import defined, in_kernel, network

OPENING = """\
import math, numpy
SEEN, ROWS, ARRAY, best = [], [[0], [0]], numpy.zeros(2), 0
def again(n):
    return n and again(n - 1)  # Recursion.
def episode(brain, random):
    global best
    zero, items = random.randrange(1), [1, 2]
"""
LINE = OPENING.count("\n") + 1


def episode_with(line):
    return evolarium.compiled(defined(f"{OPENING}    {line}\n    return 1\n"))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("print(zero)", "`print` is not compiled"),
        ("numpy.argmax(items)", "`argmax` is not compiled"),
        ("ARRAY[0]", "`ARRAY` is NumPy's"),
        ("f'{zero}'", "is not compiled"),
        ("with items: pass", "`with items:` is not compiled"),
        ("SEEN.append(zero)", "made outside the episode"),
        ("ROWS[zero][0] = 1", "made outside the episode"),
        ("best = zero", "made outside the episode"),
        ("x = items if zero else 1; x += 1", "`x` holds a list at one time and an int at another"),
        ("return {key: 1 for key in ['fitness']}", "write out the keys"),
        ("counts = {1: 0}; counts[zero] = 1", "cannot gain others"),
        ("[x for x in {zero, 1}]", "a set has no order"),
        ("pairs = zip(items, items); list(pairs); list(pairs)", "only once"),
        ("list(enumerate(x for x in items))", "not compiled for a generator"),
        ("items.append(1); tuple(items)", "a length that is known beforehand"),
        ("random.seed(1)", "`seed` of random is not compiled"),
        ("items + 1", "`+` is not compiled for a list and an int"),
        ("math.sin(items)", "needs a number, and has a list"),
        ("again(1, 2)", "again cannot be called like this"),
        ("misspelt", "`misspelt` is not defined"),
        ("zero + 2**64", "more than 64 bits"),
        *((f"(zero + 2**62) {more}", "grown past 64 bits") for more in ("* 2", "+ 2**62", "<< 1", "** 3")),
        ("int(zero + 1e19)", "grown past 64 bits"),
    ],
)
def test_a_refusal_gives_the_line_the_reason_and_advice(line, reason):
    with pytest.raises(CompileError, match=r"runs without @evolarium\.compiled") as refused:
        in_kernel(episode_with(line), [network(2, 1, 1)], [1])
    assert (refused.value.line, reason in str(refused.value)) == (LINE, True), refused.value


def test_a_refusal_in_a_helper_gives_the_helpers_line():
    with pytest.raises(ScriptError, match=r"line 4: a function that calls itself"):
        evolarium.evolve(episode_with("again(zero)"), inputs=2, outputs=1, progress=False)


def test_a_function_without_source_is_refused():
    with pytest.raises(CompileError, match="source of <lambda> cannot be found"):
        in_kernel(evolarium.compiled(eval("lambda brain: 1")), [network(2, 1, 1)], [1])


@pytest.mark.parametrize(
    ("line", "error"),
    [
        *((line, "IndexError") for line in ("items[zero + 2]", "items[zero - 3] = 0", "[].pop()")),
        *((line, "ZeroDivisionError") for line in ("1 / zero", "1 // zero", "1.5 % zero", "zero ** -1")),
        *((f"math.{call}", "ValueError") for call in ("sqrt(zero - 1)", "log(zero)", "asin(zero + 2)")),
        ("math.exp(zero + 1000)", "OverflowError"),
        ("items[zero / 1]", "TypeError"),
        ("a, b = brain(items)", "ValueError"),
        ("x = 1 if zero else None; x + 1", "TypeError"),
        ("[x := 1 for _ in range(zero)]; x + 1", "UnboundLocalError"),
        ("assert zero, 'no luck'", "AssertionError: no luck"),
        *((f"brain({inputs})", "2 inputs") for inputs in ("[1]", "items + [3]")),
    ],
)
def test_an_error_is_pythons_own_at_its_line(line, error):
    """The kernel has to notice it, since plain Python plays only what the kernel gives up."""
    episode = episode_with(line)
    with warnings.catch_warnings(action="ignore"):
        assert in_kernel(episode, [network(2, 1, 1)], [1], lambda *_: "given up") == ["given up"]
    with pytest.raises(ScriptError, match=f"line {LINE}: .*{error}"):
        evolarium.evolve(episode, inputs=2, outputs=1, progress=False)


def test_what_the_kernel_leaves_to_python_scores_as_in_python_with_a_warning():
    episode = evolarium.compiled(
        defined("import math\ndef episode(brain):\n    return math.atan(brain([1])[0] * math.inf)")
    )
    with pytest.warns(PlayedPlainly, match="such as an infinity"):
        assert abs(in_kernel(episode, [network(1, 1, 1)], [1])[0]) == pytest.approx(1.5707963)


def test_an_endless_loop_answers_ctrl_c_and_keeps_the_run(monkeypatch):
    monkeypatch.setattr(runtime, "FUEL", 10_000_000)
    function = defined("STUCK = False\ndef episode(brain):\n    while STUCK:\n        pass\n    return 1")
    run = evolarium.evolve(evolarium.compiled(function), inputs=1, outputs=1, generations=2, progress=False)
    function.__globals__["STUCK"] = True
    interrupt = threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT))
    with warnings.catch_warnings(action="always"):
        warnings.showwarning = lambda message, kind, file, line, *_: (
            (line, kind) == (3, PlayedPlainly) and interrupt.start()
        )
        with pytest.raises(KeyboardInterrupt):
            run.step()
    function.__globals__["STUCK"] = False
    run.step()
    assert run.generation == 3
