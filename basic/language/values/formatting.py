"""Numbers as PRINT, STR$ and LIST show them."""

from typing import Any

from basic.language.values import tens
from basic.language.values.types import DOUBLE, INTEGER, SINGLE, Type


def number_text(type_: Type, value: Any) -> bytes:
    """With a blank in place of a plus sign."""
    if type_ is not DOUBLE and -1e6 < value < 1e6 and not value % 1:
        return b"% d" % value
    return (b"-" if value < 0 else b" ") + (_unsigned(type_, abs(value)) if value else b"0")


def literal_text(type_: Type, value: Any) -> bytes:
    """With a suffix wherever the digits alone would be read as another type."""
    text = number_text(type_, value).lstrip()
    if type_ is INTEGER or b"E" in text or b"D" in text or (type_ is SINGLE and b"." in text):
        return text
    return text + str(type_.value).encode()


def exponent_text(type_: Type, exponent: int) -> bytes:
    return b"%b%+03d" % (b"D" if type_ is DOUBLE else b"E", exponent)


def _unsigned(type_: Type, x: Any) -> bytes:
    scaled, exponent = tens.bracket(type_, x)
    digits = b"%d" % tens.rounded(type_, scaled)
    before_point, digits = len(digits) + exponent, digits.rstrip(b"0")
    most = tens.DIGITS[type_]
    if before_point > most or len(digits) - before_point > most:
        return _with_point(digits, 1) + exponent_text(type_, before_point - 1)
    return _with_point(digits, before_point)


def _with_point(digits: bytes, place: int) -> bytes:
    if place >= len(digits):
        return digits.ljust(place, b"0")
    return digits[:place] + b"." + digits[place:] if place > 0 else b"." + b"0" * -place + digits
