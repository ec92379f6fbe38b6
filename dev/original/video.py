"""Turns the harness's STATE.BIN into the screen's text and a PNG.

It shares only the fonts and the PNG writer with pybasic, so as to be a fair witness.
"""

import struct
from functools import cache

from basic.base.codepages import CP437
from basic.pc.video import png
from basic.pc.video.fonts import load_shapes

_CGA_DEPTH = {4: 2, 5: 2, 6: 1}
_TANDY_BANKS = {8: 2, 9: 4, 10: 4}
_EGA_SIZE = {0x0D: (320, 200), 0x0E: (640, 200), 0x10: (640, 350)}


class Video:
    def __init__(self, state: bytes, is_tandy: bool = False) -> None:
        self._mode, self._columns = state[0x49], state[0x4A]
        (self._page,) = struct.unpack_from("<H", state, 0x4E)
        registers, dac = state[256:272], [round(level * 255 / 63) for level in state[273:1041]]
        self.palette = [(dac[3 * r], dac[3 * r + 1], dac[3 * r + 2]) for r in registers]
        if is_tandy:
            self.palette = [_rgbi(r & 15) for r in registers]
        self._cga, self._planes = state[1041 : 1041 + 0x8000], state[1041 + 0x8000 :]

    def text(self) -> str | None:
        """The 25 rows, or None in a graphics mode."""
        if not self.is_text:
            return None
        rows = ("".join(CP437.glyphs[code] for code in row[::2]) for row in self._cells())
        return "".join(row.rstrip() + "\n" for row in rows)

    @property
    def is_text(self) -> bool:
        return self._mode <= 3

    def contents(self) -> tuple[int, bytes]:
        """The width, and the cells of a text screen or else a byte for each pixel."""
        if self.is_text:
            return self._columns, b"".join(self._cells())
        rows = self._pixels()
        return len(rows[0]), b"".join(rows)

    def png(self) -> bytes:
        rows = self._pixels()
        return png.encode(len(rows[0]), len(rows), b"".join(rows), self.palette)

    def _pixels(self) -> list[bytes]:
        if self.is_text:
            return self._text_pixels()
        if self._mode in _CGA_DEPTH:
            return self._cga_pixels(_CGA_DEPTH[self._mode])
        if self._mode in _TANDY_BANKS:
            return self._tandy_pixels(_TANDY_BANKS[self._mode])
        if self._mode not in _EGA_SIZE:
            raise ValueError(f"the original ends in BIOS mode {self._mode}, which cannot be read")
        return self._ega_pixels(*_EGA_SIZE[self._mode])

    def _cells(self) -> list[bytes]:
        size = 2 * self._columns
        return [self._cga[self._page + size * row :][:size] for row in range(25)]

    def _text_pixels(self) -> list[bytes]:
        font = load_shapes(CP437, 16)
        return [
            bytes(
                attribute & 15 if font[code][y] >> bit & 1 else attribute >> 4 & 7
                for code, attribute in zip(row[::2], row[1::2], strict=True)
                for bit in range(7, -1, -1)
            )
            for row in self._cells()
            for y in range(16)
        ]

    def _cga_pixels(self, depth: int) -> list[bytes]:
        return [
            _spread(self._cga[0x2000 * (y % 2) + 80 * (y // 2) :][:80], depth) for y in range(200)
        ]

    def _tandy_pixels(self, banks: int) -> list[bytes]:
        size = 40 * banks
        rows = [self._cga[0x2000 * (y % banks) + size * (y // banks) :][:size] for y in range(200)]
        if self._mode != 10:
            return [_spread(row, 4) for row in rows]
        planes = [zip(_spread(row[::2], 1), _spread(row[1::2], 1), strict=True) for row in rows]
        return [bytes(low | high << 1 for low, high in row) for row in planes]

    def _ega_pixels(self, width: int, height: int) -> list[bytes]:
        size = width * height // 8
        planes = (_spread(self._planes[self._page + (p << 16) :][:size], 1) for p in range(4))
        pixels = sum(int.from_bytes(bits) << p for p, bits in enumerate(planes)).to_bytes(8 * size)
        return [pixels[start : start + width] for start in range(0, len(pixels), width)]


def _rgbi(colour: int) -> tuple[int, int, int]:
    """What a colour monitor shows for four bits. It turns dark yellow into brown."""
    red, green, blue = (170 * (colour >> bit & 1) + 85 * (colour >> 3) for bit in (2, 1, 0))
    return red, 85 if colour == 6 else green, blue


def _spread(data: bytes, depth: int) -> bytes:
    """A byte for each `depth` bits."""
    return b"".join(map(_spread_bytes(depth).__getitem__, data))


@cache
def _spread_bytes(depth: int) -> list[bytes]:
    shifts = range(8 - depth, -1, -depth)
    return [bytes(byte >> shift & (1 << depth) - 1 for shift in shifts) for byte in range(256)]
