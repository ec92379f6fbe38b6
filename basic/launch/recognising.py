"""Tells a program by its contents: collections also call them .ASC, .TXT, or nothing at all."""

import re

from basic.base.codepages import CP437
from basic.language.listings.decoding import listing_text
from basic.language.listings.loading import is_saved_form
from basic.language.syntax.tokens import TOKENS

GLIMPSE = 4096  # bytes that are enough to tell by
_NUMBERED = re.compile(rb"\s*\d{1,5}[ \t]*[A-Za-z'?:]")
_STATEMENT = re.compile(
    rb"""(?ix) \s* \d+ \s* ( ' | REM\b | (CLS|END|RETURN)\s*(:|$) | KEY\ OFF | DEF(INT|SNG|DBL|STR)
    | (L?PRINT|INPUT|CHAIN|RUN|OPEN|PLAY|DRAW)\s*["\#] | PRINT\s*(:|$|\d|\w+([$(;,]|$))
    | (GOTO|GOSUB|SCREEN|COLOR|LOCATE|WIDTH|SOUND|KEY|POKE)\s*\d | DATA\ .*,
    | FOR\s*\w+[%!]?\s*= | IF.*[=<>].*THEN
    | (DIM|LET)\ \w+[$%!\#]?\s*[(=] | [A-Z]\w*[$%!\#]?\s*=\s*\S )"""
)
_ANY_STATEMENT = re.compile(r"\s*\d+\s*(?:['?]|[\w.]+[$%!#]?\s*[=(]|(?P<word>[A-Za-z]+))")


def is_program(start: bytes) -> bool:
    """Not so a manual that quotes a listing, or a table whose rows begin with numbers."""
    if start[:1] == b"\xff" and start[:2] != b"\xff\xfe":
        return _starts_with_lines(start)
    # Only ASCII matters here, and without its zeros UTF-16 is that.
    text = start.partition(b"\x1a")[0].lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\0", b"")
    rows = [row for row in text.splitlines() if row.strip()]
    numbered = list(filter(_NUMBERED.match, rows))
    statements = list(filter(_STATEMENT.match, numbered))
    if rows[3:] and rows[:3] == statements[:3]:  # whatever remarks or junk may follow
        return True
    if text.lstrip().startswith(b"<"):  # a web page
        return False
    return 2 * len(numbered) > len(rows) and 4 * len(statements) > len(numbered)


def may_be_program(start: bytes) -> bool:
    """For where it is worse to overlook one: any statements will do, if most rows have them."""
    if is_saved_form(start) or is_program(start):
        return True
    rows = [row for row in listing_text(start, CP437)[0].splitlines() if row.strip()]
    matches = filter(None, map(_ANY_STATEMENT.match, rows))
    return 2 * sum((it["word"] or "REM").upper() in TOKENS for it in matches) > len(rows)


def _starts_with_lines(start: bytes) -> bool:
    """Any file may start with a tokenised program's mark, but not go on to link its lines."""
    link = int.from_bytes(start[1:3], "little")
    return any(_links_on(start, at, link) for at in range(6, min(262, len(start))))


def _links_on(data: bytes, at: int, link: int) -> bool:
    """Whether a line begins at `at`, whose own link leads to the end of a line."""
    length = int.from_bytes(data[at : at + 2], "little") - link
    return 5 < length < 262 and data[at - 1] == 0 and data[at + length - 1 : at + length] == b"\0"
