"""Feeds a speaker an unbroken stream of samples, a little behind the machine.

It holds two chunks, one playing and one queued. Running two chunks behind means that
every tone in a chunk is known by the time it is made.
"""

import time
from collections.abc import Callable

from basic.hosts.live.device import SoundOutput
from basic.hosts.synthesiser import RATE, Synthesiser
from basic.pc.sound.tone import Tone

# All in seconds.
_SHORTEST_CHUNK, _LONGEST_CHUNK = 0.07, 0.25
_MARGIN = 0.04  # a tone may be dated a little in the past
_LINGER = 1.0  # of silence, before the stream ends
_MOST_BEHIND = 1.5
_LONGEST_DRAIN = 0.8


class Audio:
    def __init__(self, speaker: SoundOutput | None, now: Callable[[], float]) -> None:
        self._speaker, self._now = speaker, now
        self._synthesiser = Synthesiser()
        self._chunk = _SHORTEST_CHUNK
        self._delay = 0.0  # added to the machine's times, if the speaker's clock gains on it
        self._quiet_from = 0.0
        self.is_playing = False

    def play(self, tone: Tone) -> None:
        if self._speaker and not self.is_playing:
            self._start(tone.start)
        if not self._speaker:
            return
        self._synthesiser.add(tone._replace(start=self._in_stream(tone.start)))
        self._quiet_from = max(self._quiet_from, tone.start + self._delay)

    def silence(self) -> None:
        if self.is_playing:
            self._synthesiser.silence(self._in_stream(self._now()))

    def feed(self) -> None:
        """To be called at least once a frame, while it `is_playing`."""
        synthesiser = self._synthesiser
        if not self._speaker or (in_hand := self._speaker.chunks_in_hand()) >= 2:
            return
        if (now := self._now() + self._delay) - synthesiser.position > _MOST_BEHIND:
            synthesiser.skip_to(now - self._lead)
        if not in_hand:  # it ran dry: this computer needs more in hand
            self._chunk = min(2 * self._chunk, _LONGEST_CHUNK)
            self._send(at_once=True)
        self._send(at_once=False)
        if synthesiser.end > synthesiser.position:
            self._quiet_from = synthesiser.position
        self.is_playing = synthesiser.position < self._quiet_from + _LINGER

    def drain(self) -> None:
        """Lets the stream catch up, so that the last note is heard."""
        if self.is_playing:
            self.silence()
            end = max(self._synthesiser.end, self._quiet_from) + self._lead + self._chunk
            deadline = time.monotonic() + _LONGEST_DRAIN
            while self._synthesiser.position < end and time.monotonic() < deadline:
                self.feed()
                time.sleep(0.01)
        self._speaker, self.is_playing = None, False

    @property
    def _lead(self) -> float:
        return 2 * self._chunk + _MARGIN

    def _start(self, first_tone: float) -> None:
        self._synthesiser = Synthesiser(min(first_tone, self._now()) - self._lead)
        self._delay, self._quiet_from, self.is_playing = 0.0, first_tone, True
        self._send(at_once=True)
        self._send(at_once=False)

    def _in_stream(self, seconds: float) -> float:
        """What comes too late for its place is put off, with all that follows, and not lost."""
        self._delay = max(self._delay, self._synthesiser.position - seconds)
        return seconds + self._delay

    def _send(self, at_once: bool) -> None:
        samples = self._synthesiser.take(round(self._chunk * RATE))
        if not (self._speaker and self._speaker.play(samples, at_once)):
            self._speaker, self.is_playing = None, False
