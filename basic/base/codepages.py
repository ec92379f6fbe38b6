"""Code pages: which character each of BASIC's 256 byte values stands for."""

import codecs
from collections.abc import Callable, Iterable
from functools import cache

# The more usual come first.
NUMBERS = (437, 850, 858, 852, 866, 857, 865, 860, 863, 861, 737, 869, 775, 855, 862, 1252)
_BOXES = slice(176, 224)

# On the screen the control codes have pictures, the same in every code page.
_CONTROL_GLYPHS = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
_DELETE_GLYPH = "⌂"

# Unicode has several characters for some of the PC's shapes.
_LOOK_ALIKES = {
    "β": "ß",
    "\N{GREEK SMALL LETTER MU}": "\N{MICRO SIGN}",
    "\N{OHM SIGN}": "\N{GREEK CAPITAL LETTER OMEGA}",
    "∑": "Σ",
    "∈": "ε",
    "∅": "φ",
    "ϕ": "φ",
    "▶": "►",
    "◀": "◄",
}


class _Characters:
    """The tables of one of the IBM PC's character sets."""

    def __init__(self, number: int) -> None:
        self.text = text = bytes(range(256)).decode(f"cp{number}", "replace")
        last = " " if text[255].isspace() else text[255]
        self.glyphs = _CONTROL_GLYPHS + text[32:127] + _DELETE_GLYPH + text[128:255] + last
        self.codes = {
            ord(character): code
            for table in (self.glyphs, text)
            for code, character in enumerate(table)
            if character != "\N{REPLACEMENT CHARACTER}"
        }
        for other, own in _LOOK_ALIKES.items():
            if ord(own) in self.codes:
                self.codes.setdefault(ord(other), self.codes[ord(own)])

    def lacking(self, characters: Iterable[str]) -> set[str]:
        return {it for it in characters if ord(it) not in self.codes}


_characters = cache(_Characters)


class Codepage:
    """A machine's character set.

    With no `number` it is open: it starts as 437, and turns into the one that holds the text it
    is given, so long as no character already in use changes. Each machine has its own `copy`.
    """

    def __init__(self, number: int | None = None) -> None:
        if number not in (None, *NUMBERS):
            known = ", ".join(map(str, sorted(NUMBERS)))
            raise ValueError(f"there is no code page {number}; choose from {known}")
        self.number, self.is_open = number or 437, number is None
        self.on_change: Callable[[], None] = lambda: None
        self._in_use: frozenset[str] = frozenset()

    def __repr__(self) -> str:
        return f"Codepage({self.number})"

    def __contains__(self, character: str) -> bool:
        return ord(character) in _characters(self.number).codes

    def copy(self) -> "Codepage":
        twin = Codepage(self.number)
        twin.is_open, twin._in_use = self.is_open, self._in_use
        return twin

    @property
    def glyphs(self) -> str:
        return _characters(self.number).glyphs

    def decode(self, data: bytes) -> str:
        """The text of `data`. Control codes stay control codes; `glyphs` has their pictures."""
        return codecs.charmap_decode(data, "strict", _characters(self.number).text)[0]

    def pictured(self, data: bytes) -> str:
        """For Unicode files: control codes become their pictures, where those read back as such."""
        codes, glyphs = (*range(1, 9), *range(11, 32), 127), self.glyphs
        table = {code: glyphs[code] for code in codes if self.encode(glyphs[code])[0] == code}
        return self.decode(data).translate(table)

    def encode(self, text: str) -> bytes:
        """The bytes of `text`, with ? for each character that the code page lacks."""
        if text.isascii():
            return text.encode()
        return codecs.charmap_encode(text, "replace", _characters(self.number).codes)[0]

    def admit(self, text: str, asides: str = "") -> str:
        """Makes room for `text` if it can, and gives the characters that it still lacks.

        The letters of `asides`, such as remarks, only decide between equals.
        """
        present = _characters(self.number)
        wanted = {it for it in set(text) if not it.isascii()}
        letters = {it for it in set(asides) if it.isalpha() and not it.isascii()}
        if self.is_open and present.lacking(wanted | letters):

            def faults(number: int) -> tuple[int, int]:
                other = _characters(number)
                moves_boxes = other.text[_BOXES] != _characters(437).text[_BOXES]
                return len(other.lacking(wanted)), bool(other.lacking(letters)) + moves_boxes

            best = min((self.number, *filter(self._keeps_those_in_use, NUMBERS)), key=faults)
            self._become(best)
            present = _characters(best)
        self._in_use |= (wanted | letters) - present.lacking(wanted | letters)
        return "".join(sorted(present.lacking(wanted)))

    def lack_of(self, characters: str) -> str:
        """What to tell the user of those that `admit` could not."""
        some = " ".join(characters[:8]) + " ..." * bool(characters[8:])
        return f"put ? for {some}, which code page {self.number} lacks (see --codepage)"

    def follow(self, other: "Codepage") -> None:
        """For a new program, which was read with `other`."""
        if other._in_use and self.is_open:
            self._in_use = other._in_use
            self._become(other.number)

    def start_afresh(self) -> None:
        self._in_use = frozenset()

    def _become(self, number: int) -> None:
        if number != self.number:
            self.number = number
            self.on_change()

    def _keeps_those_in_use(self, number: int) -> bool:
        present, other = _characters(self.number).codes, _characters(number).codes
        return all(other.get(ord(it)) == present[ord(it)] for it in self._in_use)


CP437 = Codepage(437)
