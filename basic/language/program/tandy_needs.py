"""Tells from a program's text whether it needs a Tandy 1000 or a PCjr."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from basic.base.patterns import lazy_pattern
from basic.language.program.store import Program
from basic.language.syntax.lister import list_line
from basic.language.syntax.scanner import Lexeme
from basic.language.syntax.source import LINES_KEPT
from basic.language.syntax.statements import split
from basic.language.syntax.tokens import TOKENS

_SOUND_CHIP = 0xC0
_MAY_NEED = lazy_pattern(
    b"|".join(
        re.escape(TOKENS[word])
        for word in ("SCREEN", "CLEAR", "SOUND", "BEEP", "PLAY", "WIDTH", "OUT", "NOISE", "TERM")
    )
    + b"|NOISE|TERM"
)
_REPORTS_AND_GOES_ON = lazy_pattern(rb"(?!.*\bIF\b).*\bPRINT\b.*\bERR\b.*:\s*RESUME NEXT")
_VOLUME = lazy_pattern(rb"(?i)(?<![=X])V *[\d=]")

Operand = list[Lexeme]


class Need(NamedTuple):
    line: int
    offset: int
    feature: str


def why_tandy(program: Program) -> Need | None:
    """A program that prints each ERR and goes on is out to see what fails, so it needs none."""
    need = next(needs(program), None)
    lines = (list_line(*line) for line in program.items() if TOKENS["RESUME"] in line[1])
    return None if need and any(map(_REPORTS_AND_GOES_ON.match, lines)) else need


def needs(program: Program) -> Iterator[Need]:
    """Every statement that cannot work on the PC."""
    for number, tokens in program.items():
        for offset, feature in _needs_of(tokens):
            yield Need(number, offset, feature)


@lru_cache(LINES_KEPT)
def _needs_of(tokens: bytes) -> list[tuple[int, str]]:
    statements = (
        [it.lexemes for it in split(tokens) if it.lexemes] if _MAY_NEED.search(tokens) else []
    )
    return [(it[0].start, feature) for it in statements if (feature := tandy_feature(it))]


def tandy_feature(lexemes: list[Lexeme]) -> str | None:
    word, operands = lexemes[0].value, _operands(lexemes[1:])
    first, last, count = _constant(operands[0]), _constant(operands[-1]), len(operands)
    match word:
        case "SCREEN" if first in (3, 4, 5, 6):
            return f"SCREEN {first}"
        case "SCREEN" if count == 5:
            return "SCREEN's erase argument"
        case "WIDTH" if first == 20:
            return "WIDTH 20"
        case "CLEAR" if count == 4:
            return "CLEAR's video memory"
        case "SOUND" | "BEEP" if first in ("ON", "OFF"):
            return f"{word} {first}"
        case "SOUND" if count == 4 and (first in range(4) or last in range(4, 16)):
            return None  # Atari's, which has the voice first and the volume last
        case "SOUND" if count in (3, 4):
            return "SOUND's volume"
        case "PLAY" if count in (2, 3):
            return "PLAY for several voices"
        case "PLAY" if any(map(_sets_volume, lexemes)):
            return "PLAY's volume"
        case "NOISE" if count == 3 and lexemes[1].value != "=":
            return "NOISE"
        case "OUT" if first == _SOUND_CHIP:
            return "the sound chip's port"
        case "TERM" if len(lexemes) == 1:
            return "TERM"
    return None


def _operands(lexemes: list[Lexeme]) -> list[Operand]:
    operands: list[Operand] = [[]]
    depth = 0
    for lexeme in lexemes:
        depth += (lexeme.value in ("(", "[")) - (lexeme.value in (")", "]"))
        if lexeme.value == "," and not depth:
            operands.append([])
        else:
            operands[-1].append(lexeme)
    return operands


def _constant(operand: Operand) -> object:
    if len(operand) != 1:
        return None
    return operand[0].value.value if operand[0].kind == "NUMBER" else operand[0].value


def _sets_volume(lexeme: Lexeme) -> bool:
    return lexeme.kind == "STRING" and bool(_VOLUME.search(lexeme.value))
