"""Disk files opened for INPUT, OUTPUT or APPEND."""

import re
from collections.abc import Callable, Sequence

from basic.dos.drives import DiskPlace, Drives
from basic.dos.host_files import basic_error, basic_errors
from basic.dos.volume import OpenMode
from basic.interpreter.runtime.files.channel import (
    CTRL_Z,
    LF,
    Channel,
    Writer,
    bad_mode,
    column_after,
)
from basic.interpreter.runtime.files.data_text import Bookmark, DataReading, DataText
from basic.interpreter.runtime.files.reader import Reader

BLOCK = 128  # LOC counts in these
_CHUNK = 32768

# Short cuts for the usual items, whole in the buffer. Anything odd is left to Reader's rules.
_SEPARATOR = rb"(?:,|\r\n)"
_LINE = rb"([^\0\r\n]{0,254})\r\n"
_NUMBER = rb" *+([^\0\r\n, ]{0,254})(?: *" + _SEPARATOR + rb"| +(?=[^\r, ]))"
_STRING = rb' *+(?:"([^\0"]{0,254})" *|(?!")([^\0\r\n,]{0,254}))' + _SEPARATOR


class DiskFile(Channel):
    def __init__(
        self, drives: Drives, place: DiskPlace, mode: OpenMode, buffered: bool = True
    ) -> None:
        self.place = place
        self._quota = drives.quota
        self._file = drives.open(place, mode, buffered)
        status = place.stat()
        self.identity: object = status.identity if status else place
        self._length = status.size if status else 0

    def length(self) -> int:
        """DOS is asked only once, so what other file numbers add is not seen."""
        return self._length

    def flush(self) -> None:
        with basic_errors(self.place):
            self._file.flush()

    def close(self) -> None:
        with basic_errors(self.place):
            self._file.close()


