"""The clock of a headless capture, which also keeps the time of the film."""

from datetime import datetime

from basic.pc.clock import STATEMENTS_PER_SECOND, Clock

FIXED_START = datetime(1987, 6, 15, 12)
# All in seconds.
_READING_TAKES = 1 / STATEMENTS_PER_SECOND  # so that machine code can wait for a tick
_LONGEST_GAP = 2.0  # more between two readings is a pause, or a clock that has been set
_SLACK = 0.1


class _Follower:
    """Relates readings that come from a script to the film, which is `lag` later."""

    def __init__(self) -> None:
        self.lag = 0.0
        self.is_adrift = True

    def shortfall(self, reading: float, film: float) -> float:
        """How much the film must go on, to have lasted as long as the readings say."""
        behind = reading + self.lag - film
        if self.is_adrift or not -_SLACK < behind < _LONGEST_GAP:
            self.lag, self.is_adrift, behind = film - reading, False, 0
        return max(behind, 0)


class FilmClock(Clock):
    """The machine's clocks follow the film, unless their readings are scripted or replayed.

    Then the program sees just what it would see without a capture, and the film follows them.
    """

    def __init__(self, start: datetime | None) -> None:
        super().__init__(start or FIXED_START)
        self.is_scripted = start is not None
        self._held = 0.0
        self._time_of_day, self._elapsed = _Follower(), _Follower()

    @property
    def film(self) -> float:
        return super().moment() + self._held

    def on_film(self, moment: float) -> float:
        return moment + self._elapsed.lag

    def hold(self, seconds: float) -> None:
        """Time that a run without a capture would not take."""
        self._held += seconds

    def lose_track(self) -> None:
        """A person took a time that no script tells of."""
        self._time_of_day.is_adrift = self._elapsed.is_adrift = True

    def read(self, shift: int = 0) -> int:
        is_given = self.is_scripted or self.tape.upcoming("time") is not None
        now = super().read(shift)
        self.hold(self._time_of_day.shortfall(now / 100, self.film) if is_given else _READING_TAKES)
        return now

    def elapsed(self) -> float:
        if self.tape.upcoming("elapsed") is not None:
            seconds = super().elapsed()
            self.hold(self._elapsed.shortfall(seconds, self.film))
            return seconds
        if self.tape.recording:  # a replay that is not paced could not work it out
            return self.tape.reading("elapsed", int(self.moment() * 100)) / 100
        return self.moment()

    def moment(self) -> float:
        return self.film - self._elapsed.lag

    def _real_seconds(self) -> float:
        return self.film
