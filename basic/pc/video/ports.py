"""The CGA's ports. A VGA ignores 3D8h and 3D9h, but programs that use them expect a CGA."""

from collections import deque

from basic.pc.bus import IDLE
from basic.pc.video.colour_ports import ColourPorts
from basic.pc.video.modes import Colouring
from basic.pc.video.screen import Screen

_INDEX, _DATA, _MODE, _COLOURS, _STATUS = CGA_PORTS = 0x3D4, 0x3D5, 0x3D8, 0x3D9, 0x3DA
MDA_PORTS = 0x3B4, 0x3B5, 0x3B8, 0x3BA  # the same, while the monochrome adapter is in use
_FIRST_LINE, _LAST_LINE = 10, 11
_BLINKING = 0x20


class CgaPorts:
    def __init__(self, screen: Screen, colours: ColourPorts) -> None:
        self._screen, self._colours = screen, colours
        self._retrace = deque((1, 0, 1, 9))  # so that a wait for either kind ends
        self._index = 0
        self._registers = bytearray(256)  # the display controller's
        self._last_from_bios: dict[int, int] = {}

    def port_in(self, port: int) -> int:
        port = self._as_cga(port)
        if port == _STATUS:
            self._colours.awaits_value = False
            self._retrace.rotate(-1)
            return self._retrace[0]
        if port == _DATA:
            self._catch_up()
            return self._registers[self._index]
        return self._index if port == _INDEX else IDLE

    def port_out(self, port: int, byte: int) -> None:
        port = self._as_cga(port)
        if port == _INDEX:
            self._index = byte
        elif port == _DATA:
            self._set_register(byte)
        elif port == _MODE:
            self._screen.blinking = bool(byte & _BLINKING)
        elif port == _COLOURS:
            self._select_colours(byte)

    def _as_cga(self, port: int) -> int:
        return port + 0x20 if port in MDA_PORTS and self._screen.mode.is_monochrome else port

    def _set_register(self, byte: int) -> None:
        cursor = self._screen.cursor
        if self._index == _FIRST_LINE:
            cursor.set_lines(byte, cursor.shape[1])
        elif self._index == _LAST_LINE:
            cursor.shape = cursor.shape[0], byte & 31
        self._catch_up()
        self._registers[self._index] = byte

    def _catch_up(self) -> None:
        """Makes the writes that the BIOS would have made, as the page and the cursor changed."""
        screen, mode = self._screen, self._screen.mode
        row, column = screen.positions[screen.visible_page]
        start = screen.visible_page * mode.page_size // 2
        lines = screen.cursor.stretched(mode.cell_height) if screen.cursor.shown else (0x1E, 0)
        place = start + row * mode.columns + column
        values = *lines, *divmod(start, 256), *divmod(place, 256)
        for index, value in enumerate(values, _FIRST_LINE):
            if self._last_from_bios.get(index) != value:
                self._registers[index] = self._last_from_bios[index] = value

    def _select_colours(self, byte: int) -> None:
        """The low four bits are the border, and also the background or the only ink."""
        screen, colouring = self._screen, self._screen.mode.colouring
        if colouring is Colouring.MONOCHROME:
            screen.palette.colours[1] = byte & 15
        elif colouring is not Colouring.FREE:
            screen.border = byte & 15
        if colouring is Colouring.FIXED_PALETTES:
            screen.palette.colours[0] = byte & 15
            screen.palette.select_cga(byte >> 5 & 1, bright=bool(byte & 0x10))
