"""The maths functions in double precision, as /D has them. Most are Cody and Waite's methods."""

from basic.base.errors import BasicError, Error, SoftError
from basic.language.values import double, integer
from basic.language.values.double import HALF, ONE, POINT, add, divide, multiply, subtract


def _doubles(text: str) -> list[int]:
    """The nearest doubles to some numbers written like 1.25e-3."""
    doubles = []
    for number in text.split():
        digits, _, exponent = number.partition("e")
        places = len(digits.partition(".")[2]) - int(exponent)
        doubles.append(
            double.nearest((int(digits.replace(".", "")) << POINT + 64) // 10**places, 64)
        )
    return doubles


# Coefficients come highest power first. A constant in two parts is exact to more than 56 bits.
_ATN = _doubles("""
    4.43895157186999997e-2 -6.48319351030299997e-2 7.67936869065999998e-2
    -9.09037114191073997e-2 1.11110978980510479e-1 -1.42857141028255454e-1
    1.99999999987294480e-1 -3.33333333333299307e-1 9.99999999999999986e-1
""")
_EXP_ODD = _doubles("""
    1.65203300268279132e-5 6.94360001511792847e-3 2.50000000000000000e-1
""")
_EXP_EVEN = _doubles("""
    4.95862884905441299e-4 5.55538666969001187e-2 5.00000000000000000e-1
""")
_LOG_ABOVE = _doubles("""
    -7.89561128874912574e-1 1.63839435630215342e1 -6.41249434237455809e1
""")
_LOG_BELOW = _doubles("""
    1.00000000000000000e0 -3.56679777390346464e1 3.12032220919245326e2 -7.69499321084948804e2
""")
_SIN = _doubles("""
    2.72047909578888462e-15 -7.64291780689104673e-13 1.60589364903715892e-10
    -2.50521067982745844e-8 2.75573192101527560e-6 -1.98412698412018404e-4
    8.33333333333316495e-3 -1.66666666666666650e-1
""")
_LN_2_PARTS = _doubles("6.93359375000000000e-1 -2.12194440054690581e-4")
_PI_PARTS = _doubles("3.14160156250000000e0 -8.90891020676153738e-6")
_ONE_OVER_PI, _LOG2_E = _doubles("3.18309886183790670e-1 1.44269504088896341e0")
_HALF_PI, _SIXTH_PI = _doubles("1.57079632679489661e0 5.23598775598298871e-1")
_ROOT_HALF, _ROOT_3 = _doubles("7.07106781186547531e-1 1.73205080756887730e0")
(_TAN_15_DEGREES,) = _doubles("2.67949192431122710e-1")
_LARGEST_ANGLE = ONE << 43


def sqr(x: int) -> int:
    """Five of Newton's steps."""
    if x <= 0:
        return _refuse() if x else 0
    twos = (x.bit_length() - POINT) // 2
    root = fraction = _times_two_to(x, -2 * twos)
    for _ in range(5):
        root = add(divide(fraction, root), root) >> 1
    return _times_two_to(root, twos)


def sin(x: int) -> int:
    return -_sine(-x, 0) if x < 0 else _sine(x, 0)


def cos(x: int) -> int:
    return _sine(abs(x), HALF)


def tan(x: int) -> int:
    return divide(sin(x), cos(x))


def atn(x: int) -> int:
    if x < 0:
        return -atn(-x)
    return subtract(_HALF_PI, _small_atn(divide(ONE, x))) if x >= ONE else _small_atn(x)


def exp(x: int) -> int:
    twos = multiply(x, _LOG2_E)
    if abs(twos) >= 128 * ONE:
        return _overflow() if x > 0 else 0
    if abs(twos) < ONE >> 57:
        return ONE
    whole = integer.from_double(twos)
    rest = _reduced(x, whole * ONE, _LN_2_PARTS)
    square = multiply(rest, rest)
    odd = multiply(_polynomial(_EXP_ODD, square), rest)
    half = add(divide(odd, subtract(_polynomial(_EXP_EVEN, square), odd)), HALF)
    result = _times_two_to(half, whole + 1)
    return _overflow() if result > double.LARGEST else double.nearest(result)


def log(x: int) -> int:
    if x <= 0:
        _refuse()
    twos = x.bit_length() - POINT
    fraction = _times_two_to(x, -twos)
    if fraction > _ROOT_HALF:
        above, below = subtract(subtract(fraction, HALF), HALF), fraction
    else:
        above = below = subtract(fraction, HALF)
        twos -= 1
    z = divide(above, add(below >> 1, HALF))
    square = multiply(z, z)
    ratio = divide(_polynomial(_LOG_ABOVE, square), _polynomial(_LOG_BELOW, square))
    rest = add(multiply(multiply(ratio, square), z), z)
    large, small = (multiply(twos * ONE, part) for part in _LN_2_PARTS)
    return add(large, add(small, rest))


def power(base: int, exponent: int) -> int:
    if not exponent:
        return ONE
    if not base:
        if exponent < 0:
            raise BasicError(Error.DIVISION_BY_ZERO)
        return 0
    whole, fraction = divmod(exponent, ONE)
    if not fraction and abs(whole) < 32768:
        result = _whole_power(base, abs(whole))
        if whole < 0 and not result:
            raise SoftError(Error.OVERFLOW, double.LARGEST * (-1 if base < 0 and whole % 2 else 1))
        return result if whole > 0 else divide(ONE, result)
    if base < 0 and (fraction or abs(whole) >> double.BITS):
        _refuse()
    size = exp(multiply(log(abs(base)), exponent))
    return -size if base < 0 and whole % 2 else size


def _whole_power(base: int, count: int) -> int:
    result = ONE
    while True:
        if count & 1:
            result = multiply(result, base)
        if not (count := count >> 1):
            return result
        base = multiply(base, base)


def _sine(x: int, half_turns_ahead: int) -> int:
    if x >= _LARGEST_ANGLE:
        _refuse()
    half_turns = double.floor(add(multiply(x, _ONE_OVER_PI), HALF + half_turns_ahead))
    rest = _reduced(x, half_turns - half_turns_ahead, _PI_PARTS)
    square = multiply(rest, rest)
    sine = add(multiply(multiply(_polynomial(_SIN, square), square), rest), rest)
    return -sine if half_turns & ONE else sine


def _small_atn(x: int) -> int:
    is_turned = x > _TAN_15_DEGREES
    if is_turned:  # back by 30 degrees
        x = divide(subtract(multiply(x, _ROOT_3), ONE), add(x, _ROOT_3))
    angle = multiply(_polynomial(_ATN, multiply(x, x)), x)
    return add(angle, _SIXTH_PI) if is_turned else angle


def _reduced(x: int, count: int, parts: list[int]) -> int:
    for part in parts:
        x = subtract(x, multiply(count, part))
    return x


def _polynomial(coefficients: list[int], x: int) -> int:
    total = coefficients[0]
    for coefficient in coefficients[1:]:
        total = add(multiply(total, x), coefficient)
    return total


def _times_two_to(x: int, exponent: int) -> int:
    return x << exponent if exponent >= 0 else x >> -exponent


def _refuse() -> int:
    raise BasicError(Error.ILLEGAL_FUNCTION_CALL)


def _overflow() -> int:
    raise BasicError(Error.OVERFLOW)
