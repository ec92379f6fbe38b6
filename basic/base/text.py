"""Today's text: how its bytes are read, and how what word processors did to it is undone."""

import re
import unicodedata

from basic.base.codepages import Codepage

_UNICODE = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"
_REPAIRS = {
    "special spaces": dict.fromkeys(
        "\xa0\u2002\u2003\u2004\u2005\u2007\u2008\u2009\u200a\u202f\u3000", " "
    ),
    "invisible characters": dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""),
    "curly quotes": dict.fromkeys("“”„‟″", '"') | dict.fromkeys("‘’‚‛′", "'"),
    "dashes": dict.fromkeys("‐‑‒–—―−", "-"),
    "ellipses": {"…": "..."},
}
_KINDS = {character: kind for kind, table in _REPAIRS.items() for character in table}


def encoding_of(data: bytes, codepage: Codepage) -> str:
    """A codec's name: "ascii", one that starts with "utf", or the code page's."""
    if data.isascii() and b"\0" not in data:
        return "ascii"
    import chardet

    own = f"cp{codepage.number}"
    choices = *_UNICODE, own
    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=choices, no_match_encoding=own
    )
    return (found["encoding"] or own).lower()


def decode(data: bytes, codepage: Codepage) -> tuple[str, bool]:
    """The text, and whether it was Unicode rather than the code page's own bytes."""
    if (encoding := encoding_of(data, codepage)).startswith("utf"):
        return data.decode(encoding, "replace"), True
    return codepage.decode(data), False


def repair(line: str) -> tuple[str, set[str]]:
    """A line without a web page's typography, and the kinds that it had."""
    if line.isascii():
        return line, set()
    kinds, pieces, quote = set(), [], ""
    for character in unicodedata.normalize("NFC", line):
        kind = _KINDS.get(character)
        new = _REPAIRS[kind][character] if kind else character
        if quote == '"' and kind == "curly quotes" and new == '"' and line.count('"') % 2 == 0:
            new = "'"  # they are within a string, and do not end it
        elif character == "\xa0" and quote and "\xa0" not in line[: line.find(quote)]:
            kind, new = None, character  # the code page has one, and it was meant
        if new == '"':
            quote = "" if quote else character
        kinds |= {kind} if kind else set()
        pieces.append(new)
    return "".join(pieces), kinds


def repaired(text: str) -> str:
    return re.sub(r"[^\r\n]+", lambda line: repair(line[0])[0], text)
