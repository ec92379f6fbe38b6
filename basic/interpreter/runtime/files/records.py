"""Random files: records of one length, which pass through a buffer."""

import os
from collections.abc import Callable

from basic.base.errors import BasicError, Error
from basic.dos.drives import DiskPlace, Drives
from basic.dos.host_files import basic_error
from basic.interpreter.memory.heap import Heap
from basic.interpreter.runtime.files.channel import CTRL_Z, FileMode, Writer, column_after
from basic.interpreter.runtime.files.reader import Reader
from basic.interpreter.runtime.files.sequential import BLOCK, DiskFile

LARGEST_FILE = 1 << 32


class RecordBuffer:
    """The bytes of one record, in BASIC's memory, where FIELD's variables share them."""

    def __init__(self, heap: Heap, address: int, size: int) -> None:
        self.address, self._heap, self._size = address, heap, size

    @property
    def data(self) -> memoryview:
        return self._heap.memory[self.address : self.address + self._size]

    def store(self, start: int, data: bytes) -> None:
        self._heap.overwrite(self.address + start, data)


class RandomFile(DiskFile, Reader, Writer):
    """PRINT# and INPUT# work on its buffer, from the start after each GET or PUT."""

    mode = FileMode.RANDOM

    def __init__(
        self,
        drives: Drives,
        place: DiskPlace,
        buffer: RecordBuffer,
        size: int,
        readable: bool,
        writable: bool,
    ) -> None:
        if status := place.stat():
            writable = writable and not status.read_only
            super().__init__(drives, place, "r+b" if writable else "rb", buffered=False)
        else:
            super().__init__(drives, place, "w+b", buffered=False)
        self._begin(buffer, size, readable, writable)

    def _begin(self, buffer: RecordBuffer, size: int, readable: bool, writable: bool) -> None:
        buffer.store(0, bytes(size))
        self.buffer = buffer
        self.record_size = size
        self.record = 0
        self._readable, self._writable = readable, writable
        self._index = 0  # in the buffer
        self._written = 0  # by PRINT# and WRITE#, since the last GET or PUT
        self._position = 0  # in the file; text in the buffer moves it too, and LOF follows
        self._stock = 1  # a count of bytes, 8 bits wide; at 0 there is nothing to read
        self._held = b""
        self._fell_short = False

    def at_end(self) -> bool:
        """Whether the last GET failed to find a whole record, or the buffer has run dry."""
        return not self._stock or (self._fell_short and not self._held)

    def location(self) -> int:
        return self.record

    def get(self, record: int) -> None:
        self._go_to(record)
        if not self._readable:
            self.buffer.store(0, bytes(self.record_size))
            raise BasicError(Error.PATH_FILE_ACCESS)
        try:
            self._file.seek(self._position)
            data = self._file.read(self.record_size)
        except OSError as error:
            raise basic_error(error, self.place) from error
        self._fell_short = len(data) < self.record_size
        self.buffer.store(0, data.ljust(self.record_size, b"\0"))

    def put_record(self, record: int) -> None:
        self._go_to(record)
        if not self._writable:
            raise BasicError(Error.PATH_FILE_ACCESS)
        data = bytearray(self.buffer.data[: self.record_size])
        try:
            # Only growth counts, and that includes any gap before the record.
            growth = self._position + self.record_size - self._file.seek(0, os.SEEK_END)
            self._quota.spend(max(growth, 0))
            self._file.seek(self._position)
            while data:
                del data[: self._file.write(data)]
        except OSError as error:
            raise basic_error(error, self.place) from error
        self._extend(self.record_size)

    def write(self, data: bytes) -> None:
        part = data[: self.record_size - self._index]
        if part:
            self.buffer.store(self._index, part)
            self._index += len(part)
            self._written += len(part)
            self._stock = (self._stock + len(part)) & 255
            self._extend(len(part))
            self.column = column_after(self.column, part)
        if len(part) < len(data):
            raise BasicError(Error.FIELD_OVERFLOW)

    def end_record(self) -> None:
        """Blanks push CR LF to the end. If none are needed, the original sends them endlessly."""
        blanks = self.record_size - self._written - 2
        self.write(b" " * (blanks or self.record_size + 1))
        self.newline()

    def next_byte(self) -> bytes:
        if not self._stock:
            return b""
        if byte := self._held:
            self._held = b""
            return byte
        self.column = (self.column + 1) & 255
        if self._index == self.record_size:
            raise BasicError(Error.FIELD_OVERFLOW)
        byte = bytes(self.buffer.data[self._index : self._index + 1])
        self._index += 1
        self._position += 1
        if byte == CTRL_Z:
            self._stock = 0
            return b""
        return byte

    def put_back(self, byte: bytes) -> None:
        """It is kept aside, and outlasts even a GET."""
        self._held = byte

    def _go_to(self, record: int) -> None:
        """LOC gives this record from now on, whatever goes wrong."""
        self.record = record
        if ((record - 1) & ~0xFFFF) * self.record_size >= LARGEST_FILE:
            raise BasicError(Error.BAD_RECORD_NUMBER)
        self._position = (record - 1) * self.record_size
        self._index, self._written, self._stock = 0, 0, BLOCK

    def _extend(self, count: int) -> None:
        self._position += count
        self._length = max(self._length, self._position)


class DeviceRecords(RandomFile):
    """NUL or PRN as a random file: it keeps nothing, and every record is full of zeros."""

    def __init__(self, buffer: RecordBuffer, size: int, send: Callable[[bytes], None]) -> None:
        self.identity, self._length, self._send = "NUL", 1, send
        self._begin(buffer, size, readable=True, writable=True)

    def get(self, record: int) -> None:
        self._go_to(record)
        self.buffer.store(0, bytes(self.record_size))

    def put_record(self, record: int) -> None:
        self._go_to(record)
        self._send(bytes(self.buffer.data[: self.record_size]))
        self._extend(self.record_size)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass
