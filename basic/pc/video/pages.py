"""A page of video memory, seen as 25 rows of characters. Rows and columns count from 1."""

from typing import Protocol

from basic.pc.video.fonts import ScreenFont
from basic.pc.video.modes import ROWS, Mode

INVERTING = 0x80  # in the colour of a dot, or of a character in a picture
_BLANK_CELLS = [bytearray((32, attribute)) for attribute in range(256)]
_LIT_AS_DIGIT = b"0" + b"1" * 255


class VideoPage(Protocol):
    store: bytearray  # what holds it, for the mode's layout to show on the bus

    def put(self, row: int, column: int, text: bytes, attribute: int) -> None:
        """Writes `text`, which must fit in the row."""

    def fill(self, row: int, column: int, count: int, attribute: int) -> None:
        """Blanks cells of one row, in colour."""

    def characters(self, row: int) -> bytes: ...

    def attributes(self, row: int) -> bytes: ...

    def move(self, row: int, column: int, count: int, to_row: int, to_column: int) -> None:
        """Copies `count` cells from one row."""

    def move_rows(self, row: int, count: int, to_row: int) -> None: ...

    def clear_rows(self, first: int, last: int, attribute: int) -> None: ...

    def copy_from(self, other: "VideoPage") -> None: ...

    def contents(self) -> bytes: ...


class TextPage:
    """A stretch of the adapter's memory: a character byte and an attribute byte for each cell."""

    def __init__(self, mode: Mode, memory: bytearray, start: int) -> None:
        self.store = memory
        self._row_size = 2 * mode.columns
        self._origin = start - self._row_size  # where a row 0 would be

    def put(self, row: int, column: int, text: bytes, attribute: int) -> None:
        start = self._origin + row * self._row_size + 2 * column - 2
        cells = _BLANK_CELLS[attribute] * len(text)
        cells[::2] = text
        self.store[start : start + len(cells)] = cells

    def fill(self, row: int, column: int, count: int, attribute: int) -> None:
        self.put(row, column, b" " * count, attribute)

    def characters(self, row: int) -> bytes:
        return bytes(self.store[self._rows(row, 1)][::2])

    def attributes(self, row: int) -> bytes:
        return bytes(self.store[self._rows(row, 1)][1::2])

    def move(self, row: int, column: int, count: int, to_row: int, to_column: int) -> None:
        source = self._origin + row * self._row_size + 2 * column - 2
        target = self._origin + to_row * self._row_size + 2 * to_column - 2
        self.store[target : target + 2 * count] = self.store[source : source + 2 * count]

    def move_rows(self, row: int, count: int, to_row: int) -> None:
        origin, size = self._origin, self._row_size
        source, target, length = origin + row * size, origin + to_row * size, count * size
        self.store[target : target + length] = self.store[source : source + length]

    def clear_rows(self, first: int, last: int, attribute: int) -> None:
        start, length = self._origin + first * self._row_size, (last - first + 1) * self._row_size
        self.store[start : start + length] = _BLANK_CELLS[attribute] * (length // 2)

    def copy_from(self, other: VideoPage) -> None:
        self.store[self._rows(1, ROWS)] = other.contents()

    def contents(self) -> bytes:
        return bytes(self.store[self._rows(1, ROWS)])

    def _rows(self, first: int, count: int) -> slice:
        start = self._origin + first * self._row_size
        return slice(start, start + count * self._row_size)


class GraphicsPage:
    """Pixels, a byte each. Characters are drawn into them and read back by their shapes."""

    def __init__(self, mode: Mode, font: ScreenFont) -> None:
        self.pixels = self.store = bytearray(mode.width * mode.height)
        self._font = font
        self._width = mode.width
        self._row_size = mode.width * mode.cell_height
        self._colour_mask = mode.colours - 1
        self._sole_ink = int(mode.colours == 2)  # then text shows, whatever its colour

    def put(self, row: int, column: int, text: bytes, attribute: int) -> None:
        if attribute & INVERTING:
            self._invert(row, column, text, attribute ^ INVERTING)
            return
        if not text.isascii():
            self._font.refresh()
        colour = (attribute & self._colour_mask | self._sole_ink) << 8
        start = self._corner(row, column)
        for line in self._font.scan_lines([colour | code for code in text]):
            self.pixels[start : start + len(line)] = line
            start += self._width

    def _invert(self, row: int, column: int, text: bytes, attribute: int) -> None:
        """Combines `text` by XOR with what is there."""
        band = self._rows(row, 1)
        before = int.from_bytes(self.pixels[band])
        self.clear_rows(row, row, 0)
        self.put(row, column, text, attribute)
        self.pixels[band] = (before ^ int.from_bytes(self.pixels[band])).to_bytes(self._row_size)

    def fill(self, row: int, column: int, count: int, attribute: int) -> None:
        corner, line = self._corner(row, column), bytes([attribute & self._colour_mask]) * 8 * count
        for start in range(corner, corner + self._row_size, self._width):
            self.pixels[start : start + len(line)] = line

    def characters(self, row: int) -> bytes:
        """What each cell's lit pixels spell, with a blank for a shape that is no character."""
        columns = self._width // 8
        digits = self.pixels[self._rows(row, 1)].translate(_LIT_AS_DIGIT)
        packed = int(digits, 2).to_bytes(self._row_size // 8)
        self._font.refresh()
        codes = self._font.codes
        return bytes(codes.get(packed[column::columns]) or 32 for column in range(columns))

    def attributes(self, row: int) -> bytes:
        """The highest colour in each cell."""
        band, width = self.pixels[self._rows(row, 1)], self._width
        highest = [max(band[x::width]) for x in range(width)]
        return bytes(max(highest[x : x + 8]) for x in range(0, width, 8))

    def move(self, row: int, column: int, count: int, to_row: int, to_column: int) -> None:
        source, target = self._corner(row, column), self._corner(to_row, to_column)
        for y in range(0, self._row_size, self._width):
            line = self.pixels[source + y : source + y + 8 * count]
            self.pixels[target + y : target + y + 8 * count] = line

    def move_rows(self, row: int, count: int, to_row: int) -> None:
        self.pixels[self._rows(to_row, count)] = self.pixels[self._rows(row, count)]

    def clear_rows(self, first: int, last: int, attribute: int) -> None:
        count = last - first + 1
        self.pixels[self._rows(first, count)] = bytes(count * self._row_size)

    def copy_from(self, other: VideoPage) -> None:
        self.pixels[:] = other.contents()

    def contents(self) -> bytes:
        return bytes(self.pixels)

    def _corner(self, row: int, column: int) -> int:
        return (row - 1) * self._row_size + 8 * (column - 1)

    def _rows(self, first: int, count: int) -> slice:
        return slice((first - 1) * self._row_size, (first - 1 + count) * self._row_size)
