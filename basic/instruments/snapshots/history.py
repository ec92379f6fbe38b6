"""A machine's past, as a bounded store of snapshots that begins after its last write."""

from copy import copy
from typing import Generic, NamedTuple, Self, TypeVar

from basic.instruments.snapshots.copying import Snapshot

Root = TypeVar("Root")
LIMIT = 64_000_000  # bytes


class Moment(NamedTuple, Generic[Root]):
    time: float  # in any unit that never runs backwards, such as statements or seconds
    snapshot: Snapshot[Root]
    is_landmark: bool = False  # it goes only once all before it have gone


class History(Generic[Root]):
    """`moments` has the oldest first. Past `limit` they are thinned, the old ones most.

    What was written to a file or the printer cannot be undone. So call `note_writes` with
    `Quota.writes` before adding a moment or going back to one.
    """

    def __init__(self, limit: int = LIMIT) -> None:
        self.moments: list[Moment[Root]] = []
        self.limit, self.size = limit, 0
        self._writes = 0

    def note_writes(self, writes: int) -> bool:
        """True if there were more, in which case all that came before them is forgotten."""
        if writes == self._writes:
            return False
        self.clear()
        self._writes = writes
        return True

    def add(self, time: float, snapshot: Snapshot[Root], is_landmark: bool = False) -> None:
        self.moments.append(Moment(time, snapshot, is_landmark))
        self.size += snapshot.size
        while self.size > self.limit and len(self.moments) > 2:
            spare = min(range(1, len(self.moments) - 1), key=self._worth)
            self.size -= self.moments.pop(
                0 if self.moments[spare].is_landmark else spare
            ).snapshot.size

    def forget_after(self, time: float) -> None:
        while self.moments and self.moments[-1].time > time:
            self.size -= self.moments.pop().snapshot.size

    def forget_oldest(self) -> None:
        self.size -= self.moments.pop(0).snapshot.size

    def clear(self) -> None:
        self.moments, self.size = [], 0

    def fork(self) -> Self:
        twin = copy(self)
        twin.moments = self.moments.copy()
        return twin

    def _worth(self, index: int) -> tuple[bool, float]:
        """The gap that a moment would leave, against its age."""
        before, moment, after = self.moments[index - 1 : index + 2]
        age = self.moments[-1].time - before.time
        return moment.is_landmark, (after.time - before.time) / (age or 1)
