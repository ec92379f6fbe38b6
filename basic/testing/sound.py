"""What a run played, as the text of NAME.sound."""

import hashlib
from typing import Any

from basic.hosts.headless import HeadlessHost
from basic.pc.sound.tone import LOUDEST, Tone, Wave

_MOST_LINES = 500_000


class ListeningHost(HeadlessHost):
    """Only a rest within queued music is noted: other silences depend on the statements run."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.heard: list[str] = []
        self._rest = hashlib.sha256()  # of the lines that there is no room for
        self._ends: dict[int, float] = {}  # by voice

    def sound(self, tone: Tone) -> None:
        voice = f", voice {tone.voice}" if tone.voice else ""
        end, now = self._ends.get(tone.voice, tone.start), self.clock.moment()
        if tone.start > now and end > now and (rest := tone.start - end) > 0.0005:
            self._note(f"rest for {_seconds(rest)}{voice}")
        volume = f", volume {tone.volume}" if tone.volume != LOUDEST else ""
        wave = f", {tone.wave.value}" if tone.wave is not Wave.SQUARE else ""
        self._note(f"{tone.hertz:.1f} Hz for {_seconds(tone.seconds)}{voice}{volume}{wave}")
        self._ends[tone.voice] = tone.start + tone.seconds

    def silence(self) -> None:
        if max(self._ends.values(), default=0) > self.clock.moment():
            self._note("cut off")
        self._ends.clear()

    def _note(self, line: str) -> None:
        if len(self.heard) < _MOST_LINES:
            self.heard.append(line + "\n")
        else:
            self._rest.update(line.encode())
            self.heard[_MOST_LINES:] = [f"and more, with the digest {self._rest.hexdigest()}\n"]


def _seconds(seconds: float) -> str:
    return f"{seconds + 1e-7:.3f} s"  # a sixteenth is not to round by chance
