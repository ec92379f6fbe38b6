"""Data files from today's computers, as INPUT# and LINE INPUT# would have them: DOS text."""

import re
from bisect import bisect_left
from codecs import BOM_UTF8, BOM_UTF16_BE, getincrementaldecoder
from collections.abc import Callable
from typing import IO, NamedTuple

from basic.base.codepages import Codepage
from basic.base.text import encoding_of, repaired
from basic.interpreter.runtime.files.channel import CR, CTRL_Z, LF

_PIECE, _SAMPLE, _TAIL = 2048, 65536, 128
_BYTES = "ascii"  # with this codec, the code page's own bytes pass through as escapes
_ESCAPES = "([\udc80-\udcff]+)"
_LINE_END = r"\r\n?|\n(?!\r(?!\n))|(\n\r)"  # LF CR is how BASIC continues a line
_NUMBER = rb"(?i)\s*([-+]?(\d+\.?\d*|\.\d+)([ED][-+]?\d+)?[!#]?|&H[\dA-F]+|&O?[0-7]+)\s*"
_CAUSES = {
    rb";": "BASIC wants commas between items, and a decimal point",
    rb"\t": "BASIC wants commas between items, not tabs",
    rb"^[\"']": "BASIC wants numbers without quotes, decimal commas or thousands separators",
    rb"^[-+.]?\d": "BASIC reads it only as far as it is a number",
    rb"": "BASIC reads it as 0 (is it a heading?)",
}


class Bookmark(NamedTuple):
    """A place in the text. Its row is counted only if a message needs it."""

    rows: int  # before the chunk
    chunk: bytes
    offset: int


class DataReading:
    """What a machine knows of its data files, and has said of them."""

    def __init__(self, codepage: Codepage, notify: Callable[[str], None]) -> None:
        self.codepage, self._notify = codepage, notify
        self.written_from: dict[object, int] = {}  # by identity: where BASIC's own bytes begin
        self._told: set[tuple[str, str]] = set()

    def tell(self, name: str, topic: str, message: str) -> None:
        if (name, topic) not in self._told:
            self._told.add((name, topic))
            self._notify(f"{name}{message}")


