"""Compiles a small subset of Python to WebAssembly SIMD, and runs it. See docs/how-to/write-a-kernel.md."""

from .kernel import Kernel, kernel
from .maths import cos, exp, flush, log, logistic, sin, tanh
from .types import KernelError
from .values import (
    LANES,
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
    where,
    zeros,
)
from .vector import Vec3, Vectors

__all__ = [
    "LANES",
    "Doubles",
    "Floats",
    "Ints",
    "Kernel",
    "KernelError",
    "LaneArray",
    "Lanes",
    "Mask",
    "Number",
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
    "where",
    "zeros",
]
