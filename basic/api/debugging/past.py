"""What a debugger keeps of a run: snapshots, and all that the world told it between them."""

from collections.abc import Mapping
from copy import copy
from sys import getsizeof
from typing import NamedTuple, Protocol, Self, cast

from basic.hosts.base import BaseHost
from basic.instruments.inspection.stepping import Stepper
from basic.instruments.snapshots.copying import Snapshot
from basic.instruments.snapshots.history import LIMIT, History
from basic.instruments.snapshots.outside import Call, OpenFiles, Outside
from basic.interpreter.prompt import Interpreter
from basic.pc.tape import Journal

_JOURNAL_LIMIT = LIMIT // 4  # the rest is for snapshots
_ENTRY_SIZE = 150  # bytes, at most, for a key or a run of readings


class Rig(Protocol):
    """All of a run that goes back in time."""

    @property
    def host(self) -> BaseHost: ...

    @property
    def interpreter(self) -> Interpreter: ...

    def debugger(self) -> Stepper: ...


def writes_of(rig: Rig) -> int:
    return rig.interpreter.machine.files.drives.quota.writes


class Chapter(NamedTuple):
    """What came into the machine between two snapshots."""

    sensed: Journal
    calls: list[Call]
    typed: list[tuple[int, str]]  # key scripts, by the statement at which they were given
    size: int = 0


class Mark(Snapshot[tuple[Rig, dict[str, object]]]):
    """A snapshot that leaves out the host. `chapter` is the number of the one that follows it."""

    def __init__(
        self, rig: Rig, surroundings: Mapping[str, object], files: OpenFiles, chapter: int
    ) -> None:
        super().__init__((rig, rig.host.attached()), {**surroundings, "host": rig.host})
        self.position, self.writes = rig.interpreter.loop.position, writes_of(rig)
        self.files, self.chapter = files, chapter

    def restore_on(self, host: BaseHost, surroundings: Mapping[str, object]) -> Rig:
        rig, attached = self.restore({**surroundings, "host": host})
        host.take_up(attached)
        return rig


class Past:
    def __init__(self) -> None:
        self._history: History[tuple[Rig, dict[str, object]]] = History(LIMIT - _JOURNAL_LIMIT)
        self._chapters: dict[int, Chapter] = {}  # those that are complete
        self._size = self._now = 0  # theirs, and the number of the one that is being written
        self.typed: list[tuple[int, str]] = []  # in that one

    def __bool__(self) -> bool:
        return bool(self._history.moments)

    @property
    def marks(self) -> list[Mark]:
        return [cast(Mark, moment.snapshot) for moment in self._history.moments]

    @property
    def size(self) -> int:
        return self._history.size + self._size

    @property
    def is_whole(self) -> bool:
        return not self or self.marks[0].chapter == 1

    def add(
        self, rig: Rig, outside: Outside, surroundings: Mapping[str, object], is_landmark: bool
    ) -> None:
        """A landmark follows something that no replay would repeat, so none may cross it."""
        if self:
            sensed, calls, typed, _ = self._present(rig, outside)
            entries = 4 + len(sensed.keys) + sum(map(len, sensed.readings.values()))
            size = entries * _ENTRY_SIZE + sum(_size_of(answer) for _, answer in calls)
            size += sum(getsizeof(script) for _, script in typed)
            self._chapters[self._now] = Chapter(sensed, calls, typed, size)
            self._size += size
        self._now += 1
        rig.host.clock.tape.journal, outside.journal, self.typed = Journal({}, []), [], []
        mark = Mark(rig, surroundings, outside.open_files(), self._now)
        self._history.add(mark.position, mark, is_landmark)
        self._forget_the_oldest(mark.writes)

    def since(self, mark: Mark, until: Mark | None, rig: Rig, outside: Outside) -> list[Chapter]:
        """`rig` is the present one."""
        end = until.chapter if until else self._now
        complete = [self._chapters[number] for number in range(mark.chapter, end)]
        return complete if until else [*complete, self._present(rig, outside)]

    def forget_after(self, mark: Mark) -> None:
        self._history.forget_after(mark.position)
        for number in range(mark.chapter, self._now):
            self._size -= self._chapters.pop(number).size
        self._now = mark.chapter

    def fork(self) -> Self:
        twin = copy(self)
        twin._history, twin._chapters = self._history.fork(), self._chapters.copy()
        twin.typed = self.typed.copy()
        return twin

    def _present(self, rig: Rig, outside: Outside) -> Chapter:
        sensed = rig.host.clock.tape.journal
        assert sensed is not None and outside.journal is not None
        return Chapter(sensed, outside.journal, self.typed)

    def _forget_the_oldest(self, writes: int) -> None:
        """One snapshot from before the last write is kept, to reach the statement after it."""
        marks = self.marks
        while True:
            while (number := next(iter(self._chapters), self._now)) < marks[0].chapter:
                self._size -= self._chapters.pop(number).size
            if len(marks) == 1 or (marks[1].writes == writes and self._size <= _JOURNAL_LIMIT):
                return
            self._history.forget_oldest()
            del marks[0]


def _size_of(answer: object) -> int:
    """A folder's listing is a dict."""
    items = len(answer) if isinstance(answer, dict) else 0
    return getsizeof(answer) + _ENTRY_SIZE * (1 + 2 * items)
