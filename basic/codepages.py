"""Code pages: which character each of BASIC's 256 byte values stands for."""

import codecs

NUMBERS = (437, 737, 775, 850, 852, 855, 857, 858, 860, 861, 862, 863, 865, 866, 869)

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


class Codepage:
    """One of the IBM PC's character sets."""

    def __init__(self, number: int) -> None:
        self.number = number
        self._characters = bytes(range(256)).decode(f"cp{number}", "replace")
        self.glyphs = (
            _CONTROL_GLYPHS
            + self._characters[32:127]
            + _DELETE_GLYPH
            + self._characters[128:255]
            + " "
        )
        self._codes = {
            ord(character): code
            for table in (self.glyphs, self._characters)
            for code, character in enumerate(table)
            if character != "\N{REPLACEMENT CHARACTER}"
        }
        for other, own in _LOOK_ALIKES.items():
            if ord(own) in self._codes:
                self._codes.setdefault(ord(other), self._codes[ord(own)])

    def __repr__(self) -> str:
        return f"Codepage({self.number})"

    def __contains__(self, character: str) -> bool:
        return ord(character) in self._codes

    def decode(self, data: bytes) -> str:
        """The text of `data`. Control codes stay control codes; `glyphs` has their pictures."""
        return codecs.charmap_decode(data, "strict", self._characters)[0]

    def pictured(self, data: bytes) -> str:
        """For Unicode files: control codes become their pictures, where those read back as such."""
        codes = (*range(1, 9), *range(11, 32), 127)
        table = {it: self.glyphs[it] for it in codes if self._codes[ord(self.glyphs[it])] == it}
        return self.decode(data).translate(table)

    def encode(self, text: str) -> bytes:
        """The bytes of `text`, with ? for each character that the code page lacks."""
        return codecs.charmap_encode(text, "replace", self._codes)[0]


CP437 = Codepage(437)


def codepage(number: int) -> Codepage:
    """The code page with this number, or a ValueError that lists the known ones."""
    if number not in NUMBERS:
        known = ", ".join(map(str, NUMBERS))
        raise ValueError(f"there is no code page {number}; choose from {known}")
    return CP437 if number == 437 else Codepage(number)
