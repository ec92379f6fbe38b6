"""INT 10h's function 11h: the shapes of the characters, as far as 25 rows remain."""

from basic.pc.bios import Unserved
from basic.pc.bus import linear
from basic.pc.computer import Computer
from basic.pc.cpu.registers import Registers
from basic.pc.video.fonts import IN_ROM, UPPER_GLYPHS_IN_ROM, UPPER_GLYPHS_VECTOR, split_shapes
from basic.pc.video.modes import ROWS

_ROM_SEGMENT = 0xC000
_TABLES = {2: IN_ROM[14], 3: IN_ROM[8], 4: UPPER_GLYPHS_IN_ROM, 6: IN_ROM[16]}  # by BH
_HEIGHTS = {1: 14, 2: 8, 4: 16}  # of the ROM's font that AL asks for
_SELECTING_BLOCK = 3  # in AL: the one font that is loaded stays in use
_REFITTING = 0x10  # in AL: the rows are to take the font's height


class FontServices:
    def __init__(self, pc: Computer) -> None:
        self._bus, self._screen = pc.bus, pc.screen

    def serve(self, registers: Registers) -> None:
        font = registers.al & ~_REFITTING
        if font == 0 and registers.bh:
            count = min(registers.cx, 256)
            table = self._bus.read_block(linear(registers.es, registers.bp), count * registers.bh)
            self._load(registers, registers.dl, split_shapes(table, registers.bh))
        elif font in _HEIGHTS:
            self._load(registers, 0, self._screen.shapes_in_rom(_HEIGHTS[font]))
        elif registers.al == 0x20:
            self._bus.write_word(UPPER_GLYPHS_VECTOR, registers.bp)
            self._bus.write_word(UPPER_GLYPHS_VECTOR + 2, registers.es)
        elif registers.al == 0x30:
            self._describe(registers)
        elif registers.al != _SELECTING_BLOCK:
            raise Unserved(f"INT 10h function {registers.ax:04X}h")

    def _load(self, registers: Registers, first: int, shapes: list[bytes]) -> None:
        screen, height = self._screen, self._screen.mode.cell_height
        if registers.al & _REFITTING and shapes and len(shapes[0]) != height:
            raise Unserved(f"INT 10h function {registers.ax:04X}h (other than 25 rows)")
        if screen.mode.is_text:
            screen.define_glyphs(first, [shape[:height].ljust(height, b"\0") for shape in shapes])

    def _describe(self, registers: Registers) -> None:
        height = self._screen.mode.cell_height
        registers.cx, registers.dl = height, ROWS - 1
        if registers.bh == 0:
            registers.bp = self._bus.read_word(UPPER_GLYPHS_VECTOR)
            registers.es = self._bus.read_word(UPPER_GLYPHS_VECTOR + 2)
        else:
            registers.es = _ROM_SEGMENT
            registers.bp = _TABLES.get(registers.bh, IN_ROM[height]) - linear(_ROM_SEGMENT, 0)
