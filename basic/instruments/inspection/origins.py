"""Where a statement that fails came from: another BASIC, or a typist's slip."""

import re

from basic.instruments.inspection.syntax_faults import parses
from basic.interpreter.runtime.code import Statement
from basic.language.listings.other_basics import code_of, telltale
from basic.language.listings.slips import as_digits, letters_for_digits
from basic.language.syntax.lister import detokenise

_LETTERED = re.compile(r"(?<![\w.&])\d*[OL][\dOL]*(?![\w$%!#(])")


def origin(statement: Statement) -> str | None:
    """Only for a statement that has gone wrong, or a WIDTH or SOUND."""
    if not statement.span.lexemes:
        return None
    text = _text(statement)
    if found := telltale(text):
        return str(found)
    return _wrong_width(statement) or _lettered(statement)


def _wrong_width(statement: Statement) -> str | None:
    match = statement.span.keyword == "WIDTH" and re.fullmatch(r"WIDTH\s*(\d+)", _text(statement))
    if match and int(match[1]) > 40 and int(match[1]) != 80:
        return (
            f"the screen's WIDTH is 40 or 80; {match[0]} is for a terminal, as in CP/M's MBASIC,"
            " so leave it out"
        )
    return None


def _lettered(statement: Statement) -> str | None:
    """A letter is blamed only if the statement is sound with a digit in its place."""
    if not (statement.span.lexemes and statement.parsed.fault):
        return None
    code, number = code_of(_text(statement)), statement.line.number
    if _parses(code):  # the fault is a remark
        return None
    words, first = list(_LETTERED.finditer(code)), _LETTERED.match(code)
    if first and number is not None and not statement.index and _parses(code[first.end() :]):
        return letters_for_digits(f"{number}{first[0]}")
    sure = [word for word in words if word[0][0].isdigit()]
    for chosen in (sure, *([word] for word in words), words):
        mended = code
        for word in chosen:
            mended = mended[: word.start()] + as_digits(word[0]) + mended[word.end() :]
        if chosen and _parses(mended):
            return letters_for_digits(chosen[0][0])
    if re.fullmatch(r"NEXT\s*1", code):
        return "this seems to have the digit 1 for the letter I; did you mean NEXT I?"
    return None


def _text(statement: Statement) -> str:
    tokens = statement.line.tokens[statement.span.lexemes[0].start : statement.span.end]
    return detokenise(tokens).decode("latin-1").strip()


def _parses(code: str) -> bool:
    return parses(code.encode("latin-1"))
