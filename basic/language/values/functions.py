"""The maths functions in single precision, by the original's own steps and polynomials."""

import math
from collections.abc import Sequence

from basic.base.errors import BasicError, Error, SoftError
from basic.language.values import double, single
from basic.language.values.single import add, divide, multiply, polynomial


def _singles(*numbers: float) -> list[float]:
    return [single.from_float(number) for number in numbers]


# Coefficients come highest power first.
_LOG_ABOVE = _singles(4.8114748, 6.10585213, -8.86266041, -2.05466676)
_LOG_BELOW = _singles(1, 6.42784214, 4.54517078, 0.353553414)
_EXP = _singles(
    0.000207455771, 0.00127100572, 0.00965065137, 0.055496566, 0.240227133, 0.693147182, 1
)
_SIN = _singles(39.7109184, -76.5749893, 81.6022339, -41.3416786, 6.28318548)
_ATN = _singles(-0.128133327, 0.199357271, -0.333324224, 1)
_LN_2, _LOG2_E, _TWO_PI, _HALF_PI, _SIXTH_PI, _ROOT_3, _TAN_15_DEGREES = _singles(
    math.log(2), 1 / math.log(2), math.tau, math.pi / 2, math.pi / 6, math.sqrt(3), 0.26794916
)
_TURNS_PER_RADIAN = double.from_bytes(bytes.fromhex("0b444e6e83f9227e"))
_QUARTER_BITS = double.POINT - 2
_QUARTER = 1 << _QUARTER_BITS
_WITHIN_TURN, _WITHIN_QUARTER = double.ONE - 1, _QUARTER - 1  # masks


def sqr(x: float) -> float:
    if x < 0.0:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    return single.from_float(math.sqrt(x))


def sin(x: float) -> float:
    if x >= 2**-10:
        return _sine_of_turn(_turns(x))
    return x if x > -(2**-10) else -_sine_of_turn(_turns(-x))


def cos(x: float) -> float:
    return _sine_of_turn(double.add(_turns(abs(x)), _QUARTER) & _WITHIN_TURN)


def tan(x: float) -> float:
    return divide(sin(x), cos(x))


def atn(x: float) -> float:
    if x < 0.0:
        return -atn(-x)
    return add(_HALF_PI, -_small_atn(divide(1.0, x))) if x >= 1.0 else _small_atn(x)


def exp(x: float) -> float:
    try:
        twos = multiply(x, _LOG2_E)
    except SoftError as error:
        raise SoftError(error.code, max(error.result, 0.0)) from None
    if -(2**-25) < twos < 2**-25:
        return 1.0
    if twos >= 127.0:
        raise SoftError(Error.OVERFLOW, single.LARGEST)
    if twos <= -128.0:
        return 0.0
    whole = math.floor(twos)
    return math.ldexp(polynomial(_EXP, add(twos, float(-whole))), whole)


def log(x: float) -> float:
    if x <= 0.0:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    if x == 1.0:
        return 0.0
    fraction, twos = math.frexp(x)
    ratio = divide(polynomial(_LOG_ABOVE, fraction), polynomial(_LOG_BELOW, fraction))
    return multiply(add(ratio, float(twos)), _LN_2)


def power(base: float, exponent: float) -> float:
    if exponent == 2 and base and -1e15 < base < 1e15:  # the commonest, and as the loop would give
        return multiply(base, base)
    if not exponent:
        return 1.0
    if not base:
        return 0.0 if exponent > 0 else divide(1, 0)
    if base < 0 and (exponent % 1 or abs(exponent) >= 2**24):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    sign = -1 if base < 0 and exponent % 2 else 1
    if exponent > 0:
        return _positive_power(abs(base), exponent, sign)
    try:
        inverse = _positive_power(abs(base), -exponent, sign)
    except SoftError as error:
        raise SoftError(error.code, divide(1, error.result or 1)) from None
    if not inverse:
        raise SoftError(Error.OVERFLOW, sign * single.LARGEST)
    return divide(1, inverse)


def _positive_power(base: float, exponent: float, sign: int) -> float:
    try:
        if exponent % 1 or exponent >= 32768:
            return sign * exp(multiply(log(base), exponent))
        result, count = 1.0, int(exponent)
        while True:
            if count & 1:
                result = multiply(result, base)
            if not (count := count >> 1):
                return sign * result
            base = multiply(base, base)
    except SoftError:
        raise SoftError(Error.OVERFLOW, sign * single.LARGEST if base > 1 else 0.0) from None


def _turns(radians: float) -> int:
    """What is left of an angle after the whole turns, as a double."""
    return double.multiply(double.from_single(radians), _TURNS_PER_RADIAN) & _WITHIN_TURN


def _sine_of_turn(turn: int) -> float:
    quadrant, within = turn >> _QUARTER_BITS, turn & _WITHIN_QUARTER
    if quadrant & 1:
        within = double.add(_QUARTER, -within)
    x = double.to_single(within)
    sine = multiply(x, _TWO_PI) if x < 2**-13 else _odd_polynomial(_SIN, x)
    return -sine if quadrant & 2 else sine


def _small_atn(x: float) -> float:
    if x < _TAN_15_DEGREES:
        return _odd_polynomial(_ATN, x)
    turned_back = divide(add(multiply(x, _ROOT_3), -1.0), add(x, _ROOT_3))  # by 30 degrees
    return add(_odd_polynomial(_ATN, turned_back), _SIXTH_PI)


def _odd_polynomial(coefficients: Sequence[float], x: float) -> float:
    return multiply(polynomial(coefficients, multiply(x, x)), x)
