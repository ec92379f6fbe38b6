"""Saves a program over a text listing, in that file's own encoding and line ends."""

import re
from contextlib import suppress

from basic.base.codepages import CP437, Codepage
from basic.base.errors import LoadError
from basic.language.listings import decoding
from basic.language.listings.decoding import Row
from basic.language.listings.loading import Loader, is_saved_form
from basic.language.listings.reading import Reading
from basic.language.listings.text_file import TextFile
from basic.language.program import formats
from basic.language.program.store import Program
from basic.language.syntax.lister import list_line


def stays_text(data: bytes, codepage: Codepage) -> bool:
    """Whether SAVE is to keep a file's form. An empty one has yet to be written."""
    text = "\0" if is_saved_form(data) else decoding.listing_text(data, codepage)[0].rstrip("\0")
    return "\0" not in text and (not data or bool(re.search(r"(?:^|[\r\n>])\s*\d", text)))


def needs_unicode(program: Program, codepage: Codepage) -> bool:
    """Whether, in one of the original's forms, its letters would be lost or read as others."""
    if not program.unspelt.keys().isdisjoint(program.lines):
        return True
    was_chosen = codepage.is_open and codepage.number != CP437.number
    return was_chosen and not formats.ascii_file(program).isascii()


def unicode_file(program: Program, codepage: Codepage, *line_range: int) -> bytes:
    file, numbers = TextFile(b"", codepage), program.numbers(*line_range)
    return "".join(_row(program, number, file, codepage) for number in numbers).encode()


def loads_as(data: bytes, program: Program, reading: Reading) -> bool:
    """Raises LoadError."""
    return formats.ascii_file(Loader(reading).from_bytes(data)) == formats.ascii_file(program)


def resaved(program: Program, old: bytes, reading: Reading) -> tuple[bytes | None, bool]:
    """The new file, if text can hold the program; and whether that loses something of the old."""
    codepage = reading.codepage
    with suppress(LoadError, UnicodeError):
        file, loader = TextFile(old, codepage), Loader(reading)
        replaced = _edit(file, loader.from_bytes(old), loader.sources, program, codepage)
        if loads_as(data := file.encoded(), program, reading):
            return data, any(row in loader.mender.lacking for row in replaced)
    with suppress(LoadError, UnicodeError):
        file = TextFile(old, codepage)
        file.rows = [_row(program, number, file, codepage) for number in program.numbers()]
        if loads_as(data := file.encoded(), program, reading):
            return data, True
    return None, True


def _edit(
    file: TextFile, before: Program, rows: dict[int, Row], after: Program, codepage: Codepage
) -> list[Row]:
    """Gives the rows replaced. Other lines keep their spelling, and titles and gaps their place."""
    texts, replaced = {number: file.take(row) for number, row in rows.items()}, []
    place = min((row.number for row in rows.values()), default=1) - 1
    for number in sorted({*before.lines, *after.lines}):
        place = rows[number].number - 1 if number in before.lines else place
        if before.lines.get(number) != after.lines.get(number):
            replaced += [rows[number]] if number in before.lines else []
            texts[number] = _row(after, number, file, codepage) if number in after.lines else ""
        if file.rows[place][-1:] not in "\r\n":  # the last row had no end
            file.rows[place] += file.line_end
        file.rows[place] += texts[number]
    return replaced


def unicode_line(program: Program, number: int, codepage: Codepage) -> str:
    """With the characters that its question marks stand for, unless an edit has changed those."""
    text = codepage.pictured(list_line(number, program.lines[number]))
    if not (true := program.unspelt.get(number)):
        return text
    listed = "".join(decoding.prose(text))
    if codepage.encode(true).upper() != codepage.encode(listed).upper():
        return text
    lost = (c for c in true if c == "?" or c not in codepage)
    return re.sub(r"\?", lambda mark: next(lost, "?"), text)


def _row(program: Program, number: int, file: TextFile, codepage: Codepage) -> str:
    if file.is_unicode:
        text = unicode_line(program, number, codepage)
    else:
        text = codepage.decode(list_line(number, program.lines[number]))
    return re.sub("\n\r?", "\n\r", text) + file.line_end
