"""Files and devices by handle."""

from contextlib import ExitStack

from basic.dos import stamps
from basic.dos.calls.conventions import DosError, ErrorCode, drive_letter, path_at
from basic.dos.calls.streams import DeviceStream, FileStream
from basic.dos.con_device import Con
from basic.dos.directory import Directory
from basic.dos.printer import Spool
from basic.pc.bios import Service, Unserved
from basic.pc.bus import Bus, linear
from basic.pc.cpu.registers import Registers

_STANDARD = ("CON", "CON", "CON", "AUX", "PRN")
_MOST_HANDLES = 20
_READ, _WRITE, _BOTH = range(3)
_CREATE_NEW = 0x5B
_IS_FIXED, _IS_REMOTE = 8, 9  # what function 44h can ask about a drive
_LOCAL_DRIVE = 0x0300, 0x0802


class Handles:
    def __init__(self, bus: Bus, directory: Directory, con: Con, spool: Spool) -> None:
        self._bus, self._con, self._spool = bus, con, spool
        self._drives, self._refuse_open = directory.drives, directory.refuse_open
        self._open = self._standard()
        self.functions: dict[int, Service] = {
            0x3C: self.create,
            0x3D: self.open,
            0x3E: self.close,
            0x3F: self.read,
            0x40: self.write,
            0x42: self.seek,
            0x44: self.information,
            0x45: self.duplicate,
            0x57: self.date_and_time,
            _CREATE_NEW: self.create,
        }

    def create(self, registers: Registers) -> None:
        handle, path = self._free_handle(), path_at(self._bus, registers.ds, registers.dx)
        if device := self._drives.device(path):
            self._open[handle] = DeviceStream(device, self._con, self._spool)
        else:
            place = self._drives.locate(path)
            if registers.ah == _CREATE_NEW and place.stat():
                raise DosError(ErrorCode.FILE_EXISTS)
            self._refuse_open(place.stat())
            self._open[handle] = FileStream(self._drives, place, "w+b")
        registers.ax = handle

    def open(self, registers: Registers) -> None:
        handle, path = self._free_handle(), path_at(self._bus, registers.ds, registers.dx)
        access = registers.al & 7  # the other bits are about sharing
        if access > _BOTH:
            raise DosError(ErrorCode.INVALID_ACCESS)
        if device := self._drives.device(path):
            self._open[handle] = DeviceStream(device, self._con, self._spool)
        elif access == _READ:
            self._open[handle] = FileStream(self._drives, self._drives.existing(path), "rb")
        else:
            place = self._drives.existing(path)
            self._open[handle] = FileStream(self._drives, place, "r+b", readable=access != _WRITE)
        registers.ax = handle

    def close(self, registers: Registers) -> None:
        stream = self._stream(registers)
        del self._open[registers.bx]
        if stream not in self._open.values():
            stream.close()

    def close_all(self) -> None:
        """If one file fails, the others are still closed."""
        streams, self._open = set(self._open.values()), self._standard()
        with ExitStack() as closing:
            for stream in streams:
                closing.callback(stream.close)

    def read(self, registers: Registers) -> None:
        data = self._stream(registers).read(registers.cx)
        self._bus.write_block(linear(registers.ds, registers.dx), data)
        registers.ax = len(data)

    def write(self, registers: Registers) -> None:
        data = self._bus.read_block(linear(registers.ds, registers.dx), registers.cx)
        registers.ax = self._stream(registers).write(data)

    def seek(self, registers: Registers) -> None:
        stream = self._stream(registers)
        if registers.al > 2:
            raise DosError(ErrorCode.INVALID_FUNCTION)
        position = stream.seek(registers.cx << 16 | registers.dx, registers.al)
        registers.dx, registers.ax = divmod(position, 0x10000)

    def information(self, registers: Registers) -> None:
        if registers.al == 0:
            registers.ax = registers.dx = self._stream(registers).information
        elif registers.al == _IS_FIXED:
            registers.ax = drive_letter(self._drives, registers.bl) not in "AB"
        elif registers.al == _IS_REMOTE:
            drive_letter(self._drives, registers.bl)
            registers.ax, registers.dx = _LOCAL_DRIVE
        else:
            raise Unserved(f"INT 21h function {registers.ax:04X}h")

    def duplicate(self, registers: Registers) -> None:
        stream, handle = self._stream(registers), self._free_handle()
        self._open[handle], registers.ax = stream, handle

    def date_and_time(self, registers: Registers) -> None:
        stream = self._stream(registers)
        if registers.al == 0:
            registers.cx, registers.dx = stamps.pack(stream.modified)
        elif registers.al == 1:
            stream.modified = stamps.unpack(registers.cx, registers.dx)
        else:
            raise DosError(ErrorCode.INVALID_FUNCTION)

    def _standard(self) -> dict[int, DeviceStream | FileStream]:
        return dict(enumerate(DeviceStream(name, self._con, self._spool) for name in _STANDARD))

    def _stream(self, registers: Registers) -> DeviceStream | FileStream:
        if registers.bx not in self._open:
            raise DosError(ErrorCode.INVALID_HANDLE)
        return self._open[registers.bx]

    def _free_handle(self) -> int:
        for handle in range(_MOST_HANDLES):
            if handle not in self._open:
                return handle
        raise DosError(ErrorCode.TOO_MANY_OPEN_FILES)
