"""Scaling by powers of ten, which is how the original gets numbers into digits and out of them.

Every step rounds, so the last digit is not always the true one: 1/3 prints as .3333334.
"""

from math import frexp
from typing import Any

from basic.base.errors import Error, SoftError
from basic.language.values import double, single
from basic.language.values.types import DOUBLE, SINGLE, Type

DIGITS = {SINGLE: 7, DOUBLE: 16}
_HIGHEST = 38
_EXACT = 12  # up to this power, a float holds the product with a single exactly
_POWERS = [double.nearest(10**n << double.POINT) for n in range(_HIGHEST + 1)]
_TENTH = double.divide(double.ONE, _POWERS[1])
_SINGLE_TENTH = double.to_single(_TENTH)
# By exponent byte, the power of ten that brings a number towards 2**19 to 2**23. It falls by one
# after each of these runs, which the original's authors did not lay out quite evenly.
_RUNS = [25, *map(int, "3334334343334344334334334334333433433433433433433433433433433343343341")]
_STEPS = [_HIGHEST - index for index, run in enumerate(_RUNS) for _ in range(run)]
_MOST_DOUBLE = _POWERS[16] - 3 * double.ONE // 4


def scale(type_: Type, x: Any, exponent: int) -> Any:
    """`x` times ten to the `exponent`, always worked out in double precision."""
    if type_ is DOUBLE:
        return _scale(x, exponent)
    if 0 < exponent <= _EXACT and 1e-20 < x < 1e20:
        return single.round_half_up(x * 10.0**exponent)
    try:
        return double.to_single(_scale(double.from_single(x), exponent))
    except SoftError:
        raise SoftError(Error.OVERFLOW, single.LARGEST) from None


def tenth(type_: Type, x: Any) -> Any:
    return double.multiply(x, _TENTH) if type_ is DOUBLE else single.multiply(x, _SINGLE_TENTH)


def rounded(type_: Type, x: Any) -> int:
    if type_ is DOUBLE:
        return (double.add(x, double.HALF) if x % double.ONE else x) >> double.POINT
    return int(single.add(x, 0.5) if x % 1 else x)


def bracket(type_: Type, x: Any) -> tuple[Any, int]:
    """A positive `x` scaled until all its digits are before the point, and the power of ten."""
    is_double, exponent = type_ is DOUBLE, 0
    while step := _STEPS[x.bit_length() - double.BITS if is_double else frexp(x)[1] + 128]:
        x, exponent = scale(type_, x, step), exponent - step
    if not is_double:
        return (single.multiply(x, 10), exponent - 1) if x < 1e6 else (x, exponent)
    if x < _POWERS[6]:
        x, exponent = double.multiply(x, _POWERS[1]), exponent - 1
    x, exponent = double.multiply(x, _POWERS[9]), exponent - 9
    return (tenth(DOUBLE, x), exponent + 1) if x > _MOST_DOUBLE else (x, exponent)


def _scale(x: int, exponent: int) -> int:
    if not x or exponent < -2 * _HIGHEST:
        return 0
    if exponent > _HIGHEST:
        raise SoftError(Error.OVERFLOW, double.LARGEST)
    if exponent < -_HIGHEST:
        x, exponent = double.divide(x, _POWERS[-exponent - _HIGHEST]), -_HIGHEST
    return (
        double.multiply(x, _POWERS[exponent])
        if exponent > 0
        else double.divide(x, _POWERS[-exponent])
    )
