"""Text as numbers, for constants, VAL, READ and INPUT. Blanks may come anywhere in a number."""

import re
from typing import Any

from basic.base.errors import BasicError, Error, SoftError
from basic.language.values import double, single, tens
from basic.language.values.convert import convert
from basic.language.values.integer import wrap
from basic.language.values.types import DOUBLE, INTEGER, SINGLE, Type, Typed

_BLANKS = b" \t\n"
_NUMBER = re.compile(
    rb"""_ (?P<sign> [-+]? ) (?P<whole> (?:_\d)* ) (?P<fraction> _\. (?:_\d)* )?
       _ (?: (?P<letter> D | E (?!_[LQ]) ) (?P<power> _[-+]? (?:_\d)* ) | (?P<suffix> [%!\#] ) )?
    """.replace(b"_", rb"[ \t\n]*"),
    re.VERBOSE | re.IGNORECASE,
)
_RADIX = re.compile(rb"[ \t\n]*&[ \t\n]*(?:H([0-9A-F]*)|O?((?:[ \t\n]*\d)*))", re.IGNORECASE)
# The original takes these codes for the tokens of constants, and loses the number and all after it.
_MARKER = re.compile(rb"[ \t\n]*[\x1c\x1d\x1f]")
_TEN = 10 * double.ONE


def read_number(text: bytes, start: int = 0, as_double: bool = False) -> tuple[Typed, int]:
    """The number at `start`, which is 0 if there is none, and where it ends.

    Overflow is a SoftError whose result is such a pair.
    """
    if match := _RADIX.match(text, start):
        return Typed(INTEGER, _word(match)), match.end()
    match = _NUMBER.match(text, start)
    assert match
    if not match["suffix"] and _MARKER.match(text, match.end()):
        return Typed(DOUBLE if as_double else SINGLE, 0), len(text)
    sign, whole, fraction, letter, power, suffix = (
        part.translate(None, _BLANKS).upper() for part in match.groups(b"")
    )
    digits = whole + fraction[1:]
    exponent = _exponent(power) - len(fraction[1:])
    type_ = _type_of(
        digits, bool(fraction), b"#" if as_double and suffix != b"!" else letter or suffix
    )
    try:
        value = _value(type_, digits, exponent)
    except SoftError:
        largest = double.LARGEST if type_ is DOUBLE else single.LARGEST
        typed = Typed(type_, -largest if sign == b"-" else largest)
        raise SoftError(Error.OVERFLOW, (typed, match.end())) from None
    if sign == b"-":
        value = -value or minus_zero(type_)
    return Typed(type_, value), match.end()


def minus_zero(type_: Type) -> Any:
    """Zero with its sign bit set, if the type has one. MKS$ and MKD$ show it."""
    if type_ is INTEGER:
        return 0
    return double.flip_zero(0) if type_ is DOUBLE else single.flip_zero(0.0)


def _exponent(power: bytes) -> int:
    return max(-32767, min(int(power), 32767)) if power.strip(b"+-") else 0


def _type_of(digits: bytes, has_point: bool, mark: bytes) -> Type:
    if mark == b"!":
        return SINGLE
    if mark in (b"D", b"#") or len(digits.lstrip(b"0")) > tens.DIGITS[SINGLE]:
        return DOUBLE
    return SINGLE if has_point or mark == b"E" or int(digits or 0) > 32767 else INTEGER


def _value(type_: Type, digits: bytes, exponent: int) -> Any:
    if type_ is INTEGER:
        return int(digits or 0)
    whole = int(digits[:16] or 0) << double.POINT
    for digit in digits[16:]:  # from here on each step may round
        whole = double.add(double.multiply(whole, _TEN), digit - ord("0") << double.POINT)
    value = convert(Typed(DOUBLE, whole), type_)
    return tens.scale(type_, value, exponent) if exponent else value


def _word(match: re.Match[bytes]) -> int:
    hexadecimal, octal = match[1], (match[2] or b"").translate(None, _BLANKS)
    if stray := re.search(rb"[89]", octal):
        overflows = int(octal[: stray.start()] or b"0", 8) > 0xFFFF
        raise BasicError(Error.OVERFLOW if overflows else Error.SYNTAX)
    word = int(hexadecimal, 16) if hexadecimal else int(octal or b"0", 8)
    if word > 0xFFFF or len(hexadecimal or b"") > 4:
        raise BasicError(Error.OVERFLOW)
    return wrap(word)
