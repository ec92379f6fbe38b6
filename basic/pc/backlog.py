"""A queue for what may be too long to hold all at once."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")


class Drawn(tuple[Any, ...]):
    """Items that the copies of a backlog share."""


class Backlog(Generic[Item]):
    """Draws each item from its source only when it comes `first`, which is None at the end."""

    def __init__(self) -> None:
        self.first: Item | None = None
        self._drawn, self._next = Drawn(), 0
        self._sources: deque[Iterator[Item]] = deque()

    def __getstate__(self) -> object:
        """A source cannot be copied, so a snapshot has them all drawn."""
        if self._sources:
            self._drawn, self._next = Drawn(chain(self._drawn[self._next :], *self._sources)), 0
            self._sources.clear()
        return vars(self)

    def extend(self, items: Iterable[Item]) -> None:
        self._sources.append(iter(items))
        if self.first is None:
            self.advance()

    def advance(self) -> None:
        self.first = None
        if self._next < len(self._drawn):
            self.first, self._next = self._drawn[self._next], self._next + 1
        while self._sources and self.first is None:
            self.first = next(self._sources[0], None)
            if self.first is None:
                self._sources.popleft()

    def clear(self) -> None:
        self.first, self._drawn, self._next = None, Drawn(), 0
        self._sources.clear()
