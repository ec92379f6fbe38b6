"""Finds the rows of a listing, however it was saved or pasted."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from basic.base.codepages import Codepage
from basic.base.patterns import lazy_pattern
from basic.base.text import decode

END_OF_FILE = "\x1a"
_SIGNS = {"×": "*", "⋅": "*", "∗": "*", "÷": "/", "↑": "^", "≤": "<=", "≥": ">=", "≠": "<>"}
_PROSE = lazy_pattern(r"""(?is)("[^"]*"?|DATA(?:[^:"]|"[^"]*"?)*)|((?:'|(?<![A-Z])REM).*)""")


class Row(NamedTuple):
    """A line of the listing, and where in the file it starts."""

    number: int
    text: str


def listing_text(data: bytes, codepage: Codepage) -> tuple[str, bool]:
    """The text up to any Ctrl-Z, and whether it is of today, and so may have typography."""
    text, is_unicode = decode(without_tail(data), codepage)
    return text.partition(END_OF_FILE)[0], is_unicode or "“" in codepage


def without_tail(data: bytes) -> bytes:
    """DOS leaves junk after a Ctrl-Z, and zeros to fill a block. In UTF-16 both may be text."""
    head = data.partition(END_OF_FILE.encode())[0].rstrip(b"\0")
    return data if b"\0" in head[:8] or has_wide_mark(data) else head


def has_wide_mark(data: bytes) -> bool:
    """FF FE starts UTF-16, but also a tokenised file, whose first line is no text."""
    if not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    start = data[:50].decode("utf-32" if data[2:4] == b"\0\0" else "utf-16", "ignore")
    return all(c.isprintable() or c.isspace() for c in start.partition(END_OF_FILE)[0])


def rows(text: str) -> Iterator[Row]:
    """Any line end will do, except LF CR, with which GW-BASIC carries a line on to the next row.

    Among CR LFs a bare LF does that too, unless a line number comes next.
    """
    text = text.rstrip("\0")
    if "\r\n" not in text.replace("\n\r", "") and re.search(r"\n\r\d+ ", text):
        text = text.replace("\n\r", "\n")  # here it is the line end
    carries_on = r"\n\r|\n(?!\s*(?:\d|`|\Z))" if "\r\n" in text else r"\n\r"
    number = 1
    for match in re.finditer(rf"((?:[^\r\n\u2028]+|{carries_on})*+)(?:\r{{0,2}}\n|.|\Z)", text):
        yield Row(number, match[1].replace("\n\r", "\n"))
        number += 1 + match[1].count("\n")


def prose(line: str) -> tuple[str, str]:
    """The strings and DATA of a line, and its remark."""
    found = _PROSE.findall(line)
    return "".join(text for text, _ in found), "".join(remark for _, remark in found)


def with_basic_signs(line: str) -> str:
    """As a typesetter's times sign stands for *. Strings and remarks keep theirs."""
    pieces = re.compile(f"{_PROSE.pattern}|[{''.join(_SIGNS)}]")
    return pieces.sub(lambda found: _SIGNS.get(found[0], found[0]), line)
