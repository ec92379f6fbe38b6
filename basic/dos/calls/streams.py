"""What a handle can stand for."""

import os
from contextlib import suppress

from basic.base.errors import BasicError, Error
from basic.dos.calls.conventions import DosError, ErrorCode, drive_number
from basic.dos.con_device import CTRL_Z, NEWLINE, Con, device_writer
from basic.dos.drives import DiskPlace, Drives
from basic.dos.host_files import basic_errors
from basic.dos.printer import Spool
from basic.dos.volume import OpenMode

_DEVICE_INFORMATION = {"CON": 0x80D3, "NUL": 0x8084}
_OTHER_DEVICE = 0x80C0
_UNWRITTEN = 0x40


class DeviceStream:
    def __init__(self, name: str, con: Con, spool: Spool) -> None:
        self._name, self._con, self._spool = name, con, spool
        self._line = b""  # typed, and not yet read
        self.information = _DEVICE_INFORMATION.get(name, _OTHER_DEVICE)
        self.modified = 0.0

    def read(self, size: int) -> bytes:
        if self._name == "CON" and size and not self._line:
            self._line = (self._con.ask() + NEWLINE).partition(CTRL_Z)[0]
        data, self._line = self._line[:size], self._line[size:]
        return data

    def write(self, data: bytes) -> int:
        device_writer(self._name, self._con, self._spool)(data)
        return len(data)

    def seek(self, distance: int, origin: int) -> int:
        return 0

    def close(self) -> None:
        """A device is always open."""


class FileStream:
    def __init__(
        self, drives: Drives, place: DiskPlace, mode: OpenMode, readable: bool = True
    ) -> None:
        self.place, self._quota = place, drives.quota
        self._readable, self._writable = readable, mode != "rb"
        self._file = drives.open(place, mode, buffered=False)
        self._position = 0
        status = place.stat()
        self.modified = self._first_modified = status.modified if status else 0.0
        self.information = _UNWRITTEN | drive_number(place.letter) - 1

    def read(self, size: int) -> bytes:
        if not self._readable:
            raise DosError(ErrorCode.ACCESS_DENIED)
        with basic_errors(self.place):
            self._file.seek(self._position)
            data = self._file.read(size)
        self._position += len(data)
        return data

    def write(self, data: bytes) -> int:
        """Writing nothing ends the file here. A full disk is no error, only a short count."""
        if not self._writable:
            raise DosError(ErrorCode.ACCESS_DENIED)
        try:
            with basic_errors(self.place):
                gap = max(self._position - self._file.seek(0, os.SEEK_END), 0)
                self._quota.spend(gap + len(data))
                self._file.seek(self._position)
                written = self._file.write(data)
                if not data:
                    self._file.truncate()
        except BasicError as error:
            if error.code != Error.DISK_FULL:
                raise
            return 0
        self._position += written
        self.information &= ~_UNWRITTEN
        return written

    def seek(self, distance: int, origin: int) -> int:
        """A position has 32 bits, so a great distance is a step back."""
        with basic_errors(self.place):
            start = (0, self._position, self._file.seek(0, os.SEEK_END))[origin]
        self._position = start + distance & 0xFFFFFFFF
        return self._position

    def close(self) -> None:
        with basic_errors(self.place):
            self._file.close()
        if self.modified != self._first_modified:
            self._quota.spend(0)
            with suppress(BasicError):  # it has been renamed, or is another user's
                self.place.volume.set_modified(self.place.path, self.modified)
