"""Double precision: 56 bits of mantissa, held in an int that counts units of 2**-184.

That unit is the last bit of the smallest double, so every double is a whole number of them, and
Python's own comparisons, negation and `abs` are right as they are.
"""

from math import ldexp

from basic.base.errors import Error, SoftError
from basic.language.values import single
from basic.language.values.rounding import STICKY, drop_guard, shift_bits

POINT = 184
ONE = 1 << POINT
_ONE_AS_FLOAT = float(ONE)
HALF = ONE >> 1
BITS = 56
LARGEST = (2**BITS - 1) << 255
_GUARDED = BITS + 8


class _Zero(int):
    """As in single.py."""

    data: bytes

    def __new__(cls, data: bytes) -> "_Zero":
        zero = super().__new__(cls)
        zero.data = data
        return zero

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return _Zero, (self.data,)


def nearest(x: int, scale: int = 0) -> int:
    """The double nearest to `x` / 2**`scale` units, a tie going to the even one."""
    excess = x.bit_length() - BITS
    if excess < 1:
        return _in_range(x << -excess, excess - scale)
    halves = x >> excess - 1
    is_tie_below_even = halves & 3 == 1 and halves << excess - 1 == x
    mantissa, exponent = halves >> 1 if is_tie_below_even else halves + 1 >> 1, excess - scale
    return mantissa << exponent if 0 < exponent < 255 else _in_range(mantissa, exponent)


def add(a: int, b: int) -> int:
    """The original strays from the nearest only close to a tie, or when a difference shrinks."""
    exact = a + b
    length = exact.bit_length()
    exponent = length - BITS
    if 3 < exponent < 255:
        eighths = exact >> exponent - 3  # of the last place
        rounded = eighths + 4 >> 3 << exponent
        if rounded == exact:
            return exact
        if not 3 <= eighths & 7 <= 4 and a.bit_length() <= length >= b.bit_length():
            return rounded
    return add_by_bits(a, b)


def add_by_bits(a: int, b: int) -> int:
    """The original's addition, step by step, which `add` is a short cut for."""
    if a.bit_length() < b.bit_length():
        a, b = b, a
    exponent = a.bit_length() - BITS
    shift = exponent + BITS - b.bit_length()
    if shift > BITS or not b:
        return a
    mantissa = abs(b) << 8 >> exponent - shift
    while shift >= 8:
        mantissa = mantissa >> 8 | mantissa & STICKY
        shift -= 8
    mantissa = shift_bits(mantissa, shift)
    total = (a << 8 >> exponent) + (mantissa if b > 0 else -mantissa)
    size = abs(total)
    carry = size.bit_length() - _GUARDED
    size = drop_guard(size >> carry if carry > 0 else size << -carry)
    return _in_range(size if total > 0 else -size, exponent + carry)


def subtract(a: int, b: int) -> int:
    return add(a, -b)


def multiply(a: int, b: int) -> int:
    return nearest(a * b, POINT)


def divide(a: int, b: int) -> int:
    if not b:
        raise SoftError(Error.DIVISION_BY_ZERO, -LARGEST if a < 0 else LARGEST)
    if not a:
        return 0
    first, second = a.bit_length() - BITS, b.bit_length() - BITS
    quotient = (a >> first << 2 * _GUARDED) // (b >> second)  # long enough to tell from a tie
    return nearest(quotient, 2 * _GUARDED - POINT - first + second)


def floor(x: int) -> int:
    return x >> POINT << POINT


def truncate(x: int) -> int:
    return floor(x) if x >= 0 else -floor(-x)


def from_single(x: float) -> int:
    return x << POINT if type(x) is int else int(x * _ONE_AS_FLOAT)


def from_float(x: float) -> int:
    numerator, denominator = x.as_integer_ratio()
    return nearest(numerator, denominator.bit_length() - 1 - POINT)


def to_float(x: int) -> float:
    return x / ONE


def to_single(x: int) -> float:
    """A tie goes away from zero."""
    excess = x.bit_length() - 25
    size = ldexp((abs(x) >> excess) + 1 >> 1, excess + 1 - POINT) if x else 0.0
    return single.from_float(-size if x < 0 else size)


def flip_zero(zero: int) -> int:
    data = to_bytes(zero)
    return from_bytes(data[:6] + bytes((data[6] ^ 0x80, 0)))


def to_bytes(x: int) -> bytes:
    if not x:
        return getattr(x, "data", bytes(8))
    exponent = x.bit_length() - BITS
    bits = exponent << BITS | (x < 0) << 55 | (abs(x) >> exponent) - 2**55
    return bits.to_bytes(8, "little")


def from_bytes(data: bytes) -> int:
    if not data[7]:
        return _Zero(data[:8]) if any(data[:7]) else 0
    size = (int.from_bytes(data[:7], "little") | 2**55) << data[7]
    return -size if data[6] & 0x80 else size


def _in_range(mantissa: int, exponent: int) -> int:
    """`exponent` is the byte that the original stores."""
    if exponent < 1:
        return 0
    x = mantissa << exponent
    if exponent >= 255 and abs(x) > LARGEST:
        raise SoftError(Error.OVERFLOW, LARGEST if x > 0 else -LARGEST)
    return x
