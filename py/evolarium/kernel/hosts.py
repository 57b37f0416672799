"""Runs a compiled module: in the browser's own WebAssembly under Pyodide, and in wasmtime elsewhere.

A host is a function from a kernel's memory before to its memory after, which lasts until the next call.
"""

import atexit
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from .boundary import Image
from .wasm import PAGE_BYTES

Host = Callable[[Image], bytes | memoryview]
GROWTH_BYTES = 1 << 24


class Trap(Exception):
    """Compiled code stopped: it divided an int by zero, left its memory, or asked for too much."""


def _pages_lacking(needed: int, size: int) -> int:
    return max(0, -((size - needed) // PAGE_BYTES))


def _top(memory: bytes | memoryview) -> int:
    return int.from_bytes(memory[:4], "little")


def _written(image: Image, memory: Any) -> Any:
    for start, part in image.parts:
        memory[start : start + len(part)] = part
    return memory


def _browser(binary: bytes) -> Host:
    js, ffi = import_module("js"), import_module("pyodide.ffi")
    exports = js.WebAssembly.Instance.new(js.WebAssembly.Module.new(ffi.to_js(binary))).exports
    memory, run, view = exports.memory, exports.run, js.Uint8Array.new

    def host(image: Image) -> bytes:
        if lacking := _pages_lacking(image.size, memory.buffer.byteLength):
            memory.grow(lacking)
        view(memory.buffer, 0, image.size).assign(_written(image, bytearray(image.size)))
        try:
            run()
        except ffi.JsException as error:
            raise Trap(error.message) from None
        top = _top(view(memory.buffer, 0, 4).to_bytes())
        after: bytes = view(memory.buffer, 0, top).to_bytes()
        return after

    return host


@cache
def _addresses_are_limited() -> bool:
    """As by `ulimit -v`, which shared machines often set."""
    if sys.platform == "win32":
        return False
    resource = import_module("resource")
    return bool(resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY)


@cache
def _engine() -> Any:
    """wasmtime reserves 4 GB of addresses for each kernel, which spares it a check at every access."""
    wasmtime = import_module("wasmtime")
    config = wasmtime.Config()
    if _addresses_are_limited():
        config.memory_reservation = config.memory_guard_size = 0
        config.memory_reservation_for_growth = GROWTH_BYTES
    engine = wasmtime.Engine(config)
    atexit.register(engine.close)  # As for each store below, which closes first.
    return engine


def _wasmtime(binary: bytes) -> Host:
    wasmtime = import_module("wasmtime")
    store = wasmtime.Store(_engine())
    atexit.register(store.close)  # Left to the interpreter's last sweep, it may outlive wasmtime's library.
    exports = wasmtime.Instance(store, wasmtime.Module(_engine(), binary), []).exports(store)
    memory, run = exports["memory"], exports["run"]
    # wasmtime asks for the function's type at every call, which takes longer than a small kernel does.
    signature = SimpleNamespace(params=[], results=[])
    run.type = lambda _: signature

    content = memoryview(b"")

    def reach(size: int) -> None:
        """Renew the view of the memory. Where addresses are limited, any call may have moved it."""
        nonlocal content
        if lacking := _pages_lacking(size, memory.data_len(store)):
            memory.grow(store, lacking)
        content = memoryview(memory.get_buffer_ptr(store)).cast("B")

    def host(image: Image) -> memoryview:
        if image.size > len(content) or _addresses_are_limited():
            reach(image.size)
        _written(image, content)
        try:
            run(store)
        except wasmtime.Trap as error:
            raise Trap(error.trap_code.name.lower().replace("_", " ")) from None
        if _addresses_are_limited():
            reach(0)
        if (top := _top(content)) > len(content):
            reach(top)
        return content[:top]

    return host


load = _browser if sys.platform == "emscripten" else _wasmtime
