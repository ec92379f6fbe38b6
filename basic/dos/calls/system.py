"""The date and time, the interrupt vectors, and what DOS says of itself."""

import struct
from datetime import date, time

from basic.pc.bios import Service
from basic.pc.bus import Bus, linear
from basic.pc.computer import Computer
from basic.pc.cpu.registers import Registers
from basic.pc.firmware.rom import CASE_MAP

PSP = 0x067E  # the segment of BASIC's program segment prefix
_REFUSED = 0xFF
_BUSY_FLAG = 0x00B2, 1
_USA = 1
# The date's order, the currency, four separators, the currency's place and digits, and the hours.
_CUSTOMS = struct.pack("<H5s2s2s2s2s3B", 0, b"$", b",", b".", b"-", b":", 0, 2, 0)


class System:
    def __init__(self, pc: Computer) -> None:
        self._bus, self._clock = pc.bus, pc.clock
        self._checks_break = self._verifies = 0
        self.functions: dict[int, Service] = {
            0x25: self.set_vector,
            0x2A: self.get_date,
            0x2B: self.set_date,
            0x2C: self.get_time,
            0x2D: self.set_time,
            0x2E: self.set_verifying,
            0x30: self.version,
            0x33: self.break_checking,
            0x34: self.get_busy_flag,
            0x35: self.get_vector,
            0x37: self.switch_character,
            0x38: self.country,
            0x51: self.get_psp,
            0x54: self.get_verifying,
            0x62: self.get_psp,
        }

    def get_date(self, registers: Registers) -> None:
        year, month, day = self._clock.date()
        registers.cx, registers.dh, registers.dl = year, month, day
        registers.al = (date(year, month, 1).weekday() + day) % 7  # Sunday is 0

    def set_date(self, registers: Registers) -> None:
        try:
            year = date(registers.cx, registers.dh, registers.dl).year
        except ValueError:
            year = 0
        registers.al = _REFUSED
        if 1980 <= year <= 2099:
            self._clock.set_date(year, registers.dh, registers.dl)
            registers.al = 0

    def get_time(self, registers: Registers) -> None:
        seconds, registers.dl = divmod(self._clock.read(), 100)
        minutes, registers.dh = divmod(seconds, 60)
        registers.ch, registers.cl = divmod(minutes, 60)

    def set_time(self, registers: Registers) -> None:
        try:
            at = time(registers.ch, registers.cl, registers.dh, registers.dl * 10_000)
        except ValueError:
            registers.al = _REFUSED
        else:
            self._clock.set_time(((at.hour * 60 + at.minute) * 60 + at.second) * 100 + registers.dl)
            registers.al = 0

    def get_vector(self, registers: Registers) -> None:
        registers.bx = self._bus.read_word(registers.al * 4)
        registers.es = self._bus.read_word(registers.al * 4 + 2)

    def set_vector(self, registers: Registers) -> None:
        self._bus.write_word(registers.al * 4, registers.dx)
        self._bus.write_word(registers.al * 4 + 2, registers.ds)

    def version(self, registers: Registers) -> None:
        registers.al, registers.ah = 3, 30
        registers.bx, registers.cx = 0xFF00, 0  # the maker is Microsoft; no serial number

    def break_checking(self, registers: Registers) -> None:
        """The setting is only remembered: Ctrl+Break always works."""
        if registers.al == 0:
            registers.dl = self._checks_break
        elif registers.al == 1:
            self._checks_break = registers.dl & 1
        else:
            registers.al = _REFUSED

    def set_verifying(self, registers: Registers) -> None:
        self._verifies = registers.al == 1

    def get_verifying(self, registers: Registers) -> None:
        registers.al = self._verifies

    def get_busy_flag(self, registers: Registers) -> None:
        registers.es, registers.bx = _BUSY_FLAG

    def switch_character(self, registers: Registers) -> None:
        """It cannot be changed."""
        if registers.al in (0, 2):
            registers.dl = ord("/")
        if registers.al <= 3:
            registers.al = 0

    def country(self, registers: Registers) -> None:
        """Only the current one is known."""
        registers.carry = bool(registers.al)
        if not registers.al:
            table = _CUSTOMS + struct.pack("<HH2s", *reversed(CASE_MAP), b",")
            self._bus.write_block(linear(registers.ds, registers.dx), table)
            registers.ax = registers.bx = _USA

    def get_psp(self, registers: Registers) -> None:
        registers.bx = PSP


def set_command_line(bus: Bus, words: bytes) -> None:
    """What BASIC was started with, which programs read from the PSP."""
    tail = (b" " + words if words else b"")[:126]
    bus.write_block(linear(PSP, 0x80), bytes([len(tail)]) + tail + b"\r")
