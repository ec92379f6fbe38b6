"""Jumps, calls, returns and interrupts. A distance counts from the end of its instruction."""

from collections.abc import Callable

from basic.pc.cpu.core import Core, Halted
from basic.pc.cpu.operands import Operand, far_pointer
from basic.pc.cpu.registers import Size

_CONDITIONS: tuple[Callable[[Core], bool], ...] = (
    lambda cpu: cpu.overflow,  # JO
    lambda cpu: cpu.carry,  # JB
    lambda cpu: cpu.zero,  # JE
    lambda cpu: cpu.carry or cpu.zero,  # JBE
    lambda cpu: cpu.sign,  # JS
    lambda cpu: cpu.parity,  # JP
    lambda cpu: cpu.sign != cpu.overflow,  # JL
    lambda cpu: cpu.sign != cpu.overflow or cpu.zero,  # JLE
)


def _jump_short_if(cpu: Core, wanted: bool) -> None:
    distance = cpu.fetch_signed_byte()
    if wanted:
        cpu.ip += distance


def jump_on_condition(cpu: Core, opcode: int) -> None:
    """Each odd opcode is the opposite of the one before it."""
    _jump_short_if(cpu, _CONDITIONS[opcode >> 1 & 7](cpu) != opcode & 1)


def loop(cpu: Core, opcode: int) -> None:
    cpu.cx -= 1
    _jump_short_if(cpu, cpu.cx != 0)


def loop_on_condition(cpu: Core, opcode: int) -> None:
    cpu.cx -= 1
    _jump_short_if(cpu, cpu.cx != 0 and cpu.zero == opcode & 1)


def jump_if_cx_is_zero(cpu: Core, opcode: int) -> None:
    _jump_short_if(cpu, cpu.cx == 0)


def jump_short(cpu: Core, opcode: int) -> None:
    _jump_short_if(cpu, True)


def jump_near(cpu: Core, opcode: int) -> None:
    distance = cpu.fetch_word()
    cpu.ip += distance


def jump_far(cpu: Core, opcode: int) -> None:
    cpu.ip, cpu.cs = cpu.fetch_word(), cpu.fetch_word()


def jump_near_through(cpu: Core, size: Size, pointer: Operand) -> None:
    cpu.ip = pointer.read(cpu)


def jump_far_through(cpu: Core, size: Size, pointer: Operand) -> None:
    cpu.cs, cpu.ip = far_pointer(cpu, pointer)


def call_near(cpu: Core, opcode: int) -> None:
    distance = cpu.fetch_word()
    cpu.push(cpu.ip)
    cpu.ip += distance


def call_far(cpu: Core, opcode: int) -> None:
    offset, segment = cpu.fetch_word(), cpu.fetch_word()
    cpu.call_far(segment, offset)


def call_near_through(cpu: Core, size: Size, pointer: Operand) -> None:
    offset = pointer.read(cpu)
    cpu.push(cpu.ip)
    cpu.ip = offset


def call_far_through(cpu: Core, size: Size, pointer: Operand) -> None:
    cpu.call_far(*far_pointer(cpu, pointer))


def return_(cpu: Core, opcode: int) -> None:
    """Bit 3 makes it far. The even opcodes go on to drop some bytes of arguments."""
    arguments = 0 if opcode & 1 else cpu.fetch_word()
    cpu.ip = cpu.pop()
    if opcode & 8:
        cpu.cs = cpu.pop()
    cpu.sp += arguments


def interrupt(cpu: Core, opcode: int) -> None:
    cpu.interrupt(cpu.fetch_byte())


def interrupt_for_breakpoint(cpu: Core, opcode: int) -> None:
    cpu.interrupt(3)


def interrupt_on_overflow(cpu: Core, opcode: int) -> None:
    if cpu.overflow:
        cpu.interrupt(4)


def return_from_interrupt(cpu: Core, opcode: int) -> None:
    cpu.return_from_interrupt()


def halt(cpu: Core, opcode: int) -> None:
    raise Halted
