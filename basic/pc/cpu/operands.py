"""Finds an instruction's operands.

Most opcodes are followed by a "ModR/M" byte, of three fields. Take 8B 46 06, MOV AX,[BP+6]:

    46h = 01   000   110
          mode field place

The field is a register (0 is AX), or for some opcodes a choice of operation. In mode 3 the place
is a register too. Otherwise it names the registers that add up to an address (6 is BP alone), and
the mode is the length of a displacement that follows (the one byte 06).
"""

from basic.pc.cpu.core import Core
from basic.pc.cpu.registers import AX, BP, BX, BYTE, DI, DS, SI, SIZES, SS, WORD, Size


class WordRegister:
    def __init__(self, number: int) -> None:
        self.number = number

    def read(self, cpu: Core) -> int:
        return cpu.words[self.number]

    def write(self, cpu: Core, value: int) -> None:
        cpu.words[self.number] = value & 0xFFFF


class ByteRegister:
    """0 to 3 are the low halves of the first four words, and 4 to 7 their high halves."""

    def __init__(self, number: int) -> None:
        self.word = number & 3
        self.shift = 8 if number & 4 else 0

    def read(self, cpu: Core) -> int:
        return cpu.words[self.word] >> self.shift & 0xFF

    def write(self, cpu: Core, value: int) -> None:
        other_half = cpu.words[self.word] & 0xFF00 >> self.shift
        cpu.words[self.word] = other_half | (value & 0xFF) << self.shift


class Memory:
    __slots__ = ("offset", "segment", "size")

    def __init__(self, segment: int, offset: int, size: Size) -> None:
        self.segment, self.offset, self.size = segment, offset, size

    def read(self, cpu: Core) -> int:
        return cpu.read(self.segment, self.offset, self.size)

    def write(self, cpu: Core, value: int) -> None:
        cpu.write(self.segment, self.offset, self.size, value)


Operand = WordRegister | ByteRegister | Memory

REGISTERS: dict[Size, list[Operand]] = {
    BYTE: [ByteRegister(number) for number in range(8)],
    WORD: [WordRegister(number) for number in range(8)],
}
ACCUMULATOR = {size: REGISTERS[size][AX] for size in SIZES}  # AL or AX

_ADDRESS_REGISTERS = (BX, SI), (BX, DI), (BP, SI), (BP, DI), (SI,), (DI,), (BP,), (BX,)


def decode(cpu: Core, size: Size) -> tuple[int, Operand]:
    """Reads a ModR/M byte and its displacement. Gives the field, and the operand at the place."""
    byte = cpu.fetch_byte()
    mode, field, place = byte >> 6, byte >> 3 & 7, byte & 7
    if mode == 3:
        return field, REGISTERS[size][place]
    if mode == 0 and place == 6:  # would be [BP], but stands for a plain address
        return field, Memory(cpu.data_segment(DS), cpu.fetch_word(), size)
    offset = 0 if mode == 0 else cpu.fetch_signed_byte() if mode == 1 else cpu.fetch_word()
    registers = _ADDRESS_REGISTERS[place]
    for number in registers:
        offset += cpu.words[number]
    return field, Memory(cpu.data_segment(SS if BP in registers else DS), offset & 0xFFFF, size)


def target_and_source(cpu: Core, opcode: int) -> tuple[Operand, Operand]:
    """A register and a place. Bit 1 of the opcode says that the register is the target."""
    size = SIZES[opcode & 1]
    field, place = decode(cpu, size)
    register = REGISTERS[size][field]
    return (register, place) if opcode & 2 else (place, register)


def in_memory(cpu: Core, operand: Operand) -> Memory:
    """For instructions that mean nothing with a register."""
    if not isinstance(operand, Memory):
        raise cpu.reject()
    return operand


def far_pointer(cpu: Core, operand: Operand) -> tuple[int, int]:
    """The segment and the offset that are stored at an operand, offset first."""
    memory = in_memory(cpu, operand)
    return cpu.read(memory.segment, memory.offset + 2, WORD), memory.read(cpu)
