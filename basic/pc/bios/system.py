"""The BIOS's services for the keyboard, the printer, the clock and the disks."""

from functools import partial

from basic.pc.bios import Printer, Service, Unserved
from basic.pc.clock import DAY, TICKS_PER_SECOND, Clock
from basic.pc.computer import Computer
from basic.pc.cpu.registers import Registers
from basic.pc.firmware.data import EQUIPMENT, MEMORY_SIZE
from basic.pc.input.keyboard import Keyboard
from basic.pc.input.keys import Shift

_DISK_NOT_READY, _PRINTER_READY = 0x80, 0x90
# The timer's tick and its hook, the hooks of Ctrl+Break and of idling, the network, and the
# roll-call of resident programs.
_UNANSWERED = (0x08, 0x1C, 0x1B, 0x28, 0x2A, 0x2F)
_CONFIGURATION = 0xC8C3, 0  # where the profile has the table of the model and its features
_GAME_PORT, _NO_SUCH_FUNCTION = 0x201, 0x86


def services(pc: Computer, printer: Printer) -> dict[int, Service]:
    return {
        0x11: partial(_give_word, pc, EQUIPMENT),
        0x12: partial(_give_word, pc, MEMORY_SIZE),
        0x13: _disk,
        0x15: partial(_system, pc),
        0x16: partial(_keyboard, pc.keyboard),
        0x17: partial(_printer, printer),
        0x1A: partial(_clock, pc.clock),
        **dict.fromkeys(_UNANSWERED, lambda cpu: None),
    }


def _give_word(pc: Computer, address: int, cpu: Registers) -> None:
    cpu.ax = pc.bus.read_word(address)


def _disk(cpu: Registers) -> None:
    """A drive is a folder, which has no sectors."""
    cpu.ah, cpu.al, cpu.carry = _DISK_NOT_READY, 0, True


def _system(pc: Computer, cpu: Registers) -> None:
    match cpu.ah:
        case 0x84:
            _joysticks(pc, cpu)
            return
        case 0x41 | 0xC1:  # waiting for an event, and the PS/2's further data
            cpu.ah, cpu.carry = _NO_SUCH_FUNCTION, True
            return
        case 0x4F:  # a key's hook, which lets it pass
            cpu.carry = True
            return
        case 0x90 | 0x91:  # a device's hooks
            cpu.ah = 0
        case 0xC0:
            cpu.ah, (cpu.es, cpu.bx) = 0, _CONFIGURATION
        case 0x86:
            pc.host.wait((cpu.cx << 16 | cpu.dx) / 1_000_000)
            pc.keyboard.call_attention()
            pc.keyboard.check_break()
        case 0x88:  # the memory beyond the first megabyte
            cpu.ax = 0
        case _:
            raise _unserved(0x15, cpu)
    cpu.carry = False


def _joysticks(pc: Computer, cpu: Registers) -> None:
    """DX asks for the buttons or the places. The carry says that no stick is there."""
    if cpu.dx > 1:
        return
    places = [pc.host.stick(axis) for axis in range(4)]
    cpu.carry = not any(places)
    if cpu.dx:
        cpu.ax, cpu.bx, cpu.cx, cpu.dx = places
    else:
        cpu.ax, cpu.dx = pc.bus.port_in(_GAME_PORT) & 0xF0, _GAME_PORT


def _keyboard(keyboard: Keyboard, cpu: Registers) -> None:
    match cpu.ah:
        case 0x00 | 0x10:
            keyboard.check_break()
            cpu.ax = keyboard.read()
            keyboard.check_break()
        case 0x01 | 0x11:
            keyboard.call_attention()  # as for INKEY$
            key = keyboard.peek()
            keyboard.check_break()
            cpu.ax, cpu.zero = key or 0, key is None
        case 0x02:
            cpu.al = keyboard.shift_state
        case 0x03:  # the rate at which keys repeat is the host's
            pass
        case 0x05:
            cpu.al = not keyboard.buffer.put(cpu.cx)
        case 0x12:
            cpu.al = keyboard.shift_state
            cpu.ah = (cpu.al & (Shift.CTRL | Shift.ALT)) >> 2
        case _:
            raise _unserved(0x16, cpu)


def _printer(printer: Printer, cpu: Registers) -> None:
    if cpu.ah > 2:
        raise _unserved(0x17, cpu)
    if cpu.ah == 0:
        printer(bytes([cpu.al]))
    cpu.ah = _PRINTER_READY


def _clock(clock: Clock, cpu: Registers) -> None:
    match cpu.ah:
        case 0x00:
            cpu.al, (cpu.cx, cpu.dx) = 0, divmod(clock.ticks(), 0x10000)
        case 0x01:
            clock.set_time((int((cpu.cx << 16 | cpu.dx) * 100 / TICKS_PER_SECOND) + 1) % DAY)
        case 0x02:
            minutes, seconds = divmod(clock.read() // 100, 60)
            cpu.ch, cpu.cl, cpu.dh, cpu.dl = map(_bcd, (*divmod(minutes, 60), seconds, 0))
        case 0x04:
            year, month, day = clock.date()
            cpu.cx, cpu.dh, cpu.dl = map(_bcd, (year, month, day))
        case _:
            raise _unserved(0x1A, cpu)
    cpu.carry = False


def _bcd(number: int) -> int:
    """A decimal digit to each four bits: 1987 is 1987h."""
    return int(str(number), 16)


def _unserved(interrupt: int, cpu: Registers) -> Unserved:
    return Unserved(f"INT {interrupt:02X}h function {cpu.ah:02X}h")
