"""The sound queues of a machine with a sound chip: one for each voice, and one for noise."""

from collections.abc import Callable
from math import inf

from basic.pc.clock import TICKS_PER_SECOND
from basic.pc.sound.sound_chip import NOISE_VOICE, VOICES, SoundChip, divisor_for
from basic.pc.sound.speaker import BEEP_HERTZ, GRACE, QUEUE_SIZE, Entry, Speaker, Voice
from basic.pc.sound.tone import LOUDEST, Loudspeaker

BEATS_PER_TICK = 11  # the timer is sped up to serve the queues
_BEAT = 1 / (BEATS_PER_TICK * TICKS_PER_SECOND)
_BEEP_BEATS = 64
_RESTS = (0, 32767)  # hertz


class ChipSpeaker(Speaker):
    """Lengths are in beats of the fast timer. The foreground waits for every voice to end."""

    voice_count = VOICES + 1

    def __init__(
        self,
        host: Loudspeaker,
        check_break: Callable[[], None],
        waited: Callable[[], None],
        chip: SoundChip,
    ) -> None:
        self._chip = chip
        self._fewest_left = inf  # notes in a queue, as one started from it
        self.is_on = True  # until SOUND OFF
        super().__init__(host, check_break, waited)
        self._musical = self.voices[:VOICES]

    def notes_queued(self, voice: int = 0) -> int:
        self._drop_started()
        return self.voices[voice if voice < VOICES else 0].notes

    def start_watching(self) -> None:
        self._drop_started()
        self._fewest_left = inf

    def ran_low(self, few: int) -> bool:
        """Here, whenever a note starts and leaves fewer than `few` behind it."""
        self._drop_started()
        fewest, self._fewest_left = self._fewest_left, inf
        return fewest < few

    def silence(self) -> None:
        super().silence()
        self._chip.silence()
        self._host.silence()  # the chip may have been set going through its port

    def beep(self) -> None:
        self.sound(0, BEEP_HERTZ, _BEEP_BEATS, LOUDEST)

    def sound(self, number: int, hertz: int, beats: int, volume: int) -> None:
        """A tone by itself, which takes no notice of the other voices in the background."""
        self.finish()
        self._catch_up(self.voices[number])
        self.add(self.voices[number], hertz, beats, volume)

    def noise(self, source: int, beats: int, volume: int) -> None:
        voice = self.voices[NOISE_VOICE]
        self._catch_up(voice)
        self._queue(voice, source, beats, volume, is_note=True)

    def line_up(self) -> None:
        """Has the voices wait for one another, which takes a beat and a place in each queue."""
        for voice in self._musical:
            self._catch_up(voice)
        together = max(voice.busy_until for voice in self._musical) + _BEAT
        for voice in self._musical:
            voice.waiting.append(Entry(voice.busy_until, is_note=False))
            voice.busy_until = together

    def add(self, voice: Voice, hertz: int, beats: int, volume: int, is_note: bool = True) -> None:
        """Queues a tone straight after the voice's last, however late it is by now."""
        self._queue(voice, divisor_for(hertz), beats, 0 if hertz in _RESTS else volume, is_note)

    def finish(self) -> None:
        """In the foreground, waits for the last beat of the music."""
        if not self.in_background:
            last_beat = max(voice.busy_until for voice in self._musical) - _BEAT
            while (seconds := last_beat - self._host.clock.elapsed()) > 0:
                self._wait(seconds)

    def _catch_up(self, voice: Voice) -> None:
        self._wait_for_room(voice, QUEUE_SIZE - 1)
        now = self._host.clock.elapsed()
        if not voice.busy_until or now - voice.busy_until > GRACE:
            voice.busy_until = now

    def _queue(self, voice: Voice, setting: int, beats: int, volume: int, is_note: bool) -> None:
        self._wait_for_room(voice, QUEUE_SIZE - 1)
        start, seconds = voice.busy_until, max(beats, 1) * _BEAT
        voice.busy_until += seconds
        voice.waiting.append(Entry(start, is_note))
        self._chip.play(voice.number, start, seconds, setting, volume)

    def _drop_started(self) -> None:
        now = self._host.clock.elapsed()
        for voice in self.voices:
            if voice.drop_started(now) and voice.number != NOISE_VOICE:
                self._fewest_left = min(self._fewest_left, voice.notes)
