"""Records of numbers and arrays to MessagePack and back. It is data only: the reader names the types."""

from functools import cache
from typing import Any, get_args

import msgspec
import numpy as np


def _from_array(array: Any) -> tuple[str, tuple[int, ...], bytes]:
    if not isinstance(array, np.ndarray):
        raise NotImplementedError(f"cannot store a {type(array).__name__}")
    return array.dtype.str, array.shape, array.tobytes()


def _to_array(wanted: Any, stored: Any) -> np.ndarray[Any, Any]:
    name, shape, content = msgspec.convert(stored, tuple[str, tuple[int, ...], bytes])
    dtype = np.dtype(get_args(get_args(wanted)[1])[0])
    if name != dtype.str:
        raise ValueError(f"expected an array of {dtype}")
    return np.frombuffer(content, dtype).reshape(shape).copy()


encode = msgspec.msgpack.Encoder(enc_hook=_from_array).encode


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind, dec_hook=_to_array)


def decode(content: bytes | msgspec.Raw, kind: Any) -> Any:
    """Raises msgspec.DecodeError unless the content is of this type."""
    return _decoder(kind).decode(content)
