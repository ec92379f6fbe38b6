"""The screen's own characters as PDF fonts.

PDF's built-in fonts have no box characters, and a library such as ReportLab would need a TrueType
file that covers every code page. These shapes do, they fill their cells so that boxes join up, and
they look like a dot-matrix printer's. A Type 3 font is just a drawing of each one.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from basic.base.codepages import Codepage
from basic.hosts.paper.pdf_file import PdfFile, stream
from basic.pc.video.fonts import load_shapes

ADVANCE, ASCENT = 600, 750  # in thousandths of a cell's height
_COLUMNS, _ROWS, _BASELINE = 8, 16, 12
_BOUNDS = b"-150 -300 850 800"
_SLANT = 12  # sideways, for each row
_SPREAD = 0.3  # of a dot: how far a box reaches into the next cell, so that no seam shows
_THINNING = 0.35  # of a dot: the screen's strokes are already heavy for paper
_THICKENING = 0.45
_TO_UNICODE = b"""/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CMapName /pybasic def /CMapType 2 def
1 begincodespacerange <00> <ff> endcodespacerange
%s
endcmap CMapName currentdict /CMap defineresource pop end end"""


class Face(NamedTuple):
    bold: bool
    italic: bool

    @property
    def name(self) -> bytes:
        return b"F" + b"B" * self.bold + b"I" * self.italic


class Font:
    """One face in one file. It has only the glyphs that have been used."""

    def __init__(self, file: PdfFile, codepage: Codepage, face: Face) -> None:
        self._file, self._characters, self._face = file, codepage.glyphs, face
        self._shapes = load_shapes(codepage, _ROWS)
        self._glyphs: dict[int, int] = {}  # each code's object
        self.number, self._unicode = file.reserve(), file.reserve()

    def include(self, codes: set[int]) -> None:
        # Readers judge the size of a Type 3 font by its m.
        if new := sorted((codes | {ord("m")}) - self._glyphs.keys()):
            self._glyphs |= {code: self._file.add(stream(self._outline(code))) for code in new}
            self._describe()

    def _describe(self) -> None:
        codes = sorted(self._glyphs)
        names = {code: b"/m" if code == ord("m") else b"/c%d" % code for code in codes}
        meanings = b"\n".join(
            b"1 beginbfchar <%02x> <%04x> endbfchar" % (code, ord(self._characters[code]))
            for code in codes
        )
        self._file.put(self._unicode, stream(_TO_UNICODE % meanings))
        entries = [
            b"/Type /Font /Subtype /Type3 /FontMatrix [.001 0 0 .001 0 0]",
            b"/FontBBox [%s] /ToUnicode %d 0 R" % (_BOUNDS, self._unicode),
            b"/FirstChar %d /LastChar %d /Widths [" % (codes[0], codes[-1]),
            *[b"%d" % ADVANCE] * (codes[-1] - codes[0] + 1),
            b"] /Encoding << /Differences [",
            *(b"%d %s" % (code, names[code]) for code in codes),
            b"] >> /CharProcs <<",
            *(b"%s %d 0 R" % (names[code], self._glyphs[code]) for code in codes),
            b">>",
        ]
        self._file.put(self.number, b"<< %s >>" % b" ".join(entries))

    def _outline(self, code: int) -> bytes:
        character = self._characters[code]
        joins = "─" <= character <= "▟" or character in "⌠⌡_"
        slant = _SLANT if self._face.italic and not joins else 0
        grid = (ADVANCE / _COLUMNS, -slant, -1000 / _ROWS, slant * (_BASELINE - 4), ASCENT)
        # d0, unlike d1, keeps readers from caching a bitmap and snapping it to their pixels.
        path = [b"%d 0 d0 %g 0 %d %g %d %d cm" % (ADVANCE, *grid)]
        spread = _SPREAD if joins and character not in "░▒▓" else 0
        for left, right, top, bottom in _blocks(self._shapes[code]):
            width = right - left + _THICKENING * self._face.bold
            if not joins and not self._face.bold and right - left > 1:
                width -= _THINNING
            width += spread * (right == _COLUMNS)
            height = bottom - top + spread * (bottom == _ROWS)
            path.append(b"%d %d %g %g re" % (left, top, width, height))
        return b"\n".join([*path, b"f"] if path[1:] else path)


def _blocks(shape: bytes) -> Iterator[tuple[int, int, int, int]]:
    """The left, right, top and bottom of rectangles that cover a shape's dots."""
    top = 0
    for row, alike in groupby(shape):
        bottom = top + len(list(alike))
        for dots in re.finditer("1+", f"{row:08b}"):
            yield dots.start(), dots.end(), top, bottom
        top = bottom
