"""Where each of the printer's commands ends, so that even one it ignores is skipped whole.

A program does not say which printer it is for. Where makers gave one code two meanings, the bytes
that follow decide.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto

_ESC = 0x1B
_TEXT = re.compile(rb"[\x03-\x06\x15\x20-\x7e\xa0-\xff]+")  # IBM's prints card suits and § too
_CONTROLS = b"\a\b\t\n\v\f\r\x0e\x0f\x12\x14\x18\x1b"
_UPPER = bytes(range(128, 160))  # letters, or the control codes over again
_UPPER_FORM_FEED = 140

_PARAMETERS = {
    **dict.fromkeys(b"\x19 !%+-/3AIJNQSUW_aijklmpqrstwx", 1),
    **dict.fromkeys(b"$?X\\cdef", 2),
}
# Many programs offer a LaserJet too. Its commands are in letters and digits, up to a capital.
_LASERJET = re.compile(
    rb"(?:[&*][a-z]|[()]s|[()](?=\d))[-+.\da-z]{0,40}?(?:(?P<size>\d{1,5})W|[@-Z]|(?P<cut>\Z))"
    rb"|%(?:-12345X|[01][AB])"
)
_CUT_LASERJET = re.compile(rb"%(?:-\d{0,5}|[01])\Z")
_MOST_TABS = {"B": 64, "D": 32, "b": 16}


class PieceKind(Enum):
    TEXT = auto()
    CONTROL = auto()
    ESCAPE = auto()  # without the ESC
    LASERJET = auto()


class CommandSplitter:
    """Keeps the start of a command until the rest of it comes."""

    def __init__(self, glyphs: str) -> None:
        self._unfinished = b""
        self._literals = 0  # bytes to come that are characters, whatever their codes
        self._upper_controls = b""
        self._may_guess = glyphs[_UPPER_FORM_FEED] == "î" and "ă" not in glyphs  # not Romanian
        self._is_line_begun = self._knows_italics = False

    def split(self, data: bytes) -> Iterator[tuple[PieceKind, bytes]]:
        data, start = self._unfinished + data, 0
        while start < len(data):
            try:
                kind, piece, end = self._take(data, start)
            except IndexError:  # more is to come
                break
            if kind is PieceKind.TEXT or piece in (b"\r", b"\n", b"\f"):
                self._is_line_begun = kind is PieceKind.TEXT
            yield kind, piece
            start = end
        self._unfinished = data[start:]

    def _take(self, data: bytes, start: int) -> tuple[PieceKind, bytes, int]:
        code, after = data[start], start + 1
        if self._literals:
            self._literals -= 1
            return PieceKind.TEXT, bytes([code]), after
        if text := _TEXT.match(data, start):
            return PieceKind.TEXT, text[0], text.end()
        # Printers left the factory with upper controls, but that would lose people's accents. So
        # they are letters until a line starts with î, as no word does but the French île and îlot.
        is_telling = code == _UPPER_FORM_FEED and self._may_guess and not self._is_line_begun
        if is_telling and data[after] != ord("l"):
            self._upper_controls = bytes(128 + control for control in _CONTROLS)
        if code in _UPPER and code not in self._upper_controls:
            return PieceKind.TEXT, bytes([code]), after
        if code & 127 != _ESC:
            return PieceKind.CONTROL, bytes([code & 127]), after
        return self._take_escape(data, after)

    def _take_escape(self, data: bytes, start: int) -> tuple[PieceKind, bytes, int]:
        laserjet = _LASERJET.match(data, start)
        if laserjet:
            end = laserjet.end() + int(laserjet["size"] or 0) + (laserjet["cut"] is not None)
        else:
            end = _escape_end(data, start, self._knows_italics)
        if end > len(data) or _CUT_LASERJET.match(data, start):
            raise IndexError
        command = data[start:end]
        match chr(command[0]):
            case "4":
                self._knows_italics = True
            case "6" | "7" as letter:
                self._upper_controls, self._may_guess = _UPPER * (letter == "7"), False
            case "t" if command[1] & 1:
                self._upper_controls, self._may_guess = b"", False
            case "^" if len(command) == 2:
                return PieceKind.TEXT, command[1:], end
            case "\\" if _is_chart(command[1], command[2], data[end]):
                self._literals = command[1]
                return PieceKind.TEXT, b"", end
        return PieceKind.LASERJET if laserjet else PieceKind.ESCAPE, command, end


def _is_chart(low: int, high: int, following: int) -> bool:
    """Epson's ESC \\ moves the head. IBM's prints so many codes as their pictures."""
    is_picture = following < 32 or following == 127
    return is_picture and low > 0 and not high and (low == 1 or following not in _CONTROLS)


def bytes_per_column(mode: int) -> int:
    """Of the bit image ESC * `mode`: there are 8, 24 or 48 pins."""
    return 1 if mode < 32 else 3 if mode < 64 else 6


def _escape_end(data: bytes, letter: int, knows_italics: bool) -> int:
    """An IndexError, or an end beyond the data, means that more is to come."""
    first = letter + 1

    def counted(at: int, size: int = 1) -> int:
        return at + 2 + size * (data[at] + 256 * data[at + 1])

    match chr(data[letter]):
        case "K" | "L" | "Y" | "Z":
            return counted(first)
        case "=" if data[first + 1] < 32 and data[first + 2] == 20:  # IBM's shapes; Epson's is bare
            return counted(first)
        case "5" if data[first] < 2 or (data[first] in b"01" and not knows_italics):
            return first + 1  # IBM's automatic line feed; Epson's end of italics is bare
        case "R" if data[first] <= 12:  # Epson's country; IBM's reset of the tabs is bare
            return first + 1
        case ":" if data[first] == 0:  # Epson's copying of shapes; IBM's elite is bare
            return first + 3
        case "*":
            return counted(first + 1, bytes_per_column(data[first]))
        case "^":  # Epson's nine-pin image, or IBM's single character
            return counted(first + 1, 2) if data[first] < 2 else first + 1
        case "(" | "[":
            return counted(first + 1)
        case "&":  # shapes for a range of characters
            return first + 3 + 12 * max(data[first + 2] - data[first + 1] + 1, 0)
        case "C":
            return first + (1 if data[first] else 2)
        case "B" | "D" | "b" as kind:  # tab stops, until one is no greater than the last
            at, last = first + (kind == "b"), 0
            while data[at] > last and at < first + _MOST_TABS[kind]:
                at, last = at + 1, data[at]
            return at + 1
    return first + _PARAMETERS.get(data[letter], 0)
