"""Turns timed tones into samples. It knows nothing of pygame, or of real time."""

from array import array
from bisect import insort
from collections import defaultdict
from functools import cache
from math import inf
from operator import add

from basic.pc.sound.tone import LOUDEST, Tone, Wave

RATE = 44_100
_LOUDNESS = 3500
_HIGHEST_HEARD = 20_000  # programs use a higher tone as a rest
_NOISE_BITS = 15


class Synthesiser:
    """Gives signed 16-bit samples, in order, from `start` seconds on."""

    def __init__(self, start: float = 0.0) -> None:
        self._made = round(start * RATE)
        self._voices: defaultdict[int, _Voice] = defaultdict(_Voice)

    @property
    def position(self) -> float:
        """The time of the next sample."""
        return self._made / RATE

    @property
    def end(self) -> float:
        """When the last tone stops, which may be never."""
        return max((voice.end for voice in self._voices.values()), default=self.position)

    def add(self, tone: Tone) -> None:
        insort(self._voices[tone.voice].tones, tone, key=lambda tone: tone.start)

    def silence(self, at: float) -> None:
        """Ends all that has been added, at that time."""
        for voice in self._voices.values():
            voice.cut(at)

    def skip_to(self, seconds: float) -> None:
        self._made = round(seconds * RATE)

    def take(self, count: int) -> "array[int]":
        first, self._made = self._made, self._made + count
        parts = [voice.take(first, count) for voice in self._voices.values() if voice.tones]
        mixed = parts.pop() if parts else [0] * count
        for part in parts:
            mixed = list(map(add, mixed, part))
        return array("h", mixed)


class _Voice:
    def __init__(self) -> None:
        self.tones: list[Tone] = []
        self._phase = 0.0  # runs on from tone to tone, since a jump would click

    @property
    def end(self) -> float:
        if not self.tones:
            return -inf
        last = self.tones[-1]
        return last.start + (last.seconds if last.volume else 0)

    def cut(self, at: float) -> None:
        """Only the last tone left needs it, as each of the others is cut off by the next."""
        tones = self.tones
        while tones and tones[-1].start >= at:
            tones.pop()
        if tones:
            tones[-1] = tones[-1]._replace(seconds=min(tones[-1].seconds, at - tones[-1].start))

    def take(self, first: int, count: int) -> list[int]:
        """Each edge is rounded from its own time, so that errors do not add up."""
        samples, done = [0] * count, 0
        for index, tone in enumerate(self.tones):
            following = self.tones[index + 1].start if index + 1 < len(self.tones) else inf
            end = min(tone.start + tone.seconds, following) * RATE - first
            begin, stop = max(round(tone.start * RATE - first), 0), round(min(end, count))
            if begin < stop:
                samples[begin:stop] = self._wave(tone, stop - begin)
            if end > count:
                break
            done += 1
        del self.tones[:done]
        return samples

    def _wave(self, tone: Tone, count: int) -> list[int]:
        if not tone.volume or (tone.wave is Wave.SQUARE and tone.hertz >= _HIGHEST_HEARD):
            return [0] * count
        high = round(_LOUDNESS * 10 ** ((tone.volume - LOUDEST) / 10))
        step, phase, low = tone.hertz / RATE, self._phase, -high
        if tone.wave is Wave.SQUARE:
            self._phase = (phase + count * step) % 1
            return [high if (phase + n * step) % 1.0 < 0.5 else low for n in range(count)]
        bits = _noise(tone.wave)
        size = len(bits)
        self._phase = (phase + count * step) % size
        return [high if bits[int(phase + n * step) % size] else low for n in range(count)]


@cache
def _noise(wave: Wave) -> bytes:
    """One round of a shift register, whose lowest bit, or two, are fed back into its top."""
    bits, register = bytearray(), 1
    while not bits or register != 1:
        bits.append(register & 1)
        feedback = register ^ register >> 1 if wave is Wave.WHITE else register
        register = register >> 1 | (feedback & 1) << _NOISE_BITS - 1
    return bytes(bits)
