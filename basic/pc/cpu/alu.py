"""The arithmetic and logic unit: each operation gives its result and sets the flags."""

from collections.abc import Callable

from basic.pc.cpu.registers import Registers, Size

Operation = Callable[[Registers, Size, int, int], int]


def describe(cpu: Registers, size: Size, result: int) -> int:
    """Cuts a result to size, and sets the three flags that depend on nothing else."""
    result &= size.mask
    cpu.zero = result == 0
    cpu.sign = result >= size.top_bit
    cpu.parity = (result & 0xFF).bit_count() & 1 == 0
    return result


def add(cpu: Registers, size: Size, left: int, right: int, carry: int = 0) -> int:
    result = left + right + carry
    cpu.carry = result > size.mask
    # A bit of the sum differs from left ^ right just where a carry came into it.
    cpu.half_carry = (left ^ right ^ result) & 0x10 != 0
    # The sum has the sign of neither operand: 70h + 70h = E0h.
    cpu.overflow = (left ^ result) & (right ^ result) & size.top_bit != 0
    return describe(cpu, size, result)


def subtract(cpu: Registers, size: Size, left: int, right: int, borrow: int = 0) -> int:
    result = left - right - borrow
    cpu.carry = result < 0
    cpu.half_carry = (left ^ right ^ result) & 0x10 != 0
    # The signs differ, and the result has lost the left one's: 80h - 01h = 7Fh.
    cpu.overflow = (left ^ right) & (left ^ result) & size.top_bit != 0
    return describe(cpu, size, result)


def add_with_carry(cpu: Registers, size: Size, left: int, right: int) -> int:
    return add(cpu, size, left, right, cpu.carry)


def subtract_with_borrow(cpu: Registers, size: Size, left: int, right: int) -> int:
    return subtract(cpu, size, left, right, cpu.carry)


def and_(cpu: Registers, size: Size, left: int, right: int) -> int:
    return _logical(cpu, size, left & right)


def or_(cpu: Registers, size: Size, left: int, right: int) -> int:
    return _logical(cpu, size, left | right)


def xor(cpu: Registers, size: Size, left: int, right: int) -> int:
    return _logical(cpu, size, left ^ right)


def _logical(cpu: Registers, size: Size, result: int) -> int:
    cpu.carry = cpu.half_carry = cpu.overflow = False
    return describe(cpu, size, result)
