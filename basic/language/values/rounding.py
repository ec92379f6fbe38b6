"""What the original's adders do to the smaller operand as they line it up with the larger.

A mantissa has a guard byte below it. One of that byte's bits is sticky: it is set when ones are
shifted past it. It is then shifted on itself, which leaves a smear of ones that can cost a
subtraction its last bit.
"""

STICKY = 0x20


def shift_bits(mantissa: int, count: int) -> int:
    """Shifts a mantissa and its guard byte right by fewer than eight places."""
    passing = mantissa >> 5 & (1 << count) - 1
    if not passing:
        return mantissa >> count
    first = (passing & -passing) << 5 >> count
    return mantissa >> count | 2 * STICKY - (first or 1)


def drop_guard(mantissa: int) -> int:
    """Rounds the guard byte away, a tie going to the even neighbour."""
    return mantissa + 0x7F + (mantissa >> 8 & 1) >> 8
