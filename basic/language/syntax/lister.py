"""The lister: turns a stored line back into text, as LIST shows it."""

import re
from enum import Enum, auto

from basic.base.patterns import lazy_pattern
from basic.language.syntax import tokens
from basic.language.syntax.scanner import constant_value
from basic.language.syntax.tokens import KEYWORDS, TOKENS
from basic.language.values.formatting import literal_text

_PIECE = lazy_pattern(
    rb"""(?P<constant>    %s )
       | (?P<word>        [A-Z0-9.]+ )
       | (?P<remark>      :\x8f\xd9.* | \x8f.* )
       | (?P<data>        \x84 (?:[^:"]+|"[^"]*"?)* )
       | (?P<otherwise>   \xa1 )
       | (?P<keyword>     \xb1\xe9 | [\xfd-\xff]?[\x80-\xff] )
       | (?P<string>      "[^"]*"? )
       | (?P<other>       . )"""
    % tokens.CONSTANT,
    re.VERBOSE | re.DOTALL,
)
_CONSTANT = lazy_pattern(tokens.CONSTANT)
_APOSTROPHE = b":" + TOKENS["REM"] + TOKENS["'"]
_SPELLINGS = KEYWORDS | {TOKENS["WHILE"] + TOKENS["+"]: "WHILE"}


class _Last(Enum):
    """What the text so far ends in, which decides whether the next piece needs a blank."""

    SYMBOL = auto()
    WORD = auto()
    KEYWORD = auto()


def list_line(number: int, code: bytes) -> bytes:
    """A line as LIST shows it. The original has room for 255 characters after the number."""
    gap = b"" if code.startswith(b"\t" if number else (b"\t", b" ")) else b" "
    return b"%d%s%s" % (number, gap, detokenise(code)[: tokens.LONGEST_LINE])


def written_line(number: int, code: bytes) -> bytes:
    """A line as it goes to a file or a device, where each LF within it has a CR."""
    return re.sub(b"\n\r?", b"\n\r", list_line(number, code))


def detokenise(code: bytes) -> bytes:
    """The text of a line's tokens, whole."""
    lister = _Lister()
    for piece in _PIECE.finditer(code):
        getattr(lister, piece.lastgroup or "")(piece[0])
    return bytes(lister.text)


def _constant_text(token: bytes) -> bytes:
    word = int.from_bytes(token[1:], "little")
    match token[0]:
        case tokens.OCTAL:
            return b"&O%o" % word
        case tokens.HEXADECIMAL:
            return b"&H%X" % word
        case tokens.LINE_NUMBER | tokens.LINE_ADDRESS:
            return b"%d" % word
    return literal_text(*constant_value(token))


class _Lister:
    """Builds one line's text. Each method takes one kind of piece."""

    def __init__(self) -> None:
        self.text = bytearray()
        self.last = _Last.SYMBOL

    def other(self, piece: bytes) -> None:
        self.text += piece
        self.last = _Last.SYMBOL

    string = other

    def word(self, piece: bytes) -> None:
        if self.last is _Last.KEYWORD:
            self.text += b" "
        self.text += piece
        self.last = _Last.WORD

    def constant(self, piece: bytes) -> None:
        self.word(_constant_text(piece))

    def keyword(self, piece: bytes) -> None:
        word = _SPELLINGS.get(piece)
        if word is None or not word[0].isalpha():
            self.other(word.encode() if word else piece)
            return
        if self.last is not _Last.SYMBOL:
            self.text += b" "
        self.text += word.encode()
        self.last = _Last.SYMBOL if word in ("FN", "USR", "SPC(", "TAB(") else _Last.KEYWORD

    def otherwise(self, piece: bytes) -> None:
        """ELSE is written over the colon stored before it, or over whatever is there instead."""
        is_first = not self.text
        del self.text[-1:]
        self.keyword(piece)
        del self.text[:is_first]

    def remark(self, piece: bytes) -> None:
        if piece.startswith(_APOSTROPHE):
            self.other(b"'" + piece.removeprefix(_APOSTROPHE))
        else:
            self.data(piece.replace(b":REM" + TOKENS["'"], b"'"))

    def data(self, piece: bytes) -> None:
        self.keyword(piece[:1])
        if re.match(rb"[A-Z0-9.]", piece[1:]):
            self.text += b" "
        self.other(piece[1:])
