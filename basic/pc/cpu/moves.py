"""The instructions that copy: between registers, memory, the flags and the ports."""

from basic.pc.cpu.core import Core
from basic.pc.cpu.operands import (
    ACCUMULATOR,
    REGISTERS,
    Memory,
    Operand,
    decode,
    far_pointer,
    in_memory,
    target_and_source,
)
from basic.pc.cpu.registers import AX, BYTE, DS, ES, SIZES, SS, WORD, Size


def move(cpu: Core, opcode: int) -> None:
    target, source = target_and_source(cpu, opcode)
    target.write(cpu, source.read(cpu))


def move_constant(cpu: Core, size: Size, target: Operand) -> None:
    target.write(cpu, cpu.fetch(size))


def move_constant_to_register(cpu: Core, opcode: int) -> None:
    size = WORD if opcode & 8 else BYTE
    REGISTERS[size][opcode & 7].write(cpu, cpu.fetch(size))


def move_accumulator(cpu: Core, opcode: int) -> None:
    """The short form of MOV, to or from a plain address."""
    size = SIZES[opcode & 1]
    memory = Memory(cpu.data_segment(DS), cpu.fetch_word(), size)
    if opcode & 2:
        memory.write(cpu, ACCUMULATOR[size].read(cpu))
    else:
        ACCUMULATOR[size].write(cpu, memory.read(cpu))


def move_from_segment(cpu: Core, opcode: int) -> None:
    number, target = decode(cpu, WORD)
    if number >= len(cpu.segments):
        raise cpu.reject()
    target.write(cpu, cpu.segments[number])


def move_to_segment(cpu: Core, opcode: int) -> None:
    number, source = decode(cpu, WORD)
    if number not in (ES, SS, DS):
        raise cpu.reject()
    cpu.segments[number] = source.read(cpu)
    cpu.loaded_ss = number == SS


def exchange(cpu: Core, opcode: int) -> None:
    one, other = target_and_source(cpu, opcode)
    value = one.read(cpu)
    one.write(cpu, other.read(cpu))
    other.write(cpu, value)


def exchange_with_ax(cpu: Core, opcode: int) -> None:
    """NOP is the exchange of AX with itself."""
    words, number = cpu.words, opcode & 7
    words[AX], words[number] = words[number], words[AX]


def load_address(cpu: Core, opcode: int) -> None:
    register, source = decode(cpu, WORD)
    cpu.words[register] = in_memory(cpu, source).offset


def load_far_pointer(cpu: Core, opcode: int) -> None:
    register, source = decode(cpu, WORD)
    cpu.segments[DS if opcode & 1 else ES], cpu.words[register] = far_pointer(cpu, source)


def translate(cpu: Core, opcode: int) -> None:
    cpu.al = cpu.read(cpu.data_segment(DS), cpu.bx + cpu.al, BYTE)


def flags_to_ah(cpu: Core, opcode: int) -> None:
    cpu.ah = cpu.flags


def ah_to_flags(cpu: Core, opcode: int) -> None:
    cpu.flags = cpu.flags & 0xFF00 | cpu.ah


def complement_carry(cpu: Core, opcode: int) -> None:
    cpu.carry = not cpu.carry


def set_carry(cpu: Core, opcode: int) -> None:
    cpu.carry = opcode & 1 != 0


def set_interruptible(cpu: Core, opcode: int) -> None:
    cpu.interruptible = opcode & 1 != 0


def set_direction(cpu: Core, opcode: int) -> None:
    cpu.backwards = opcode & 1 != 0


def port_in(cpu: Core, opcode: int) -> None:
    size = SIZES[opcode & 1]
    ACCUMULATOR[size].write(cpu, read_port(cpu, _port(cpu, opcode), size))


def port_out(cpu: Core, opcode: int) -> None:
    write_port(cpu, _port(cpu, opcode), SIZES[opcode & 1], cpu.ax)


def read_port(cpu: Core, port: int, size: Size) -> int:
    low = cpu.bus.port_in(port)
    return low if size is BYTE else low | cpu.bus.port_in(port + 1 & 0xFFFF) << 8


def write_port(cpu: Core, port: int, size: Size, value: int) -> None:
    cpu.bus.port_out(port, value & 0xFF)
    if size is WORD:
        cpu.bus.port_out(port + 1 & 0xFFFF, value >> 8)


def _port(cpu: Core, opcode: int) -> int:
    return cpu.dx if opcode & 8 else cpu.fetch_byte()
