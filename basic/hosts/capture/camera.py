"""Screenshots and captures of a run that a person is watching, in real time."""

import os
from collections import deque
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from basic.hosts.base import BaseHost, HostError
from basic.hosts.saving import write_new
from basic.pc.sound.tone import Tone
from basic.pc.video import png

if TYPE_CHECKING:
    from basic.hosts.capture.reel import Reel

_QUEUED_TONES = 128  # four voices' worth


class Camera:
    """Files that it names itself are `name`, numbered, in the current folder."""

    def __init__(self, host: BaseHost, name: str, quota: int) -> None:
        self._host, self._name, self._quota = host, name, quota
        self._reel: Reel | None = None
        self._ordered: Reel | None = None  # by the command line
        self._began = 0.0
        self._tones: deque[Tone] = deque(maxlen=_QUEUED_TONES)  # for a capture begun in mid-tune

    def screenshot(self) -> None:
        host, paths = self._host, (Path(f"{self._name}-{number}.png") for number in count(1))
        try:
            host.notify(f"saved {write_new(paths, png.encode(*host.screen.picture()))}")
        except OSError as error:
            host.notify(f"cannot save a screenshot in the current folder: {error.strerror}")

    def start(self, paths: list[Path], self_named: bool = False) -> None:
        """Raises HostError."""
        from basic.hosts.capture.reel import Reel

        host = self._host
        self._reel = reel = Reel(paths, host.screen, self._quota, host.notify, self_named)
        self._began = host.clock.moment()
        if not self_named:
            self._ordered = reel
        for tone in self._tones:
            reel.sound(tone._replace(start=tone.start - self._began))

    def toggle(self) -> None:
        if self._reel and self._reel.is_running:
            self._finish(self._reel, dwell=0)
            return
        pairs = ([Path(f"{self._name}-{n}.{kind}") for kind in ("gif", "wav")] for n in count(1))
        paths = next(pair for pair in pairs if not any(map(os.path.lexists, pair)))
        try:
            self.start(paths, self_named=True)
        except HostError as error:
            self._host.notify(str(error))
        else:
            self._host.notify(f"capturing to {paths[0]}; Ctrl+F12 stops")

    def end(self, has_run: bool = True) -> bool:
        """False if the capture that the command line asked for was cut short."""
        if reel := self._reel:
            from basic.hosts.capture.reel import LAST_DWELL

            if not (has_run or reel.now):
                reel.discard()
            if reel.is_running:
                self._finish(reel, LAST_DWELL)
        return not (self._ordered and self._ordered.has_failed)

    def follow_copy(self, undone: float) -> None:
        """The film runs on, though the machine's time has gone back."""
        self._began -= undone
        if self._reel:
            self._reel.follow(self._host.screen)

    def film(self) -> None:
        if self._reel:
            self._reel.advance(self._now)

    def sound(self, tone: Tone) -> None:
        self._tones.append(tone)
        if self._reel:
            self._reel.sound(tone._replace(start=tone.start - self._began))

    def silence(self) -> None:
        self._tones.clear()
        if self._reel:
            self._reel.silence(self._now)

    @property
    def _now(self) -> float:
        return self._host.clock.moment() - self._began

    def _finish(self, reel: "Reel", dwell: float) -> None:
        self.film()
        reel.silence(reel.now)
        reel.finish(dwell)
        self._reel = None
        if reel.saved and not reel.has_failed:
            self._host.notify(f"saved {' and '.join(map(str, reel.saved))}")
