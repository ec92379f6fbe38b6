"""Shifts and rotations. The carry gets the last bit that left.

Overflow is defined only for a count of one, where it says that the top bit changed.
"""

from basic.pc.cpu.alu import Operation, describe
from basic.pc.cpu.core import Core
from basic.pc.cpu.operands import decode
from basic.pc.cpu.registers import SIZES, Registers, Size


def _rotated(value: int, bits: int, count: int) -> int:
    """Turns a ring of `bits` bits to the left, or for a negative count to the right."""
    count %= bits
    return (value << count | value >> bits - count) & (1 << bits) - 1


def _rotate_left(cpu: Registers, size: Size, value: int, count: int) -> int:
    result = _rotated(value, size.bits, count)
    cpu.carry = result & 1 != 0
    return result


def _rotate_right(cpu: Registers, size: Size, value: int, count: int) -> int:
    result = _rotated(value, size.bits, -count)
    cpu.carry = result >= size.top_bit
    return result


def _rotate_left_through_carry(cpu: Registers, size: Size, value: int, count: int) -> int:
    ring = _rotated(cpu.carry << size.bits | value, size.bits + 1, count)
    cpu.carry = ring > size.mask
    return ring & size.mask


def _rotate_right_through_carry(cpu: Registers, size: Size, value: int, count: int) -> int:
    return _rotate_left_through_carry(cpu, size, value, -count)


def _shift_left(cpu: Registers, size: Size, value: int, count: int) -> int:
    cpu.carry = value << count - 1 & size.top_bit != 0
    return describe(cpu, size, value << count)


def _shift_right(cpu: Registers, size: Size, value: int, count: int) -> int:
    cpu.carry = value >> count - 1 & 1 != 0
    return describe(cpu, size, value >> count)


def _shift_right_signed(cpu: Registers, size: Size, value: int, count: int) -> int:
    return _shift_right(cpu, size, size.signed(value), count)


_OPERATIONS: dict[int, Operation] = {
    0: _rotate_left,
    1: _rotate_right,
    2: _rotate_left_through_carry,
    3: _rotate_right_through_carry,
    4: _shift_left,
    5: _shift_right,
    7: _shift_right_signed,
}


def shift(cpu: Core, opcode: int) -> None:
    size = SIZES[opcode & 1]
    number, operand = decode(cpu, size)
    if number not in _OPERATIONS:
        raise cpu.reject()
    if count := _count(cpu, opcode):
        value = operand.read(cpu)
        result = _OPERATIONS[number](cpu, size, value, count)
        cpu.overflow = value ^ result >= size.top_bit
        operand.write(cpu, result)


def _count(cpu: Core, opcode: int) -> int:
    if opcode in (0xC0, 0xC1):
        return cpu.fetch_byte() & 31  # the 80186 heeds five bits; the 8086 heeds all of CL
    return cpu.cl if opcode & 2 else 1
