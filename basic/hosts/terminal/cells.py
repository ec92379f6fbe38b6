"""The screen as 80 by 25 terminal cells. A picture becomes Braille dots; its text stays text."""

import re
from typing import NamedTuple

from basic.pc.video.fonts import UNDERLINED
from basic.pc.video.modes import ROWS
from basic.pc.video.palette import Rgb
from basic.pc.video.screen import BLINK, Screen

COLUMNS = 80
_BRAILLE = 0x2800
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # by row, then column
_PHRASE = re.compile(rb"[!-~]+(?: [!-~]+)*")


class Cell(NamedTuple):
    character: str
    ink: Rgb
    paper: Rgb
    is_underlined: bool = False


class Renderer:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._bands: dict[int, tuple[object, list[Cell]]] = {}

    def rows(self, blink_on: bool) -> list[list[Cell]]:
        screen, palette = self._screen, self._screen.palette.rgb()
        page = screen.pages[screen.visible_page]
        if not screen.mode.is_text:
            pixels, size = page.contents(), screen.mode.width * screen.mode.cell_height
            return [self._band(n + 1, pixels[n * size :][:size], palette) for n in range(ROWS)]
        glyphs, blank = screen.codepage.glyphs, Cell(" ", palette[0], palette[0])
        hidden = BLINK if screen.blinking and not blink_on else 0
        papers = 7 if screen.blinking else 15

        def is_underlined(attribute: int) -> bool:
            return screen.mode.is_monochrome and attribute & 7 == UNDERLINED

        return [
            [
                Cell(
                    " " if attribute & hidden else glyphs[code],
                    palette[attribute & 15 | (7 if is_underlined(attribute) else 0)],
                    palette[attribute >> 4 & papers],
                    is_underlined(attribute),
                )
                for code, attribute in zip(
                    page.characters(row), screen.as_seen(page.attributes(row)), strict=True
                )
            ]
            + [blank] * (COLUMNS - screen.mode.columns)
            for row in range(1, ROWS + 1)
        ]

    def cursor_column(self) -> int:
        """From 0. In a narrower picture, it follows the phrase that has just been printed."""
        screen = self._screen
        column = screen.cursor_place[1] - 1
        if screen.mode.is_text or screen.mode.columns == COLUMNS:
            return column
        before = screen.page.characters(screen.cursor_place[0])[:column]
        starts = [found.start() for found in _PHRASE.finditer(before) if found.end() >= column - 1]
        return column + (starts[-1] if starts else column) * (COLUMNS // screen.mode.columns - 1)

    def _band(self, row: int, pixels: bytes, palette: list[Rgb]) -> list[Cell]:
        known, cells = self._bands.get(row, (None, []))
        if known != (pixels, palette):
            cells = self._dots(pixels, palette)
            self._write_text(row, cells, palette)
            self._bands[row] = ((pixels, palette), cells)
        return cells

    def _dots(self, pixels: bytes, palette: list[Rgb]) -> list[Cell]:
        """A dot is lit if any of its pixels is, and a cell takes its commonest colour."""
        width, height = self._screen.mode.width, self._screen.mode.cell_height
        span, cells = width // COLUMNS, []
        for left in range(0, width, span):
            lines = [pixels[start : start + span] for start in range(left, len(pixels), width)]
            lit = b"".join(lines).replace(b"\0", b"")
            dots = 0
            for y, line in enumerate(lines if lit else ()):
                first, second = _DOTS[4 * y // height]
                dots |= first * any(line[: span // 2]) | second * any(line[span // 2 :])
            ink = palette[max(set(lit), key=lit.count, default=0)]
            cells.append(Cell(chr(_BRAILLE + dots) if dots else " ", ink, palette[0]))
        return cells

    def _write_text(self, row: int, cells: list[Cell], palette: list[Rgb]) -> None:
        """Wide characters are not spread out: each phrase starts where it belongs, and is whole."""
        screen = self._screen
        page, scale = screen.pages[screen.visible_page], COLUMNS // screen.mode.columns
        for phrase in _PHRASE.finditer(page.characters(row)):
            start, size = phrase.start() * scale, len(phrase[0]) * scale
            colours = page.attributes(row)[phrase.start() :].ljust(size, b"\0")
            cells[start : start + size] = [
                Cell(chr(code), palette[colour], palette[0])
                for code, colour in zip(phrase[0].ljust(size), colours, strict=False)
            ]
