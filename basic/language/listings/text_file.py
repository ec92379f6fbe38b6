"""A listing in a user's file, changed a row at a time so that every other byte stays."""

import codecs
import re

from basic.base.codepages import Codepage
from basic.base.errors import LoadError
from basic.base.text import encoding_of
from basic.language.listings import decoding

_ROW = re.compile(r"[^\r\n\u2028]*(?:\r{0,2}\n\r?|\r|\u2028|\Z)")


class TextFile:
    """`rows` have their line ends. Raises LoadError."""

    def __init__(self, data: bytes, codepage: Codepage) -> None:
        encoding = encoding_of(decoding.without_tail(data), codepage).removesuffix("-sig")
        if encoding in ("utf-16", "utf-32"):  # the mark is kept as a character
            encoding += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
        elif encoding == "ascii":
            encoding = f"cp{codepage.number}" if b"\x1a" in data else "utf-8"
        self._encoding, self.is_unicode = encoding, encoding.startswith("utf")
        self._errors = "surrogatepass" if encoding.endswith(("-le", "-be")) else "surrogateescape"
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
