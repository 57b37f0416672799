import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from evolarium.kernel import Lanes
from kernel.programs import SIZE, define, programs
from support import bits

ints = st.integers(-(2**31), 2**31 - 1)
singles = st.floats(-8, 8, width=32) | st.floats(width=32)
doubles = st.floats(-8, 8) | st.floats()


def float32s(*shape):
    return arrays(np.float32, shape, elements=singles)


arguments = st.tuples(
    *(ints, ints, doubles, doubles, st.booleans(), float32s(4).map(Lanes.of), float32s(4).map(Lanes.of)),
    arrays(np.int32, SIZE, elements=st.integers(-1000, 1000)),
    *(float32s(SIZE), arrays(np.float64, SIZE, elements=doubles), float32s(SIZE, 4), float32s(SIZE, 3, 4)),
)


@settings(max_examples=200)
@given(programs, st.lists(arguments, min_size=2, max_size=2))
def test_any_program_gives_the_same_bits_compiled_and_plain(source, cases):
    program = define(source)["program"]
    for case in cases:
        before = bits(case)
        assert bits(program(*case)) == bits(program.plain(*case)), source
        assert bits(case) == before
