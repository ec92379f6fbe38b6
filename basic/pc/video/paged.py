"""Video memory as the Tandy 1000 lays it out. The bus shows the active page alone."""

from basic.pc.bus import Bus
from basic.pc.video.memory import BankedLayout, TextLayout
from basic.pc.video.modes import CGA_START, Mode
from basic.pc.video.pixels import Planar

_PLANES = Planar(2)
_TEXT_SIZE = 0x4000


class TwiceShownText(TextLayout):
    """The 16K of the text's pages appear twice over."""

    def read(self, address: int) -> int:
        return super().read(_folded(address))

    def write(self, address: int, byte: int) -> None:
        super().write(_folded(address), byte)

    def _holds(self, address: int, size: int) -> bool:
        return 0 <= address - CGA_START <= _TEXT_SIZE - size


def _folded(address: int) -> int:
    return address if address < CGA_START else CGA_START + (address - CGA_START) % _TEXT_SIZE


class PagedLayout(BankedLayout):
    """A page of 16K appears twice over."""

    def __init__(self, bus: Bus, mode: Mode, stores: list[bytearray]) -> None:
        super().__init__(bus, mode, stores)
        self._active = 0

    def select_page(self, number: int) -> None:
        self._active = number

    def use_stores(self, stores: list[bytearray]) -> None:
        self._stores = stores

    def _locate(self, address: int) -> tuple[bytearray | None, int]:
        if address < CGA_START:
            return None, 0
        within = (address - CGA_START) % self._page_size
        return super()._locate(CGA_START + self._active * self._page_size + within)


class PairedLayout(PagedLayout):
    """Eight pixels take two bytes: their low bits, and then their high bits."""

    def read(self, address: int) -> int:
        store, start = self._locate(address & ~1)
        if store is None:
            return super().read(address)
        return _PLANES.pack(store[start : start + 8])[address & 1]

    def write(self, address: int, byte: int) -> None:
        store, start = self._locate(address & ~1)
        if store is not None:
            pair = bytearray(_PLANES.pack(store[start : start + 8]))
            pair[address & 1] = byte
            store[start : start + 8] = _PLANES.unpack(bytes(pair))

    def write_block(self, address: int, data: bytes) -> None:
        for offset, byte in enumerate(data):
            self.write(address + offset, byte)
