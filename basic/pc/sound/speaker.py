"""The sound queue. Programs pace themselves on it, so it keeps time even when nothing is heard."""

from collections import deque
from collections.abc import Callable
from math import inf
from operator import attrgetter
from typing import NamedTuple

from basic.pc.sound.tone import LOUDEST, Loudspeaker, Tone

QUEUE_SIZE = 32
BEEP_HERTZ, BEEP_SECONDS = 800, 0.25
GRACE = 0.03  # a host oversleeps, so a sound this many seconds late still follows on
_IS_NOTE = attrgetter("is_note")
_SLACK = 1e-6


class Entry(NamedTuple):
    start: float
    is_note: bool  # or else the gap after one


class Voice:
    """What has yet to start on one voice, and how PLAY is to read its next note."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.waiting: deque[Entry] = deque()
        self.busy_until = 0.0
        self.reset()

    def reset(self) -> None:
        self.octave, self.length, self.tempo = 4, 4, 120
        self.gap_eighths = 1
        self.volume = LOUDEST

    @property
    def notes(self) -> int:
        return sum(map(_IS_NOTE, self.waiting))

    def drop_started(self, now: float) -> bool:
        """Whether a note was among them."""
        any_note = False
        while self.waiting and self.waiting[0].start <= now + _SLACK:
            any_note |= self.waiting.popleft().is_note
        return any_note


class Speaker:
    """A foreground sound returns as it starts; one in the background, once there is room for it."""

    voice_count = 1

    def __init__(
        self, host: Loudspeaker, check_break: Callable[[], None], waited: Callable[[], None]
    ) -> None:
        self._host, self._check_break, self._waited = host, check_break, waited
        self.voices = [Voice(number) for number in range(self.voice_count)]
        self.had_enough_notes = False
        self.reset()

    def reset(self) -> None:
        """What RUN and CLEAR do."""
        self.in_background = False
        for voice in self.voices:
            voice.reset()
        self.silence()

    def notes_queued(self, voice: int = 0) -> int:
        self._drop_started()
        return self.voices[0].notes

    def start_watching(self) -> None:
        """The PLAY trap has been switched on."""

    def ran_low(self, few: int) -> bool:
        """Whether the PLAY trap is due: here, as the queue falls below `few` notes."""
        had_enough, self.had_enough_notes = self.had_enough_notes, self.notes_queued() >= few
        return had_enough and not self.had_enough_notes

    def silence(self) -> None:
        if any(voice.busy_until for voice in self.voices):
            self._host.silence()
        for voice in self.voices:
            voice.waiting.clear()
            voice.busy_until = 0.0

    def beep(self) -> None:
        self.play(BEEP_HERTZ, BEEP_SECONDS)
        self._wait_for_room(self.voices[0], 0)

    def play(self, hertz: float, seconds: float, is_note: bool = True) -> None:
        """0 Hz is a rest. A tone of infinite length lasts until the next one."""
        voice = self.voices[0]
        if voice.busy_until == inf:
            self._wait_for_room(voice, 0)
            self.silence()
        start = max(voice.busy_until, self._host.clock.elapsed())
        heard_from = start
        if self._host.interactive and voice.busy_until and start - voice.busy_until < GRACE:
            heard_from = voice.busy_until
        voice.busy_until = start + seconds
        voice.waiting.append(Entry(start, is_note))
        if hertz:
            self._host.sound(Tone(voice.number, heard_from, start - heard_from + seconds, hertz))
        self._wait_for_room(voice, QUEUE_SIZE if self.in_background else 0)

    def _wait_for_room(self, voice: Voice, most: int) -> None:
        self._drop_started()
        while len(voice.waiting) > most:
            self._wait(voice.waiting[0].start - self._host.clock.elapsed())
            self._drop_started()

    def _wait(self, seconds: float) -> None:
        self._host.wait(seconds)
        self._waited()
        self._check_break()

    def _drop_started(self) -> None:
        self.voices[0].drop_started(self._host.clock.elapsed())
