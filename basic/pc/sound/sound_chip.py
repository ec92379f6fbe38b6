"""The Tandy's SN76496: three square waves and a noise, each with its own volume."""

from math import inf

from basic.pc.bus import IDLE, Bus
from basic.pc.sound.tone import LOUDEST, Loudspeaker, Tone, Wave

VOICES = 3
NOISE_VOICE = 3
_PORTS = range(0xC0, 0xC8)
_HERTZ = 111_861  # what a voice's divisor divides
_NOISE_DIVISORS = (16, 32, 64)
_BORROWED_VOICE = 2  # whose pitch is the noise's fourth rate


class SoundChip:
    def __init__(self, bus: Bus, host: Loudspeaker) -> None:
        self._host = host
        self._settings = [0] * 4  # three divisors, and the noise's source
        self._volumes = [0] * 4
        self._register = 0
        bus.connect(self, _PORTS)

    def port_in(self, port: int) -> int:
        return IDLE

    def port_out(self, port: int, byte: int) -> None:
        """1vvrdddd picks a voice's pitch or volume, and 0-dddddd is the top of a divisor."""
        if byte & 0x80:
            self._register = byte >> 4 & 7
        voice, is_volume = divmod(self._register, 2)
        if is_volume:
            self._volumes[voice] = LOUDEST - (byte & 15)
        elif byte & 0x80 or voice == NOISE_VOICE:
            self._settings[voice] = self._settings[voice] & ~15 | byte & 15
        else:
            self._settings[voice] = self._settings[voice] & 15 | (byte & 63) << 4
        if is_volume or self._volumes[voice]:
            self._hold(voice)
        if voice == _BORROWED_VOICE and self._volumes[NOISE_VOICE]:
            self._hold(NOISE_VOICE)

    def play(self, voice: int, start: float, seconds: float, setting: int, volume: int) -> None:
        """`setting` is a divisor, or the noise's source. The voice is left silent afterwards."""
        self._settings[voice], self._volumes[voice] = setting, 0
        if volume:
            self._host.sound(self._tone(voice, start, seconds, volume))

    def silence(self) -> None:
        self._volumes = [0] * 4

    def _hold(self, voice: int) -> None:
        self._host.sound(self._tone(voice, self._host.clock.moment(), inf, self._volumes[voice]))

    def _tone(self, voice: int, start: float, seconds: float, volume: int) -> Tone:
        divisor, wave = self._settings[voice], Wave.SQUARE
        if voice == NOISE_VOICE:
            is_white, rate = divmod(divisor & 7, 4)
            divisor = (*_NOISE_DIVISORS, self._settings[_BORROWED_VOICE])[rate]
            wave = Wave.WHITE if is_white else Wave.PERIODIC
        return Tone(voice, start, seconds, _HERTZ / (divisor or 1024), volume, wave)


def divisor_for(hertz: int) -> int:
    """Ten bits reach no lower than 110 Hz, so that is what any lower pitch becomes."""
    return _HERTZ // max(hertz, 110)
