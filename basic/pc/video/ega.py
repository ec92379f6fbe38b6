"""Video memory as the EGA lays it out: four planes behind each address, steered by registers.

An address stands for eight pixels, which are handled as one number with a byte for each.
So colour 5 in all eight is 5 * _EACH, and the pixels that byte 81h lights are 0100000000000001h.
"""

from basic.pc.bus import Bus
from basic.pc.video.modes import VIDEO_START, Layout, Mode
from basic.pc.video.pixels import unpacked

_END = VIDEO_START + 0x10000
_EACH = 0x0101010101010101
_SEQUENCER, _GRAPHICS = 0x3C4, 0x3CE  # each takes a register's number; the next port, its value
_PLANES_TO_WRITE = 2  # of the sequencer
_COLOUR, _PLANES_FROM_COLOUR, _SOUGHT, _FUNCTION, _PLANE_TO_READ, _MODES = range(6)
_PLANES_TO_COMPARE, _BIT_MASK = 7, 8
_COMPARING = 8  # the bit of _MODES that makes a read seek a colour


class EgaLayout(Layout):
    def __init__(self, bus: Bus, mode: Mode, stores: list[bytearray]) -> None:
        super().__init__(bus)
        self._stores, self._page_size = stores, mode.page_size
        self._spread = [int.from_bytes(pixels) for pixels in unpacked(1)]
        self._gathered = {pixels: byte for byte, pixels in enumerate(self._spread)}
        self._sequencer, self._graphics = bytearray(256), bytearray(256)
        self._sequencer[_PLANES_TO_WRITE] = self._graphics[_PLANES_TO_COMPARE] = 15
        self._graphics[_BIT_MASK] = 0xFF
        self._selected = {_SEQUENCER: 0, _GRAPHICS: 0}
        self._latched = 0  # the pixels last read

    def read(self, address: int) -> int:
        if address >= _END:
            return self.ram[address]
        store, start = self._locate(address)
        self._latched = pixels = int.from_bytes(store[start : start + 8])
        registers = self._graphics
        if registers[_MODES] & _COMPARING:
            planes = registers[_PLANES_TO_COMPARE] & 15
            wrong = (pixels ^ registers[_SOUGHT] * _EACH) & planes * _EACH
            return self._gathered[~(wrong | wrong >> 1 | wrong >> 2 | wrong >> 3) & _EACH]
        return self._gathered[pixels >> (registers[_PLANE_TO_READ] & 3) & _EACH]

    def write(self, address: int, byte: int) -> None:
        store, start = self._locate(address)
        if old := store[start : start + 8]:
            planes = (self._sequencer[_PLANES_TO_WRITE] & 15) * _EACH
            new = int.from_bytes(old) & ~planes | self._pixels_for(byte) & planes
            store[start : start + 8] = new.to_bytes(8)

    def port_in(self, port: int) -> int:
        if port in self._selected:
            return self._selected[port]
        return self._registers(port - 1)[self._selected[port - 1]]

    def port_out(self, port: int, byte: int) -> None:
        if port in self._selected:
            self._selected[port] = byte
        else:
            self._registers(port - 1)[self._selected[port - 1]] = byte

    def _registers(self, port: int) -> bytearray:
        return self._sequencer if port == _SEQUENCER else self._graphics

    def _pixels_for(self, byte: int) -> int:
        """What the write mode makes of a byte. Pixels that it masks out come from the latches."""
        registers, latched = self._graphics, self._latched
        write_mode, mask = registers[_MODES] & 3, registers[_BIT_MASK]
        turned = byte * 0x101 >> (registers[_FUNCTION] & 7) & 0xFF
        if write_mode == 0:
            fixed = registers[_PLANES_FROM_COLOUR] * _EACH
            pixels = self._spread[turned] * 15 & ~fixed | registers[_COLOUR] * _EACH & fixed
        elif write_mode == 1:
            return latched
        elif write_mode == 2:
            pixels = byte * _EACH
        else:
            pixels, mask = registers[_COLOUR] * _EACH, mask & turned
        if function := registers[_FUNCTION] >> 3 & 3:
            pixels = (pixels & latched, pixels | latched, pixels ^ latched)[function - 1]
        changing = self._spread[mask] * 15
        return pixels & changing | latched & ~changing

    def _locate(self, address: int) -> tuple[bytearray, int]:
        """A page's pixels and an index, which lies past their end where nothing is shown."""
        page, within = divmod(address - VIDEO_START, self._page_size)
        return (self._stores[page] if page < len(self._stores) else bytearray()), 8 * within
