"""The scanner: splits a stored line into the lexemes that the parser reads."""

import re
from typing import Any, NamedTuple

from basic.base.errors import SoftError
from basic.base.patterns import lazy_pattern
from basic.language.syntax import tokens
from basic.language.syntax.tokens import KEYWORDS, TOKENS
from basic.language.values import convert
from basic.language.values.parsing import read_number
from basic.language.values.types import INTEGER, Typed

_LONGEST_NAME = 40
_TYPES = {marker: type for type, marker in tokens.MARKERS.items()}

_LEXEME = lazy_pattern(
    rb"""[ \t\n]* (?:
         (?P<KEYWORD>     \x8f\xd9 | [\xfd-\xff]?[\x80-\xff] )
       | (?P<NAME>        [A-Z][A-Z0-9.]* [%%!\#$]? )
       | (?P<LINE_NUMBER> \x0e.. )
       | (?P<NUMBER>      %s )
       | (?P<DIGITS>      \.?[0-9] )
       | (?P<STRING>      "[^"]*"? )
       | (?P<SYMBOL>      [^ \t\n] ) )"""
    % tokens.CONSTANT,
    re.VERBOSE | re.DOTALL,
)
_DATA_ITEMS = lazy_pattern(rb'(?:[^:"]+|"[^"]*"?)*')
_APOSTROPHE = TOKENS["REM"] + TOKENS["'"]


class Lexeme(NamedTuple):
    """A piece of a line, at `code[start:end]`.

    KEYWORD      a keyword or operator, as LIST spells it
    NAME         a name with its suffix, if any
    NUMBER       a Typed
    LINE_NUMBER  an int
    STRING       the bytes between the quotes
    TEXT         the bytes after REM or DATA
    :            the end of a statement
    SYMBOL       any other character
    """

    kind: str
    value: Any
    start: int
    end: int


def scan(code: bytes) -> list[Lexeme]:
    """The lexemes of a line. Any bytes will do: what makes no sense becomes a SYMBOL."""
    lexemes = []
    position = 0
    while match := _LEXEME.match(code, position):
        kind = match.lastgroup or ""
        lexeme = _lexeme(code, kind, *match.span(kind))
        lexemes.append(lexeme)
        position = lexeme.end
        if lexeme.kind == "KEYWORD" and lexeme.value in ("REM", "DATA"):
            items = _DATA_ITEMS.match(code, position) if lexeme.value == "DATA" else None
            end = items.end() if items else len(code)
            lexemes.append(Lexeme("TEXT", code[position:end], position, end))
            position = end
    return lexemes


def _lexeme(code: bytes, kind: str, start: int, end: int) -> Lexeme:
    piece = code[start:end]
    match kind:
        case "KEYWORD" if piece in KEYWORDS:
            return Lexeme(kind, KEYWORDS[piece], start, end)
        case "KEYWORD" if piece == _APOSTROPHE:
            return Lexeme(kind, "REM", start, end)
        case "NAME" if len(piece.rstrip(b"%!#$")) <= _LONGEST_NAME:
            return Lexeme(kind, piece.decode(), start, end)
        case "LINE_NUMBER":
            return Lexeme(kind, int.from_bytes(piece[1:], "little"), start, end)
        case "NUMBER":
            return Lexeme(kind, constant_value(piece), start, end)
        case "DIGITS":
            return _uncrunched_number(code, start)
        case "STRING":
            return Lexeme(kind, piece[1:].removesuffix(b'"'), start, end)
    return Lexeme(":" if piece == b":" else "SYMBOL", piece.decode("latin-1"), start, end)


def constant_value(token: bytes) -> Typed:
    """The value of a numeric constant's token."""
    marker = token[0]
    if len(token) == 1:
        return Typed(INTEGER, marker - tokens.ZERO)
    if marker == tokens.BYTE:
        return Typed(INTEGER, token[1])
    type = _TYPES.get(marker, INTEGER)
    return Typed(type, convert.from_bytes(type, token[1:]))


def _uncrunched_number(code: bytes, start: int) -> Lexeme:
    """Digits after a name stay text when the line is crunched, as in `OPEN F$ AS 1`."""
    try:
        typed, end = read_number(code, start)
    except SoftError as error:
        typed, end = error.result
    return Lexeme("NUMBER", typed, start, end)
