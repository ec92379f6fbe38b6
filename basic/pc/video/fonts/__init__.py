"""Character shapes: one byte for each row of pixels, the leftmost pixel in the high bit."""

from array import array
from collections.abc import Callable
from pathlib import Path
from unicodedata import normalize

from basic.base.codepages import CP437, Codepage
from basic.base.text import repaired

FOLDER = Path(__file__).parent
IN_ROM = {8: 0xC0100, 14: 0xC0900, 16: 0xC1700}  # where the adapter has each height
UPPER_GLYPHS_IN_ROM = IN_ROM[8] + 128 * 8
UPPER_GLYPHS_VECTOR = 4 * 0x1F
UNDERLINED = 1  # as an ink on the monochrome adapter


def load_shapes(codepage: Codepage, height: int) -> list[bytes]:
    """The 256 shapes of a code page, `height` rows each."""
    shapes = list(_read(f"cp437-8x{height}.hex").values())
    if codepage.number == CP437.number:
        return shapes
    known = _read(f"other-8x{height}.hex") | dict(zip(map(ord, CP437.glyphs), shapes, strict=True))
    plain = (
        it if ord(it) in known else normalize("NFKD", repaired(it))[0] for it in codepage.glyphs
    )
    return [known.get(ord(glyph), shapes[ord("?")]) for glyph in plain]


def _read(name: str) -> dict[int, bytes]:
    entries = (line.split(":") for line in (FOLDER / name).read_text("ascii").split())
    return {int(code, 16): bytes.fromhex(rows) for code, rows in entries}


def unpack_bits(packed: bytes, clear: int, lit: int) -> bytes:
    """A byte for each bit: `clear` for a 0 and `lit` for a 1."""
    digits = f"{int.from_bytes(packed):0{8 * len(packed)}b}".encode()
    return digits.translate(bytes.maketrans(b"01", bytes((clear, lit))))


class ScreenFont(dict[int, bytes]):
    """Coloured glyphs, a byte a pixel, made on first use and keyed by attribute * 256 + code."""

    def __init__(self, shapes: list[bytes]) -> None:
        self.height = len(shapes[0])
        self.shapes = shapes
        self.define(0, [])

    def define(self, first: int, shapes: list[bytes]) -> None:
        """Gives new shapes to the characters from `first` on."""
        self.shapes = (self.shapes[:first] + shapes + self.shapes[first + len(shapes) :])[:256]
        # Of two characters that look alike, the BIOS recognises the first.
        self.codes = {shape: code for code, shape in reversed(list(enumerate(self.shapes)))}
        self.clear()

    def refresh(self) -> None:
        """Called before characters above 127 are drawn or sought."""

    def __missing__(self, cell: int) -> bytes:
        glyph = self[cell] = unpack_bits(self.shapes[cell & 255], cell >> 12, cell >> 8 & 15)
        return glyph

    def scan_lines(self, cells: list[int]) -> list[bytes]:
        """The rows of pixels that show `cells` side by side."""
        # Eight pixels make one array item, so a stride picks the same row of every glyph.
        glyph_rows = array("Q", b"".join([self[cell] for cell in cells]))
        return [glyph_rows[y :: self.height].tobytes() for y in range(self.height)]


class MonochromeFont(ScreenFont):
    """Blue ink stands for grey with a line under it."""

    def __missing__(self, cell: int) -> bytes:
        if cell >> 8 & 7 != UNDERLINED:
            return super().__missing__(cell)
        plain = cell | 0x700
        glyph = self[cell] = self[plain][:-8] + bytes([plain >> 8 & 15]) * 8
        return glyph


class UserFont(ScreenFont):
    """Its upper half is whatever `fetch` finds in memory just then, or with None the usual one."""

    def __init__(self, shapes: list[bytes], fetch: Callable[[], bytes | None]) -> None:
        super().__init__(shapes)
        self._fetch, self._usual = fetch, shapes[128:]
        self._fetched: bytes | None = None

    def refresh(self) -> None:
        if (table := self._fetch()) != self._fetched:
            self._fetched = table
            self.define(128, split_shapes(table, self.height) if table else self._usual)


def split_shapes(table: bytes, height: int) -> list[bytes]:
    return [table[start : start + height] for start in range(0, len(table), height)]
