"""Drives, folders, and files by name."""

from basic.dos import names
from basic.dos.calls.conventions import DosError, ErrorCode, drive_letter, drive_number, path_at
from basic.dos.calls.search import READ_ONLY, attributes
from basic.dos.directory import Directory, named
from basic.pc.bios import Service
from basic.pc.bus import Bus, linear
from basic.pc.cpu.registers import Registers

_SECTOR, _SECTORS_IN_CLUSTER, _CLUSTERS = 512, 8, 0xFFF0
_LEAST_DRIVES = 5  # DOS keeps letters for A: to E:


class Disks:
    def __init__(self, bus: Bus, directory: Directory) -> None:
        self._bus, self._directory, self._drives = bus, directory, directory.drives
        self.functions: dict[int, Service] = {
            0x0D: self.reset,
            0x0E: self.select_drive,
            0x19: self.current_drive,
            0x36: self.free_space,
            0x39: self.make_folder,
            0x3A: lambda registers: directory.remove_folder(self._path(registers)),
            0x3B: lambda registers: self._drives.change_folder(named(self._path(registers))),
            0x41: self.delete,
            0x43: self.file_attributes,
            0x47: self.current_folder,
            0x56: self.rename,
        }

    def reset(self, registers: Registers) -> None:
        """There is nothing to flush: handles have no buffers."""

    def select_drive(self, registers: Registers) -> None:
        if (letter := chr(ord("A") + registers.dl)) in self._drives.volumes:
            self._drives.current = letter
        registers.al = max([_LEAST_DRIVES, *map(drive_number, self._drives.volumes)])

    def current_drive(self, registers: Registers) -> None:
        registers.al = drive_number(self._drives.current) - 1

    def free_space(self, registers: Registers) -> None:
        registers.ax = 0xFFFF  # what is left there if there is no such drive
        free = self._directory.free_bytes(drive_letter(self._drives, registers.dl))
        registers.ax, registers.cx, registers.dx = _SECTORS_IN_CLUSTER, _SECTOR, _CLUSTERS
        registers.bx = free // (_SECTOR * _SECTORS_IN_CLUSTER)

    def current_folder(self, registers: Registers) -> None:
        """Without the C:\\ at its start, and cut to the 64 bytes that the caller has for it."""
        path = self._drives.current_folder(drive_letter(self._drives, registers.dl))
        self._bus.write_block(linear(registers.ds, registers.si), path[3:][:63] + b"\0")
        registers.ax = 0x0100

    def make_folder(self, registers: Registers) -> None:
        path = self._path(registers)
        status = self._drives.locate(path).stat()
        if status and not status.is_folder:  # as on the reference machine (int21_error_codes)
            raise DosError(ErrorCode.PATH_NOT_FOUND)
        self._directory.make_folder(path)

    def delete(self, registers: Registers) -> None:
        path = self._path(registers)
        if names.has_wildcards(self._drives.split(path)[1]):
            raise DosError(ErrorCode.FILE_NOT_FOUND)
        if self._drives.locate(path).is_folder():
            raise DosError(ErrorCode.ACCESS_DENIED)
        self._directory.delete(path)

    def rename(self, registers: Registers) -> None:
        new = path_at(self._bus, registers.es, registers.di)
        self._directory.rename(self._path(registers), new)

    def file_attributes(self, registers: Registers) -> None:
        """None is stored, and whether a file is read-only is for its owner to say."""
        if registers.al > 1:
            raise DosError(ErrorCode.INVALID_FUNCTION)
        status = self._drives.locate(self._path(registers)).stat()
        if not status:
            raise DosError(ErrorCode.FILE_NOT_FOUND)
        if registers.al == 0:
            registers.ax = registers.cx = attributes(status)
        elif (registers.cx ^ attributes(status)) & READ_ONLY:
            raise DosError(ErrorCode.ACCESS_DENIED)

    def _path(self, registers: Registers) -> bytes:
        return path_at(self._bus, registers.ds, registers.dx)
