"""Slips in typing or scanning a listing that make another program of it, with no error."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from basic.base.patterns import lazy_pattern
from basic.language.listings.decoding import Row
from basic.language.listings.other_basics import code_of
from basic.language.syntax.source import LINES_KEPT
from basic.language.syntax.tokens import TOKENS

_NUMBERED = lazy_pattern(r"\s*(\d{1,9})\s*(.*?)\s*$", re.DOTALL)
_WANTS_MORE = lazy_pattern(r"(?i)(\b(THEN|ELSE|GOTO|GOSUB|TO|STEP|AND|OR)|[-+*/=<>(]|GO.*\d,)\s*$")
_OPEN_DATA = lazy_pattern(r"(?i)(^|[\d:])\s*DATA\b.*,\s*$")
_NO_START = lazy_pattern(r"(?i)[-,;)+*/=<>]|(THEN|TO|STEP|AND|OR)\b")
_STATEMENT = lazy_pattern(r"(?i)['?]|[A-Z][\w.]*[$%!#]?\s*(\(.*\))?\s*=")
_COMMANDS = tuple(word for word in TOKENS if word.isalpha() and word != "ELSE")
# 1O, or a small l among capitals
_SUSPECT = lazy_pattern(r"(?<![\w.&])(?:\d+[Ol][\dOl]*|l[\dOl]*)(?![\w.$%!#(]|\s*=)")
_SMALL_VARIABLE = lazy_pattern(r"\b(l[\dOl]*)\s*=")
_WRAPPED = "this row seems to continue the one above, but its number"


class _Look(NamedTuple):
    number: int
    rest: str
    is_suspect: bool
    variables: list[str]


@lru_cache(LINES_KEPT)  # an editor asks again after each edit
def _look(text: str) -> _Look | None:
    if not (match := _NUMBERED.match(text)):
        return None
    return _Look(
        int(match[1]), match[2], bool(_SUSPECT.search(text)), _SMALL_VARIABLE.findall(text)
    )


def doubts(rows: list[Row]) -> Iterator[tuple[Row, str]]:
    """Of rows that all start with a number."""
    parts = [(row, look) for row in rows if (look := _look(row.text))]
    numbers, seen = [look.number for _, look in parts], set[int]()
    variables = {it for _, look in parts for it in look.variables}
    for index, (row, (number, rest, is_suspect, _)) in enumerate(parts):
        if index and _continues(parts[index - 1][0].text, rest, _is_astray(numbers, index)):
            effect = "replaces" if number in seen else "adds"
            if not rest:
                effect = "deletes" if number in seen else "is taken for an empty"
            yield row, f"{_WRAPPED} {effect} line {number}; join the two rows"
        elif is_suspect and (word := _lettered(row.text, variables)):
            yield row, letters_for_digits(word)
        seen.add(number)


def letters_for_digits(word: str) -> str:
    word = word.replace("L", "l")
    if len(word) == 1:
        return f"the letter {word} seems to stand for the digit {as_digits(word)}"
    swaps = [f"the letter {it} for the digit {as_digits(it)}" for it in "Ol" if it in word]
    return f"{word} seems to have {' and '.join(swaps)}; did you mean {as_digits(word)}?"


def as_digits(word: str) -> str:
    return word.translate(str.maketrans("OLl", "011"))


def lettered_number(text: str) -> str | None:
    """The cause, if a row would start with a line number but for an l, as in l0 PRINT."""
    match = re.match(r"\s*(l[\dOl]+)\s+[A-Z]", text)
    return letters_for_digits(match[1]) if match else None


def _lettered(text: str, variables: set[str]) -> str | None:
    """Among other small letters, an l is a variable."""
    code = code_of(text)
    words = (it for it in _SUSPECT.findall(code) if it not in variables)
    return next((it for it in words if it[0].isdigit() or not re.search("[a-km-z]", code)), None)


def _is_astray(numbers: list[int], index: int) -> bool:
    above, number = numbers[index - 1], numbers[index]
    return number < above or (index + 1 < len(numbers) and above < numbers[index + 1] <= number)


@lru_cache(LINES_KEPT)
def _continues(above: str, rest: str, is_astray: bool) -> bool:
    if _STATEMENT.match(rest) or rest.upper().startswith(_COMMANDS):
        return bool(_NO_START.match(rest)) or (is_astray and bool(_wants_more(above)))
    return is_astray or bool(re.match(",.", rest)) or bool(_wants_more(above))


def _wants_more(text: str) -> object:
    return _WANTS_MORE.search(code_of(text)) or _OPEN_DATA.search(text)
