"""Whether a program with Tandy statements first tests for a Tandy, and goes on without one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from basic.language.program.store import Program
from basic.language.syntax.scanner import Lexeme
from basic.language.syntax.statements import split
from basic.pc.bus import linear

_IDENTITY_BYTES = (0xFC000, 0xFFFFE)
_NEAR = 8  # statements between a trap and the one that it is meant to try
_DEMAND = re.compile(rb"(?is)(?=.*(tandy|pc ?jr))(?=.*(need|requir|only|must|sorry))")
_LEAVES = {"RESUME", "GOTO", "RETURN", "RUN", "CHAIN", "END", "STOP", "SYSTEM"}


class _Statement(NamedTuple):
    line: int
    words: list[object]
    is_need: bool
    is_conditional: bool


def has_pc_path(program: Program, needs: list[tuple[int, int]]) -> bool:
    """`needs` has the line and offset of each statement that cannot work on the PC."""
    statements = list(_statements(program, set(needs)))
    if any(map(_DEMAND.match, _strings(statements))):
        return False
    return _peeks_at_identity(statements) or _tries_under_trap(statements)


def _statements(program: Program, needs: set[tuple[int, int]]) -> Iterator[_Statement]:
    for number, tokens in program.items():
        after_if = False
        for span in split(tokens):
            if span.lexemes:
                is_need = (number, span.lexemes[0].start) in needs
                yield _Statement(number, [*map(_plain, span.lexemes)], is_need, after_if)
                after_if |= span.keyword == "IF"


def _plain(lexeme: Lexeme) -> object:
    return lexeme.value.value if lexeme.kind == "NUMBER" else lexeme.value


def _strings(statements: list[_Statement]) -> Iterator[bytes]:
    printing = (statement for statement in statements if statement.words[0] == "PRINT")
    return (word for each in printing for word in each.words if isinstance(word, bytes))


def _peeks_at_identity(statements: list[_Statement]) -> bool:
    segment = None
    for statement in statements:
        words = statement.words
        if words[:2] == ["DEF", "SEG"]:
            segment = _address(words[3:])
        for at, word in enumerate(words):
            offset = _address(words[at + 2 :]) if word == "PEEK" else None
            if segment and offset is not None and linear(segment, offset) in _IDENTITY_BYTES:
                return True
    return False


def _address(words: list[object]) -> int | None:
    match words:
        case ["-", int() | float() as number, *_]:
            return -int(number) & 0xFFFF
        case [int() | float() as number, *_]:
            return int(number) & 0xFFFF
    return None


def _tries_under_trap(statements: list[_Statement]) -> bool:
    """Whether the first need that no IF guards is skipped by a trap, or comes just after one."""
    handler, trap_at = None, 0
    for index, statement in enumerate(statements):
        match statement.words:
            case ["ON", "ERROR", "GOTO", int(number)]:
                handler, trap_at = number, index
        if statement.is_need and not statement.is_conditional:
            block = [each for each in statements if handler and each.line >= handler]
            is_near = index - trap_at <= _NEAR
            return _reports_and_skips(block) or (is_near and _goes_on(block, statement.line))
    return False


def _reports_and_skips(handler: list[_Statement]) -> bool:
    """Such a program is out to see which statements fail."""
    for index, statement in enumerate(handler):
        if statement.words[0] in _LEAVES:
            reports = any("ERR" in each.words for each in handler[:index])
            return (
                reports and statement.words == ["RESUME", "NEXT"] and not statement.is_conditional
            )
    return False


def _goes_on(handler: list[_Statement], failed_line: int) -> bool:
    """A handler is no way on if it needs a Tandy itself, tries again, or only reports or waits."""
    for statement in handler:
        words = statement.words
        if statement.is_need or (words[0] == "PRINT" and {"ERR", "ERL"} & set(words)):
            return False
        if words[0] == "RESUME" and _moves_on(words[1:], failed_line):
            return True
        if words[0] in _LEAVES and not statement.is_conditional:
            stays = any(
                words == ["GOTO", each.line] for each in handler if each.line <= statement.line
            )
            return not stays and words[0] not in ("RESUME", "SYSTEM")
    return bool(handler)


def _moves_on(target: list[object], failed_line: int) -> bool:
    return any(word == "NEXT" or (isinstance(word, int) and word > failed_line) for word in target)
