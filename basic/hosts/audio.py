"""Feeds pygame's mixer an unbroken stream of samples, a little behind the machine.

A channel holds two chunks, one playing and one queued. Running two chunks behind means that
every tone in a chunk is known by the time it is made.
"""

import time
from collections.abc import Callable
from typing import Any

from basic.hosts.sdl import load_pygame
from basic.hosts.synthesiser import RATE, Synthesiser
from basic.pc.sound.tone import Tone

_SPARE_CHANNEL = 1

# All in seconds.
_SHORTEST_CHUNK, _LONGEST_CHUNK = 0.07, 0.25
_MARGIN = 0.04  # a tone may be dated a little in the past
_LINGER = 1.0  # of silence, before the stream ends
_MOST_BEHIND = 1.5
_LONGEST_DRAIN = 0.8


class Audio:
    """The mixer is opened for the first tone. Without one, there is only silence."""

    def __init__(self, mute: bool, now: Callable[[], float]) -> None:
        self._mute, self._now = mute, now
        self._mixer: Any = None
        self._channel: Any = None
        self._synthesiser = Synthesiser()
        self._chunk = _SHORTEST_CHUNK
        self._delay = 0.0  # added to the machine's times, if the mixer's clock gains on it
        self._quiet_from = 0.0
        self.is_playing = False

    def play(self, tone: Tone) -> None:
        if not (self._mute or self._mixer):
            self._open()
        if self._mute:
            return
        if not self.is_playing:
            self._start(tone.start)
        self._synthesiser.add(tone._replace(start=self._in_stream(tone.start)))
        self._quiet_from = max(self._quiet_from, tone.start + self._delay)

    def silence(self) -> None:
        if self.is_playing:
            self._synthesiser.silence(self._in_stream(self._now()))

    def feed(self) -> None:
        """To be called at least once a frame, while it `is_playing`."""
        channel, synthesiser = self._channel, self._synthesiser
        is_idle = self._is_idle()
        if waiting := channel.get_queue():
            if not is_idle:
                return
            channel.play(waiting)  # pygame never starts one queued just as the last one ended
        if (now := self._now() + self._delay) - synthesiser.position > _MOST_BEHIND:
            synthesiser.skip_to(now - self._lead)
        if self._is_idle():  # it ran dry: this computer needs more in hand
            self._chunk = min(2 * self._chunk, _LONGEST_CHUNK)
            channel.play(self._next_chunk())
        channel.queue(self._next_chunk())
        if synthesiser.end > synthesiser.position:
            self._quiet_from = synthesiser.position
        self.is_playing = synthesiser.position < self._quiet_from + _LINGER

    def close(self) -> None:
        """First lets the stream catch up, so that the last note is heard."""
        if self.is_playing:
            self.silence()
            end = max(self._synthesiser.end, self._quiet_from) + self._lead + self._chunk
            deadline = time.monotonic() + _LONGEST_DRAIN
            while self._synthesiser.position < end and time.monotonic() < deadline:
                self.feed()
                time.sleep(0.01)
        if self._mixer:
            self._mixer.quit()
        self._mixer, self._mute, self.is_playing = None, True, False

    @property
    def _lead(self) -> float:
        return 2 * self._chunk + _MARGIN

    def _is_idle(self) -> bool:
        """The channel also looks idle while the mixer's thread is changing chunks."""
        if self._channel.get_busy():
            return False
        self._mixer.Channel(_SPARE_CHANNEL).stop()  # takes the mixer's lock, so waits for that
        return not self._channel.get_busy()

    def _start(self, first_tone: float) -> None:
        self._synthesiser = Synthesiser(min(first_tone, self._now()) - self._lead)
        self._delay, self._quiet_from, self.is_playing = 0.0, first_tone, True
        self._channel.play(self._next_chunk())
        self._channel.queue(self._next_chunk())

    def _in_stream(self, seconds: float) -> float:
        """What comes too late for its place is put off, with all that follows, and not lost."""
        self._delay = max(self._delay, self._synthesiser.position - seconds)
        return seconds + self._delay

    def _next_chunk(self) -> Any:
        return self._mixer.Sound(buffer=self._synthesiser.take(round(self._chunk * RATE)))

    def _open(self) -> None:
        pygame = load_pygame()
        try:
            pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            self._mute = True
        else:
            self._mixer, self._channel = pygame.mixer, pygame.mixer.Channel(0)
