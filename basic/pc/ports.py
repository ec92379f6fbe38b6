"""The ports that are not the video adapter's."""

from math import inf

from basic.pc.bus import IDLE, Bus
from basic.pc.clock import TIMER_HERTZ
from basic.pc.host import Input
from basic.pc.input.keyboard import KeyLine
from basic.pc.sound.tone import Loudspeaker, Tone
from basic.pc.timer import TIMER_PORTS, Timer

_PITCH, _KEYBOARD, _SPEAKER, _GAME_PORT = 0x42, 0x60, 0x61, 0x201
_DMA, _PRINTER_LATCHES = range(9), (0x378, 0x37A)
_IDLE_PORTS = {0x379: 0x87, **dict.fromkeys(_DMA, 0)}


class SystemPorts:
    def __init__(self, bus: Bus, line: KeyLine, supply: Input, speaker: Loudspeaker) -> None:
        self._line, self._input, self._speaker = line, supply, speaker
        self._gate, self._timer = 0, Timer(speaker.clock)
        bus.connect(self._timer, TIMER_PORTS)
        self._latches = dict.fromkeys(_PRINTER_LATCHES, 0)  # they give back what was written
        bus.connect(self, (_PITCH, _KEYBOARD, _SPEAKER, _GAME_PORT, *_IDLE_PORTS, *self._latches))

    def port_in(self, port: int) -> int:
        if port == _PITCH:
            return self._timer.port_in(port)
        if port == _KEYBOARD:
            self._input.keys_waiting()
            return self._line.last_scan
        if port == _GAME_PORT:  # the buttons pull their bits low
            held = self._input.buttons()
            return 0xFF ^ (held & 9 | (held & 2) << 1 | (held & 4) >> 1) << 4
        if port in self._latches:
            return self._latches[port]
        return self._gate if port == _SPEAKER else _IDLE_PORTS.get(port, IDLE)

    def port_out(self, port: int, byte: int) -> None:
        """The speaker can be driven by hand: a divisor, low byte first, and a gate."""
        if port == _PITCH:
            self._timer.port_out(port, byte)
        elif port == _SPEAKER:
            self._gate, self._timer.speaker.is_running = byte, bool(byte & 1)
        else:
            if port in self._latches:
                self._latches[port] = byte
            return
        self._speaker.silence()
        if self._gate & 3 == 3:
            now = self._speaker.clock.moment()
            self._speaker.sound(Tone(0, now, inf, TIMER_HERTZ / self._timer.speaker.divisor))
