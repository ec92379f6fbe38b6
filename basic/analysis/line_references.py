"""Finds the numbers in a line that stand for lines: jumps, and what ERL is compared with.

RENUM takes any number just after ERL for a line, and no other. That misses `7=ERL`, and spoils
the 5 of `(ERL=7)*5`.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from basic.language.syntax import tokens
from basic.language.syntax.scanner import Lexeme, scan
from basic.language.values.formatting import literal_text

_TRAPS = {"ERROR", "KEY", "TIMER", "PLAY", "STRIG", "PEN", "COM"}
_RELATIONS = {"<", "=", ">"}
_ARITHMETIC = {"+", "-", "*", "/", "\\", "^", "MOD"}
_OPERATORS = _RELATIONS | _ARITHMETIC | {"NOT", "AND", "OR", "XOR", "EQV", "IMP"}
_BINDING = _RELATIONS | _ARITHMETIC  # these take an operand away from a relation on its right
_OUTPUT = {"PRINT", "LPRINT", "WRITE"}
_BEFORE_BRACKETS = _OPERATORS | _OUTPUT | {"IF", "WHILE", "ON", "(", ",", ";", ":="}
_ASSIGNING = {"LET", "FOR", "DEF", "LSET", "RSET"}
_MIRROR = str.maketrans("<>", "><")
_EDGE = Lexeme(":", ":", 0, 0)


class LineReference(NamedTuple):
    lexeme: Lexeme
    line: int
    relation: str = ""  # as in ERL <= line; a jump has none


class Numbers(dict[int, int]):
    """The new number of each old line."""

    def __init__(self, pairs: Iterator[tuple[int, int]]) -> None:
        super().__init__(pairs)
        self._old = sorted(self)

    def follow(self, reference: LineReference) -> int | None:
        """The number to put in its place. A bound such as ERL<1000 need not be a line."""
        _, line, relation = reference
        if line > tokens.LAST_LINE_NUMBER or (relation and not line):  # direct mode; no error
            return line
        if line in self or ("<" in relation) == (">" in relation) or not self:
            return self.get(line)
        if ("<" in relation) != ("=" in relation):  # < and >= divide the lines just before it
            at = bisect_left(self._old, line)
            return self[self._old[at]] if at < len(self) else max(line, self[self._old[-1]] + 1)
        if at := bisect_right(self._old, line):
            return self[self._old[at - 1]]
        return min(line, self[self._old[0]] - 1) if self[self._old[0]] else None


def references(code: bytes) -> list[LineReference]:
    """From left to right."""
    found: set[LineReference] = set()
    for words in _statements(code):
        found.update(_jumps(words), filter(None, _uses_of_erl(words)))
    return sorted(found, key=lambda reference: reference.lexeme.start)


def hides_erl(code: bytes) -> bool:
    """Whether ERL's value goes where it cannot be followed, as into a variable or a sum."""
    return any(None in _uses_of_erl(words) for words in _statements(code))


def _statements(code: bytes) -> Iterator[list[Lexeme]]:
    """Each has an edge at both ends, no brackets round a lone word, and := for an assignment."""
    words, depth, may_assign = [_EDGE], 0, False
    for lexeme in [*scan(code), _EDGE]:
        value = lexeme.value
        if lexeme.kind == ":" or value in ("THEN", "ELSE"):
            yield [*words, _EDGE]
            words, depth = [_EDGE], 0
            continue
        if value == "+" and words[-1].value == "WHILE":  # the cruncher's, and not a sum
            continue
        if len(words) == 1:
            may_assign = lexeme.kind == "NAME" or value in _ASSIGNING
        depth += _nesting(lexeme)
        if value == "=" and may_assign and not depth:
            lexeme, may_assign = lexeme._replace(value=":="), False
        is_lone = value == ")" and len(words) > 3 and words[-2].value == "("
        if is_lone and words[-3].value in _BEFORE_BRACKETS:
            del words[-2]
        else:
            words.append(lexeme)


def _nesting(lexeme: Lexeme) -> int:
    return (lexeme.value in ("(", "TAB(", "SPC(")) - int(lexeme.value == ")")


def _jumps(words: list[Lexeme]) -> Iterator[LineReference]:
    """The 0 of RESUME 0, ON ERROR GOTO 0 and ON KEY(1) GOSUB 0 is no line."""
    keywords: list[str] = []
    for lexeme in words:
        if lexeme.kind == "KEYWORD" and lexeme.value not in _BINDING:
            keywords.append(lexeme.value)
        elif lexeme.kind == "LINE_NUMBER" and keywords[-1:] != ["ERL"]:
            is_trap = "ON" in keywords and not _TRAPS.isdisjoint(keywords)
            if lexeme.value or not (is_trap or "RESUME" in keywords):
                yield LineReference(lexeme, lexeme.value)


def _uses_of_erl(words: list[Lexeme]) -> Iterator[LineReference | None]:
    """None is a use that cannot be followed. One that only shows ERL needs no following."""
    values = [word.value for word in words]
    for at in (at for at, value in enumerate(values) if value == "ERL"):
        before, after = values[at - 1], values[at + 1]
        if before in _RELATIONS:
            signs = "".join(takewhile(_RELATIONS.__contains__, values[at - 1 :: -1]))
            other = at - len(signs) - 1
            is_plain = values[other - 1] not in _BINDING and after not in _ARITHMETIC
            yield _compared(words[other], signs.translate(_MIRROR)) if is_plain else None
        elif after in _RELATIONS:
            signs = "".join(takewhile(_RELATIONS.__contains__, values[at + 1 :]))
            other = at + len(signs) + 1
            beyond = words[min(other + 1, len(words) - 1)]
            is_cut = beyond.value == "." or beyond.kind == "LINE_NUMBER"  # as 7.5 and 65535 are
            is_plain = _ARITHMETIC.isdisjoint((before, beyond.value)) and not is_cut
            yield _compared(words[other], signs) if is_plain else None
        elif values[1] in _OUTPUT and _OPERATORS.isdisjoint((before, after)):
            if sum(map(_nesting, words[:at])) > (values[at - 2] == "STR$"):
                yield None
        elif before != "IF" or after not in (":", "GOTO"):
            yield None


def _compared(lexeme: Lexeme, relation: str) -> LineReference | None:
    if lexeme.kind == "LINE_NUMBER":
        return LineReference(lexeme, lexeme.value, relation)
    if lexeme.kind == "NUMBER" and (digits := literal_text(*lexeme.value).rstrip(b"!#")).isdigit():
        return LineReference(lexeme, int(digits), relation)
    return None
