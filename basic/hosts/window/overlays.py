"""What the window lays over the picture. None of it is ever part of the machine's screen."""

from collections.abc import Iterable
from typing import NamedTuple

import pygame

from basic.base.codepages import CP437
from basic.hosts import notices
from basic.pc.video.fonts import Font, load_shapes
from basic.pc.video.modes import ROWS

_COLUMNS, _CELL_HEIGHT = 80, 16
_PAPER, _INK = (0, 0, 170), (255, 255, 255)


class Overlay(NamedTuple):
    """Lines of text at a place on a grid of 80 by 25, counted from 0."""

    column: int
    row: int
    lines: tuple[str, ...]

    def area(self, picture: pygame.Rect) -> pygame.Rect:
        return cells_area(picture, (self.column, self.row, len(self.lines[0]), len(self.lines)))

    def drawn(self, size: tuple[int, int]) -> pygame.Surface:
        font = Font(load_shapes(CP437, _CELL_HEIGHT))
        rows = [[1 << 8 | code for code in CP437.encode(line)] for line in self.lines]
        pixels = b"".join(line for row in rows for line in font.scan_lines(row))
        width = 8 * len(self.lines[0])
        picture = pygame.image.frombuffer(pixels, (width, len(pixels) // width), "P")
        picture.set_palette([_PAPER, _INK])
        return pygame.transform.scale(picture.convert(), size)


def cells_area(
    picture: pygame.Rect, cells: tuple[int, int, int, int], columns: int = _COLUMNS
) -> pygame.Rect:
    """`cells` is a column, a row, and how many of each."""
    column, row, across, down = cells
    left, right = (picture.left + picture.width * x // columns for x in (column, column + across))
    top, bottom = (picture.top + picture.height * y // ROWS for y in (row, row + down))
    return pygame.Rect(left, top, right - left, bottom - top)


def banner(text: str, cursor_row: int) -> Overlay:
    first, rows = notices.lay_out(text, cursor_row)
    return Overlay(0, first, tuple(rows) or (" ",))


def panel(sections: dict[str, Iterable[tuple[str, str]]]) -> Overlay:
    """A box in the middle, with two columns under each heading."""
    tables = {heading: list(table) for heading, table in sections.items()}
    indent = max(len(name) for table in tables.values() for name, _ in table) + 2
    texts = {h: [name.ljust(indent) + about for name, about in t] for h, t in tables.items()}
    width = min(max(len(line) for text in texts.values() for line in text), _COLUMNS - 6)
    lines: list[str] = []
    for heading, text in texts.items():
        left, right = ("├", "┤") if lines else ("┌", "┐")
        lines.append(left + f"─ {heading} ".ljust(width + 4, "─") + right)
        lines += [f"│  {line:{width}.{width}}  │" for line in text]
    lines.append("└" + "─" * (width + 4) + "┘")
    return Overlay((_COLUMNS - len(lines[0])) // 2, (ROWS - len(lines)) // 2, tuple(lines))
