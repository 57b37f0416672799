"""Named tuples in bulk. A generation makes several for each individual, so their cost counts."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any, TypeVar, cast

T = TypeVar("T", bound=tuple[Any, ...])
Item = TypeVar("Item")


def records(kind: type[T], *columns: Iterable[Any]) -> list[T]:
    """`list(map(kind, *columns))` with a column for every field, in a third of the time."""
    return list(map(tuple.__new__, repeat(kind), zip(*columns, strict=False)))


class Lazy(Sequence[Item]):
    """A list whose items are made only if they are read. A reader that knows it may use its source."""

    @abstractmethod
    def make(self, n: int) -> Item: ...

    def make_all(self) -> list[Item]:
        return list(map(self.make, range(len(self))))

    @cached_property
    def items(self) -> list[Item]:
        return self.make_all()

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice) or "items" in vars(self):
            return self.items[index]
        return self.make(range(len(self))[index])

    def as_list(self) -> list[Item]:
        """Itself, for those that take a list and only read it."""
        return cast(list[Item], self)


class Mapped(Lazy[Item]):
    """A function of each of the items that a list has now. The list may grow afterwards."""

    def __init__(self, function: Callable[[Any], Item], source: Sequence[Any]) -> None:
        self._function, self._source, self._length = function, source, len(source)

    def __len__(self) -> int:
        return self._length

    def make(self, n: int) -> Item:
        return self._function(self._source[n])

    def make_all(self) -> list[Item]:
        return list(map(self._function, self._source[: self._length]))
