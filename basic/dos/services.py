"""DOS's interrupts, on the drives, screen, keyboard and clock that BASIC uses."""

from basic.base.errors import BasicError
from basic.dos.calls.allocation import Allocation
from basic.dos.calls.characters import Characters
from basic.dos.calls.conventions import DosError, ErrorCode, code_of
from basic.dos.calls.disks import Disks
from basic.dos.calls.handles import Handles
from basic.dos.calls.search import FileSearch
from basic.dos.calls.system import System
from basic.dos.con_device import Con
from basic.dos.directory import Directory, RefuseOpen
from basic.dos.drives import Drives
from basic.dos.printer import Spool
from basic.pc.bios import Service, Unserved
from basic.pc.computer import Computer
from basic.pc.cpu.registers import Registers

# These tell of failure by the carry and a code in AX. The older ones each have a way of their own.
_USE_CARRY = frozenset([*range(0x39, 0x50), 0x56, 0x57, 0x5B])
_PRINT = 0x05
_ENDING = "ending the program"
_REFUSED = {0x00: _ENDING, 0x31: _ENDING, 0x4B: "running a program", 0x4C: _ENDING}
_NOT_READY = 0x8002  # the drive did not answer
# What function 59h adds to a code: its class, the action advised, and where it arose.
_NOT_FOUND, _FORBIDDEN, _PROGRAM_FAULT = (8, 3, 2), (3, 3, 2), (7, 4, 1)
_DETAILS: dict[int, tuple[int, int, int]] = {
    0: (0, 0, 0),
    ErrorCode.FILE_NOT_FOUND: _NOT_FOUND,
    ErrorCode.PATH_NOT_FOUND: _NOT_FOUND,
    ErrorCode.INVALID_DRIVE: _NOT_FOUND,
    ErrorCode.NO_MORE_FILES: _NOT_FOUND,
    ErrorCode.ACCESS_DENIED: _FORBIDDEN,
    ErrorCode.TOO_MANY_OPEN_FILES: (1, 4, 1),
    ErrorCode.INSUFFICIENT_MEMORY: (1, 4, 5),
    ErrorCode.NOT_SAME_DEVICE: (13, 3, 2),
    ErrorCode.FILE_EXISTS: (12, 3, 2),
}


class Dos:
    def __init__(self, pc: Computer, drives: Drives, spool: Spool, refuse_open: RefuseOpen) -> None:
        self._con = con = Con(pc)
        directory = Directory(drives, refuse_open, con.glance)
        self._handles = Handles(pc.bus, directory, con, spool)
        self._last_error = 0
        self._functions: dict[int, Service] = {
            **Characters(pc.bus, con, spool).functions,
            **System(pc).functions,
            **Allocation().functions,
            **Disks(pc.bus, directory).functions,
            **FileSearch(pc.bus, directory).functions,
            **self._handles.functions,
            0x59: self._explain_error,
        }

    def services(self) -> dict[int, Service]:
        """By interrupt."""
        return {
            0x20: _terminate,
            0x21: self._call,
            0x25: _raw_sectors,
            0x26: _raw_sectors,
            0x29: lambda registers: self._con.write(bytes([registers.al])),
        }

    def close(self) -> None:
        """Closes the files that machine code has left open."""
        self._handles.close_all()

    def _call(self, registers: Registers) -> None:
        number = registers.ah
        if number not in self._functions:
            purpose = f" ({_REFUSED[number]})" if number in _REFUSED else ""
            raise Unserved(f"INT 21h function {number:02X}h{purpose}")
        try:
            self._functions[number](registers)
        except (DosError, BasicError) as error:
            if number == _PRINT:  # it has no way to fail, so BASIC must tell of the lost output
                raise
            self._last_error = code_of(error)
            if number in _USE_CARRY:
                registers.ax, registers.carry = self._last_error, True
        else:
            if number in _USE_CARRY:
                registers.carry = False

    def _explain_error(self, registers: Registers) -> None:
        registers.ax = self._last_error
        registers.bh, registers.bl, registers.ch = _DETAILS.get(self._last_error, _PROGRAM_FAULT)


def _terminate(registers: Registers) -> None:
    raise Unserved(f"INT 20h ({_ENDING})")


def _raw_sectors(registers: Registers) -> None:
    """A folder has no sectors. These two leave the flags on the stack, for the caller to pop."""
    registers.ax, registers.carry = _NOT_READY, True
    registers.sp -= 2
