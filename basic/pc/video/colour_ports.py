"""The VGA's ports for colour: the palette's registers, and the levels that each value mixes."""

from basic.pc.video.palette import cga_from_register, cga_to_register
from basic.pc.video.screen import Screen

COLOUR_PORTS = 0x3C0, 0x3C1, 0x3C6, 0x3C7, 0x3C8, 0x3C9
_REGISTER, _REGISTER_VALUE, _MASK, _READ_FROM, _WRITE_TO, _LEVEL = COLOUR_PORTS
_MODE, _BORDER, _PLANES, _PANNING = range(16, 20)  # the registers after the palette's
_BLINKING = 8


class ColourPorts:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.awaits_value = False  # port 3C0h takes a register's number and its value by turns
        self._register = 0x20
        self._others = {_MODE: 4, _PLANES: 15, _PANNING: 8}
        self._reading, self._writing, self._is_reading = 0, 64, False
        self._part = 0  # red, green or blue comes next

    def port_in(self, port: int) -> int:
        palette = self._screen.palette
        if port == _LEVEL:
            level = palette.levels(self._reading)[self._part]
            self._reading = self._after_level(self._reading)
            return level
        return {
            _REGISTER: self._register,
            _REGISTER_VALUE: self._get(self._register & 31),
            _MASK: palette.mask,
            _READ_FROM: 3 * self._is_reading,
            _WRITE_TO: self._writing,
        }[port]

    def port_out(self, port: int, byte: int) -> None:
        palette = self._screen.palette
        if port == _LEVEL:
            levels = bytearray(palette.levels(self._writing))
            levels[self._part] = byte
            palette.mix(self._writing, bytes(levels))
            self._writing = self._after_level(self._writing)
        elif port == _READ_FROM:
            self._reading, self._writing = byte, byte + 1 & 0xFF
            self._part, self._is_reading = 0, True
        elif port == _WRITE_TO:
            self._writing, self._part, self._is_reading = byte, 0, False
        elif port == _MASK:
            palette.mask = byte
        elif port == _REGISTER:
            if self.awaits_value:
                self._set(self._register & 31, byte)
            else:
                self._register = byte & 0x3F
            self.awaits_value = not self.awaits_value

    def _after_level(self, number: int) -> int:
        """Blue is followed by the next colour's red."""
        self._part = (self._part + 1) % 3
        return number + (self._part == 0) & 0xFF

    def _get(self, index: int) -> int:
        screen = self._screen
        if index < _MODE:
            return screen.palette.to_register(screen.palette.colours[index])
        if index == _BORDER:
            return cga_to_register(screen.border)
        return self._others.get(index, 0) | _BLINKING * (index == _MODE and screen.blinking)

    def _set(self, index: int, value: int) -> None:
        screen = self._screen
        if index < _MODE:
            screen.palette.colours[index] = screen.palette.from_register(value)
        elif index == _BORDER:
            screen.border = cga_from_register(value)
        elif index == _MODE:
            screen.blinking, self._others[index] = bool(value & _BLINKING), value & ~_BLINKING
        else:
            self._others[index] = value