class DataText:
    """Translates a file piece by piece, up to `end`. From there on, BASIC itself wrote it."""

    def __init__(self, file: IO[bytes], name: str, identity: object, known: DataReading) -> None:
        self._file, self._name, self._known = file, name, known
        self._text = ""  # of the last piece
        self._has_reported = False
        self._is_number = re.compile(_NUMBER).fullmatch
        self.end = file.seek(0, 2)
        head = self._read(0, _SAMPLE)
        self._codec = _BYTES
        self._is_sure = head.startswith((BOM_UTF8, BOM_UTF16_BE, b"\xff\xfe")) or b"\0" in head
        if self._is_sure:
            self._codec = self._codec_of(head[:_PIECE])
        if self._codec == _BYTES and b"\0" in head.partition(CTRL_Z)[0]:
            self.end = 0  # it is not text
        elif self._is_closed_by_basic():
            self.end = known.written_from.get(identity, self._start_of_appended(head))

    def piece(self, start: int) -> tuple[bytes, int]:
        """The DOS text from `start` on, and how many of the file's bytes that is."""
        data = self._read(start, min(_PIECE, self.end - start))
        if not (self._is_sure or data.isascii()):
            sample = self._read(start, min(_SAMPLE, self.end - start))
            self._codec = self._codec_of(sample[: sample.rfind(LF, _PIECE) + 1] or sample)
            self._is_sure = True
        is_last = start + len(data) >= self.end or not data
        errors = "surrogateescape" if self._codec in (_BYTES, "utf-8") else "replace"
        text = getincrementaldecoder(self._codec)(errors).decode(data, is_last)
        if not is_last:  # whole rows if possible, and never half of a line end
            rows = re.match(r"(?s).*[\r\n](?=[^\r\n])", text)
            text = rows[0] if rows else text.removesuffix("\r")
        self._text, dos, codepage = text, _with_dos_habits(text), self._known.codepage
        size = len(data) if is_last else self._size(text)
        if self._codec == _BYTES:
            return dos.encode(_BYTES, errors), size
        parts = re.split(_ESCAPES, dos)
        if lacking := codepage.admit("".join(parts[::2])):
            self._known.tell(self._name, "letters", f": {codepage.lack_of(lacking)}")
        return b"".join(
            part.encode(_BYTES, errors) if index % 2 else codepage.encode(part)
            for index, part in enumerate(parts)
        ), size

    def bytes_behind(self, count: int) -> int:
        """How many of the file's bytes gave the first `count` of the last piece."""
        text = self._text
        cut = bisect_left(range(len(text)), count, key=lambda n: len(_with_dos_habits(text[:n])))
        return self._size(text[: cut + text.startswith("\r\n", max(cut - 1, 0)) * bool(cut)])

    def fault_of(self, item: bytes) -> str:
        """What is wrong with an item that is read as a number, if anything."""
        if self._is_number(item):
            return ""
        if not item.strip():
            return "an empty row or item is read as 0"
        cause = next(cause for sign, cause in _CAUSES.items() if re.search(sign, item))
        return f"{self._shown(item)} is not a number; {cause}"

    def misfit(self, mark: Bookmark, count: int) -> str:
        row = mark.chunk[mark.chunk.rfind(LF, 0, mark.offset) + 1 :].partition(CR)[0]
        causes = "an empty or short row, semicolons, a decimal comma or a thousands separator"
        return f"{self._shown(row)} does not fit an INPUT# of {count} items ({causes}?)"

    def report(self, mark: Bookmark, fault: str) -> None:
        if not self._has_reported:
            self._has_reported, row = True, mark.rows + mark.chunk.count(LF, 0, mark.offset) + 1
            self._known.tell(self._name, "numbers", f", row {row}: {fault}")

    def _shown(self, text: bytes) -> str:
        return repr(self._known.codepage.decode(text[:40]))

    def _read(self, start: int, count: int) -> bytes:
        self._file.seek(start)
        return self._file.read(count)

    def _size(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogateescape"))

    def _codec_of(self, sample: bytes) -> str:
        """One that can start anywhere in the file."""
        codec = encoding_of(sample, self._known.codepage).removesuffix("-sig")
        if codec in ("utf-16", "utf-32"):
            codec += "-le" if sample.startswith(b"\xff") else "-be"
        return codec if codec.startswith("utf") else _BYTES

    def _is_closed_by_basic(self) -> bool:
        tail = self._read(max(self.end - _TAIL, 0), _TAIL)
        is_wide = self._codec not in (_BYTES, "utf-8")
        return tail.endswith((LF + CTRL_Z, b"\0" + CTRL_Z)) if is_wide else CTRL_Z in tail

    def _start_of_appended(self, head: bytes) -> int:
        """An earlier run may have added to a file of today's. Where that shows, it stays one."""
        if self._codec == "utf-8":
            return self.end
        if self._codec != _BYTES:
            start = max(self.end - _SAMPLE, 0)
            last = self._read(start, _SAMPLE).rfind(b"\0")
            return (start + last + 2) // 2 * 2
        if size := self._unicode_rows(head):
            return size
        first, returned, rest = head.partition(CTRL_Z)[0].partition(CR)
        *rows, added = first.split(LF)
        if len(head) == _SAMPLE and len(rows) > _TAIL and not returned:
            return self.end
        is_table = len(rows) > 1 and all(re.search(rb"[\d,]", row) for row in rows)
        is_whole = not any(row.count(b'"') % 2 for row in rows)  # no LF is within a string
        is_added_to = added and rest.startswith(LF) and (is_table or len(rows) > 2) and is_whole
        return len(first) - len(added) if is_added_to else 0

    def _unicode_rows(self, head: bytes) -> int:
        """The size of the first rows, if they have words in UTF-8 and a row was added to them."""
        rows = head.partition(CTRL_Z)[0].removesuffix(LF).rpartition(LF)[0] + LF
        text = re.split(_ESCAPES, rows.decode("utf-8", "surrogateescape"), maxsplit=1)[0]
        text = text[: text.rfind("\n") + 1]
        # A frame's corner or a packed number may be valid UTF-8 too, but it makes no word.
        if all(word.isascii() for word in re.findall(r"[^\W\d_]{3,}", text)):
            return 0
        size = len(text.encode())
        return self.end if len(head) == _SAMPLE and size == len(rows) else size


def _with_dos_habits(text: str) -> str:
    text = text if text.isascii() else repaired(text)
    return re.sub(_LINE_END, lambda end: end[1] or "\r\n", text)
