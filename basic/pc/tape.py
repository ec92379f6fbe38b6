"""Readings of the outside world, kept so that a run can be played again.

Whatever a program can sense besides its keys (the time, the mouse, a serial port) passes
through a tape as a whole number on a named channel. So does the stride: how many statements
run between two polls of the host, which decides where a trap or a Break lands. A cut
is the count of statements at which a stride ended early, because the user would not wait.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from basic.pc.backlog import Backlog

CHANNELS = (
    "date",  # as 19870615
    "time", "elapsed",  # hundredths of a second
    "shift", "waiting", "ahead",  # the shift bits; how many keys are typed ahead; their codes
    "stick", "strig",
    "pen", "mouse",  # buttons, x and y, as 1080032; the mouse's -1 is no news
    "stride", "cut",
    "com1", "com2",  # a byte; -1 is none, and -2 a failure
    "lines1", "lines2",  # the handshake lines
)  # fmt: skip
LONG_PAST = 8  # added to the buttons of a mouse's reading that the next follows at once


class Journal(NamedTuple):
    """A second record, which a debugger takes away piece by piece."""

    readings: dict[str, list[list[int]]]
    keys: list[Any]


class Tape:
    """Gives back loaded readings in place of live ones, and keeps them all if `recording`."""

    def __init__(self, is_aside: bool = False) -> None:
        self.is_aside = is_aside  # from the run, which must still find all that has arrived
        self.recording = False
        self.recorded: dict[str, list[list[int]]] = {}  # runs of [value, times read]
        self.journal: Journal | None = None
        self._loaded: dict[str, Backlog[tuple[int, int]]] = {}

    def load(self, channel: str, runs: Iterable[tuple[int, int]]) -> None:
        """Each run is a value, and how many times in a row it is to be read."""
        self._loaded.setdefault(channel, Backlog()).extend(runs)

    def unload(self) -> None:
        self._loaded.clear()

    def upcoming(self, channel: str) -> int | None:
        """The next loaded reading, if there is one."""
        loaded = self._loaded.get(channel)
        return loaded.first[0] if loaded and loaded.first else None

    def reading(self, channel: str, value: int) -> int:
        """What the program is to see, given the live `value`."""
        if (loaded := self._loaded.get(channel)) and loaded.first:
            value, times = loaded.first
            if times > 1:
                loaded.first = value, times - 1
            else:
                loaded.advance()
        if self.recording:
            _note(self.recorded.setdefault(channel, []), value)
        if self.journal:
            _note(self.journal.readings.setdefault(channel, []), value)
        return value

    @contextmanager
    def replaying(self, journals: list[Journal]) -> Iterator[None]:
        """Gives their readings. Those that were loaded then lose as many as were read."""
        pending, self._loaded = self._loaded, {}
        for journal in journals:
            for channel, runs in journal.readings.items():
                self.load(channel, [(value, times) for value, times in runs])
        yield
        self._loaded = pending
        for channel, runs in self.journal.readings.items() if self.journal else ():
            self._skip(channel, sum(times for _, times in runs))

    def _skip(self, channel: str, count: int) -> None:
        while count and (loaded := self._loaded.get(channel)) and loaded.first:
            value, times = loaded.first
            if times > count:
                loaded.first = value, times - count
                return
            loaded.advance()
            count -= times


def _note(runs: list[list[int]], value: int) -> None:
    if runs and runs[-1][0] == value:
        runs[-1][1] += 1
    else:
        runs.append([value, 1])
