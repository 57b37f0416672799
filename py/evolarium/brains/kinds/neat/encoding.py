"""A genome's MessagePack, byte for byte as the codec would write its fields.

Every generation's digest is of the genes as they are stored. Making the fields of each child only to
encode them would take longer than breeding it, so the kernel that finishes the children writes these bytes.
"""

from __future__ import annotations

from ....kernel import Bytes, Ints, view, zeros
from .draft import NODES, Draft

LIST, BINARY, TEXT_OF_THREE = 0x90, 0xC4, 0xA3
INT32, FLOAT32, FLAG = (int.from_bytes(name) for name in (b"<i4", b"<f4", b"|b1"))


def most_bytes(nodes: int, genes: int) -> int:
    return 80 + 16 * nodes + 19 * genes


def _tagged(out: Bytes, at: int, tag: int, number: int, size: int) -> int:
    """A byte that says what follows, and a number of this many bytes. Gives the place after them."""
    out[at] = tag
    for byte in range(size):
        out[at + size - byte] = number >> 8 * byte & 0xFF
    return at + 1 + size


def _integer(out: Bytes, at: int, number: int) -> int:
    if -32 <= number < 128:
        out[at] = number & 0xFF
        return at + 1
    size = 1 if -128 <= number < 256 else 2 if -32768 <= number < 65536 else 4
    return _tagged(out, at, (0xCC if number > 0 else 0xD0) + (size >> 1), number, size)


def _list(out: Bytes, at: int, count: int) -> int:
    size = 0 if count < 16 else 2 if count < 65536 else 4
    return _tagged(out, at, LIST + count if size == 0 else 0xDB + (size >> 1), count, size)


def _integers(out: Bytes, at: int, values: Ints, places: Ints) -> int:
    at = _list(out, at, len(places))
    for place in places:
        at = _integer(out, at, values[place])
    return at


def _array(out: Bytes, at: int, name: int, words: Ints) -> int:
    """[name, [count], bytes]. Of a flag's word, only the first byte counts."""
    width, content = 1 if name == FLAG else 4, view(words, Bytes)
    out[at], count = LIST + 3, width * len(words)
    at = _tagged(out, at + 1, TEXT_OF_THREE, name, 3)
    out[at], size = LIST + 1, 1 if count < 256 else 2 if count < 65536 else 4
    at = _tagged(out, _integer(out, at + 1, len(words)), BINARY + (size >> 1), count, size)
    step = 4 // width
    for byte in range(count):
        out[at + byte] = content[byte * step]
    return at + count


def encode(draft: Draft, out: Bytes, at: int) -> int:
    """Of a genome with no room to spare. Gives the place after it."""
    ports, places = zeros(Ints, draft.header[NODES]), zeros(Ints, draft.inputs + draft.outputs)
    for place in range(draft.bias):
        ports[place] = draft.nodes[place] if place < draft.inputs else -1 - draft.nodes[place]
        if place < draft.inputs or draft.roles[place] >= 0:
            places[place if place < draft.inputs else draft.inputs + draft.roles[place]] = place
    out[at] = LIST + 8
    at += 1
    for side in range(2):
        at = _integers(out, at, ports, places[: draft.inputs] if side == 0 else places[draft.inputs :])
    at = _list(out, at, draft.bias - draft.inputs)
    for place in range(draft.inputs, draft.bias):
        out[at] = LIST + 2
        at = _integer(out, _integer(out, at + 1, draft.nodes[place]), draft.activations[place])
    for column in range(5):
        if column == 1 or column == 2:
            at = _integers(out, at, draft.nodes, draft.sources if column == 1 else draft.targets)
        else:
            name = INT32 if column == 0 else FLOAT32 if column == 3 else FLAG
            words = (
                draft.innovations
                if column == 0
                else view(draft.weights, Ints)
                if column == 3
                else draft.enabled
            )
            at = _array(out, at, name, words)
    return at
