"""The lenient ways to compare two texts. Each gives the first difference, or nothing."""

import re
from decimal import Decimal
from itertools import zip_longest
from math import isclose

MATCHES = EXACT, LOOSE, NUMBERS = "exact", "loose", "numbers"
_UNSIGNED = r"(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+|(?<=[a-z]-)\.\d+)(?:[ED][-+]\d\d)?"
_NUMBER = re.compile(rf"(?:(?<!\d)-)?{_UNSIGNED}")
_SYMBOL = re.compile(rf"{_UNSIGNED}|\S")  # so that 1 2 is not 12
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_LAST_OK = re.compile(r"^Ok\s*\Z", re.MULTILINE)
_BREAK = re.compile(r"^Break in \d+\s*\Z", re.MULTILINE)
_TOLERANCE = 1.001e-6  # one in the last of a single's seven digits


def contrast(expected: str | None, actual: str | None) -> str:
    old, new = ("nothing" if it is None else f'"{it[:200]}"' for it in (expected, actual))
    return f"expected {old}, got {new}"


def loosely(expected: str, actual: str) -> str:
    """Letter case, blanks and line breaks do not count."""
    for (old, old_line), (new, new_line) in zip_longest(
        _symbols(expected), _symbols(actual), fillvalue=("", None)
    ):
        if old != new:
            return contrast(old_line, new_line)
    return ""


def by_numbers(expected: str, actual: str) -> str:
    """Where no number is expected, the words are all there is to be right or wrong."""
    if not _NUMBER.search(expected):
        return loosely(expected, actual)
    grouped = (_THOUSANDS.sub("", text) for text in (expected, actual))  # as by PRINT USING
    return _first_unequal(*grouped) and _first_unequal(expected, actual)


def _first_unequal(expected: str, actual: str) -> str:
    for old, new in zip_longest(*(_NUMBER.findall(_own(it)) for it in (expected, actual))):
        if not (old and new and _are_equal(old, new)):
            return f"expected {old or 'no more numbers'}, got {new or 'no more numbers'}"
    return ""


def _are_equal(one: str, other: str) -> bool:
    old, new = (Decimal(it.replace("D", "E")) for it in (one, other))
    are_whole = (one + other).replace("-", "").isdigit()
    return old == new if are_whole else isclose(old, new, rel_tol=_TOLERANCE)


def _symbols(text: str) -> list[tuple[str, str | None]]:
    lines = map(str.strip, _own(text).split("\n"))
    return [(it.casefold(), line) for line in lines for it in _SYMBOL.findall(line)]


def _own(text: str) -> str:
    """END, STOP and SYSTEM are all good ways to finish."""
    return _BREAK.sub("", _LAST_OK.sub("", text))
