"""A listing in a user's file, changed a row at a time so that every other byte stays."""

import codecs
import re

from basic.codepages import Codepage
from basic.errors import LoadError
from basic.program import decoding

_ROW = re.compile(r"[^\r\n\u2028]*(?:\r{0,2}\n\r?|\r|\u2028|\Z)")


class TextFile:
    """`rows` have their line ends. Raises LoadError."""

    def __init__(self, data: bytes, codepage: Codepage) -> None:
        wide = decoding.wide_encoding(data)
        if wide in ("utf-16", "utf-32"):
            wide += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
        is_from_dos = data.isascii() and b"\x1a" in data
        self.is_unicode = bool(wide) or (decoding.decode(data, codepage)[1] and not is_from_dos)
        self._encoding = wide or ("utf-8" if self.is_unicode else f"cp{codepage.number}")
        self._errors = "surrogatepass" if wide else "surrogateescape"
        try:
            whole = data.decode(self._encoding, self._errors)
        except UnicodeDecodeError:
            raise LoadError(f"this is not whole {self._encoding} text") from None
        self._mark = "\ufeff" * whole.startswith("\ufeff")
        self.text, end, rest = whole.removeprefix(self._mark).partition(decoding.END_OF_FILE)
        self._tail, self.rows = end + rest, _ROW.findall(self.text)

    @property
    def line_end(self) -> str:
        return next((end for end in ("\r\n", "\n", "\r") if end in self.text), "\r\n")

    def take(self, row: decoding.Row) -> str:
        """Leaves its place empty. A line that a line feed carries on has several rows."""
        places = slice(row.number - 1, row.number + row.text.count("\n"))
        taken = self.rows[places]
        self.rows[places] = [""] * len(taken)
        return "".join(taken)

    def encoded(self) -> bytes:
        return (self._mark + "".join(self.rows) + self._tail).encode(self._encoding, self._errors)
