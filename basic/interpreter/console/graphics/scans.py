"""How far PAINT gets along a row. The original scans by bytes, and errs if a VIEW cuts one."""

from basic.interpreter.console.graphics.canvas import Canvas

_PLANAR_BYTE = 8


class Scanner:
    """Stops at the border or the view's edge, as the original does in the EGA's modes."""

    def __init__(self, canvas: Canvas, border: int) -> None:
        self._pixels, self._width, self._border = canvas.screen.pixels, canvas.width, border
        self._left, _, self._right, _ = canvas.paint_limits

    def run_start(self, x: int, y: int) -> int:
        row = y * self._width
        found = self._pixels.rfind(self._border, row + self._left, row + x)
        return min(self._left, x) if found < 0 else found + 1 - row

    def run_end(self, x: int, y: int) -> tuple[int, int]:
        """The first pixel not to paint, and the one on which the scan halts."""
        # An edge that is the first pixel of its byte is painted unseen.
        found = self._next_border(x, self._right + bool(self._right % _PLANAR_BYTE), y)
        return (self._right + 1, self._right) if found is None else (found, found)

    def _next_border(self, start: int, stop: int, y: int) -> int | None:
        row = y * self._width
        found = self._pixels.find(self._border, row + start, row + stop)
        return None if found < 0 else found - row


class PackedScanner(Scanner):
    """In the CGA's modes, an edge's place within its byte also limits the byte with the border."""

    def __init__(self, canvas: Canvas, border: int) -> None:
        super().__init__(canvas, border)
        self._size = 8 // canvas.screen.mode.packing.bits  # pixels to a byte

    def run_start(self, x: int, y: int) -> int:
        start, size = Scanner.run_start(self, x, y), self._size
        if self._left % size and start > self._left and (byte := (start - 1) // size) < x // size:
            return max(start, byte * size + self._left % size)
        return start

    def run_end(self, x: int, y: int) -> tuple[int, int]:
        size, last = self._size, self._right
        byte_end = x - x % size + size
        if x % size and byte_end > last:
            # From within the last byte, the scan misses the edge and loses its place.
            found = self._next_border(x, byte_end, y)
            return (byte_end, byte_end + 3 * size - 1) if found is None else (found, found)
        found = self._next_border(x, last + 1, y)
        if found is None:
            return max(last + 1, x), last
        if found % size > last % size and (found >= byte_end or not x % size):
            last = found - found % size + last % size
            return last + 1, last
        return found, found


def scanner(canvas: Canvas, border: int) -> Scanner:
    return (PackedScanner if canvas.screen.mode.packing.planes == 1 else Scanner)(canvas, border)
