"""INT 10h's functions 0Bh and 10h: the CGA's colours, the EGA's palette and the VGA's mixing."""

from basic.pc.bios import Unserved
from basic.pc.bus import linear
from basic.pc.computer import Computer
from basic.pc.cpu.registers import Registers
from basic.pc.video.palette import cga_from_register, cga_to_register

_BORDER = 16  # its place in a table of the palette's registers


class ColourServices:
    def __init__(self, pc: Computer) -> None:
        self._bus, self._screen = pc.bus, pc.screen

    def select(self, registers: Registers) -> None:
        """With BH=0, BL is the border, the background and the brightness; else a fixed palette."""
        screen, palette = self._screen, self._screen.palette
        if registers.bh == 0:
            palette.selector = palette.selector & 0xE0 | registers.bl & 0x1F
            screen.border = registers.bl & 15
        else:
            palette.selector = palette.selector & 0xDF | (registers.bl & 1) << 5
        if screen.mode.is_text:
            return
        if registers.bh == 0:
            palette.colours[0] = palette.from_cga(screen.border)
        if screen.mode.rgbi_colours and screen.mode.colours != 4:
            return
        first = 2 | palette.selector >> 5 & 1 | palette.selector >> 1 & 8
        palette.colours[1:4] = [palette.from_cga(first + step) for step in (0, 2, 4)]

    def serve(self, registers: Registers) -> None:
        bus, table = self._bus, linear(registers.es, registers.dx)
        palette = self._screen.palette
        match registers.al:
            case 0x00:
                self._set(registers.bl & 15, registers.bh)
            case 0x01:
                self._set(_BORDER, registers.bh)
            case 0x02:
                for index, value in enumerate(bus.read_block(table, _BORDER + 1)):
                    self._set(index, value)
            case 0x03:
                self._screen.blinking = bool(registers.bl & 1)
            case 0x07:
                registers.bh = self._get(registers.bl & 15)
            case 0x08:
                registers.bh = self._get(_BORDER)
            case 0x09:
                bus.write_block(table, bytes(map(self._get, range(_BORDER + 1))))
            case 0x10:
                palette.mix(registers.bl, bytes((registers.dh, registers.ch, registers.cl)))
            case 0x12:
                levels = bus.read_block(table, 3 * registers.cx)
                for index in range(registers.cx):
                    palette.mix(registers.bl + index, levels[3 * index : 3 * index + 3])
            case 0x15:
                registers.dh, registers.ch, registers.cl = palette.levels(registers.bl)
            case 0x17:
                numbers = range(registers.bl, registers.bl + registers.cx)
                bus.write_block(table, b"".join(map(palette.levels, numbers)))
            case 0x18:
                palette.mask = registers.bl
            case 0x19:
                registers.bx = palette.mask
            case _:
                raise Unserved(f"INT 10h function {registers.ax:04X}h")

    def _get(self, index: int) -> int:
        if index == _BORDER:
            return cga_to_register(self._screen.border)
        return self._screen.palette.to_register(self._screen.palette.colours[index])

    def _set(self, index: int, value: int) -> None:
        if index == _BORDER:
            self._screen.border = cga_from_register(value)
        else:
            self._screen.palette.colours[index] = self._screen.palette.from_register(value)
