"""Single precision: 24 bits of mantissa, held in a Python float.

A float has room for the exact result of an operation, and if that fits 24 bits it is the answer.
If not, the original rounds by three guard bits, and so not always to the nearest.
"""

from collections.abc import Sequence
from math import copysign, fmod, frexp, ldexp, ulp

from basic.base.errors import Error, SoftError
from basic.language.values.rounding import STICKY, drop_guard, shift_bits

LARGEST = 2.0**127 - 2.0**103
SMALLEST = 2.0**-128

# With t = x * SPLITTER, t - (t - x) is x rounded to 24 bits (Veltkamp's split).
SPLITTER = 2.0**29 + 1
_THIRD_GUARD_BIT = 2.0**26  # in units of a float's last place
_ROUNDER = 1.5 * 2.0**81  # likewise: adding this leaves no room below the 24th bit
_QUARTER_PLACE = 2.0**27  # likewise
# The guard bits only ever make a result smaller, and a sum or a product by under an eighth of a
# place. So the nearest single is right unless it is larger by 3/8 of a place or more.
_SURE_GROWTH = 1 + 3 / 8 * 2.0**-24
# The shifts, as factors, that end with two single steps or more: they smear the sticky bit.
_SMEARING = frozenset(2.0**shift for shift in range(24) if shift % 8 > 1)


class _Zero(float):
    """Any bytes with an exponent of 0 are zero. A picture in an array needs them kept."""

    data: bytes

    def __new__(cls, data: bytes) -> "_Zero":
        zero = super().__new__(cls, -0.0 if data[2] & 0x80 else 0.0)
        zero.data = data
        return zero

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return _Zero, (self.data,)


def from_float(x: float) -> float:
    """The nearest single."""
    rounder = ulp(x) * _ROUNDER
    if 1e-30 < x < 1e30:
        return x + rounder - rounder
    return _in_range(x + rounder - rounder) if abs(x) < 1e39 else _in_range(x)


def round_half_up(x: float) -> float:
    """For a positive `x` that is well within range."""
    unit = ulp(x)
    rounder = unit * _ROUNDER
    return x + unit + rounder - rounder


def add(a: float, b: float) -> float:
    exact = a + b
    if type(exact) is int and -0x1000000 <= exact <= 0x1000000:
        return exact
    if not (1e-30 < exact < 1e30 or -1e30 < exact < -1e-30):
        return add_by_bits(a, b) if exact else 0.0
    split = exact * SPLITTER
    nearest = split - (split - exact)
    if nearest == exact:
        return exact
    ratio, growth = a / b, nearest / exact
    if ratio > 0.0:
        if growth < _SURE_GROWTH:
            return nearest
        return _by_three_guard_bits(exact) if ulp(exact) > ulp(a if ratio > 1.0 else b) else nearest
    # A difference can lose a quarter of a place, or a half if it drops below a power of two.
    if growth < 1.0 and -(2.0**23) < ratio < -(2.0**-23):
        return nearest
    if -8.0 < ratio < -0.125:  # no bit is shifted past the guard bits
        return nearest if growth < _SURE_GROWTH else _by_three_guard_bits(exact)
    unit = ulp(a if ratio < -1.0 else b)
    keeps_exponent = unit == ulp(exact)
    if keeps_exponent and abs(nearest - exact) < unit * _QUARTER_PLACE:
        return nearest
    if unit / ulp(b if ratio < -1.0 else a) in _SMEARING:
        eighth = unit * _THIRD_GUARD_BIT
        lost = fmod(exact, eighth)
        if not lost:
            return _by_three_guard_bits(exact)
        if keeps_exponent or abs(lost) * 2.0 != eighth:  # the smear takes the third guard bit
            rounder = ulp(exact) * _ROUNDER
            return exact - fmod(exact, eighth * 2.0) + rounder - rounder
    return add_by_bits(a, b)


