"""Fanfold paper, and the marks on it. Lengths are from the top left corner of a form."""

from dataclasses import dataclass, field
from typing import NamedTuple

INCH = 2160  # every step that the head or the paper can take is a whole number of these
LINE = INCH // 6
FORM = 11 * INCH

_SPACE, _UNDERSCORE = b" _"
_MOST_BLANK_PAGES = 10  # in a row: any more are a runaway's


class Style(NamedTuple):
    width: int
    bold: bool = False
    italic: bool = False
    underline: bool = False
    overline: bool = False
    script: int = 0  # 1 is raised, and -1 lowered


class Image(NamedTuple):
    """`columns` has the top pin of each in its first byte's high bit."""

    x: int
    dot_width: int
    dot_height: int
    pins: int
    columns: bytes


Memory = tuple[tuple[int, Style] | None, int, int]  # of a line, from before a mark was made


@dataclass
class PrintedLine:
    """What is printed while the paper stands still."""

    cells: dict[int, tuple[int, Style]] = field(default_factory=dict)  # by distance from the left
    overstruck: dict[tuple[int, int, Style], None] = field(default_factory=dict)  # an ordered set
    images: dict[Image, None] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.cells) + len(self.overstruck) + len(self.images)

    def remember(self, x: int) -> Memory:
        return self.cells.get(x), len(self.overstruck), len(self.images)

    def restore(self, x: int, memory: Memory) -> None:
        cell, overstruck, images = memory
        if cell:
            self.cells[x] = cell
        else:
            self.cells.pop(x, None)
        while len(self.overstruck) > overstruck:
            self.overstruck.popitem()
        while len(self.images) > images:
            self.images.popitem()

    def strike(self, x: int, code: int, style: Style) -> None:
        """Overstriking for bold or to underline becomes a style, so the word can still be found."""
        if x not in self.cells:
            self.cells[x] = code, style
            return
        old, old_style = self.cells[x]
        if old == _SPACE:
            self.cells[x] = code, style._replace(underline=style.underline or old_style.underline)
        elif code == _SPACE:
            self.cells[x] = (
                old,
                old_style._replace(underline=style.underline or old_style.underline),
            )
        elif style.width != old_style.width or style.script != old_style.script:
            self.overstruck[x, code, style] = None
        elif code == old:
            self.cells[x] = old, old_style._replace(bold=True)
        elif code == _UNDERSCORE:
            self.cells[x] = old, old_style._replace(underline=True)
        elif old == _UNDERSCORE:
            self.cells[x] = code, style._replace(underline=True)
        else:
            self.overstruck[x, code, style] = None


@dataclass
class Page:
    length: int
    lines: dict[int, PrintedLine] = field(default_factory=dict)  # by distance from the top


class Paper:
    """Blank pages are kept only between printed ones."""

    def __init__(self) -> None:
        self.page = Page(FORM)
        self.finished: list[Page] = []  # until they are taken away
        self.y = 0
        self.bottom_margin = 0
        self.is_marked = False  # since this was last cleared
        self._blanks: int | None = None  # pages, since the last printed one

    def line(self) -> PrintedLine:
        """The line under the head, for printing on."""
        if self._blanks:
            self.finished += [Page(self.page.length) for _ in range(self._blanks)]
        self._blanks, self.is_marked = 0, True
        if self.y not in self.page.lines:
            self.page.lines[self.y] = PrintedLine()
        return self.page.lines[self.y]

    def feed(self, distance: int) -> None:
        self.y = max(self.y + distance, 0)
        if self.y >= self.page.length - self.bottom_margin:
            beyond = 0 if self.bottom_margin else self.y % self.page.length
            self.eject()
            self.y = beyond

    def eject(self) -> None:
        if self.page.lines:
            self.finished.append(self.page)
            self.page = Page(self.page.length)
        elif self._blanks is not None:
            self._blanks = min(self._blanks + 1, _MOST_BLANK_PAGES)
        self.y = 0

    def set_length(self, length: int) -> None:
        """The line under the head becomes the top of a form."""
        if not 0 < length <= 22 * INCH:
            return
        top, lines = self.y, self.page.lines
        if any(y < top for y in lines):
            self.page.lines = {y: line for y, line in lines.items() if y < top}
            self.eject()
        self.page.lines = {y - top: line for y, line in lines.items() if y >= top}
        self.page.length, self.y, self.bottom_margin = length, 0, 0
        self.is_marked |= bool(lines)
