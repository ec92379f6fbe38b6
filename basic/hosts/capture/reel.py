"""One capture: its files, kept in step, and what becomes of them when one cannot grow."""

import errno
import os
from collections.abc import Callable, Iterable
from math import ceil, inf
from pathlib import Path
from typing import TYPE_CHECKING

from basic.hosts.base import HostError
from basic.hosts.capture.sink import Sink
from basic.hosts.capture.wav import Wav
from basic.pc.sound.tone import Tone
from basic.pc.video.screen import Screen

if TYPE_CHECKING:
    from basic.hosts.capture.gif import Gif

LAST_DWELL = 2.0  # seconds for which the last screen stays
_FRAMES_PER_SECOND = 25


class Reel:
    """Times are in seconds from its start. Raises HostError if a file cannot be begun.

    If it is `self_named`, its files must be new, and a silent WAV is not kept.
    """

    def __init__(
        self,
        paths: Iterable[Path],
        screen: Screen,
        quota: int,
        notify: Callable[[str], None],
        self_named: bool = False,
    ) -> None:
        self.now = self.quiet_from = 0.0
        self.has_failed = False
        self.saved: list[Path] = []
        self._notify, self._self_named = notify, self_named
        self._quota = self._room = quota
        self._tracks: list[Gif | Wav] = []
        for path in {os.path.realpath(path): path for path in paths}.values():
            try:
                self._tracks.append(self._open(path, screen))
            except (OSError, ImportError) as error:
                self.discard()
                reason = error.strerror if isinstance(error, OSError) else "Pillow is missing"
                raise HostError(f"cannot write {path}: {reason}") from None

    @property
    def is_running(self) -> bool:
        return bool(self._tracks)

    def advance(self, seconds: float) -> None:
        """The screen has been as it is from `now` until then."""
        self.now = max(self.now, seconds)
        for track in self._tracks:
            try:
                track.advance(self.now)
            except OSError as error:
                self._fail(track.sink.path, error)
                self.finish()
                return

    def follow(self, screen: Screen) -> None:
        for track in self._tracks:
            if not isinstance(track, Wav):
                track.screen = screen

    def sound(self, tone: Tone) -> None:
        end = tone.start + (tone.seconds if tone.seconds < inf else 0)
        self.quiet_from = max(self.quiet_from, end)
        for track in self._tracks:
            if isinstance(track, Wav):
                track.synthesiser.add(tone)

    def silence(self, at: float) -> None:
        self.quiet_from = min(self.quiet_from, at)
        for track in self._tracks:
            if isinstance(track, Wav):
                track.synthesiser.silence(at)

    def finish(self, dwell: float = 0.0) -> None:
        """All the files end together, on a frame's edge."""
        end = max(1, ceil((self.now + dwell) * _FRAMES_PER_SECOND)) / _FRAMES_PER_SECOND
        tracks, self._tracks = self._tracks, []
        for track in tracks:
            try:
                if not self.has_failed:
                    track.flush(end)
            except OSError as error:
                self._fail(track.sink.path, error)
            self._save(track)

    def discard(self) -> None:
        while self._tracks:
            self._tracks.pop().sink.discard()

    def _open(self, path: Path, screen: Screen) -> "Gif | Wav":
        if path.suffix.lower() == ".wav":
            return Wav(Sink(path, self._self_named), self._spend)
        from basic.hosts.capture.gif import Gif

        return Gif(Sink(path, self._self_named), screen, self._spend)

    def _save(self, track: "Gif | Wav") -> None:
        is_unwanted = self._self_named and isinstance(track, Wav) and not track.has_sound
        if track.is_empty or is_unwanted:
            track.sink.discard()
            return
        try:
            track.seal()
            track.sink.keep()
        except OSError as error:
            track.sink.discard()
            self._fail(track.sink.path, error)
        else:
            self.saved.append(track.sink.path)

    def _spend(self, size: int) -> None:
        if size > self._room:
            limit = f"a capture may take {self._quota / 1_000_000:g} MB; --quota MB allows more"
            raise OSError(errno.EFBIG, limit)
        self._room -= size

    def _fail(self, path: Path, error: OSError) -> None:
        if not self.has_failed:
            self.has_failed = True
            self._notify(f"the capture stops at {self.now:.1f} s: {path}: {error.strerror}")
