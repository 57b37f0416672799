"""Records of numbers and arrays to MessagePack and back. It is data only: the reader names the types."""

import zlib
from functools import cache
from typing import Any, get_args

import msgspec
import numpy as np

from ...errors import InputError
from ...records import Lazy
from .limits import MAX_PART_BYTES, megabytes

FASTEST = 1


@cache
def _name(dtype: np.dtype[Any]) -> str:
    """NumPy spells it out anew each time, which takes longer than copying a genome."""
    return dtype.str


def _storable(value: Any) -> Any:
    if hasattr(value, "record_type"):  # It is stored as its `fields`, and may have those encoded already.
        return value.encoded or value.fields
    if isinstance(value, np.ndarray):
        return _name(value.dtype), value.shape, value.tobytes()
    if isinstance(value, str):  # The name of a person's world.
        return str(value)
    if isinstance(value, Lazy):
        return value.items
    raise NotImplementedError(f"cannot store a {type(value).__name__}")


@cache
def _dtype(array_type: Any) -> np.dtype[Any]:
    dtype: np.dtype[Any] = np.dtype(get_args(get_args(array_type)[1])[0])
    return dtype


def _revived(wanted: Any, stored: Any) -> Any:
    if hasattr(wanted, "record_type"):
        return wanted(*msgspec.convert(stored, wanted.record_type, dec_hook=_revived))
    dtype = _dtype(wanted)
    if not isinstance(stored, list) or len(stored) != 3 or stored[0] != _name(dtype):
        raise ValueError(f"expected an array of {dtype}")
    return np.frombuffer(stored[2], dtype).reshape(tuple(stored[1])).copy()


encode = msgspec.msgpack.Encoder(enc_hook=_storable).encode


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind, dec_hook=_revived)


def decode(content: bytes | msgspec.Raw, kind: Any) -> Any:
    """Raises msgspec.DecodeError unless the content is of this type."""
    return _decoder(kind).decode(content)


def read(content: bytes | msgspec.Raw, kind: Any, what: str) -> Any:
    """`decode`, for content from outside."""
    try:
        return decode(content, kind)
    except (ValueError, OverflowError, RecursionError) as error:
        raise InputError(f"{what} is damaged ({str(error)[:200]})") from None


def pack(value: object, what: str, limit: int = MAX_PART_BYTES) -> bytes:
    """Encoded and compressed. What `unpack` would refuse as too large is refused here."""
    content = encode(value)
    if len(content) > limit:
        raise InputError(f"{what} is over {megabytes(limit)}, the limit for storing it")
    return zlib.compress(content, FASTEST)


def unpack(content: bytes, kind: Any, what: str, limit: int = MAX_PART_BYTES) -> Any:
    inflater = zlib.decompressobj()
    try:
        inflated = inflater.decompress(content, limit + 1)
    except zlib.error:
        raise InputError(f"{what} is damaged") from None
    if len(inflated) > limit:
        raise InputError(f"{what} unpacks to over {megabytes(limit)}, the limit")
    if not inflater.eof:
        raise InputError(f"{what} is cut off")
    return read(inflated, kind, what)


def _from_list(wanted: Any, given: Any) -> Any:
    if hasattr(wanted, "record_type"):
        return wanted(*_converted(given, wanted.record_type))
    dtype = _dtype(wanted)
    item: Any = {"f": float, "b": bool | int}.get(dtype.kind, int)
    # A page has an array of flags as bytes.
    numbers = msgspec.convert(list(given) if isinstance(given, bytes) else given, list[item])
    with np.errstate(over="ignore"):
        return np.array(numbers, dtype)


def from_plain(given: object, kind: Any, what: str) -> Any:
    """A record from objects and flat lists, as JSON has them."""
    try:
        return _converted(given, kind)
    except (ValueError, OverflowError, RecursionError) as error:
        raise InputError(f"{what} is not valid: {str(error)[:200]}") from None


def _converted(given: object, kind: Any) -> Any:
    return msgspec.convert(_in_order(given, msgspec.inspect.type_info(kind)), kind, dec_hook=_from_list)


def _in_order(given: Any, shape: msgspec.inspect.Type) -> object:
    """msgspec reads a named tuple from a list, where people write an object."""
    if isinstance(shape, msgspec.inspect.NamedTupleType) and isinstance(given, dict):
        if lacking := [field.name for field in shape.fields if field.name not in given]:
            raise ValueError(f"it lacks {', '.join(lacking)}")
        return [_in_order(given[field.name], field.type) for field in shape.fields]
    if isinstance(shape, msgspec.inspect.CollectionType) and isinstance(given, list):
        return [_in_order(item, shape.item_type) for item in given]
    return given
