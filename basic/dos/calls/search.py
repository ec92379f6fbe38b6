"""Find first and find next, which answer in the disk transfer area (DTA)."""

import struct

from basic.dos import names, stamps
from basic.dos.calls.conventions import DosError, ErrorCode, drive_letter, drive_number, path_at
from basic.dos.calls.system import PSP
from basic.dos.directory import Directory
from basic.dos.drives import DiskPlace
from basic.dos.volume import Stat
from basic.pc.bios import Service
from basic.pc.bus import WRAP, Bus, linear
from basic.pc.cpu.registers import Registers

READ_ONLY, LABEL, FOLDER, ARCHIVE = 0x01, 0x08, 0x10, 0x20
_EXTENDED = 0xFF  # starts the 7 bytes before an FCB that give its attributes
_NOT_FOUND = 0xFF
_PROGRESS = 13  # where, in a DTA or an FCB, DOS keeps how far a search has gone
_MOST_SEARCHES = 256  # nobody says when a search is over, so the oldest are forgotten


def attributes(status: Stat) -> int:
    return FOLDER if status.is_folder else ARCHIVE | READ_ONLY * status.read_only


class FileSearch:
    def __init__(self, bus: Bus, directory: Directory) -> None:
        self._bus, self._directory, self._drives = bus, directory, directory.drives
        self._dta = PSP, 0x80
        self._searches: dict[int, list[tuple[str, Stat]]] = {}
        self._latest = 0
        self.functions: dict[int, Service] = {
            0x11: self.first_by_fcb,
            0x12: self.next_by_fcb,
            0x1A: self.set_dta,
            0x2F: self.get_dta,
            0x4E: self.first,
            0x4F: self.next,
        }

    def set_dta(self, registers: Registers) -> None:
        self._dta = registers.ds, registers.dx

    def get_dta(self, registers: Registers) -> None:
        registers.es, registers.bx = self._dta

    def first(self, registers: Registers) -> None:
        folder, mask = self._drives.split(path_at(self._bus, registers.ds, registers.dx))
        self._start(linear(*self._dta), folder, mask, registers.cl)
        self.next(registers)

    def next(self, registers: Registers) -> None:
        dta = linear(*self._dta)
        name, status = self._advance(dta)
        details = attributes(status), *stamps.pack(status.modified), _size(status)
        entry = struct.pack("<BHHI13s", *details, self._drives.codepage.encode(name))
        self._bus.write_block(dta + 21 & WRAP, entry)
        registers.ax = 0

    def first_by_fcb(self, registers: Registers) -> None:
        registers.al = _NOT_FOUND
        prefix, fcb, letter = self._fcb(registers)
        name = self._drives.codepage.decode(self._bus.read_block(fcb + 1 & WRAP, 11))
        folder, _ = self._drives.split(f"{letter}:".encode())
        mask = f"{name[:8].rstrip()}.{name[8:].rstrip()}"
        self._start(fcb, folder, mask, prefix[-1] if prefix else 0)
        self.next_by_fcb(registers)

    def next_by_fcb(self, registers: Registers) -> None:
        """The answer is the drive's number, and then the file's entry as it is on a disk."""
        registers.al = _NOT_FOUND
        prefix, fcb, letter = self._fcb(registers)
        name, status = self._advance(fcb)
        padded = self._drives.codepage.encode(names.padded(name))
        kind = attributes(status) & ~ARCHIVE  # as on the reference machine (int21_fcb_find)
        details = kind, *stamps.pack(status.modified), _size(status)
        entry = struct.pack("<B11sB10xHH2xI", drive_number(letter), padded, *details)
        self._bus.write_block(linear(*self._dta), prefix + entry)
        registers.al = 0

    def _fcb(self, registers: Registers) -> tuple[bytes, int, str]:
        """What comes before it if it is extended, its address and its drive."""
        start = linear(registers.ds, registers.dx)
        prefix = self._bus.read_block(start, 7) if self._bus.read(start) == _EXTENDED else b""
        fcb = start + len(prefix) & WRAP
        return prefix, fcb, drive_letter(self._drives, self._bus.read(fcb))

    def _start(self, block: int, folder: DiskPlace, mask: str, wanted: int) -> None:
        entries = self._directory.entries(folder, mask) if mask and wanted != LABEL else {}
        self._latest = self._latest % 0xFFFF + 1
        self._searches[self._latest] = [
            entry for entry in entries.items() if wanted & FOLDER or not entry[1].is_folder
        ]
        if len(self._searches) > _MOST_SEARCHES:
            del self._searches[next(iter(self._searches))]
        self._bus.write_block(block + _PROGRESS & WRAP, struct.pack("<HI", self._latest, 0))

    def _advance(self, block: int) -> tuple[str, Stat]:
        progress = block + _PROGRESS & WRAP
        number, index = struct.unpack("<HI", self._bus.read_block(progress, 6))
        entries = self._searches.pop(number, [])
        if index >= len(entries):
            raise DosError(ErrorCode.NO_MORE_FILES)
        self._searches[number] = entries  # it is now the newest
        self._bus.write_block(progress, struct.pack("<HI", number, index + 1))
        return entries[int(index)]


def _size(status: Stat) -> int:
    return 0 if status.is_folder else min(status.size, 0xFFFFFFFF)
