"""The items of a DATA statement or of a reply to INPUT: values with commas between."""

import re
from typing import Any

from basic.base.errors import SoftError
from basic.language.values import double, single
from basic.language.values.convert import convert
from basic.language.values.parsing import minus_zero, read_number
from basic.language.values.types import DOUBLE, INTEGER, STRING, Type

_BLANKS = b" \t\n"
_NO_DIGITS = re.compile(rb"[-+. \t\n]*+(?![\d&!])")


def read_item(text: bytes, start: int, type_: Type) -> tuple[Any, int]:
    """The value of `type_` that begins at `start`, and the index after it and any blanks.

    The item is well formed if a comma or the end of the text is there.
    Overflow is a SoftError whose result is such a pair.
    """
    while text.startswith(b" ", start):  # a string keeps a leading tab or LF
        start += 1
    if type_ is not STRING:
        try:
            typed, end = read_number(text, start, as_double=type_ is DOUBLE)
        except SoftError as error:
            typed, end = error.result
            largest = double.LARGEST if type_ is DOUBLE else single.LARGEST
            value = (
                convert(typed, type_)
                if type_ is INTEGER
                else largest * (1 if typed.value > 0 else -1)
            )
            raise SoftError(error.code, (value, _skip_blanks(text, end))) from None
        if not typed.value and typed.type is not INTEGER and _is_negative(text, start):
            return minus_zero(type_), _skip_blanks(text, end)
        return convert(typed, type_), _skip_blanks(text, end)
    if text.startswith(b'"', start):
        value, quote, _ = text[start + 1 :].partition(b'"')
        return value, _skip_blanks(text, start + 1 + len(value) + len(quote))
    value = text[start:].partition(b",")[0]
    return value.rstrip(b" "), start + len(value)


def with_leftovers(zero: int, previous: bytes) -> int:
    """The double that an item without digits gives, straight after the number `previous`.

    The original clears only half of its accumulator until it meets a digit, so an item with
    none keeps the low bytes of the number before it, which is worked out as a double.
    """
    try:
        before = convert(read_number(previous, as_double=True)[0], DOUBLE)
    except SoftError:
        before = double.LARGEST
    return double.from_bytes(double.to_bytes(before)[:4] + double.to_bytes(zero)[4:])


def has_digits(text: bytes, start: int) -> bool:
    return not _NO_DIGITS.match(text, start)


def _is_negative(text: bytes, start: int) -> bool:
    return text.startswith(b"-", _skip_blanks(text, start))


def _skip_blanks(text: bytes, index: int) -> int:
    while index < len(text) and text[index] in _BLANKS:
        index += 1
    return index