def add_by_bits(a: float, b: float) -> float:
    """The original's addition, step by step, which `add` is a short cut for."""
    if abs(a) < abs(b):
        a, b = b, a
    (larger, exponent), (smaller, other_exponent) = frexp(a), frexp(b)
    shift = exponent - other_exponent
    if shift > 24 or not b:
        return a
    mantissa = int(abs(smaller) * 2.0**32)
    while shift >= 8:
        mantissa = mantissa >> 8 | (STICKY if mantissa & 0x1FFF else 0)
        shift -= 8
    mantissa = shift_bits(mantissa, shift)
    total = int(abs(larger) * 2.0**32) + (mantissa if larger * smaller > 0.0 else -mantissa)
    carry = total.bit_length() - 32
    total = total >> carry if carry > 0 else total << -carry
    size = ldexp(drop_guard(total & ~0x1F), exponent + carry - 24)
    if not SMALLEST <= size <= LARGEST:
        return _in_range(size)  # a sum that overflows loses its sign
    return size if larger > 0.0 else -size


def subtract(a: float, b: float) -> float:
    return add(a, -b)


def multiply(a: float, b: float) -> float:
    exact = a * b
    if type(exact) is int and -0x1000000 <= exact <= 0x1000000:
        return exact
    if not (1e-30 < exact < 1e30 or -1e30 < exact < -1e-30):
        return _in_range(_by_three_guard_bits(exact)) if exact else 0.0
    split = exact * SPLITTER
    nearest = split - (split - exact)
    return nearest if nearest / exact < _SURE_GROWTH else _by_three_guard_bits(exact)


def polynomial(coefficients: Sequence[float], x: float) -> float:
    """Horner's rule, for an `x` from 0 to 1: no product needs `multiply` to check its range."""
    rest = iter(coefficients)
    total = next(rest)
    for coefficient in rest:
        exact = total * x
        split = exact * SPLITTER
        product = split - (split - exact)
        if exact != 0.0 and product / exact >= _SURE_GROWTH:
            product = _by_three_guard_bits(exact)
        if product * coefficient > 0.0:  # `add`'s commonest way out, without the call
            exact = product + coefficient
            split = exact * SPLITTER
            total = split - (split - exact)
            if total / exact < _SURE_GROWTH:
                continue
        total = add(product, coefficient)
    return total


def _by_three_guard_bits(exact: float) -> float:
    """Cut, and then rounded to even. So 2**23 + .6 is cut to a tie, and comes out as 2**23."""
    unit = ulp(exact)
    rounder = unit * _ROUNDER
    return exact - fmod(exact, unit * _THIRD_GUARD_BIT) + rounder - rounder


def divide(a: float, b: float) -> float:
    """Correctly rounded. No quotient falls on a tie."""
    if not b:
        raise SoftError(Error.DIVISION_BY_ZERO, -LARGEST if a < 0 else LARGEST)
    quotient = a / b
    split = quotient * SPLITTER
    nearest = split - (split - quotient)
    return nearest if 1e-30 < nearest < 1e30 or -1e30 < nearest < -1e-30 else _in_range(nearest)


def flip_zero(zero: float) -> float:
    """Zero has a sign bit too, which MKS$ shows, and which gives CIRCLE a spoke."""
    low, middle, high, _ = to_bytes(zero)
    return from_bytes(bytes((low, middle, high ^ 0x80, 0)))


def to_bytes(x: float) -> bytes:
    if not x:
        return getattr(x, "data", bytes(4))
    fraction, exponent = frexp(abs(x))
    bits = (exponent + 128) << 24 | (x < 0) << 23 | int(fraction * 2**24) & 0x7FFFFF
    return bits.to_bytes(4, "little")


def from_bytes(data: bytes) -> float:
    if not data[3]:
        return _Zero(data[:4]) if any(data[:3]) else 0.0
    size = ldexp(int.from_bytes(data[:3], "little") | 0x800000, data[3] - 152)
    return -size if data[2] & 0x80 else size


def _in_range(x: float) -> float:
    if abs(x) > LARGEST:
        raise SoftError(Error.OVERFLOW, copysign(LARGEST, x))
    return x if abs(x) >= SMALLEST else 0.0
