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
# A result's exponent by its length in bits. It is 0 at the edges of the range, which need care.
_EXPONENTS = [0] * (BITS + 9) + list(range(9, 255)) + [0] * POINT
# By exponent: a mask for the mantissa, and below it a guard byte of 81 and one of FE.
_MANTISSA = [-1 << exponent for exponent in range(255)]
_OVER_HALF = [0x81 << exponent >> 8 for exponent in range(255)]
_UPPER_GUARD = [0xFE << exponent >> 8 for exponent in range(255)]
_QUOTIENT_POINT = 90  # fewer places than POINT make a shorter division, and are mostly enough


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
    if exponent := _EXPONENTS[length]:
        if a > 0 < b or a.bit_length() <= length >= b.bit_length():
            nudged = exact + _OVER_HALF[exponent]
            if nudged & _UPPER_GUARD[exponent]:  # the guard byte was neither 7F nor 80
                return nudged & _MANTISSA[exponent]
        elif exact & _MANTISSA[exponent] == exact:
            return exact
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
    """Correctly rounded. `nearest` is needed only close to a tie or to the edge of the range."""
    product = a * b >> POINT
    if exponent := _EXPONENTS[product.bit_length()]:
        nudged = product + _OVER_HALF[exponent]
        if nudged & _UPPER_GUARD[exponent]:
            return nudged & _MANTISSA[exponent]
    return nearest(a * b, POINT)


def divide(a: int, b: int) -> int:
    """Correctly rounded. No quotient falls on a tie."""
    if not b:
        raise SoftError(Error.DIVISION_BY_ZERO, -LARGEST if a < 0 else LARGEST)
    quotient = (a << _QUOTIENT_POINT) // b
    excess = quotient.bit_length() - BITS
    if 0 < excess < 160:  # long enough to round, and too short to overflow
        return (quotient >> excess - 1) + 1 >> 1 << excess + POINT - _QUOTIENT_POINT
    return nearest((a << POINT + _GUARDED) // b, _GUARDED)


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
    if 1e-30 < size < 1e30:
        return size if x > 0 else -size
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
