"""Colours each word by what the cruncher made of it."""

from basic.editors.lsp.mentions import is_parameter
from basic.editors.lsp.sheet import Sheet
from basic.language.syntax.scanner import Lexeme
from basic.language.syntax.tokens import TOKENS

LEGEND = "keyword function variable parameter number label string comment operator".split()  # noqa: SIM905
_PLAIN = {"LABEL": "label", "LINE_NUMBER": "label", "NUMBER": "number", "STRING": "string"}


def semantic_tokens(sheet: Sheet) -> list[int]:
    """Five numbers for each word, whose place is counted from the word before."""
    subjects = {(it.line, it.start): it.subject for it in sheet.mentions}
    data: list[int] = []
    last_row = last_start = 0
    for row in range(len(sheet.rows)):
        line, before, taken = sheet.document.number_at(row), None, 0
        for span, word in sheet.words(row):
            subject = "" if line is None else subjects.get((line, word.start))
            kind, before = _kind(word, before, subject), word.value
            if kind and span.end > span.start >= taken:
                place, taken = sheet.range(span), span.end
                start, length = place.start.character, place.end.character - place.start.character
                gap = start - last_start * (row == last_row)
                data += row - last_row, gap, length, LEGEND.index(kind), 0
                last_row, last_start = row, start
    return data


def _kind(word: Lexeme, before: object, subject: int | str | None) -> str | None:
    match word.kind:
        case "TEXT":
            return "comment" if before == "REM" else "string"
        case "KEYWORD" if word.value == "REM":
            return "comment"
        case "KEYWORD" if word.value == "FN" or TOKENS[word.value][:-1] in (b"\xfd", b"\xff"):
            return "function"
        case "KEYWORD":
            return "keyword" if word.value[0].isalpha() else "operator"
        case "NAME" if subject is None:
            return "keyword"  # as AS and SEG are
        case "NAME" if before == "FN":
            return "function"
        case "NAME":
            return "parameter" if subject and is_parameter(subject) else "variable"
    return _PLAIN.get(word.kind)
