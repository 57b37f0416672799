"""Compiles a small subset of Python to WebAssembly SIMD, and runs it. See docs/how-to/write-a-kernel.md."""

from .boundary import Packed
from .kernel import Kernel, kernel
from .maths import cos, exp, flush, log, logistic, sin, tanh
from .types import KernelError
from .values import (
    LANES,
    Bytes,
    Doubles,
    Floats,
    Ints,
    LaneArray,
    Lanes,
    Mask,
    Number,
    any,
    clamp,
    floor,
    maximum,
    minimum,
    sqrt,
    view,
    where,
    zeros,
)
from .vector import Vec3, Vectors

__all__ = [
    "LANES",
    "Bytes",
    "Doubles",
    "Floats",
    "Ints",
    "Kernel",
    "KernelError",
    "LaneArray",
    "Lanes",
    "Mask",
    "Number",
    "Packed",
    "Vec3",
    "Vectors",
    "any",
    "clamp",
    "cos",
    "exp",
    "floor",
    "flush",
    "kernel",
    "log",
    "logistic",
    "maximum",
    "minimum",
    "sin",
    "sqrt",
    "tanh",
    "view",
    "where",
    "zeros",
]
