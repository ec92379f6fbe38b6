"""The instructions that add, subtract, compare, multiply, divide, combine bits and mend digits."""

from basic.pc.cpu import alu
from basic.pc.cpu.core import Core
from basic.pc.cpu.operands import ACCUMULATOR, REGISTERS, Operand, decode, target_and_source
from basic.pc.cpu.registers import BYTE, SIZES, WORD, Size

DIVIDE_ERROR = 0  # the interrupt

_OPERATIONS: tuple[alu.Operation, ...] = (
    alu.add,
    alu.or_,
    alu.add_with_carry,
    alu.subtract_with_borrow,
    alu.and_,
    alu.subtract,
    alu.xor,
    alu.subtract,
)
_COMPARE = 7  # subtracts for the sake of the flags alone
_AFTER_SUBTRACTION = 8  # the bit that tells DAS from DAA, and AAS from AAA


def _operate(cpu: Core, number: int, size: Size, target: Operand, value: int) -> None:
    result = _OPERATIONS[number](cpu, size, target.read(cpu), value)
    if number != _COMPARE:
        target.write(cpu, result)


def operate(cpu: Core, opcode: int) -> None:
    """ADD, OR, ADC, SBB, AND, SUB, XOR or CMP, as bits 3 to 5 of the opcode say."""
    target, source = target_and_source(cpu, opcode)
    _operate(cpu, opcode >> 3, SIZES[opcode & 1], target, source.read(cpu))


def operate_on_accumulator(cpu: Core, opcode: int) -> None:
    size = SIZES[opcode & 1]
    _operate(cpu, opcode >> 3, size, ACCUMULATOR[size], cpu.fetch(size))


def operate_with_constant(cpu: Core, opcode: int) -> None:
    """Bit 1 of the opcode says that the constant is one signed byte, whatever the size."""
    size = SIZES[opcode & 1]
    number, target = decode(cpu, size)
    value = cpu.fetch_signed_byte() & size.mask if opcode & 2 else cpu.fetch(size)
    _operate(cpu, number, size, target, value)


def test(cpu: Core, opcode: int) -> None:
    left, right = target_and_source(cpu, opcode)
    alu.and_(cpu, SIZES[opcode & 1], left.read(cpu), right.read(cpu))


def test_accumulator(cpu: Core, opcode: int) -> None:
    size = SIZES[opcode & 1]
    test_constant(cpu, size, ACCUMULATOR[size])


def test_constant(cpu: Core, size: Size, operand: Operand) -> None:
    alu.and_(cpu, size, operand.read(cpu), cpu.fetch(size))


def increment(cpu: Core, size: Size, operand: Operand) -> None:
    carry = cpu.carry  # INC and DEC leave it alone
    operand.write(cpu, alu.add(cpu, size, operand.read(cpu), 1))
    cpu.carry = carry


def decrement(cpu: Core, size: Size, operand: Operand) -> None:
    carry = cpu.carry
    operand.write(cpu, alu.subtract(cpu, size, operand.read(cpu), 1))
    cpu.carry = carry


def increment_register(cpu: Core, opcode: int) -> None:
    increment(cpu, WORD, REGISTERS[WORD][opcode & 7])


def decrement_register(cpu: Core, opcode: int) -> None:
    decrement(cpu, WORD, REGISTERS[WORD][opcode & 7])


def invert(cpu: Core, size: Size, operand: Operand) -> None:
    operand.write(cpu, ~operand.read(cpu))


def negate(cpu: Core, size: Size, operand: Operand) -> None:
    operand.write(cpu, alu.subtract(cpu, size, 0, operand.read(cpu)))


def extend_byte(cpu: Core, opcode: int) -> None:
    cpu.ax = BYTE.signed(cpu.al)


def extend_word(cpu: Core, opcode: int) -> None:
    cpu.dx = WORD.signed(cpu.ax) >> 16


def multiply(cpu: Core, size: Size, operand: Operand) -> None:
    product = ACCUMULATOR[size].read(cpu) * operand.read(cpu)
    _set_halves(cpu, size, product >> size.bits, product)
    cpu.carry = cpu.overflow = product > size.mask


