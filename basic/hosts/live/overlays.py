"""What a device lays over the picture. None of it is ever part of the machine's screen."""

from collections.abc import Iterable
from textwrap import wrap
from typing import NamedTuple

from basic.base.codepages import CP437
from basic.pc.video.fonts import ScreenFont, load_shapes
from basic.pc.video.modes import ROWS
from basic.pc.video.screen import Raster

COLUMNS, _CELL_HEIGHT = 80, 16
PAPER, INK = (0, 0, 170), (255, 255, 255)


class Overlay(NamedTuple):
    """Lines of text at a place on a grid of 80 by 25, counted from 0."""

    column: int
    row: int
    lines: tuple[str, ...]

    def raster(self) -> Raster:
        font = ScreenFont(load_shapes(CP437, _CELL_HEIGHT))
        rows = [[1 << 8 | code for code in CP437.encode(line)] for line in self.lines]
        pixels = b"".join(line for row in rows for line in font.scan_lines(row))
        width = 8 * len(self.lines[0])
        return Raster(width, len(pixels) // width, pixels, [PAPER, INK])


def banner(text: str, cursor_row: int) -> Overlay:
    """A notice. One of several lines is an explanation, which keeps clear of its error message."""
    if "\n" not in text:
        return Overlay(0, 0, tuple(r.center(COLUMNS) for r in wrap(text, COLUMNS)[:ROWS]) or (" ",))
    pieces = [
        [line] if len(line) < COLUMNS else wrap(line, COLUMNS - 1) for line in text.split("\n")
    ]
    rows = [f" {row}".ljust(COLUMNS) for piece in pieces for row in piece][: ROWS // 3]
    return Overlay(0, 0 if cursor_row > ROWS // 2 else ROWS - 1 - len(rows), tuple(rows))


def panel(sections: dict[str, Iterable[tuple[str, str]]]) -> Overlay:
    """A box in the middle, with two columns under each heading."""
    tables = {heading: list(table) for heading, table in sections.items()}
    indent = max(len(name) for table in tables.values() for name, _ in table) + 2
    texts = {h: [name.ljust(indent) + about for name, about in t] for h, t in tables.items()}
    width = min(max(len(line) for text in texts.values() for line in text), COLUMNS - 6)
    lines: list[str] = []
    for heading, text in texts.items():
        left, right = ("├", "┤") if lines else ("┌", "┐")
        lines.append(left + f"─ {heading} ".ljust(width + 4, "─") + right)
        lines += [f"│  {line:{width}.{width}}  │" for line in text]
    lines.append("└" + "─" * (width + 4) + "┘")
    return Overlay((COLUMNS - len(lines[0])) // 2, (ROWS - len(lines)) // 2, tuple(lines))
