"""A queue for what may be too long to hold all at once."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import tee
from threading import RLock
from typing import Generic, TypeVar

Item = TypeVar("Item")
_drawing = RLock()  # the copies of a source draw on one iterator, perhaps in several threads


class Backlog(Generic[Item]):
    """Draws each item from its source only when it comes `first`, which is None at the end."""

    def __init__(self) -> None:
        self.first: Item | None = None
        self._sources: deque[Iterator[Item]] = deque()

    def extend(self, items: Iterable[Item]) -> None:
        self._sources.append(tee(items, 1)[0])  # which a snapshot can copy
        if self.first is None:
            self.advance()

    def advance(self) -> None:
        self.first = None
        while self._sources and self.first is None:
            with _drawing:
                self.first = next(self._sources[0], None)
            if self.first is None:
                self._sources.popleft()

    def clear(self) -> None:
        self.first = None
        self._sources.clear()
