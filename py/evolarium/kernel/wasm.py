"""WebAssembly's binary format: the instructions that kernels use, and a module of one function."""

import struct
from itertools import groupby

I32, I64, F64, V128 = 0x7F, 0x7E, 0x7C, 0x7B
PAGE_BYTES = 65536
MAX_PAGES = 32767  # Just under 2 GiB, so that an address is positive as a signed 32-bit number.


def unsigned(number: int) -> bytes:
    """LEB128."""
    if number < 0x80:
        return bytes([number])
    return bytes([number & 0x7F | 0x80]) + unsigned(number >> 7)


def signed(number: int) -> bytes:
    if -0x40 <= number < 0x40:
        return bytes([number & 0x7F])
    return bytes([number & 0x7F | 0x80]) + signed(number >> 7)


def _table(text: str) -> dict[str, bytes]:
    return {name: bytes.fromhex(code) for name, code in (entry.split("=") for entry in text.split())}


OP = _table("""
    unreachable=00 block=0240 loop=0340 if=0440 else=05 end=0b br=0c br_if=0d select=1b
    local.get=20 local.set=21 memory.size=3f00 memory.grow=4000 memory.fill=fc0b00 drop=1a
    i32.const=41 i32.load=28 i32.store=36 i32.eqz=45 i32.eq=46 i32.ne=47 i32.gt_s=4a i32.add=6a i32.sub=6b
    i32.mul=6c i32.and=71 i32.or=72 i32.shr_u=76 i32.wrap=a7
    i64.const=42 i64.load=29 i64.load32_s=34 i64.gt_u=56 i64.store=37 i64.store32=3e
    i64.eq=51 i64.ne=52 i64.lt=53 i64.gt=55 i64.le=57 i64.ge=59 i64.add=7c i64.sub=7d i64.mul=7e i64.div=7f
    i64.rem=81 i64.and=83 i64.or=84 i64.xor=85 i64.shl=86 i64.shr=87 i64.extend=ad i64.trunc=fc06
    i64.load8_u=31 i64.store8=3c f32.load=2a f32.store=38 f32.demote=b6
    f64.const=44 f64.load=2b f64.store=39 f64.eq=61 f64.ne=62 f64.lt=63 f64.gt=64 f64.le=65 f64.ge=66
    f64.abs=99 f64.neg=9a f64.floor=9c f64.nearest=9e f64.sqrt=9f f64.add=a0 f64.sub=a1 f64.mul=a2 f64.div=a3
    f64.convert=b9 f64.promote=bb f64.copysign=a6
    v128.load=fd00 v128.load32_splat=fd09 v128.store=fd0b v128.const=fd0c v128.not=fd4d v128.and=fd4e
    v128.or=fd50 v128.bitselect=fd52 v128.any_true=fd53
    f32x4.splat=fd13 f32x4.extract_lane=fd1f f32x4.replace_lane=fd20
    f32x4.eq=fd41 f32x4.ne=fd42 f32x4.lt=fd43 f32x4.gt=fd44 f32x4.le=fd45 f32x4.ge=fd46 f32x4.floor=fd68
    f32x4.abs=fde001 f32x4.neg=fde101 f32x4.sqrt=fde301 f32x4.add=fde401 f32x4.sub=fde501 f32x4.mul=fde601
    f32x4.div=fde701 f32x4.pmin=fdea01 f32x4.pmax=fdeb01
""")
PREFIX = {I32: "i32", I64: "i64", F64: "f64", V128: "v128"}


def i32(number: int) -> bytes:
    return OP["i32.const"] + signed(number)


def i64(number: int) -> bytes:
    return OP["i64.const"] + signed(number)


def f64(number: float) -> bytes:
    return OP["f64.const"] + struct.pack("<d", number)


def access(name: str, offset: int = 0) -> bytes:
    """A load or a store, `offset` bytes past the address on the stack."""
    return OP[name] + (b"\x00" if name in ("i64.load8_u", "i64.store8") else b"\x02") + unsigned(offset)


def _vector(items: list[bytes]) -> bytes:
    return unsigned(len(items)) + b"".join(items)


def _sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def module(local_types: list[int], code: bytes) -> bytes:
    """A module that exports its `memory`, and `run()` with this code and these further locals.

    Local 0 comes from the memory's first word, and the code's result goes there. A host calls a function
    with no parameters and no result much more quickly.
    """
    local_types = [I32, *local_types]
    code = i32(0) + i32(0) + access("i32.load") + OP["local.set"] + b"\x00" + code + access("i32.store")
    declarations = [unsigned(len(list(run))) + bytes([kind]) for kind, run in groupby(local_types)]
    sections = {
        1: [bytes([0x60, 0, 0])],
        3: [b"\x00"],
        5: [b"\x01\x01" + unsigned(MAX_PAGES)],
        7: [_sized(b"run") + b"\x00\x00", _sized(b"memory") + b"\x02\x00"],
        10: [_sized(_vector(declarations) + code + OP["end"])],
    }
    return b"\0asm\x01\0\0\0" + b"".join(bytes([n]) + _sized(_vector(s)) for n, s in sections.items())
