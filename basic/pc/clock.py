"""The time of day, and the separate count of elapsed time behind ON TIMER and the sound queue."""

import time
from collections.abc import Callable
from datetime import date, datetime, timedelta

from basic.pc.tape import Tape

DAY = 24 * 60 * 60 * 100  # times of day are in hundredths of a second, as in DOS
SCRIPTED_STEP = 5
NO_READING = -1
STATEMENTS_PER_SECOND = 20_000
TIMER_HERTZ = 1_193_182
TICKS_PER_SECOND = TIMER_HERTZ / 65_536  # the PC's timer interrupt


class Clock:
    """The computer's own time of day or, given a `start`, one that moves only when it is read.

    Elapsed time is real if `real_time` is set. Otherwise it is made of the statements run and
    the waits skipped, so that a run never sleeps and always goes the same way.
    """

    def __init__(self, start: datetime | None = None, *, real_time: bool = False) -> None:
        self.tape = Tape()
        self.statements = 0
        self.reads = 0
        self.is_scripted = start is not None
        self._real_time = real_time
        self.stopwatch: Callable[[], float] = time.monotonic
        self._started = time.monotonic()
        self._skipped = 0.0
        self._tick_shift: float | None = None  # in hundredths, once a scripted count is poked
        now = start or datetime.now()
        self._date = (now.year, now.month, now.day)
        self._date_set_on = 0
        # Hundredths from the first day's midnight to the start; setting the time shifts it.
        self._origin = ((now.hour * 60 + now.minute) * 60 + now.second) * 100
        self._origin += now.microsecond // 10_000

    def read(self, shift: int = 0) -> int:
        """Hundredths of a second since midnight."""
        now = (self._now() + shift) % DAY
        self.reads += 1
        return self.tape.reading("time", now)

    def ticks(self) -> int:
        """The time of day as the BIOS counts it."""
        return int(self.read(self._ticks_ahead()) / 100 * TICKS_PER_SECOND)

    def set_tick_byte(self, index: int, byte: int) -> None:
        """This sets the time of day, unless that is scripted: then the count goes its own way."""
        now = (self._now() + self._ticks_ahead()) % DAY
        count = bytearray(int(now / 100 * TICKS_PER_SECOND).to_bytes(4, "little"))
        count[index] = byte
        hundredths = int((int.from_bytes(count, "little") + 0.5) * 100 / TICKS_PER_SECOND) % DAY
        if self.is_scripted:
            self._tick_shift = hundredths - self._now() - self.moment() * 100
        else:
            self.set_time(hundredths)

    def set_time(self, hundredths: int) -> None:
        self._tick_shift = None
        self._origin += hundredths - self._now() % DAY

    def date(self) -> tuple[int, int, int]:
        """Year, month and day."""
        year, month, day = self._date
        if midnights := self._now() // DAY - self._date_set_on:
            later = date(year, month, 1) + timedelta(day - 1 + midnights)
            year, month, day = later.year, later.month, later.day
        digits = self.tape.reading("date", year * 10_000 + month * 100 + day)
        return digits // 10_000, digits // 100 % 100, digits % 100

    def set_date(self, year: int, month: int, day: int) -> None:
        self._date = (year, month, day)
        self._date_set_on = self._now() // DAY

    def elapsed(self) -> float:
        """Seconds since the machine was started."""
        if self._real_time:
            return self.tape.reading("elapsed", int(self._real_seconds() * 100)) / 100
        seconds = self.statements / STATEMENTS_PER_SECOND + self._skipped
        replayed = self.tape.reading("elapsed", NO_READING)
        return seconds if replayed == NO_READING else replayed / 100

    def moment(self) -> float:
        """`elapsed` for timing what is only heard: no program sees it, so it is not taped."""
        if self._real_time:
            return self._real_seconds()
        return self.statements / STATEMENTS_PER_SECOND + self._skipped

    def set_moment(self, seconds: float) -> None:
        """Real time, and so the time of day, goes on from an earlier `moment`."""
        self._started = self.stopwatch() - seconds

    def count(self, statements: int) -> None:
        """Told by the run loop how many more statements it has run."""
        self.statements += statements

    def skip(self, seconds: float) -> None:
        """Let time pass without sleeping."""
        self._skipped += max(seconds, 1e-6)

    def _ticks_ahead(self) -> int:
        """A count that was poked is there to time something, so it takes in elapsed time."""
        return 0 if self._tick_shift is None else round(self._tick_shift + self.moment() * 100)

    def _real_seconds(self) -> float:
        return self.stopwatch() - self._started

    def _now(self) -> int:
        if self.is_scripted:
            return self._origin + self.reads * SCRIPTED_STEP
        # Programs count on the time moving in the PC's ticks, 18.2 to the second.
        ticks = int(self._real_seconds() * TICKS_PER_SECOND)
        return self._origin + int(ticks * 100 / TICKS_PER_SECOND)
