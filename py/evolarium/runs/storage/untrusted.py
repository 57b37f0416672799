"""Data from a file, a link or a person can have the right types and still make no sense."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ...errors import InputError
from ...kernel.types import KernelError
from .limits import MAX_NAME_LENGTH

NONSENSE = (ArithmeticError, LookupError, ValueError, TypeError, MemoryError, StopIteration, KernelError)


@contextmanager
def as_input_error(cause: str) -> Iterator[None]:
    """Put a failure down to the data. Kinds and strategies then need no checks of their own."""
    try:
        with np.errstate(all="ignore"):
            yield
    except InputError:
        raise
    except NONSENSE as error:
        raise InputError(f"{cause} ({type(error).__name__}: {str(error)[:100]})") from error


def read_name(given: str) -> str:
    """A name is any text. Only half of a surrogate pair, which no file can hold, becomes a question mark."""
    if len(given) > MAX_NAME_LENGTH:
        raise InputError(f"a name can have at most {MAX_NAME_LENGTH} characters, not {len(given)}", "name")
    return given.encode(errors="replace").decode()