class InputFile(DiskFile, Reader):
    """It ends at the first Ctrl-Z. Lines and items come from its DOS text, INPUT$ from its bytes.

    With no `known`, all comes from its bytes, as on the original.
    """

    def __init__(
        self,
        drives: Drives,
        place: DiskPlace,
        glance: Callable[[], None],
        known: DataReading | None,
    ) -> None:
        super().__init__(drives, place, "rb")
        self._glance, self._known = glance, known
        self._text: DataText | None = None  # made when the first line or item is read
        self._wanted: DataText | None = None  # the same, unless bytes are being read
        self._source: DataText | None = None  # the same, if the chunk came from it
        self._chunk = b""
        self._index = 0
        self._passed = self._next = 0  # where in the file the chunk begins, and the next
        self._rows = 0  # before the chunk
        self._peeked_at = 0  # the index that was last looked at
        self._marked = False  # the chunk ends at a Ctrl-Z
        self._line, self._number, self._string = map(re.compile, (_LINE, _NUMBER, _STRING))

    def at_end(self) -> bool:
        while self._index == len(self._chunk) and not self._marked:
            if self._next:  # one item may pass over any number of blanks or NULs
                self._glance()
            self._fetch(self._next)
            if self._next == self._passed:
                break
        self._peeked_at = self._index
        return self._index == len(self._chunk)

    def location(self) -> int:
        """A look at the next byte fetches its block."""
        return -(-(self._position() + (self._peeked_at >= self._index)) // BLOCK)

    def _position(self) -> int:
        return self._passed + (
            self._source.bytes_behind(self._index) if self._source else self._index
        )

    def _fetch(self, start: int) -> None:
        self._rows += self._chunk.count(LF, 0, self._index)
        self._source = self._wanted if self._wanted and start < self._wanted.end else None
        with basic_errors(self.place):
            if self._source:
                data, size = self._source.piece(start)
            else:
                self._file.seek(start)
                size = len(data := self._file.read(_CHUNK))
        self._passed, self._next = start, start + size
        self._chunk, self._index, self._peeked_at = data.partition(CTRL_Z)[0], 0, -1
        self._marked = len(self._chunk) < len(data)

    def _turn_to(self, text: DataText | None) -> None:
        self._wanted, position = text, self._position()
        if self._source or (text and position < text.end):
            self._fetch(position)

    def next_byte(self) -> bytes:
        if self.at_end():
            return b""
        self._index += 1
        return self._chunk[self._index - 1 : self._index]

    def put_back(self, byte: bytes) -> None:
        self._index -= 1

    def read(self, count: int) -> bytes:
        if self._wanted:
            self._turn_to(None)
        data = self._chunk[self._index : self._index + count]
        self._index += len(data)
        return data if len(data) == count else data + super().read(count - len(data))

    def read_line(self) -> bytes:
        match = self._take(self._line)
        return match[1] if match else super().read_line()

    def read_number(self) -> bytes:
        mark = self._mark()
        match = self._take(self._number)
        item = match[1] if match else super().read_number()
        if mark and self._text and (fault := self._text.fault_of(item)):
            self._text.report(mark, fault)
        return item

    def fill(self, fills: Sequence[Callable[[Reader], None]]) -> None:
        """Items that straddle rows, or the file's end, are out of step with the rows."""
        if len(fills) < 2 or not (first := self._mark()) or not self._text:
            return super().fill(fills)
        is_within_row = first.offset and first.chunk[first.offset - 1] != LF[0]
        fills[0](self)
        for fill in fills[1:]:
            if self.at_end() or (is_within_row and self._chunk[self._index - 1] == LF[0]):
                self._text.report(first, self._text.misfit(first, len(fills)))
            fill(self)

    def read_string(self) -> bytes:
        match = self._take(self._string)
        if match is None:
            return super().read_string()
        return match[2].rstrip(b" ") if match[1] is None else match[1]

    def _mark(self) -> Bookmark | None:
        """Where the next item begins, unless BASIC wrote it."""
        self._want_text()
        if self._index == len(self._chunk):
            self.at_end()
        return Bookmark(self._rows, self._chunk, self._index) if self._source else None

    def _want_text(self) -> None:
        if self._known and not self._wanted:
            with basic_errors(self.place):
                self._text = self._text or DataText(
                    self._file, str(self.place), self.identity, self._known
                )
            self._turn_to(self._text)

    def _take(self, pattern: re.Pattern[bytes]) -> re.Match[bytes] | None:
        self._want_text()
        if match := pattern.match(self._chunk, self._index):
            self._index = match.end()
        return match


class OutputFile(DiskFile, Writer):
    """Closing it adds a Ctrl-Z, which appending writes over."""

    def __init__(self, drives: Drives, place: DiskPlace, append: bool = False) -> None:
        super().__init__(drives, place, "r+b" if append and place.stat() else "wb")
        with basic_errors(place):
            self.start = self._file.seek(self._end_of_text()) if append else 0

    def at_end(self) -> bool:
        """The original takes a buffer that it has just written out for the end of the file."""
        written = self._file.tell() - self.start
        return (written > 0 and written % BLOCK == 0) or bad_mode()

    def location(self) -> int:
        return (self._file.tell() - self.start) // BLOCK

    def length(self) -> int:
        return max(self._length, self._file.tell())

    def write(self, data: bytes) -> None:
        self._quota.spend(len(data))
        try:
            self._file.write(data)
        except OSError as error:
            raise basic_error(error, self.place) from error
        self.column = column_after(self.column, data)

    def close(self) -> None:
        self._quota.spend(0)  # the Ctrl-Z is free, so that closing always works
        try:
            with basic_errors(self.place):
                self._file.write(CTRL_Z)
        finally:
            super().close()

    def _end_of_text(self) -> int:
        """The original looks for the Ctrl-Z in the last 128 bytes only."""
        size = self._length
        if not size:
            return 0
        start = self._file.seek(max(size - BLOCK, 0))
        return start + len(self._file.read().partition(CTRL_Z)[0])
