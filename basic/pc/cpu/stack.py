"""The instructions that push and pop."""

from basic.pc.cpu.core import Core
from basic.pc.cpu.operands import REGISTERS, Operand
from basic.pc.cpu.registers import SP, SS, WORD, Size

_STACK_POINTER = REGISTERS[WORD][SP]


def push(cpu: Core, size: Size, source: Operand) -> None:
    """PUSH SP pushes the value that SP has afterwards. Programs tell an 8086 from a 286 by it."""
    cpu.push(cpu.sp - 2 if source is _STACK_POINTER else source.read(cpu))


def pop(cpu: Core, size: Size, target: Operand) -> None:
    target.write(cpu, cpu.pop())


def push_register(cpu: Core, opcode: int) -> None:
    push(cpu, WORD, REGISTERS[WORD][opcode & 7])


def pop_register(cpu: Core, opcode: int) -> None:
    cpu.words[opcode & 7] = cpu.pop()


def push_segment(cpu: Core, opcode: int) -> None:
    cpu.push(cpu.segments[opcode >> 3])


def pop_segment(cpu: Core, opcode: int) -> None:
    number = opcode >> 3
    cpu.segments[number] = cpu.pop()
    cpu.loaded_ss = number == SS


def push_flags(cpu: Core, opcode: int) -> None:
    cpu.push(cpu.flags)


def pop_flags(cpu: Core, opcode: int) -> None:
    cpu.flags = cpu.pop()


def push_constant(cpu: Core, opcode: int) -> None:
    cpu.push(cpu.fetch_signed_byte() if opcode & 2 else cpu.fetch_word())


def push_all(cpu: Core, opcode: int) -> None:
    for word in cpu.words.copy():
        cpu.push(word)


def pop_all(cpu: Core, opcode: int) -> None:
    for number in reversed(range(8)):
        word = cpu.pop()
        if number != SP:
            cpu.words[number] = word


def enter(cpu: Core, opcode: int) -> None:
    """Makes a stack frame, with room for locals and pointers to the frames that enclose it."""
    room, depth = cpu.fetch_word(), cpu.fetch_byte() & 31
    cpu.push(cpu.bp)
    frame = cpu.sp
    if depth:
        for level in range(1, depth):
            cpu.push(cpu.read(cpu.ss, cpu.bp - 2 * level, WORD))
        cpu.push(frame)
    cpu.bp = frame
    cpu.sp -= room


def leave(cpu: Core, opcode: int) -> None:
    cpu.sp = cpu.bp
    cpu.bp = cpu.pop()
