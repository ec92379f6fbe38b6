"""The cruncher: turns a typed line into the tokens that are stored and run.

It knows no grammar. It replaces keywords and numbers, copies strings, remarks and DATA as
they are, and gives the same bytes as the original does, sense or nonsense.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, auto

from basic.base.errors import BasicError, Error, SoftError
from basic.base.patterns import lazy_pattern
from basic.language.syntax import tokens
from basic.language.syntax.tokens import BLANKS, TOKENS
from basic.language.values import convert
from basic.language.values.parsing import read_number
from basic.language.values.types import INTEGER, Typed

Warn = Callable[[SoftError], object]

_LONGEST_CODE = 314  # what fits the original's crunch buffer

_PIECE = lazy_pattern(
    rb"""(?P<verbatim> [ ]+ | "[^"]*"? )
       | (?P<go>       GO[ ].[ \t\n]*(?:TO|UB) | GO[ ]TO(?![A-Z0-9.]) )
       | (?P<word>     FN | USR | SPC\( | TAB\( | [A-Z][A-Z0-9.]* (?:\$(?![A-Z0-9.]))? )
       | (?P<number>   [0-9.] )
       | (?P<radix>    & )
       | (?P<foreign>  [\x80-\xff]+ )
       | (?P<symbol>   . )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_PLAIN_INTEGER = lazy_pattern(rb"[0-9]{1,4}(?![ \t\n\x1c\x1d\x1f]*[0-9.DEde!#%])")
_DIGIT = lazy_pattern(rb"[ \t\n]*([0-9])")
_HEX_PREFIX = lazy_pattern(rb"&[ \t\n]*[Hh]")
# The byte for REM, met in DATA, makes the original copy the rest of the line.
_DATA_ITEMS = lazy_pattern(rb'(?:[^:"\x8f]+|"[^"]*"?|\x8f.*)*', re.DOTALL)

# Three keywords are stored with extra tokens that LIST hides.
_STORED_AS = TOKENS | {
    "?": TOKENS["PRINT"],
    "ELSE": b":" + TOKENS["ELSE"],
    "'": b":" + TOKENS["REM"] + TOKENS["'"],
    "WHILE": TOKENS["WHILE"] + TOKENS["+"],
}
_BEFORE_TEXT = [_STORED_AS[word] for word in ("REM", "'", "DATA")]


class _Digits(Enum):
    """What a digit would mean at this point of the line."""

    NUMBER = auto()
    LINE_NUMBER = auto()
    TEXT = auto()  # after a name, as in OPTION BASE 1


def crunch(
    text: bytes,
    warn: Warn | None = None,
    from_file: bool = False,
    reserved: frozenset[str] = frozenset(),
) -> tuple[int | None, bytes]:
    """The line's number, if it has one, and its tokens.

    A constant that is too large becomes the largest there is, and `warn` is told.
    `reserved` has those of the optional keywords that the machine knows.
    """
    number, rest = split_line_number(text.partition(b"\0")[0], from_file)
    code = _Cruncher(rest, warn, reserved).crunch()
    if len(code) > _LONGEST_CODE:
        raise BasicError(Error.LINE_BUFFER_OVERFLOW)
    return number, code


def crunch_with_places(
    text: bytes, reserved: frozenset[str] = frozenset()
) -> tuple[int | None, bytes, list[tuple[int, int]]]:
    """For an editor: also the stretch of `text` that each byte of the tokens came from.

    Any length will do, and the tokens stop short at a constant that cannot be read.
    """
    text = text.partition(b"\0")[0]
    number, rest = split_line_number(text, from_file=True)
    code, places, home = b"", [], len(text) - len(rest)
    with suppress(BasicError):
        for piece, start, end in _Cruncher(rest, None, reserved).pieces():
            code += piece
            places += [(home + start, home + end)] * len(piece)
    return number, code, places


def split_line_number(text: bytes, from_file: bool = False) -> tuple[int | None, bytes]:
    """The number that starts the line, if any, and the rest of the line."""
    number, end = _read_line_number(text, 0)
    if end == 0:
        return None, text
    # In a file, the digits that are too many for a line number just start the statement.
    if not from_file and _DIGIT.match(text, end):
        raise BasicError(Error.SYNTAX)
    # LIST puts back the one blank dropped here. For line 0 the original forgets to drop it.
    if number and text.startswith(b" ", end):
        end += 1
    return number, text[end:]


def _read_line_number(text: bytes, position: int) -> tuple[int, int]:
    """Reads digits, with any blanks between them, for as long as they make a line number."""
    number = 0
    while number * 10 <= tokens.LAST_LINE_NUMBER and (digit := _DIGIT.match(text, position)):
        number = number * 10 + int(digit[1])
        position = digit.end()
    return number, position


def _integer_token(value: int) -> bytes:
    if 0 <= value < 10:
        return bytes([tokens.ZERO + value])
    if 0 <= value < 256:
        return bytes([tokens.BYTE, value])
    return word_token(tokens.MARKERS[INTEGER], value)


def word_token(marker: int, value: int) -> bytes:
    """A constant with a 16-bit value."""
    return bytes([marker, value & 0xFF, value >> 8 & 0xFF])


class _Cruncher:
    """One pass over one line. Each method takes one kind of piece and returns its tokens."""

    def __init__(self, text: bytes, warn: Warn | None, reserved: frozenset[str]) -> None:
        self.reserved = reserved
        self.text = text
        self.warn = warn
        self.position = 0
        self.digits = _Digits.NUMBER

    def crunch(self) -> bytes:
        code = []
        while piece := _PIECE.match(self.text, self.position):
            self.position = piece.end()
            code.append(getattr(self, piece.lastgroup or "")(piece[0]))
        return b"".join(code)

    def pieces(self) -> Iterator[tuple[bytes, int, int]]:
        """The same tokens, each with its place. What is only copied comes a byte at a time."""
        while piece := _PIECE.match(self.text, self.position):
            self.position, kind = piece.end(), piece.lastgroup or ""
            code = getattr(self, kind)(piece[0])
            stored = next(filter(code.startswith, _BEFORE_TEXT), code)
            copied = code if kind == "verbatim" else code[len(stored) :]
            start = self.position - len(copied)
            yield code[: len(code) - len(copied)], piece.start(), start
            for place in range(start, self.position):
                yield self.text[place : place + 1], place, place + 1

    def verbatim(self, piece: bytes) -> bytes:
        return piece

    def foreign(self, piece: bytes) -> bytes:
        return b""  # outside strings and remarks these bytes would be taken for tokens

    def go(self, piece: bytes) -> bytes:
        return self.keyword("GOTO" if piece.upper().endswith(b"TO") else "GOSUB")

    def word(self, piece: bytes) -> bytes:
        word = piece.upper().decode()
        if word not in TOKENS and word.endswith("$"):
            word = word[:-1]  # a string's name, or a keyword like the INPUT of INPUT$
            self.position -= 1
        if word in TOKENS and (word not in tokens.OPTIONAL or word in self.reserved):
            return self.keyword(word)
        self.digits = _Digits.TEXT
        return word.encode()

    def keyword(self, word: str) -> bytes:
        takes_line = word in tokens.BEFORE_LINE_NUMBERS
        self.digits = _Digits.LINE_NUMBER if takes_line else _Digits.NUMBER
        start = self.position
        if word in ("REM", "'"):
            self.position = len(self.text)
        elif word == "DATA" and (items := _DATA_ITEMS.match(self.text, start)):
            self.position = items.end()
        return _STORED_AS[word] + self.text[start : self.position]

    def symbol(self, piece: bytes) -> bytes:
        if piece in b"?'":
            return self.keyword(piece.decode())
        if piece == b":" or self.digits is _Digits.TEXT:
            self.digits = _Digits.NUMBER
        if piece < b" " and piece not in BLANKS:
            return b" "
        return TOKENS.get(piece.decode(), piece)

    def number(self, piece: bytes) -> bytes:
        start = self.position - 1
        if self.digits is _Digits.NUMBER:
            return self.constant(start)
        if self.digits is _Digits.TEXT or piece == b".":
            return piece
        line, self.position = _read_line_number(self.text, start)
        return word_token(tokens.LINE_NUMBER, line)

    def constant(self, start: int) -> bytes:
        if plain := _PLAIN_INTEGER.match(self.text, start):
            self.position = plain.end()
            return _integer_token(int(plain[0]))
        type, value = self.read_number(start)
        self.position = len(self.text[: self.position].rstrip(BLANKS))
        if type is INTEGER:
            return _integer_token(value)
        return bytes([tokens.MARKERS[type]]) + convert.to_bytes(type, value)

    def radix(self, piece: bytes) -> bytes:
        if self.digits is _Digits.TEXT:
            self.digits = _Digits.NUMBER
        start = self.position - 1
        marker = tokens.HEXADECIMAL if _HEX_PREFIX.match(self.text, start) else tokens.OCTAL
        token = word_token(marker, self.read_number(start).value)
        if marker == tokens.OCTAL:  # the search for another digit uses up the blanks
            self.position = len(self.text) - len(self.text[self.position :].lstrip(BLANKS))
        return token

    def read_number(self, start: int) -> Typed:
        try:
            typed, self.position = read_number(self.text, start)
        except SoftError as error:
            typed, self.position = error.result
            if self.warn:
                self.warn(error)
        return typed