def multiply_signed(cpu: Core, size: Size, operand: Operand) -> None:
    product = _signed_product(cpu, size, ACCUMULATOR[size].read(cpu), operand.read(cpu))
    _set_halves(cpu, size, product >> size.bits, product)


def multiply_by_constant(cpu: Core, opcode: int) -> None:
    register, source = decode(cpu, WORD)
    constant = cpu.fetch_signed_byte() & 0xFFFF if opcode & 2 else cpu.fetch_word()
    cpu.words[register] = _signed_product(cpu, WORD, source.read(cpu), constant) & 0xFFFF


def divide(cpu: Core, size: Size, operand: Operand) -> None:
    dividend, divisor = _dividend(cpu, size), operand.read(cpu)
    if divisor == 0 or dividend // divisor > size.mask:
        cpu.interrupt(DIVIDE_ERROR)
    else:
        _set_halves(cpu, size, dividend % divisor, dividend // divisor)


def divide_signed(cpu: Core, size: Size, operand: Operand) -> None:
    """Rounds towards zero. The 8086 works on magnitudes, so even -128 is too large for a byte."""
    dividend, divisor = _dividend(cpu, size), size.signed(operand.read(cpu))
    if dividend >> size.bits >= size.top_bit:
        dividend -= 1 << 2 * size.bits
    if divisor == 0 or abs(dividend) // abs(divisor) >= size.top_bit:
        cpu.interrupt(DIVIDE_ERROR)
        return
    quotient, remainder = divmod(abs(dividend), abs(divisor))
    # The chip keeps the quotient's sign where it keeps REP, so that prefix turns it over.
    if (dividend < 0) ^ (divisor < 0) ^ (cpu.repeat is not None):
        quotient = -quotient
    _set_halves(cpu, size, -remainder if dividend < 0 else remainder, quotient)


def _signed_product(cpu: Core, size: Size, left: int, right: int) -> int:
    product = size.signed(left) * size.signed(right)
    cpu.carry = cpu.overflow = not -size.top_bit <= product < size.top_bit
    return product


def _dividend(cpu: Core, size: Size) -> int:
    return cpu.ax if size is BYTE else cpu.dx << 16 | cpu.ax


def _set_halves(cpu: Core, size: Size, high: int, low: int) -> None:
    if size is BYTE:
        cpu.ah, cpu.al = high, low
    else:
        cpu.dx, cpu.ax = high, low


def adjust_packed(cpu: Core, opcode: int) -> None:
    """DAA and DAS skip the six values that are no digit: 19h + 03h = 1Ch becomes 22h."""
    direction = -1 if opcode & _AFTER_SUBTRACTION else 1
    cpu.carry |= cpu.al > (0x9F if cpu.half_carry else 0x99)  # later chips always use 99h
    cpu.half_carry |= cpu.al & 0xF > 9
    cpu.al = alu.describe(cpu, BYTE, cpu.al + direction * (0x60 * cpu.carry + 6 * cpu.half_carry))


def adjust_unpacked(cpu: Core, opcode: int) -> None:
    """AAA and AAS carry into AH: 0009h + 03h = 000Ch becomes 0102h."""
    direction = -1 if opcode & _AFTER_SUBTRACTION else 1
    cpu.carry = cpu.half_carry = cpu.half_carry or cpu.al & 0xF > 9
    if cpu.carry:
        cpu.al += 6 * direction
        cpu.ah += direction
    cpu.al &= 0xF


def split_digits(cpu: Core, opcode: int) -> None:
    """AAM: 63 becomes 6 in AH and 3 in AL. The base is the instruction's second byte."""
    if base := cpu.fetch_byte():
        cpu.ah, cpu.al = divmod(cpu.al, base)
        alu.describe(cpu, BYTE, cpu.al)
    else:
        alu.describe(cpu, BYTE, 0)
        cpu.interrupt(DIVIDE_ERROR)


def join_digits(cpu: Core, opcode: int) -> None:
    """AAD, the reverse of AAM."""
    cpu.ax = alu.describe(cpu, BYTE, cpu.ah * cpu.fetch_byte() + cpu.al)
