"""Video memory as the CGA lays it out: cells of text, or banks of packed pixels."""

from basic.pc.bus import Bus
from basic.pc.video.modes import CGA_START, MDA_START, Layout, Mode
from basic.pc.video.pixels import unpacked

_BANK_SIZE = 0x2000


class TextLayout(Layout):
    """The one store that all the pages share is the memory itself."""

    def __init__(self, bus: Bus, mode: Mode, stores: list[bytearray]) -> None:
        super().__init__(bus)
        self._cells, self._start = stores[0], MDA_START if mode.is_monochrome else CGA_START

    def read(self, address: int) -> int:
        return self._cells[address - self._start] if self._holds(address, 1) else self.ram[address]

    def write(self, address: int, byte: int) -> None:
        if self._holds(address, 1):
            self._cells[address - self._start] = byte
        else:
            self.ram[address] = byte

    def read_block(self, address: int, size: int) -> bytes:
        if not self._holds(address, size):
            return super().read_block(address, size)
        start = address - self._start
        return bytes(self._cells[start : start + size])

    def write_block(self, address: int, data: bytes) -> None:
        if self._holds(address, len(data)):
            start = address - self._start
            self._cells[start : start + len(data)] = data
        else:
            super().write_block(address, data)

    def _holds(self, address: int, size: int) -> bool:
        return 0 <= address - self._start <= len(self._cells) - size


class BankedLayout(Layout):
    """Rows are dealt out among a page's banks of 8K: with two, the odd rows lie in the second."""

    def __init__(self, bus: Bus, mode: Mode, stores: list[bytearray]) -> None:
        super().__init__(bus)
        self._stores, self._packing, self._page_size = stores, mode.packing, mode.page_size
        self._banks, self._width, self._height = (
            mode.page_size // _BANK_SIZE,
            mode.width,
            mode.height,
        )
        self._span = 8 // mode.packing.bits  # the pixels in a byte
        self._row_size = mode.width // self._span
        self._pixels_of = unpacked(mode.packing.bits)
        self._byte_of = {pixels: byte for byte, pixels in enumerate(self._pixels_of)}

    def read(self, address: int) -> int:
        store, start = self._locate(address)
        if store is None:
            return 0 if address >= CGA_START else self.ram[address]
        return self._byte_of[bytes(store[start : start + self._span])]

    def write(self, address: int, byte: int) -> None:
        store, start = self._locate(address)
        if store is not None:
            store[start : start + self._span] = self._pixels_of[byte]
        else:
            self.ram[address] = byte

    def write_block(self, address: int, data: bytes) -> None:
        """A row at a time, since programs show whole pictures by BLOAD."""
        done = 0
        while done < len(data):
            store, start = self._locate(address + done)
            if store is None:
                done += 1
                continue
            piece = data[done : done + (self._width - start % self._width) // self._span]
            store[start : start + len(piece) * self._span] = self._packing.unpack(piece)
            done += len(piece)

    def _locate(self, address: int) -> tuple[bytearray | None, int]:
        """The pixels of the page at `address`, if it shows any, and the index of its first."""
        page, within = divmod(address - CGA_START, self._page_size)
        row, column = divmod(within % _BANK_SIZE, self._row_size)
        y = row * self._banks + within // _BANK_SIZE
        if 0 <= page < len(self._stores) and y < self._height:
            return self._stores[page], y * self._width + column * self._span
        return None, 0
