"""PAINT: a flood fill by runs, which like the original's stops where it has nothing to change."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from basic.base.errors import BasicError, Error, in_range
from basic.interpreter.console.graphics.canvas import Canvas
from basic.interpreter.console.graphics.scans import scanner
from basic.pc.video.modes import Mode

_MOST_TILE_ROWS = 64
_MOST_RUNS = 500_000  # a tile with blank rows can go round an island for ever


class Pattern(NamedTuple):
    """Whole rows of pixels, repeated down the screen.

    A row that looks like the background proves nothing, so the fill goes on past it.
    """

    rows: list[bytes]
    like_background: list[bool]
    last_bytes: bytes = b""  # of each row of a tile


def solid(mode: Mode, colour: int) -> Pattern:
    return Pattern([bytes([colour]) * mode.width], [False])


def tiled(mode: Mode, tile: bytes, background: bytes | None) -> Pattern:
    planes = mode.packing.planes
    packed = [tile[at : at + planes].ljust(planes, b"\0") for at in range(0, len(tile), planes)]
    in_range(len(packed), 1, _MOST_TILE_ROWS)
    alike = [row == (background or b"")[:planes].ljust(planes, b"\0") for row in packed]
    thrice = alike * 3
    if background == b"" or (background and any(all(thrice[n : n + 3]) for n in range(len(alike)))):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    rows = map(mode.packing.unpack, packed)
    last_bytes = bytes(row[-1] for row in packed)
    return Pattern([row * (mode.width // len(row)) for row in rows], alike, last_bytes)


class Flood:
    def __init__(
        self, canvas: Canvas, pattern: Pattern, border: int, glance: Callable[[], None]
    ) -> None:
        self._canvas, self._glance = canvas, glance
        self._pixels, self._width = canvas.screen.pixels, canvas.width
        self._view = canvas.paint_limits
        self._scanner = scanner(canvas, border)
        self._rows, self._like_background, self._last_bytes = pattern
        self._border, self._border_byte = border, bytes([border])
        # Stretches of a row beyond which, up (-1) or down (1), there may be more to paint.
        self._queue: deque[tuple[int, int, int, int]] = deque()

    def start(self, x: int, y: int) -> None:
        self._last_row = y
        if self._canvas.colour_at(x, y) not in (-1, self._border) and self._view.holds(x, y):
            self._flood(x, y)
        if last_bytes := self._last_bytes:
            self._canvas.use_byte(last_bytes[self._last_row % len(last_bytes)])

    def _flood(self, x: int, y: int) -> None:
        left, (right, _) = self._scanner.run_start(x, y), self._scanner.run_end(x, y)
        self._paint(left, right, y)
        queue = self._queue
        queue += [(left, right, y, -1), (left, right, y, 1)]
        _, top, _, bottom = self._view
        for _ in range(_MOST_RUNS):
            if not queue:
                return
            self._glance()
            left, right, y, direction = queue.popleft()
            if top <= y + direction <= bottom:
                self._spread(left, right, y + direction, direction)
        raise BasicError(Error.OUT_OF_MEMORY)

    def _spread(self, x: int, stop: int, y: int, direction: int) -> None:
        """Paints every run of row `y` that touches `x` to `stop`."""
        pixels, border, row, self._last_row = self._pixels, self._border, y * self._width, y
        is_first = True
        while x < stop:
            if pixels[row + x] == border:
                x = stop - len(pixels[row + x : row + stop].lstrip(self._border_byte))
                if x == stop:
                    return
            right, halt = self._scanner.run_end(x, y)
            if right == x:
                return
            left, left_changed = x, False
            if is_first and pixels[row + x - 1] != border:
                left = self._scanner.run_start(x, y)
                left_changed = self._paint(left, x, y)
                if left_changed and x - left > 1:
                    self._queue.append((left, x, y, -direction))
            if self._paint(x, right, y) or left_changed:
                self._queue.append((left, right, y, direction))
            if (overhang := right - stop - 1) > 0:
                self._look_back(halt - overhang, overhang, y, -direction)
            if right >= stop:
                return
            x, stop, is_first = halt, min(halt + stop - right, self._width), False

    def _look_back(self, x: int, length: int, y: int, direction: int) -> None:
        if x >= self._width:  # in a CGA's memory, a row is followed by the next but one
            x, y = x - self._width, y + 2
        self._queue.append((x, min(x + length, self._width), y, direction))

    def _paint(self, left: int, right: int, y: int) -> bool:
        """Whether the fill is to go on from here."""
        row, phase = y * self._width, y % len(self._rows)
        new = self._rows[phase][left:right]
        if self._pixels.startswith(new, row + left):
            return self._like_background[phase]
        self._pixels[row + left : row + right] = new
        return True
