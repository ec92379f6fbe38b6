"""Characters in from the keyboard, and out to the screen and the printer."""

from basic.dos.con_device import Con
from basic.dos.printer import Spool
from basic.pc.bios import Service
from basic.pc.bus import WRAP, Bus, linear
from basic.pc.cpu.registers import Registers

_YES = _INPUT = 0xFF
_STRETCH = 128


class Characters:
    def __init__(self, bus: Bus, con: Con, spool: Spool) -> None:
        self._bus, self._con, self._spool = bus, con, spool
        self.functions: dict[int, Service] = {
            0x01: self.read_and_echo,
            0x02: self.write,
            0x05: self.print,
            0x06: self.poll_or_write,
            0x07: self.read,
            0x08: self.read,
            0x09: self.write_string,
            0x0A: self.read_line,
            0x0B: self.status,
            0x0C: self.discard_and_read,
        }

    def read(self, registers: Registers) -> None:
        registers.al = self._con.read()

    def read_and_echo(self, registers: Registers) -> None:
        self.read(registers)
        self._con.write(bytes([registers.al]))

    def write(self, registers: Registers) -> None:
        self._con.write(bytes([registers.dl]))
        registers.al = registers.dl

    def print(self, registers: Registers) -> None:
        self._spool.write(bytes([registers.dl]))

    def poll_or_write(self, registers: Registers) -> None:
        if registers.dl != _INPUT:
            self.write(registers)
            return
        registers.zero = not self._con.ready()
        registers.al = 0 if registers.zero else self._con.read()

    def write_string(self, registers: Registers) -> None:
        """Up to a $ or, failing that, once round the segment."""
        for passed in range(0, 0x10000, _STRETCH):
            address = linear(registers.ds, registers.dx + passed & 0xFFFF)
            text, end, _ = self._bus.read_block(address, _STRETCH).partition(b"$")
            self._con.write(text)
            if end:
                break
        registers.al = ord("$")

    def read_line(self, registers: Registers) -> None:
        """The buffer holds its size, then the line's length, the line and a CR."""
        buffer = linear(registers.ds, registers.dx)
        if size := self._bus.read(buffer):
            line = self._con.read_line(size - 1)
            self._bus.write_block(buffer + 1 & WRAP, bytes([len(line)]) + line + b"\r")

    def status(self, registers: Registers) -> None:
        registers.al = _YES if self._con.ready() else 0

    def discard_and_read(self, registers: Registers) -> None:
        self._con.discard()
        if registers.al in (0x01, 0x06, 0x07, 0x08, 0x0A):
            self.functions[registers.al](registers)
        else:
            registers.al = 0
