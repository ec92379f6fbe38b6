"""Integers: 16 bits, two's complement."""

from basic.base.errors import BasicError, Error, SoftError
from basic.language.values import double, single


def from_single(x: float) -> int:
    """A half rounds away from zero."""
    if type(x) is int and -32768 <= x <= 32767:
        return x
    if 0 <= x < 32767.5:
        return int(x + 0.5)
    if -32768.5 < x < 0:
        return int(x - 0.5)
    raise BasicError(Error.OVERFLOW)


def from_double(x: int) -> int:
    halves = abs(x) >> double.POINT - 1
    return from_single(halves / 2 if x > 0 else -halves / 2)


def wrap(number: int) -> int:
    """As a 16-bit register would hold it."""
    return (number + 0x8000 & 0xFFFF) - 0x8000


def to_address(x: float) -> int:
    return from_single(x - 65536 if 32768 <= x < 65536 else x) & 0xFFFF


def subtract(a: int, b: int) -> int:
    """What overflows is redone in single precision, but `b` is first negated as an integer."""
    if b == -32768 and 0 <= a <= 32767:
        raise BasicError(Error.OVERFLOW)
    return a - b


def divide(a: int, b: int) -> float:
    if not b:
        raise SoftError(Error.DIVISION_BY_ZERO, -single.LARGEST if a < 0 else single.LARGEST)
    return int(a / b)


def modulo(a: int, b: int) -> float:
    """It has the sign of `a`. 0 MOD 0 passes."""
    return a % b if a >= 0 < b else a and a - b * divide(a, b)


def to_bytes(x: int) -> bytes:
    return x.to_bytes(2, "little", signed=True)


def from_bytes(data: bytes) -> int:
    return int.from_bytes(data[:2], "little", signed=True)
