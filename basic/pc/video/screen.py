"""The video adapter: its mode, pages, colours and cursor, and the picture they make."""

from collections.abc import Callable
from typing import NamedTuple

from basic.base.codepages import Codepage
from basic.pc.video.cursor import Cursor, Positions
from basic.pc.video.fonts import UNDERLINED, MonochromeFont, ScreenFont, UserFont, load_shapes
from basic.pc.video.modes import ROWS, Colouring, Layout, Mode, Modes
from basic.pc.video.pages import GraphicsPage, TextPage, VideoPage
from basic.pc.video.palette import Palette, Rgb
from basic.pc.video.vga import VGA

TEXT_MEMORY_SIZE = 0x8000
BLINK = 0x80
_GREY = 4  # in port 3D8h


class Raster(NamedTuple):
    """A picture: one index into `palette` for each pixel, row by row."""

    width: int
    height: int
    pixels: bytes | bytearray
    palette: list[Rgb]


class Screen:
    mode: Mode
    bios_number: int  # which also tells whether there is colour burst
    mode_control: int  # the BIOS's copy of port 3D8h
    named_mode: int  # the number last given to SCREEN, even if it was refused
    font: ScreenFont
    palette: Palette
    pages: list[VideoPage]
    page: VideoPage  # the active one, which printing and drawing go to
    pixels: bytearray  # of the active page, in a graphics mode
    active_page: int
    visible_page: int
    chosen_pages: tuple[int, int]  # those two as BASIC knows them: the BIOS can show another
    positions: Positions
    border: int  # one of the CGA's 16 colours
    blinking: bool  # otherwise an attribute's top bit brightens its background

    def __init__(
        self,
        codepage: Codepage,
        modes: Modes = VGA,
        user_glyphs: Callable[[], bytes | None] = lambda: None,
    ) -> None:
        self.codepage, self.modes, self._user_glyphs = codepage, modes, user_glyphs
        self.cursor = Cursor()
        self.text_memory = bytearray(TEXT_MEMORY_SIZE)
        self.attribute = 7  # of printed text
        self.bright_paper = False  # COLOR asked for it, though an attribute cannot show it
        self.foreground = 7  # what drawing uses when it names no colour
        self.colour_burst = True
        self.named_burst = False  # as SCREEN last gave it, for a driver that remembers
        self.memory_size = modes.shared_memory  # CLEAR can change it
        self.layout: Layout | None = None  # once the screen is on a bus
        self.on_mode_change: list[Callable[[], None]] = []
        self._shapes: dict[int, list[bytes]] = {}
        self._drawn_rows: dict[bytes, bytes] = {}
        self._last_seen: object = None
        self.set_mode(modes.text[80])
        codepage.on_change = self._reload_glyphs

    def set_mode(self, mode: Mode) -> None:
        """Starts `mode` afresh: blank pages and the default palette."""
        self.mode, self.named_mode = mode, mode.number
        shapes = self.shapes_in_rom(mode.cell_height)
        self.bios_number = self.modes.bios_number(mode, self.colour_burst)
        if mode.has_user_glyphs:
            self.font = UserFont(shapes, self._user_glyphs)
        else:
            self.font = MonochromeFont(shapes) if mode.is_monochrome else ScreenFont(shapes)
        self._drawn_rows = {}
        self.reset_look()
        if mode.is_text:
            self.text_memory[:] = b" \x07" * (TEXT_MEMORY_SIZE // 2)
            starts = range(0, TEXT_MEMORY_SIZE, mode.page_size)
            self.pages = [TextPage(mode, self.text_memory, start) for start in starts]
        else:
            self.pages = [GraphicsPage(mode, self.font) for _ in range(self.page_count(mode) or 1)]
        self.positions = Positions(self.cursor, mode.columns)
        self.select_pages(0, 0)
        for callback in self.on_mode_change:
            callback()

    def page_count(self, mode: Mode) -> int:
        """How many pages of `mode` there is memory for. Text always has one."""
        if not self.memory_size:
            return mode.pages
        return min(mode.pages, self.memory_size // mode.page_size) or mode.is_text

    def set_memory_size(self, size: int) -> None:
        """Pages come and go. If one that is in use goes, the screen falls back to text."""
        self.memory_size, mode = size, self.mode
        count = self.page_count(mode)
        if max(self.active_page, self.visible_page) >= count:
            text = self.modes.text_like(mode)
            self.reset_colours(text)
            self.set_mode(text)
        elif not mode.is_text:
            self.pages += [GraphicsPage(mode, self.font) for _ in range(len(self.pages), count)]
            if self.layout:
                self.layout.use_stores([page.store for page in self.pages])

    def reset_look(self) -> None:
        control, selector = self.mode.cga_ports or (self.mode_control, self.palette.selector)
        self.mode_control = control | _GREY * (self.bios_number in self.modes.grey_twins)
        self.palette, self.border, self.blinking = Palette(self.mode, selector), 0, True

    def reset_colours(self, mode: Mode) -> None:
        self.attribute = self.foreground = 7 if mode.is_text else mode.colours - 1
        self.bright_paper = False

    def select_pages(self, active: int, visible: int) -> None:
        self.active_page, self.visible_page = self.chosen_pages = active, visible
        self.page = self.pages[active]
        self.positions.follow(active)
        if self.layout:
            self.layout.select_page(active)
        self.pixels = self.page.pixels if isinstance(self.page, GraphicsPage) else bytearray()

    def shapes_in_rom(self, height: int) -> list[bytes]:
        if height not in self._shapes:
            self._shapes[height] = load_shapes(self.codepage, height)
        return self._shapes[height]

    def define_glyphs(self, first: int, shapes: list[bytes]) -> None:
        """They last until the next mode."""
        self.font.define(first, shapes)
        self._drawn_rows = {}

    def _reload_glyphs(self) -> None:
        self._shapes.clear()
        self.define_glyphs(0, self.shapes_in_rom(self.mode.cell_height))

    # What hosts show

    @property
    def changed(self) -> bool:
        """Whether anything in sight differs from when a host last set this to False."""
        return self._snapshot() != self._last_seen

    @changed.setter
    def changed(self, is_changed: bool) -> None:
        self._last_seen = None if is_changed else self._snapshot()

    def _snapshot(self) -> object:
        cursor, palette = self.cursor, self.palette
        return (
            (self.mode, self.font.shapes, self.pages[self.visible_page].contents()),
            (
                palette.colours.copy(),
                palette.mixed.copy(),
                palette.mask,
                self.border,
                self.blinking,
            ),
            (self.cursor_place, self.cursor_visible, cursor.shape, cursor.inserting),
            self.attribute,  # the colour of a picture's cursor
        )

    @property
    def blinks(self) -> bool:
        """Whether any of the visible text blinks."""
        can_blink = self.mode.is_text and self.blinking
        return can_blink and not self.pages[self.visible_page].contents()[1::2].isascii()

    def text(self) -> str:
        """The 25 visible rows, without trailing blanks."""
        page, glyphs = self.pages[self.visible_page], self.codepage.glyphs
        rows = ("".join(glyphs[code] for code in page.characters(row + 1)) for row in range(ROWS))
        return "".join(row.rstrip() + "\n" for row in rows)

    def picture(self) -> Raster:
        """A screenshot: blinking text shown, and a cursor only where it is drawn in pixels."""
        return self.frame(cursor=not self.mode.is_text, blink_on=True)

    def frame(self, cursor: bool, blink_on: bool) -> Raster:
        """The visible page. `cursor` and `blink_on` are the phases of the two kinds of blinking."""
        contents = self.pages[self.visible_page].contents()
        pixels = self._draw_text(contents, blink_on) if self.mode.is_text else bytearray(contents)
        if self.cursor_visible and (cursor or not self.mode.is_text):
            self._draw_cursor(pixels)
        return Raster(self.mode.width, self.mode.height, pixels, self.palette.rgb())

    @property
    def cursor_visible(self) -> bool:
        shown = self.cursor.visible if self.mode.is_text else self.cursor.editing
        row, column = self.positions[self.visible_page]
        is_on_screen = row < ROWS and column < self.mode.columns
        return shown and is_on_screen and self.active_page == self.visible_page

    @property
    def cursor_place(self) -> tuple[int, int]:
        """The row and column, from 1, where the cursor is seen."""
        row, column = self.positions[self.active_page]
        return min(row + 1, ROWS), min(column + 1, self.mode.columns)

    def as_seen(self, attributes: bytes) -> bytes:
        """The colours that attributes come out in."""
        return attributes.translate(_MONOCHROME) if self.mode.is_monochrome else attributes

    def _draw_text(self, contents: bytes, blink_on: bool) -> bytearray:
        """Draws only rows that the last frame did not have, wherever they have scrolled to."""
        cells = bytearray(contents)
        cells[1::2] = self.as_seen(contents[1::2])
        if self.blinking:
            cells[1::2] = cells[1::2].translate(_BLINK_SHOWN if blink_on else _BLINK_HIDDEN)
        size = 2 * self.mode.columns
        rows = [bytes(cells[start : start + size]) for start in range(0, len(cells), size)]
        known = self._drawn_rows
        self._drawn_rows = {row: known.get(row) or self._draw_row(row) for row in set(rows)}
        return bytearray().join([self._drawn_rows[row] for row in rows])

    def _draw_row(self, row: bytes) -> bytes:
        cells = [attribute << 8 | code for code, attribute in zip(row[::2], row[1::2], strict=True)]
        return b"".join(self.font.scan_lines(cells))

    def _draw_cursor(self, pixels: bytearray) -> None:
        mode, (row, column) = self.mode, self.cursor_place
        corner = (row - 1) * mode.cell_height * mode.width + 8 * (column - 1)
        for y in self._cursor_lines():
            line = slice(corner + y * mode.width, corner + y * mode.width + 8)
            if mode.is_text:
                ink = self.page.attributes(row)[column - 1] & 15
                pixels[line] = bytes([ink | 7 if mode.is_monochrome else ink]) * 8
            else:
                colour = self.attribute if mode.colouring is Colouring.FREE else 3
                pixels[line] = bytes(p ^ (colour & mode.colours - 1) for p in pixels[line])

    def _cursor_lines(self) -> range:
        height = self.mode.cell_height
        if self.cursor.inserting:
            return range(height // 2, height)
        if not self.mode.is_text:
            return range(height)
        first, last = self.cursor.stretched(height)
        return range(first, last + 1)


def _in_monochrome(attribute: int) -> int:
    """Black ink is hidden, or reversed on white paper. Any other is lit, on black."""
    ink, paper = attribute & 7, attribute & 0x70
    if not ink and paper in (0, 0x70):
        return attribute & 0xF0
    return attribute & 0x88 | (UNDERLINED if ink == UNDERLINED else 7)


_MONOCHROME = bytes(map(_in_monochrome, range(256)))
_BLINK_SHOWN = bytes(range(BLINK)) * 2
_BLINK_HIDDEN = bytes(range(BLINK)) + bytes((a & 0x70) | a >> 4 for a in range(BLINK))
