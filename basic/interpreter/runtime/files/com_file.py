"""A serial port as a channel. Opened for random access, it is both read and written."""

from basic.base.errors import BasicError, Error, in_range
from basic.interpreter.runtime.files.channel import (
    CR,
    CTRL_Z,
    ENDLESS,
    LF,
    Channel,
    FileMode,
    Writer,
    column_after,
)
from basic.interpreter.runtime.files.com_port import ComPort, parse_settings
from basic.interpreter.runtime.files.reader import LONGEST, Reader
from basic.interpreter.runtime.files.records import RandomFile, RecordBuffer


class ComFile(Channel):
    """With no `settings` it is DOS's device, which takes the port as it finds it."""

    def __init__(self, port: ComPort, settings: bytes | None) -> None:
        self._port, self._is_own, self._options = port, settings is not None, frozenset[str]()
        self._held, self._has_ended = b"", False
        if settings is None:
            return
        if port.is_open:
            raise BasicError(Error.FILE_ALREADY_OPEN)
        parsed = parse_settings(settings)
        port.open(parsed)
        self.width, self._options = port.width, parsed.options

    def at_end(self) -> bool:
        return not self.location()

    def location(self) -> int:
        return min(len(self._held) + self._port.count(), LONGEST)

    def length(self) -> int:
        """The room that is left in the buffer."""
        return self._port.size - self._port.count()

    def flush(self) -> None:
        pass

    def close(self) -> None:
        try:
            if "ASC" in self._options and self.mode is not FileMode.INPUT:
                self._port.uart.send(CTRL_Z[0])
        finally:
            if self._is_own:
                self._port.close()


class ComInput(ComFile, Reader):
    def at_end(self) -> bool:
        """With ASC it is like a file, which only Ctrl+Z ends."""
        if "ASC" not in self._options:
            return super().at_end()
        self._held = self.next_byte()
        return not self._held

    def next_byte(self) -> bytes:
        if self._has_ended:
            return b""
        byte, self._held = self._held or bytes([self._port.take()]), b""
        self._has_ended = byte == CTRL_Z and "ASC" in self._options
        return b"" if self._has_ended else byte

    def put_back(self, byte: bytes) -> None:
        self._held = byte

    def _skip(self, wanted: bytes) -> bool:
        # CR ends a line at once, so an LF after it begins the next.
        return wanted != LF and super()._skip(wanted)


class ComOutput(ComFile, Writer):
    """CR alone ends a line. With BIN, CR LF does, and no line is broken."""

    def put(self, item: bytes) -> None:
        if "BIN" in self._options:
            self.write(item)
        else:
            super().put(item)

    def write(self, data: bytes) -> None:
        breaks_lines = self.width != ENDLESS and "BIN" not in self._options
        for code in data:
            if breaks_lines and self.column >= self.width and code >= ord(" "):
                self._send(CR + LF)
            self._send(bytes([code]))

    def newline(self) -> None:
        self.write(CR + LF if "BIN" in self._options else CR)

    def end_record(self) -> None:
        self.newline()

    def _send(self, data: bytes) -> None:
        self._port.send(data.replace(CR, CR + LF) if "LF" in self._options else data)
        self.column = column_after(self.column, data)


class ComRecords(ComInput, ComOutput, RandomFile):
    """To GET and PUT, the record's number is a count of bytes."""

    mode = FileMode.RANDOM

    def __init__(
        self, port: ComPort, settings: bytes | None, buffer: RecordBuffer, size: int
    ) -> None:
        super().__init__(port, settings)
        self._begin(buffer, size, readable=True, writable=True)
        self.identity, self.record = port, size - 1  # so that "the next" is a whole record

    def get(self, record: int) -> None:
        for index in range(in_range(record, 1, self.record_size)):
            self.buffer.store(index, self.next_byte() or CTRL_Z)

    def put_record(self, record: int) -> None:
        self._port.send(bytes(self.buffer.data[: in_range(record, 1, self.record_size)]))
