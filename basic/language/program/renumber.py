"""RENUM."""

import re

from basic.base.errors import BasicError, Error
from basic.base.patterns import lazy_pattern
from basic.language.program.store import Program
from basic.language.syntax import tokens
from basic.language.syntax.cruncher import word_token
from basic.language.syntax.scanner import scan

_WORD_CONSTANT = lazy_pattern(rb"[ \t\n]*([\x0b\x0c\x0e\x1c]..)", re.DOTALL)


def new_numbers(program: Program, first: int, old_first: int, step: int) -> dict[int, int]:
    """Each line's number after RENUM. The lines must stay in order."""
    moved, kept = program.numbers(old_first), program.numbers(0, old_first - 1)
    last = first + step * (len(moved) - 1)
    if not step or (kept and first <= kept[-1]) or last > tokens.LAST_LINE_NUMBER:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    return {n: n for n in kept} | {old: first + step * index for index, old in enumerate(moved)}


def renumber(program: Program, numbers: dict[int, int]) -> list[tuple[int, int]]:
    """Changes the lines and what refers to them. Returns each missing line and who wanted it."""
    missing, lines = [], []
    for number, code in program.items():
        changed, words = bytearray(code), ["", ""]
        for kind, value, start, end in scan(code):
            if kind == "LINE_NUMBER" and (value, words) != (0, ["ERROR", "GOTO"]):
                # The original has read a constant that follows, and mends that one by mistake.
                if follower := _WORD_CONSTANT.match(code, end):
                    start, end = follower.span(1)
                if value in numbers:
                    changed[start:end] = word_token(tokens.LINE_NUMBER, numbers[value])
                else:
                    missing.append((value, number))
            words = [words[1], value]
        lines.append((numbers[number], bytes(changed)))
    program.replace(Program(lines, program.protected))
    program.unspelt = {numbers[n]: it for n, it in program.unspelt.items() if n in numbers}
    return missing
