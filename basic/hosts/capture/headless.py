"""A headless run that is filmed at the machine's own pace, without sleeping."""

from datetime import datetime
from pathlib import Path
from typing import Any

from basic.hosts.capture.clock import FilmClock
from basic.hosts.capture.reel import LAST_DWELL, Reel
from basic.hosts.headless import HeadlessHost
from basic.pc.clock import STATEMENTS_PER_SECOND
from basic.pc.input.keyboard import KeyLine
from basic.pc.input.keys import ENTER
from basic.pc.sound.tone import Tone
from basic.pc.video.screen import Screen

# All in seconds.
TO_READ, TO_TYPE, TO_ENTER = 1.0, 0.12, 0.4
_LONGEST_CODA = 30  # of music that is still queued when the run ends
_STEP = 1.0  # of film, between looks at the time limit


class FilmingHost(HeadlessHost):
    """Whatever lets time pass then calls `_film`, before the screen can change."""

    clock: FilmClock

    def __init__(
        self,
        keys: str,
        *,
        paths: list[Path],
        speed: str,
        quota: int,
        start: datetime | None,
        **others: Any,
    ) -> None:
        super().__init__(keys, **others)
        self.clock, self.speed = FilmClock(start), speed
        self._paths, self._quota = paths, quota
        self._reel: Reel | None = None
        self._is_replay = self._is_in_line = False

    def attach(self, screen: Screen, key_line: KeyLine) -> None:
        super().attach(screen, key_line)
        self._is_replay = self.clock.tape.upcoming("stride") is not None
        self._reel = Reel(self._paths, screen, self._quota, self.notify)

    def end_capture(self, has_run: bool = True) -> bool:
        """False if it was cut short."""
        if not (reel := self._reel):
            return True
        if not (has_run or reel.now):
            reel.discard()
        self._film()
        coda = 0 if self.must_stop else min(reel.quiet_from - reel.now, _LONGEST_CODA)
        reel.finish(max(LAST_DWELL, coda))
        return not reel.has_failed

    def poll(self) -> None:
        self._film()
        super().poll()

    def spend(self, seconds: float) -> None:
        self._hold(max(seconds - 1 / STATEMENTS_PER_SECOND, 0))  # the clock counts that much itself

    def wait(self, seconds: float) -> None:
        self.clock.skip(seconds)
        self._sleep_for_cables(seconds)
        self._film()
        self.check_stop()
        self.typist.turn()

    def read_key(self) -> int:
        key = super().read_key()
        is_enter = key == ENTER
        self._hold((TO_ENTER if is_enter else TO_TYPE) if self._is_in_line else TO_READ)
        self._is_in_line = self.screen.cursor.editing and not is_enter
        self.clock.lose_track()
        return key

    def poll_key(self) -> int | None:
        """A key with no timing of its own is held back, if the screen stands still for it."""
        self._film()
        refusals = self.typist.refusals
        key = super().poll_key()
        if key is None and not refusals:
            self.screen.changed = False
        elif key is not None and refusals == 1 and not (self._is_replay or self.screen.changed):
            self._hold(TO_READ / 2)
        return key

    def sound(self, tone: Tone) -> None:
        if self._reel:
            self._reel.sound(tone._replace(start=self.clock.on_film(tone.start)))

    def silence(self) -> None:
        if self._reel:
            self._reel.silence(self.clock.film)

    def _hold(self, seconds: float) -> None:
        self.clock.hold(seconds)
        self._film()

    def _film(self) -> None:
        reel, until = self._reel, self.clock.film
        while reel and reel.now < until and reel.is_running:
            reel.advance(min(until, reel.now + _STEP))
            if self.must_stop:
                return
