"""Where a run puts what it has finished with, so that its memory does not grow with its history."""

from __future__ import annotations

import os
import tempfile
import weakref
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, TypeVar, overload

from ...errors import InputError
from .codec import pack, unpack
from .limits import MEGABYTE

T = TypeVar("T")


class PartStore(ABC):
    """Parts of a run, as bytes by name."""

    def __init__(self, sizes: dict[str, int] | None = None) -> None:
        self.sizes = dict(sizes or {})
        self.total_bytes = sum(self.sizes.values())

    def get(self, name: str) -> bytes:
        if name not in self.sizes:
            raise InputError(f"the run is damaged: its part {name} is missing")
        return self._read(name)

    def put(self, name: str, content: bytes | None) -> None:
        """Add or replace a part or, given None, drop it."""
        self._write(name, content)
        self.total_bytes += len(content or b"") - self.sizes.pop(name, 0)
        if content is not None:
            self.sizes[name] = len(content)

    @abstractmethod
    def _read(self, name: str) -> bytes: ...

    @abstractmethod
    def _write(self, name: str, content: bytes | None) -> None: ...


class TemporaryStore(PartStore):
    """In memory while it is small, and then in a temporary file."""

    def __init__(self) -> None:
        super().__init__()
        self._offsets: dict[str, int] = {}
        self._open()

    def _open(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115
        self._close = weakref.finalize(self, self._file.close)

    def _read(self, name: str) -> bytes:
        self._file.seek(self._offsets[name])
        return self._file.read(self.sizes[name])

    def _write(self, name: str, content: bytes | None) -> None:
        if self._file.seek(0, os.SEEK_END) > 2 * self.total_bytes + MEGABYTE:
            self._close_gaps()
        if content is None:
            self._offsets.pop(name, None)
        else:
            self._offsets[name] = self._file.tell()
            self._file.write(content)

    def _close_gaps(self) -> None:
        gappy, close = self._file, self._close
        self._open()
        for name, offset in self._offsets.items():
            gappy.seek(offset)
            self._offsets[name] = self._file.tell()
            self._file.write(gappy.read(self.sizes[name]))
        close()


class Log(Sequence[T]):
    """A list that grows at its end. It holds its last page, and reads the others from the store."""

    def __init__(self, store: PartStore, folder: str, page_length: int, item_type: Any) -> None:
        self._store, self._folder, self._page_length = store, folder, page_length
        self._page_type = list[item_type]
        self._length = self._stored = 0
        self._last_page: list[T] = []
        self._open_page: tuple[int, list[T]] = (-1, [])

    def _name(self, page: int) -> str:
        return f"{self._folder}/{page}"

    def _page_of(self, index: int) -> int:
        return index // self._page_length

    def _read(self, page: int) -> list[T]:
        name = self._name(page)
        items: list[T] = unpack(self._store.get(name), self._page_type, f"its part {name}")
        if len(items) != min(self._page_length, self._length - page * self._page_length):
            raise InputError(f"its part {name} is damaged: it has the wrong length")
        return items

    def resume(self, length: int) -> None:
        """Take up the items that are in the store."""
        self._length = self._stored = length
        self._last_page = self._read(self._page_of(length - 1)) if length else []

    def copy(self, other: Log[T], length: int) -> None:
        """Become the first items of another log."""
        whole_pages = self._page_of(max(length - 1, 0))
        for page in range(whole_pages):
            self._store.put(self._name(page), other._store.get(other._name(page)))
        self._length, self._stored = length, whole_pages * self._page_length
        self._last_page = other[self._stored : length]

    def append(self, item: T) -> None:
        if len(self._last_page) == self._page_length:
            self.flush()
            self._last_page = []
        self._last_page.append(item)
        self._length += 1

    def truncate(self, length: int) -> None:
        """Take back the items past this many. None of them may have been flushed."""
        if extra := self._length - length:
            self._length, self._last_page = length, self._last_page[:-extra]
        if length and not self._last_page:
            self._last_page = self._read(self._page_of(length - 1))

    def flush(self) -> None:
        if self._stored < self._length:
            name = self._name(self._page_of(self._length - 1))
            self._store.put(name, pack(self._last_page, f"the run's {self._folder}"))
            self._stored = self._length

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self[place] for place in range(self._length)[index]]
        page, place = divmod(range(self._length)[index], self._page_length)
        if page == self._page_of(self._length - 1):
            return self._last_page[place]
        if page != self._open_page[0]:
            self._open_page = page, self._read(page)
        return self._open_page[1][place]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{self._folder} of {self._length}>"
